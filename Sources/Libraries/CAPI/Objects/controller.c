#include <math.h>

#include "private.h"
#include "properties.h"

struct _PeekPopController {
  GObject parent;
};

G_DEFINE_FINAL_TYPE(PeekPopController, peekpop_controller, G_TYPE_OBJECT)

static void constructed(GObject *object) {
  G_OBJECT_CLASS(peekpop_controller_parent_class)->constructed(object);
  GValue *client = pp_value(object, "client");
  if (!g_value_get_object(client)) g_value_set_object(client, peekpop_client_get_default());
  pp_controller_attach(PEEKPOP_CONTROLLER(object));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  pp_set_property(object, id, value, spec);
  pp_refresh(object);
}

static void dispose(GObject *object) {
  pp_detach(object);
  G_OBJECT_CLASS(peekpop_controller_parent_class)->dispose(object);
}

static void peekpop_controller_class_init(PeekPopControllerClass *class) {
  G_OBJECT_CLASS(class)->constructed = constructed;
  G_OBJECT_CLASS(class)->dispose = dispose;
  PP_PROPERTIES(class, g_param_spec_object("client", NULL, NULL, PEEKPOP_TYPE_CLIENT, PP_FIXED),
                PP_LENGTH("view-width", 0), PP_FLAG("visible", TRUE), PP_FLAG("right-to-left", FALSE),
                PP_FLAG("may-drag", FALSE), PP_COUNT("long-press-time", 500),
                PP_OBJECT("feedback", PEEKPOP_TYPE_FEEDBACK));
  G_OBJECT_CLASS(class)->set_property = set_property;
  PP_QUESTION(class, "prepare", PEEKPOP_TYPE_PREVIEW, 3, G_TYPE_DOUBLE, G_TYPE_DOUBLE, PEEKPOP_TYPE_TRIGGER);
  PP_SIGNAL(class, "take-over", 0);
  PP_SIGNAL(class, "hint", 2, PEEKPOP_TYPE_PREVIEW, G_TYPE_DOUBLE);
  PP_SIGNAL(class, "show", 2, PEEKPOP_TYPE_PREVIEW, G_TYPE_BOOLEAN);
  PP_SIGNAL(class, "change", 1, G_TYPE_BOOLEAN);
  PP_SIGNAL(class, "commit", 1, G_TYPE_DOUBLE);
  PP_SIGNAL(class, "show-position", 1, G_TYPE_STRING);
  PP_SIGNAL(class, "show-actions", 1, G_TYPE_LIST_MODEL);
  PP_SIGNAL(class, "highlight", 1, G_TYPE_INT);
  PP_SIGNAL(class, "dismiss", 1, G_TYPE_BOOLEAN);
  PP_SIGNAL(class, "activate-action", 2, G_TYPE_STRING, G_TYPE_VARIANT);
  g_signal_new("row-at-point", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_first_wins, NULL,
               NULL, G_TYPE_INT, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("play-feedback", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
               NULL, G_TYPE_BOOLEAN, 2, PEEKPOP_TYPE_FEEDBACK_KIND, G_TYPE_STRING);
}

static void peekpop_controller_init(G_GNUC_UNUSED PeekPopController *self) {}

PeekPopController *peekpop_controller_new(PeekPopClient *client) {
  g_return_val_if_fail(client == NULL || PEEKPOP_IS_CLIENT(client), NULL);
  return g_object_new(PEEKPOP_TYPE_CONTROLLER, "client", client, NULL);
}

void peekpop_controller_pointer_down(PeekPopController *self, double x, double y) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  g_return_if_fail(isfinite(x) && isfinite(y));
  pp_controller_pointer_down(self, x, y);
}

void peekpop_controller_pointer_moved(PeekPopController *self, double x, double y) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  g_return_if_fail(isfinite(x) && isfinite(y));
  pp_controller_pointer_moved(self, x, y);
}

void peekpop_controller_pointer_up(PeekPopController *self) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  pp_controller_pointer_up(self);
}

void peekpop_controller_pointer_cancelled(PeekPopController *self) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  pp_controller_pointer_cancelled(self);
}

gboolean peekpop_controller_keyboard_peek(PeekPopController *self, double x, double y) {
  g_return_val_if_fail(PEEKPOP_IS_CONTROLLER(self), FALSE);
  g_return_val_if_fail(isfinite(x) && isfinite(y), FALSE);
  return pp_controller_keyboard_peek(self, x, y);
}

void peekpop_controller_key_pressed(PeekPopController *self, PeekPopKey key) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  g_return_if_fail(key <= PEEKPOP_KEY_DOWN);
  pp_controller_key_pressed(self, key);
}

void peekpop_controller_choose_action(PeekPopController *self, guint row) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  pp_controller_choose_action(self, row);
}

void peekpop_controller_cancel(PeekPopController *self) {
  g_return_if_fail(PEEKPOP_IS_CONTROLLER(self));
  pp_controller_cancel(self);
}

gboolean peekpop_controller_is_peeking(PeekPopController *self) {
  g_return_val_if_fail(PEEKPOP_IS_CONTROLLER(self), FALSE);
  return pp_controller_is_peeking(self);
}
