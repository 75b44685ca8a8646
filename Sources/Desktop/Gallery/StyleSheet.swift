import CGTK

/// Its colours are libadwaita's named ones, which follow the dark style.
func addStyleSheet() {
  guard let provider = gtk_css_provider_new() else { return }
  gtk_css_provider_load_from_data(provider, styleSheet, -1)
  let priority = guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION)
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), provider.opaque, priority)
  g_object_unref(provider)
}

private let styleSheet = """
  .page { padding: 20px; }
  .padded { padding: 12px 14px; }
  .rounded { border-radius: 10px; }
  .avatar { border-radius: 50%; }
  .liked { color: @error_color; }
  .post-text link { font-weight: bold; text-decoration: none; }
  button.bare { padding: 0; border-radius: 0; background: none; outline-offset: -3px; font-weight: normal; }
  button.bare.rounded { border-radius: 10px; outline-offset: 1px; }
  button.inline { min-height: 0; color: @accent_color; }
  button.app { padding: 10px 4px; border-radius: 12px; }
  button.app:hover { background: alpha(currentColor, 0.07); }
  flowboxchild { padding: 0; }
  progressbar.horizontal > trough { min-width: 40px; }
  .status { padding: 6px 20px; border-top: 1px solid @borders; color: alpha(@window_fg_color, 0.7); }
  """
