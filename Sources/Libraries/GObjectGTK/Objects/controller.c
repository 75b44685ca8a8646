#include <math.h>

#include "../../CAPI/Objects/properties.h"
#include "../include/peekpop-gtk.h"
#include "private.h"

struct _PeekPopGtkController {
  GObject parent;
  // It holds a reference to the controller, and not the other way round.
  GtkWidget *widget;
};

G_DEFINE_FINAL_TYPE(PeekPopGtkController, peekpop_gtk_controller, G_TYPE_OBJECT)

static void on_widget_gone(gpointer data, G_GNUC_UNUSED GObject *widget) {
  g_autoptr(PeekPopGtkController) self = data;
  self->widget = NULL;
  pp_gtk_detach(self);
  g_object_notify(G_OBJECT(self), "widget");
}

static void leave_widget(PeekPopGtkController *self) {
  // Dismissing a preview runs the app's handlers, and those may set a widget again.
  while (self->widget) {
    g_object_weak_unref(G_OBJECT(g_steal_pointer(&self->widget)), on_widget_gone, self);
    pp_gtk_detach(self);
    g_object_unref(self);
  }
}

void pp_gtk_leave_widget(gpointer controller) { peekpop_gtk_controller_set_widget(controller, NULL); }

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  PeekPopGtkController *self = PEEKPOP_GTK_CONTROLLER(object);
  if (!g_str_equal(spec->name, "widget")) {
    pp_set_property(object, id, value, spec);
    pp_gtk_refresh(object);
    return;
  }
  GtkWidget *widget = g_value_get_object(value);
  if (widget == self->widget) return;
  leave_widget(self);
  if (!widget) return;
  self->widget = widget;
  g_object_weak_ref(G_OBJECT(widget), on_widget_gone, g_object_ref(self));
  pp_gtk_attach(self, widget);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  if (g_str_equal(spec->name, "widget")) {
    g_value_set_object(value, PEEKPOP_GTK_CONTROLLER(object)->widget);
  } else {
    pp_get_property(object, id, value, spec);
  }
}

static void dispose(GObject *object) {
  leave_widget(PEEKPOP_GTK_CONTROLLER(object));
  G_OBJECT_CLASS(peekpop_gtk_controller_parent_class)->dispose(object);
}

static void peekpop_gtk_controller_class_init(PeekPopGtkControllerClass *class) {
  PP_PROPERTIES(class, PP_OBJECT("widget", GTK_TYPE_WIDGET), PP_OBJECT("preview", PEEKPOP_TYPE_PREVIEW),
                PP_COUNT("long-press-time", 500), PP_OBJECT("feedback", PEEKPOP_TYPE_FEEDBACK));
  G_OBJECT_CLASS(class)->set_property = set_property;
  G_OBJECT_CLASS(class)->get_property = get_property;
  G_OBJECT_CLASS(class)->dispose = dispose;
  PP_QUESTION(class, "prepare", PEEKPOP_TYPE_PREVIEW, 3, G_TYPE_DOUBLE, G_TYPE_DOUBLE, PEEKPOP_TYPE_TRIGGER);
  PP_QUESTION(class, "prepare-item", PEEKPOP_TYPE_PREVIEW, 2, G_TYPE_OBJECT, G_TYPE_UINT);
  PP_QUESTION(class, "prepare-text", PEEKPOP_TYPE_PREVIEW, 2, G_TYPE_STRING, G_TYPE_INT);
}

static void peekpop_gtk_controller_init(G_GNUC_UNUSED PeekPopGtkController *self) {}

void peekpop_gtk_init(void) {
  g_type_ensure(PEEKPOP_GTK_TYPE_CONTROLLER);
  g_type_ensure(PEEKPOP_TYPE_FEEDBACK);
  g_type_ensure(PEEKPOP_TYPE_PREVIEW);
}

PeekPopGtkController *peekpop_gtk_controller_new(GtkWidget *widget) {
  g_return_val_if_fail(widget == NULL || GTK_IS_WIDGET(widget), NULL);
  return g_object_new(PEEKPOP_GTK_TYPE_CONTROLLER, "widget", widget, NULL);
}

GtkWidget *peekpop_gtk_controller_get_widget(PeekPopGtkController *self) {
  g_return_val_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self), NULL);
  return self->widget;
}

void peekpop_gtk_controller_set_widget(PeekPopGtkController *self, GtkWidget *widget) {
  g_return_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self));
  g_return_if_fail(widget == NULL || GTK_IS_WIDGET(widget));
  g_object_set(self, "widget", widget, NULL);
}

gboolean peekpop_gtk_controller_peek_at(PeekPopGtkController *self, double x, double y) {
  g_return_val_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self), FALSE);
  g_return_val_if_fail(isfinite(x) && isfinite(y), FALSE);
  return pp_gtk_peek_at(self, x, y);
}

void peekpop_gtk_controller_cancel(PeekPopGtkController *self) {
  g_return_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self));
  pp_gtk_cancel(self);
}

gboolean peekpop_gtk_controller_is_peeking(PeekPopGtkController *self) {
  g_return_val_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self), FALSE);
  return pp_gtk_is_peeking(self);
}

void peekpop_gtk_controller_set_source_range(PeekPopGtkController *self, PeekPopPreview *preview, int start, int end) {
  g_return_if_fail(PEEKPOP_GTK_IS_CONTROLLER(self));
  g_return_if_fail(GTK_IS_TEXT_VIEW(self->widget) || GTK_IS_LABEL(self->widget));
  g_return_if_fail(PEEKPOP_IS_PREVIEW(preview));
  g_return_if_fail(start >= 0 && start < end);
  pp_gtk_set_source_range(self->widget, preview, start, end);
}
