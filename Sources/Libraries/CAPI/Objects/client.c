#include "private.h"
#include "properties.h"

struct _PeekPopClient {
  GObject parent;
  int descriptor;
  GSource *source;
  gpointer watch;
  gboolean is_dispatching;
};

G_DEFINE_FINAL_TYPE(PeekPopClient, peekpop_client, G_TYPE_OBJECT)

static void dispatch(PeekPopClient *self) {
  if (self->is_dispatching) return;
  g_autoptr(PeekPopClient) kept = g_object_ref(self);
  kept->is_dispatching = TRUE;
  pp_client_dispatch(kept);
  kept->is_dispatching = FALSE;
}

static gboolean dispatch_source(G_GNUC_UNUSED GSource *source, GSourceFunc callback, gpointer self) {
  return callback(self);
}

static gboolean on_readable(gpointer self) {
  dispatch(self);
  return G_SOURCE_CONTINUE;
}

static void constructed(GObject *object) {
  static GSourceFuncs functions = {.dispatch = dispatch_source};
  PeekPopClient *self = PEEKPOP_CLIENT(object);
  G_OBJECT_CLASS(peekpop_client_parent_class)->constructed(object);
  self->descriptor = pp_client_attach(self);
  if (self->descriptor < 0) return;
  self->source = g_source_new(&functions, sizeof(GSource));
  self->watch = g_source_add_unix_fd(self->source, self->descriptor, G_IO_IN);
  g_source_set_static_name(self->source, "PeekPopClient");
  g_source_set_callback(self->source, on_readable, self, NULL);
  g_source_attach(self->source, g_main_context_get_thread_default());
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  pp_set_property(object, id, value, spec);
  pp_refresh(object);
}

static void dispose(GObject *object) {
  PeekPopClient *self = PEEKPOP_CLIENT(object);
  if (self->source) g_source_destroy(self->source);
  g_clear_pointer(&self->source, g_source_unref);
  self->descriptor = -1;
  pp_detach(self);
  G_OBJECT_CLASS(peekpop_client_parent_class)->dispose(object);
}

static void peekpop_client_class_init(PeekPopClientClass *class) {
  G_OBJECT_CLASS(class)->constructed = constructed;
  G_OBJECT_CLASS(class)->dispose = dispose;
  PP_PROPERTIES(class, g_param_spec_string("socket-path", NULL, NULL, NULL, PP_FIXED),
                g_param_spec_boolean("connected", NULL, NULL, FALSE, PP_READABLE), PP_FLAG("force-stream", FALSE));
  G_OBJECT_CLASS(class)->set_property = set_property;
  PP_SIGNAL(class, "begin", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "progress", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "claimed", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "peek", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "pop", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "end", 1, PEEKPOP_TYPE_PRESS);
  PP_SIGNAL(class, "force", 1, PEEKPOP_TYPE_FORCE_SAMPLE);
  PP_SIGNAL(class, "force-unavailable", 1, G_TYPE_STRING);
  PP_SIGNAL(class, "device-added", 1, PEEKPOP_TYPE_DEVICE);
  PP_SIGNAL(class, "device-removed", 1, PEEKPOP_TYPE_DEVICE);
  PP_SIGNAL(class, "disconnected", 1, G_TYPE_STRING);
}

static void peekpop_client_init(G_GNUC_UNUSED PeekPopClient *self) {}

PeekPopClient *peekpop_client_new(void) { return g_object_new(PEEKPOP_TYPE_CLIENT, NULL); }

PeekPopClient *peekpop_client_get_default(void) {
  static gsize client;
  if (g_once_init_enter(&client)) g_once_init_leave(&client, (gsize)peekpop_client_new());
  return (PeekPopClient *)client;
}

gboolean peekpop_client_get_connected(PeekPopClient *self) {
  g_return_val_if_fail(PEEKPOP_IS_CLIENT(self), FALSE);
  return g_value_get_boolean(pp_value(self, "connected"));
}

void pp_client_set_connected(PeekPopClient *self, gboolean connected) {
  if (peekpop_client_get_connected(self) == connected) return;
  g_value_set_boolean(pp_value(self, "connected"), connected);
  g_object_notify(G_OBJECT(self), "connected");
}

GList *peekpop_client_list_devices(PeekPopClient *self) {
  g_return_val_if_fail(PEEKPOP_IS_CLIENT(self), NULL);
  return pp_client_list_devices(self);
}

void peekpop_client_claim(PeekPopClient *self, const PeekPopPress *press, gboolean silent) {
  g_return_if_fail(PEEKPOP_IS_CLIENT(self));
  g_return_if_fail(press != NULL);
  pp_client_claim(self, press->id, silent);
}

void peekpop_client_tick(PeekPopClient *self, const PeekPopPress *press) {
  g_return_if_fail(PEEKPOP_IS_CLIENT(self));
  g_return_if_fail(press != NULL);
  pp_client_tick(self, press->id);
}

int peekpop_client_get_fd(PeekPopClient *self) {
  g_return_val_if_fail(PEEKPOP_IS_CLIENT(self), -1);
  return self->descriptor;
}

static void watch_for(PeekPopClient *self, GIOCondition events) {
  if (self->source && !g_source_is_destroyed(self->source)) g_source_modify_unix_fd(self->source, self->watch, events);
}

void peekpop_client_dispatch(PeekPopClient *self) {
  g_return_if_fail(PEEKPOP_IS_CLIENT(self));
  if (self->is_dispatching) return;
  g_autoptr(PeekPopClient) kept = g_object_ref(self);
  // A handler may run a GLib loop, as a modal dialog of Qt does. That must not spin on events that have to wait.
  watch_for(kept, 0);
  dispatch(kept);
  watch_for(kept, G_IO_IN);
}
