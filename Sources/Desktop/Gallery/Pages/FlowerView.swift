import CAdwaita
import CGTK
import PeekPopGTK
import PeekPopKit

/// An animation that follows the finger: the preview phase grows a bud, and the commit phase opens it.
final class FlowerView {
  private(set) lazy var widget = Widget.button(area, label: "Flower").styled("bare").expanding().clipped()
  private lazy var area = Widget.drawing { [self] in draw(with: $0, size: $1) }
  private lazy var bud = Glide(in: area)
  private lazy var bloom = Glide(in: area)
  private lazy var glow = Glide(in: area)

  init(_ context: PageContext) {
    let interaction = context.router.addInteraction(to: widget)
    interaction.onPreview = { [self] progress, ended in
      glide(bud: progress, bloom: 0, glow: 0)
      if ended { context.trace("flower budded") }
    }
    interaction.onCommit = { [self] progress, ended in
      glide(bud: 1, bloom: progress, glow: ended ? 1 : 0)
      if ended { context.trace("flower bloomed") }
    }
    interaction.onCancel = { [self] in
      glide(bud: 0, bloom: 0, glow: 0)
      context.trace("flower closed")
    }
  }

  private func glide(bud: Double, bloom: Double, glow: Double) {
    self.bud.go(to: bud)
    self.bloom.go(to: bloom)
    self.glow.go(to: glow)
  }

  private func draw(with painter: Painter, size: Size) {
    let white: Colour = 0xffffff
    let mint: Colour = 0x6fe0b5
    let rose: Colour = 0xff7eb0
    let gold: Colour = 0xffd36b
    let origin = Point(x: 0, y: 0)
    painter.fill(.fade([0x171c45, 0x3b2560], top: 0, bottom: size.height))
    let middle = Point(x: size.width / 2, y: size.height / 2)
    painter.transformed(origin: middle, scale: max(min(size.width, size.height), 1) / 2) {
      painter.fill(.glow(gold.opacity(0.1 + 0.6 * glow.value), center: origin, radius: 1.3))
      for (radius, share, colour) in [(0.76, bud.value, mint), (0.84, bloom.value, rose)] {
        painter.arc(radius: radius, share: 1, width: 0.03, white.opacity(0.1))
        painter.arc(radius: radius, share: share, width: 0.03, colour)
      }
      drawPetals(6, length: 0.24 + 0.3 * bud.value, twist: bud.value / 12, [mint, 0x1b7a6b], painter)
      drawPetals(12, length: 0.68 * bloom.value, twist: bloom.value / 6, [rose, 0x9c2f7c], painter)
      drawPetals(12, length: 0.46 * bloom.value, twist: 1 / 24 - bloom.value / 6, [0xffe3ee, rose], painter)
      painter.disc(at: origin, radius: 0.07 + 0.05 * bud.value, .plain(gold))
    }
  }

  private func drawPetals(_ count: Int, length: Double, twist: Double, _ colours: [Colour], _ painter: Painter) {
    for petal in 0..<count where length > 0 {
      painter.transformed(turns: twist + Double(petal) / Double(count)) {
        painter.petal(length: length, width: 0.32 * length, .fade(colours, top: -length, bottom: 0))
      }
    }
  }
}

/// A value that glides to its target, and redraws a widget on the way. The target may change, as a finger's force does.
private final class Glide {
  private let animation: UnsafeMutablePointer<AdwAnimation>

  init(in widget: Widget) {
    let redraw: AdwAnimationTargetFunc = { _, widget in gtk_widget_queue_draw(OpaquePointer(widget)?.cast()) }
    animation = adw_timed_animation_new(widget, 0, 0, 180, adw_callback_animation_target_new(redraw, widget, nil))
  }

  deinit { g_object_unref(animation) }

  var value: Double { adw_animation_get_value(animation) }

  func go(to target: Double) {
    adw_timed_animation_set_value_from(animation.opaque, value)
    adw_timed_animation_set_value_to(animation.opaque, target)
    adw_animation_play(animation)
  }
}
