// list start|scroll: a small GTK app with a list, for libraries.py. With -DPEEKS its rows can be peeked at.
//
// It prints the monotonic time of its first frame. Then it rests, or scrolls and prints the seconds that took.

#include <gtk/gtk.h>
#ifdef PEEKS
#include <peekpop-gtk.h>
#endif

enum { FRAMES = 200, PIXELS_PER_FRAME = 403 };

static gboolean scrolls;

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row) {
  gtk_list_item_set_child(row, gtk_label_new(NULL));
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row) {
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(row));
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(row)), text);
}

static void after_paint(G_GNUC_UNUSED GdkFrameClock *frame_clock, GtkScrollable *view) {
  static int frame;
  static clock_t start;
  if (frame == 0) {
    g_print("%f\n", (double)g_get_monotonic_time() / G_USEC_PER_SEC);
    start = clock();
  }
  // Processor time, since the frame clock would hide any cost that fits into a frame.
  if (++frame == FRAMES && scrolls) g_print("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
  GtkAdjustment *bar = gtk_scrollable_get_vadjustment(view);
  if (scrolls) gtk_adjustment_set_value(bar, gtk_adjustment_get_value(bar) + PIXELS_PER_FRAME);
}

int main(int argc, char **argv) {
  scrolls = argc > 1 && g_str_equal(argv[1], "scroll");
  gtk_init();
  GtkStringList *names = gtk_string_list_new(NULL);
  for (int i = 0; i < (scrolls ? 100000 : 10); i++) gtk_string_list_take(names, g_strdup_printf("Row %d", i));
  GtkListItemFactory *rows = gtk_signal_list_item_factory_new();
  g_signal_connect(rows, "setup", G_CALLBACK(set_up_row), NULL);
  g_signal_connect(rows, "bind", G_CALLBACK(bind_row), NULL);
  GtkWidget *view = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(names))), rows);
#ifdef PEEKS
  g_signal_connect(peekpop_gtk_controller_new(view), "prepare-item", G_CALLBACK(peekpop_preview_new), NULL);
#endif
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);
  GtkWidget *window = g_object_new(GTK_TYPE_WINDOW, "child", scroller, "default-height", 400, NULL);
  gtk_window_present(GTK_WINDOW(window));
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(after_paint), view);
  g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
