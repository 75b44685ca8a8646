import CGTK
import PeekPopGLib
import PeekPopKit

/// Use these, and all that they return, on GTK's thread only.
extension PressRouter {
  /// Makes a router that GTK's main loop serves from now on. An app needs one.
  ///
  /// - Parameter socketPath: By default `PEEKPOP_SOCKET`, else `/run/peekpop/socket`.
  /// - Throws: Only if the process is out of descriptors or memory. A missing daemon is no error.
  public static func inMainLoop(socketPath: String? = nil) throws -> PressRouter {
    let router = try PressRouter(socketPath: socketPath)
    let dispatch: GUnixFDSourceFunc = { _, _, data in
      UserData<PressRouter>.value(of: data)?.dispatch()
      return 1
    }
    g_unix_fd_add(router.descriptor, G_IO_IN, dispatch, UserData.retain(router))
    return router
  }

  /// Gives a widget and its children peek, pan and pop, until they are removed or the widget goes.
  ///
  /// In a row of a list, grid or column view they replace the widget's earlier peeks, so a factory may add them at
  /// every `bind`.
  ///
  /// ```swift
  /// router.addPeeks(to: thumbnail) { _ in
  ///   let preview = Preview<Widget>(size: Size(width: 480, height: 320)) { _ in gtk_picture_new_for_filename(path) }
  ///   preview.onOpen = { open(path) }
  ///   return preview
  /// }
  /// ```
  ///
  /// - Parameters:
  ///   - widget: Points and source rectangles are in its coordinates, and its width sets the scale of a pan.
  ///   - source: The first preview source. A preview's content must be a new widget without a parent.
  /// - Returns: The controller, for further sources, feedback and cancelling.
  @discardableResult
  public func addPeeks(to widget: Widget, source: @escaping PeekController<Widget>.Source) -> PeekController<Widget> {
    let controller = PeekController<Widget>(router: self)
    controller.addSource(source)
    if widget.isRecycled { Attachment.remove(from: widget) { $0.owner is PeekController<Widget> } }
    let input = WidgetInput(widget, reportingTo: controller.input)
    Attachment(controller, input: input, presenter: PeekPresenter(widget, drawing: controller)).add(to: widget)
    return controller
  }

  /// Reports the two phases of firm presses on a widget, until they are removed or it goes. The app does the drawing.
  public func addInteraction(to widget: Widget) -> PreviewInteraction {
    let interaction = PreviewInteraction(router: self)
    Attachment(interaction, input: WidgetInput(widget, reportingTo: interaction.input)).add(to: widget)
    return interaction
  }

  /// Takes all peeks and interactions off a widget, and dismisses what they show. Their own callbacks may call it.
  public func removePeeks(from widget: Widget) { Attachment.remove(from: widget) }
}

extension PeekController<Widget> {
  /// Takes only this controller off its widget.
  package func removeFromWidget() { Attachment.remove(self) }
}
