#include "private.h"
#include "properties.h"

struct _PeekPopAction {
  GObject parent;
  // How many groups it is in.
  int depth;
};

G_DEFINE_FINAL_TYPE(PeekPopAction, peekpop_action, G_TYPE_OBJECT)

static void peekpop_action_class_init(PeekPopActionClass *class) {
  PP_PROPERTIES(class, PP_TEXT("title"), PP_TEXT("subtitle"), PP_TEXT("icon"),
                PP_CHOICE("style", PEEKPOP_TYPE_ACTION_STYLE),
                g_param_spec_object("actions", NULL, NULL, G_TYPE_LIST_MODEL, PP_READABLE));
  PP_SIGNAL(class, "activate", 0);
}

static void peekpop_action_init(PeekPopAction *self) {
  g_value_take_object(pp_value(self, "actions"), g_list_store_new(PEEKPOP_TYPE_ACTION));
}

PeekPopAction *pp_action_new(const char *title, const char *subtitle, const char *icon, PeekPopActionStyle style) {
  return g_object_new(PEEKPOP_TYPE_ACTION, "title", title, "subtitle", subtitle, "icon", icon, "style", style, NULL);
}

static void notify_actions(GObject *owner) { g_object_notify(owner, "actions"); }

PeekPopAction *pp_append_action(gpointer owner, const char *title, int depth) {
  PeekPopAction *action = pp_action_new(title, NULL, NULL, PEEKPOP_ACTION_STYLE_DEFAULT);
  action->depth = depth;
  g_signal_connect_object(action, "notify", G_CALLBACK(notify_actions), owner, G_CONNECT_SWAPPED);
  // The list's owner hears of the action only now, and a handler may remove it at once.
  g_autoptr(GObject) kept = g_object_ref(owner);
  g_list_store_append(g_value_get_object(pp_value(kept, "actions")), action);
  notify_actions(kept);
  g_object_add_weak_pointer(G_OBJECT(action), (gpointer *)&action);
  g_object_unref(action);
  g_clear_object(&kept);
  if (action) g_object_remove_weak_pointer(G_OBJECT(action), (gpointer *)&action);
  return action;
}

PeekPopAction *peekpop_action_add_action(PeekPopAction *self, const char *title) {
  g_return_val_if_fail(PEEKPOP_IS_ACTION(self), NULL);
  g_return_val_if_fail(pp_is_text(title), NULL);
  g_return_val_if_fail(self->depth < PP_DEEPEST_GROUP, NULL);
  return pp_append_action(self, title, self->depth + 1);
}

GListModel *peekpop_action_get_actions(PeekPopAction *self) {
  g_return_val_if_fail(PEEKPOP_IS_ACTION(self), NULL);
  return g_value_get_object(pp_value(self, "actions"));
}

const char *peekpop_action_get_title(PeekPopAction *self) {
  g_return_val_if_fail(PEEKPOP_IS_ACTION(self), "");
  const char *title = g_value_get_string(pp_value(self, "title"));
  return title ? title : "";
}

PeekPopActionStyle peekpop_action_get_style(PeekPopAction *self) {
  g_return_val_if_fail(PEEKPOP_IS_ACTION(self), PEEKPOP_ACTION_STYLE_DEFAULT);
  return g_value_get_enum(pp_value(self, "style"));
}

void peekpop_action_set_style(PeekPopAction *self, PeekPopActionStyle style) {
  g_return_if_fail(PEEKPOP_IS_ACTION(self));
  g_return_if_fail(style < PEEKPOP_ACTION_STYLE_BACK);
  g_object_set(self, "style", style, NULL);
}
