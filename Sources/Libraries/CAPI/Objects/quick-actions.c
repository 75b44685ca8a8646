#include "private.h"
#include "properties.h"

struct _PeekPopQuickAction {
  GObject parent;
};

G_DEFINE_FINAL_TYPE(PeekPopQuickAction, peekpop_quick_action, G_TYPE_OBJECT)

static void peekpop_quick_action_class_init(PeekPopQuickActionClass *class) {
  PP_PROPERTIES(class, PP_TEXT("id"), PP_TEXT("action-name"), PP_TEXT("title"), PP_TEXT("subtitle"), PP_TEXT("icon"),
                PP_TEXT("payload"), g_param_spec_boolean("dynamic", NULL, NULL, TRUE, PP_READABLE));
}

static void peekpop_quick_action_init(G_GNUC_UNUSED PeekPopQuickAction *self) {}

PeekPopQuickAction *peekpop_quick_action_new(const char *id, const char *title, const char *payload) {
  g_return_val_if_fail(pp_is_text(id), NULL);
  g_return_val_if_fail(pp_is_text(title), NULL);
  g_return_val_if_fail(payload == NULL || pp_is_text(payload), NULL);
  return g_object_new(PEEKPOP_TYPE_QUICK_ACTION, "id", id, "title", title, "payload", payload, NULL);
}

PeekPopQuickAction *pp_quick_action_new(gboolean dynamic) {
  PeekPopQuickAction *action = g_object_new(PEEKPOP_TYPE_QUICK_ACTION, NULL);
  g_value_set_boolean(pp_value(action, "dynamic"), dynamic);
  return action;
}

static gboolean succeeded(GError *failure, GError **error) {
  if (failure) g_propagate_error(error, failure);
  return failure == NULL;
}

GList *peekpop_quick_actions_list(const char *app_id, GError **error) {
  g_return_val_if_fail(pp_is_text(app_id), NULL);
  GList *actions = NULL;
  return succeeded(pp_quick_actions_list(app_id, &actions), error) ? actions : NULL;
}

gboolean peekpop_quick_actions_set(const char *app_id, PeekPopQuickAction **actions, gsize n_actions, GError **error) {
  g_return_val_if_fail(pp_is_text(app_id), FALSE);
  g_return_val_if_fail(actions != NULL || n_actions == 0, FALSE);
  g_return_val_if_fail(n_actions <= G_MAXINT, FALSE);
  for (gsize i = 0; i < n_actions; i++) g_return_val_if_fail(PEEKPOP_IS_QUICK_ACTION(actions[i]), FALSE);
  return succeeded(pp_quick_actions_set(app_id, actions, n_actions), error);
}

gboolean peekpop_quick_actions_run(const char *app_id, const char *id, const char *activation_token, GError **error) {
  g_return_val_if_fail(pp_is_text(app_id), FALSE);
  g_return_val_if_fail(pp_is_text(id), FALSE);
  g_return_val_if_fail(activation_token == NULL || pp_is_text(activation_token), FALSE);
  return succeeded(pp_quick_actions_run(app_id, id, activation_token), error);
}

static void run_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                          G_GNUC_UNUSED GCancellable *cancellable) {
  GStrv words = data;
  GError *failure = pp_quick_actions_run(words[0], words[1], words[2]);
  if (failure) {
    g_task_return_error(task, failure);
  } else {
    g_task_return_boolean(task, TRUE);
  }
}

void peekpop_quick_actions_run_async(const char *app_id, const char *id, const char *activation_token,
                                     GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data) {
  g_return_if_fail(pp_is_text(app_id));
  g_return_if_fail(pp_is_text(id));
  g_return_if_fail(activation_token == NULL || pp_is_text(activation_token));
  g_return_if_fail(cancellable == NULL || G_IS_CANCELLABLE(cancellable));
  const char *words[] = {app_id, id, activation_token, NULL};
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
  g_task_set_task_data(task, g_strdupv((GStrv)words), (GDestroyNotify)g_strfreev);
  g_task_set_return_on_cancel(task, TRUE);
  g_task_run_in_thread(task, run_in_thread);
}

gboolean peekpop_quick_actions_run_finish(GAsyncResult *result, GError **error) {
  g_return_val_if_fail(g_task_is_valid(result, NULL), FALSE);
  return g_task_propagate_boolean(G_TASK(result), error);
}
