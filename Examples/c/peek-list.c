// A list whose rows have a preview, a pop and an action.
// Build it with: cc -o peek-list peek-list.c $(pkg-config --cflags --libs peekpop-gtk4)

#include <peekpop-gtk.h>

static GtkWindow *window;
static GtkStringList *planets;

static void open_planet(GtkStringObject *planet) { gtk_window_set_title(window, gtk_string_object_get_string(planet)); }

static void remove_planet(gpointer position) { gtk_string_list_remove(planets, GPOINTER_TO_UINT(position)); }

static PeekPopPreview *prepare(G_GNUC_UNUSED PeekPopGtkController *controller, GtkStringObject *item, guint position) {
  g_autofree char *text = g_strdup_printf("All about %s", gtk_string_object_get_string(item));
  PeekPopPreview *preview = peekpop_preview_new();
  peekpop_preview_set_content(preview, gtk_label_new(text));
  peekpop_preview_set_size(preview, 240, 120);
  g_signal_connect_object(preview, "open", G_CALLBACK(open_planet), item, G_CONNECT_SWAPPED);
  PeekPopAction *action = peekpop_preview_add_action(preview, "Remove");
  g_signal_connect_swapped(action, "activate", G_CALLBACK(remove_planet), GUINT_TO_POINTER(position));
  return preview;
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row) {
  GtkWidget *label = gtk_label_new(gtk_string_object_get_string(gtk_list_item_get_item(row)));
  gtk_widget_set_size_request(label, -1, 60);
  gtk_list_item_set_child(row, label);
}

static void activate(GtkApplication *app) {
  planets = gtk_string_list_new((const char *[]){"Mercury", "Venus", "Earth", "Mars", NULL});
  GtkListItemFactory *rows = gtk_signal_list_item_factory_new();
  g_signal_connect(rows, "bind", G_CALLBACK(bind_row), NULL);
  GtkWidget *view = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(planets))), rows);
  gtk_widget_set_size_request(view, 400, 400);

  g_autoptr(PeekPopGtkController) peeks = peekpop_gtk_controller_new(view);
  g_signal_connect(peeks, "prepare-item", G_CALLBACK(prepare), NULL);

  window = g_object_new(GTK_TYPE_WINDOW, "application", app, "title", "Planets", "child", view, NULL);
  gtk_window_present(window);
}

int main(int argc, char **argv) {
  g_autoptr(GtkApplication) app = gtk_application_new(NULL, G_APPLICATION_DEFAULT_FLAGS);
  g_signal_connect(app, "activate", G_CALLBACK(activate), NULL);
  return g_application_run(G_APPLICATION(app), argc, argv);
}
