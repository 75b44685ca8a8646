// A whole GTK app with one peek.

import CGTK
import PeekPopGTK
import PeekPopKit

gtk_init()
let window = UnsafeMutableRawPointer(gtk_window_new()).assumingMemoryBound(to: GtkWindow.self)
let button: Widget = gtk_button_new_with_label("Press firmly")

let router = try PressRouter.inMainLoop()
router.addPeeks(to: button) { _ in
  let preview = Preview<Widget>(size: Size(width: 240, height: 120)) { _ in gtk_label_new("Press harder to open") }
  preview.onOpen = { gtk_window_set_title(window, "Opened") }
  preview.actions = [PreviewAction("Close", style: .destructive) { gtk_window_close(window) }]
  return preview
}

gtk_window_set_title(window, "Peek")
gtk_window_set_default_size(window, 400, 300)
gtk_window_set_child(window, button)
gtk_window_present(window)
while g_list_model_get_n_items(gtk_window_get_toplevels()) > 0 { g_main_context_iteration(nil, 1) }
