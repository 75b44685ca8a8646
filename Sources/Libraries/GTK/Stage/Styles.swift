import CGTK
import PeekPopGLib

extension Widget {
  /// Adds the look of a peek to the widget's display, once. An app's own style sheet overrides it.
  func addPeekStyles() {
    guard let display = gtk_widget_get_display(self), g_object_get_data(display.cast(), "peekpop-styled") == nil else {
      return
    }
    g_object_set_data(display.cast(), "peekpop-styled", display.raw)
    addStyleSheet(styleSheet, priority: GTK_STYLE_PROVIDER_PRIORITY_APPLICATION - 1)
  }
}

private let styleSheet = """
  .peekpop-stage { border-radius: inherit; }
  .peekpop-shade { background: rgba(12, 14, 24, 0.6); }
  .peekpop-source { border-radius: 10px; box-shadow: 0 2px 10px rgba(0, 0, 0, 0.25); }
  .peekpop-arrow, .peekpop-position { color: white; }
  .peekpop-position { font-size: smaller; }
  .peekpop-preview, .peekpop-actions {
    border-radius: 14px;
    background: @theme_base_color;
    box-shadow: 0 0 0 1px alpha(@theme_text_color, 0.15), 0 8px 24px rgba(0, 0, 0, 0.35);
  }
  .peekpop-actions button {
    min-width: 210px;
    min-height: 36px;
    padding: 4px 16px;
    border: none;
    border-radius: 0;
    outline: none;
    background: none;
    box-shadow: none;
    transition: none;
    color: @theme_text_color;
    font-weight: normal;
  }
  .peekpop-actions button:not(:first-child) { box-shadow: inset 0 1px alpha(@theme_text_color, 0.1); }
  .peekpop-actions button:hover { background: alpha(@theme_text_color, 0.08); }
  .peekpop-actions button.back { font-weight: bold; }
  .peekpop-actions button.destructive { color: @error_color; }
  .peekpop-actions button.highlighted { background: @theme_selected_bg_color; color: @theme_selected_fg_color; }
  .peekpop-actions button.highlighted.destructive { background: #e01b24; }
  .peekpop-actions .subtitle { font-size: smaller; opacity: 0.7; }
  @keyframes peekpop-shake {
    25% { transform: translateX(-4px); }
    75% { transform: translateX(4px); }
  }
  .peekpop-shake { animation: peekpop-shake 150ms 2; }
  """
