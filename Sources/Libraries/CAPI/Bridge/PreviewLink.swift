import CPeekPop
import PeekPopGLib
import PeekPopKit

/// Keeps one of the kit's previews in line with the app's `PeekPopPreview`, for as long as the kit holds it.
package final class PreviewLink<Content> {
  package let object: Object
  /// Called when the app sets other content.
  package var onContentChange: () -> Void = {}

  private let defaultSource: Rect?
  private let runAction: ActionRunner
  private weak var preview: Preview<Content>?
  private var handler: gulong = 0
  private var owesDismiss = false

  /// - Parameter defaultSource: The row or word that was pressed. It counts unless the app names a source.
  package init(_ object: Object, defaultSource: Rect? = nil, runAction: @escaping ActionRunner) {
    self.object = object
    self.defaultSource = defaultSource
    self.runAction = runAction
  }

  deinit {
    object.disconnect(handler)
    // The controller was dropped in the middle of a peek.
    dismiss()
  }

  /// - Parameter content: Called at the peek, once the app has had its chance to set the content.
  package func makePreview(for input: ViewInput, content: @escaping (PreviewLink) -> Content) -> Preview<Content> {
    let preview =
      object.flag("actions-only")
      ? Preview<Content>(menu: [])
      : Preview(size: size) { _ in
        self.owesDismiss = true
        self.object.emit("show")
        return content(self)
      }
    self.preview = preview
    preview.onOpen = { self.object.emit("open") }
    preview.onDismiss = {
      self.owesDismiss = true
      self.dismiss()
    }
    preview.feedback = { $0.answer(in: self.object.object("feedback")) }
    input.silencesPad = object.flag("silent")
    for property in ["source-x", "actions", "pan-mode"] { follow(property) }
    handler = object.onChange { [weak self] in self?.follow($0) }
    return preview
  }

  private func dismiss() {
    guard owesDismiss else { return }
    owesDismiss = false
    object.emit("dismiss")
  }

  private func follow(_ property: String) {
    guard let preview else { return }
    switch property {
    case "content": onContentChange()
    case "width", "height": preview.size = size
    case "actions", "menu-model": preview.actions = ActionReader.actions(of: object, run: runAction)
    case _ where property.hasPrefix("source-"): preview.sourceRect = source
    case _ where property.hasPrefix("pan-"): preview.pan = pan
    default: break
    }
  }

  private var size: Size { Size(width: object.double("width"), height: object.double("height")) }

  private var source: Rect? {
    let rect = Rect(
      x: object.double("source-x"), y: object.double("source-y"), width: object.double("source-width"),
      height: object.double("source-height"))
    return rect.width > 0 && rect.height > 0 ? rect : defaultSource
  }

  private var pan: PreviewPan? {
    let indices = 0..<object.count("pan-count")
    var pan: PreviewPan
    switch PeekPopPanMode(object.choice("pan-mode")) {
    case PEEKPOP_PAN_MODE_VALUE: pan = PreviewPan(.value)
    case PEEKPOP_PAN_MODE_SCRUB: pan = PreviewPan(.scrub(indices))
    case PEEKPOP_PAN_MODE_NEIGHBOURS: pan = PreviewPan(.neighbours(indices, from: object.count("pan-start")))
    default: return nil
    }
    pan.subrangeSize = object.count("pan-subrange-size")
    pan.margin = object.double("pan-margin")
    pan.pinsStart = object.flag("pan-pins-start")
    pan.pinsEnd = object.flag("pan-pins-end")
    pan.onBegin = reporter("pan-begin")
    pan.onUpdate = reporter("pan-update")
    pan.onIndexChange = reporter("pan-index-changed")
    pan.onEnd = reporter("pan-end")
    return pan
  }

  private func reporter(_ signal: String) -> (PreviewPan.Position) -> Void {
    { [object] in object.emit(signal, .count($0.index), .double($0.percentage)) }
  }
}

extension ObjectPointer {
  /// A controller's `long-press-time`.
  package var longPressDelay: Duration? {
    let milliseconds = count("long-press-time")
    return milliseconds > 0 ? .milliseconds(milliseconds) : nil
  }

  /// Emits a controller's `prepare`, and returns the `PeekPopPreview` that a handler gives.
  package func prepare(for request: PreviewRequest) -> Object? {
    let trigger =
      switch request.trigger {
      case .force: PEEKPOP_TRIGGER_FORCE
      case .longPress: PEEKPOP_TRIGGER_LONG_PRESS
      case .keyboard: PEEKPOP_TRIGGER_KEYBOARD
      }
    return ask("prepare", .double(request.point.x), .double(request.point.y), .choice(trigger.rawValue)) {
      Object(g_value_get_object($0))
    }
  }
}
