import CGTK
import PeekPopGLib
import PeekPopKit

/// Draws one peek over its window, from the first hint until it has faded.
final class Stage {
  /// How many pixels a source swells by up to the peek, and a preview up to the pop.
  private static let swell = 16.0
  private static let largest = 32767.0

  var onChoose: (Int) -> Void = { _ in }
  var onClickOutside: () -> Void = {}

  private let layer: WindowLayer
  private let shade: Widget
  private let sourceCopy: SourceCopy
  private var card: Widget?
  /// Tells the user that there are actions to pan up to.
  private var arrow: Widget?
  private var position: Widget?
  private var list: ActionListView?
  private var motion = StageMotion()
  private var isAnimating = false
  private var isDismissed = false
  /// The stage holds a reference to this widget, and drops it when it is done.
  private var earlierFocus: Widget?

  /// Nil if the widget is not on screen. `rect` is in the widget's coordinates, and nil for all of it.
  init?(over widget: Widget, source rect: Rect?) {
    weak var stage: Stage?
    guard let layer = WindowLayer(over: widget, arrange: { stage?.arrange(in: $0) }),
      let source = layer.visiblePart(rect, of: widget)
    else { return nil }
    self.layer = layer
    widget.addPeekStyles()
    shade = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0).styled("peekpop-shade")
    sourceCopy = SourceCopy(of: source, around: widget, in: layer)
    layer.add(shade)
    layer.add(sourceCopy.widget)
    gtk_widget_set_can_target(sourceCopy.widget, 0)
    gtk_widget_set_can_target(layer.widget, 0)
    stage = self
    let click = shade.add(gtk_gesture_click_new())
    gtk_gesture_single_set_button(click, 0)
    click.on("pressed") { [weak self] _ in
      gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED)
      self?.onClickOutside()
    }
  }

  private var source: Rect { sourceCopy.rect }

  func move(to rect: Rect?, of widget: Widget) {
    guard let part = layer.visiblePart(rect, of: widget), part != source else { return }
    sourceCopy.rect = part
    animate { _ in }
  }

  func setArrow(isShown: Bool) {
    if let arrow { gtk_widget_set_child_visible(arrow, isShown ? 1 : 0) }
  }

  func hint(progress: Double) {
    animate {
      $0.dimming.target = 0.15 + 0.45 * progress
      $0.swelling.target = progress
    }
  }

  func show(_ content: Widget?, size: Size, hasActions: Bool) {
    gtk_widget_set_can_target(layer.widget, 1)
    earlierFocus = layer.isRemoved ? nil : gtk_root_get_focus(gtk_widget_get_root(layer.window))
    if let earlierFocus { g_object_ref(earlierFocus) }
    if let content { addCard(around: content) }
    setArrow(isShown: hasActions)
    resize(to: size)
    motion.width.advance(by: .infinity)
    motion.height.advance(by: .infinity)
    animate {
      $0.dimming.target = 1
      $0.swelling.target = 1
      $0.growth.target = content == nil ? 0 : 1
    }
  }

  func show(position text: String) {
    guard !layer.isRemoved else { return }
    if let position { return gtk_label_set_text(position.opaque, text) }
    let label = gtk_label_new(text).styled("peekpop-position")
    gtk_widget_set_can_target(label, 0)
    position = label
    layer.add(label)
    animate { _ in }
  }

  func commit(progress: Double) { animate { $0.pressure.target = progress } }

  func resize(to size: Size) {
    animate {
      $0.width.target = size.width.clamped(1, Self.largest)
      $0.height.target = size.height.clamped(1, Self.largest)
    }
  }

  func show(_ actions: [PreviewAction]) {
    guard !layer.isRemoved else { return }
    guard !actions.isEmpty else {
      if let list { gtk_widget_set_can_target(list.widget, 0) }
      return animate { $0.reveal.target = 0 }
    }
    if let list { gtk_box_remove(layer.widget.cast(), list.widget) }
    let list = ActionListView(actions) { [weak self] in self?.onChoose($0) }
    self.list = list
    layer.add(list.widget)
    let layout = layout(in: layer.frame.size)
    if card == nil, layout.menu(list.naturalSize).opensUpwards { list.reverse() }
    animate {
      $0.reveal.target = 1
      $0.pressure.target = 0
    }
  }

  func highlight(_ row: Int?) { list?.highlight(row) }

  func row(at point: Point, of widget: Widget) -> Int? { list?.row(at: point, of: widget) }

  func dismiss(opened: Bool) {
    isDismissed = true
    gtk_widget_set_can_target(layer.widget, 0)
    restoreFocus()
    gtk_widget_set_can_focus(layer.widget, 0)
    animate {
      $0.dimming.target = 0
      $0.swelling.target = 0
      $0.reveal.target = 0
      if opened { $0.opening.target = 1 } else { $0.growth.target = 0 }
    }
  }

  private func addCard(around content: Widget) {
    let card = Widget.freeLayout { content.place(in: Rect(x: 0, y: 0, width: $0.width, height: $0.height)) }
    gtk_box_append(card.styled("background", "peekpop-preview").cast(), content)
    gtk_widget_set_can_focus(card, 0)
    self.card = card
    arrow = Widget.icon("go-up-symbolic", pixels: 16).styled("peekpop-arrow")
    for case let part? in [card, arrow] {
      gtk_widget_set_can_target(part, 0)
      layer.add(part)
    }
  }

  private func restoreFocus() {
    if !layer.isRemoved, list != nil {
      let isThere = earlierFocus.map { gtk_widget_get_mapped($0) != 0 } ?? false
      if isThere, let text = earlierFocus, text.isInstance(of: gtk_text_get_type()) {
        gtk_text_grab_focus_without_selecting(text.cast())
      } else {
        gtk_root_set_focus(gtk_widget_get_root(layer.window), isThere ? earlierFocus : nil)
      }
    }
    if let earlierFocus { g_object_unref(earlierFocus) }
    earlierFocus = nil
  }

  private func animate(_ change: (inout StageMotion) -> Void) {
    change(&motion)
    guard !isAnimating, !layer.isRemoved else { return }
    isAnimating = true
    // The window keeps the stage alive until it has faded.
    layer.window.onEveryFrame { self.advance(by: $0) }
  }

  private func advance(by seconds: Double) -> Bool {
    motion.advance(by: layer.window.animates ? seconds : .infinity)
    fade()
    gtk_widget_queue_resize(layer.widget)
    isAnimating = !motion.isSettled && !layer.isRemoved
    if isDismissed, !isAnimating { layer.remove() }
    return isAnimating
  }

  private func fade() {
    let growth = motion.growth.value
    let staying = 1 - motion.opening.value
    gtk_widget_set_opacity(shade, motion.dimming.value)
    gtk_widget_set_opacity(sourceCopy.widget, min(1 - growth, 8 * motion.dimming.value))
    if let card { gtk_widget_set_opacity(card, min(2 * growth, staying)) }
    for case let sign? in [arrow, position] {
      gtk_widget_set_opacity(sign, isDismissed ? 0 : growth * (1 - motion.reveal.value))
    }
    if let list { gtk_widget_set_opacity(list.widget, motion.reveal.value) }
  }

  private func layout(in window: Size) -> StageLayout {
    StageLayout(window: window, source: source.swollen(by: Self.swell))
  }

  private func arrange(in window: Size) {
    let layout = layout(in: window)
    let whole = Rect(x: 0, y: 0, width: window.width, height: window.height)
    let swell = layer.window.animates ? Self.swell : 0
    let swollen = source.swollen(by: swell * motion.swelling.value)
    shade.place(in: whole)
    sourceCopy.widget.place(in: swollen, size: source.size)
    guard let card else {
      if let list { slideIn(list, to: layout.menu(list.naturalSize).frame, from: source) }
      return
    }
    let size = layout.cardSize(wanted: Size(width: motion.width.value, height: motion.height.value))
    var frame = layout.card(size)
    if let list {
      let frames = layout.card(size, above: list.naturalSize)
      slideIn(list, to: frames.list, from: frames.card)
      frame = frame.blended(with: frames.card, motion.reveal.value)
    }
    frame = swollen.blended(with: frame.swollen(by: swell * motion.pressure.value), motion.growth.value)
    card.place(in: frame.blended(with: whole, motion.opening.value), size: size)
    arrow?.place(in: Rect(center: Point(x: frame.center.x, y: frame.y - 12), size: Size(width: 16, height: 16)))
    position?.place(in: Rect(x: frame.x, y: frame.y + frame.height + 2, width: frame.width, height: 20))
  }

  private func slideIn(_ list: ActionListView, to frame: Rect, from origin: Rect) {
    var frame = frame
    frame.y += (frame.center.y > origin.center.y ? 1 : -1) * Self.swell * (1 - motion.reveal.value)
    list.widget.place(in: frame)
  }
}
