#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * PeekPopError:
 * @PEEKPOP_ERROR_UNKNOWN_APP: no such app is installed
 * @PEEKPOP_ERROR_UNKNOWN_ACTION: the app does not offer the action, or no longer does
 * @PEEKPOP_ERROR_INVALID_ACTION: an action cannot be stored as it is
 * @PEEKPOP_ERROR_STORAGE: the file of dynamic actions cannot be read or written
 * @PEEKPOP_ERROR_LAUNCH: the app could not be started, or did not answer
 *
 * Why quick actions could not be listed, stored or run.
 */
typedef enum {
  PEEKPOP_ERROR_UNKNOWN_APP,
  PEEKPOP_ERROR_UNKNOWN_ACTION,
  PEEKPOP_ERROR_INVALID_ACTION,
  PEEKPOP_ERROR_STORAGE,
  PEEKPOP_ERROR_LAUNCH,
} PeekPopError;

#define PEEKPOP_TYPE_ERROR (peekpop_error_get_type())
GType peekpop_error_get_type(void);

#define PEEKPOP_ERROR (peekpop_error_quark())
GQuark peekpop_error_quark(void);

/**
 * PeekPopQuickAction:
 *
 * One entry of the menu that a firm press on an app's icon opens.
 */
#define PEEKPOP_TYPE_QUICK_ACTION (peekpop_quick_action_get_type())
G_DECLARE_FINAL_TYPE(PeekPopQuickAction, peekpop_quick_action, PEEKPOP, QUICK_ACTION, GObject)

/**
 * peekpop_quick_action_new:
 * @id: the action's id
 * @title: the text of the entry
 * @payload: (nullable): what the app is handed when the action runs
 *
 * Makes a dynamic action.
 *
 * Returns: (transfer full): the action
 */
PeekPopQuickAction *peekpop_quick_action_new(const char *id, const char *title, const char *payload);

/**
 * peekpop_quick_actions_list:
 * @app_id: the name of the app's desktop entry, such as `org.gnome.Nautilus`
 * @error: where to put an error
 *
 * Lists what a menu shows: at most four actions, the static ones first.
 *
 * If the dynamic ones cannot be read or have no room, it logs a message and lists the static ones.
 *
 * Returns: (transfer full) (element-type PeekPopQuickAction): the actions
 */
GList *peekpop_quick_actions_list(const char *app_id, GError **error);

/**
 * peekpop_quick_actions_set:
 * @app_id: the name of the app's desktop entry
 * @actions: (array length=n_actions) (nullable): the actions
 * @n_actions: how many there are
 * @error: where to put an error
 *
 * Replaces all of an app's dynamic actions in one step. They last until the next call, whether the app runs or not.
 *
 * Returns: whether it worked; if not, the earlier actions stay
 */
gboolean peekpop_quick_actions_set(const char *app_id, PeekPopQuickAction **actions, gsize n_actions, GError **error);

/**
 * peekpop_quick_actions_run:
 * @app_id: the name of the app's desktop entry
 * @id: the action's id
 * @activation_token: (nullable): the launcher's XDG activation token, which lets the app take the focus
 * @error: where to put an error
 *
 * Hands an action to an app, and starts the app if it does not run.
 *
 * That can take seconds, so a thread that draws wants [func@quick_actions_run_async].
 *
 * Returns: whether the app has taken the action
 */
gboolean peekpop_quick_actions_run(const char *app_id, const char *id, const char *activation_token, GError **error);

/**
 * peekpop_quick_actions_run_async:
 * @app_id: the name of the app's desktop entry
 * @id: the action's id
 * @activation_token: (nullable): the launcher's XDG activation token
 * @cancellable: (nullable): ends the wait, though the action may still run
 * @callback: (scope async) (nullable): called in the thread's default main context
 * @user_data: handed to @callback
 *
 * Does what [func@quick_actions_run] does, without waiting.
 */
void peekpop_quick_actions_run_async(const char *app_id, const char *id, const char *activation_token,
                                     GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/**
 * peekpop_quick_actions_run_finish:
 * @result: what the callback was given
 * @error: where to put an error
 *
 * Gets the outcome of [func@quick_actions_run_async].
 *
 * Returns: whether the app has taken the action
 */
gboolean peekpop_quick_actions_run_finish(GAsyncResult *result, GError **error);

/**
 * PeekPopQuickAction:id:
 *
 * Tells the action from the app's others: ASCII letters, digits, `-`, `_` and `.`.
 */

/**
 * PeekPopQuickAction:action-name:
 *
 * The action that the app is asked to activate, if that is not the id. Entries with different payloads may share one.
 */

/**
 * PeekPopQuickAction:title:
 *
 * The text of the entry, in the user's language.
 */

/**
 * PeekPopQuickAction:subtitle:
 *
 * A second line of text.
 */

/**
 * PeekPopQuickAction:icon:
 *
 * The name of a themed icon, or an absolute path.
 */

/**
 * PeekPopQuickAction:payload:
 *
 * What the app is handed when the action runs. Static actions have none.
 */

/**
 * PeekPopQuickAction:dynamic:
 *
 * Whether the app set the action at run time, rather than in its desktop entry.
 */

G_END_DECLS
