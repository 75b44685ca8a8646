// What the C and the Swift of libpeekpop call each other by. C has checked every argument before Swift sees it.

#pragma once

#include "../include/peekpop.h"

#define PP_DEEPEST_GROUP 8

// In C

PeekPopAction *pp_append_action(gpointer owner, const char *title, int depth);
// A row to draw. A group's own rows are added to it afterwards.
PeekPopAction *pp_action_new(const char *title, const char *subtitle, const char *icon, PeekPopActionStyle style);
PeekPopQuickAction *pp_quick_action_new(gboolean dynamic);
void pp_client_set_connected(PeekPopClient *self, gboolean connected);

// Swift cannot call variadic functions.
static inline void pp_log(GLogLevelFlags level, const char *text) { g_log("PeekPop", level, "%s", text); }
static inline void pp_critical(const char *text) { pp_log(G_LOG_LEVEL_CRITICAL, text); }
static inline void pp_message(const char *text) { pp_log(G_LOG_LEVEL_MESSAGE, text); }

// In Swift

// Has an object's Swift side read its properties again. `notify` would not do: g_object_new() may leave it out.
void pp_refresh(gpointer object);
// Lets go of an object's Swift side. Its methods do nothing from then on.
void pp_detach(gpointer object);

// Returns the descriptor to watch, or -1.
int pp_client_attach(PeekPopClient *client);
void pp_client_dispatch(PeekPopClient *client);
GList *pp_client_list_devices(PeekPopClient *client);
void pp_client_claim(PeekPopClient *client, gint64 press, gboolean silent);
void pp_client_tick(PeekPopClient *client, gint64 press);

void pp_controller_attach(PeekPopController *controller);
void pp_controller_pointer_down(PeekPopController *controller, double x, double y);
void pp_controller_pointer_moved(PeekPopController *controller, double x, double y);
void pp_controller_pointer_up(PeekPopController *controller);
void pp_controller_pointer_cancelled(PeekPopController *controller);
gboolean pp_controller_keyboard_peek(PeekPopController *controller, double x, double y);
void pp_controller_key_pressed(PeekPopController *controller, PeekPopKey key);
void pp_controller_choose_action(PeekPopController *controller, guint row);
void pp_controller_cancel(PeekPopController *controller);
gboolean pp_controller_is_peeking(PeekPopController *controller);

// These return an error, or NULL.
GError *pp_quick_actions_list(const char *app_id, GList **actions);
GError *pp_quick_actions_set(const char *app_id, PeekPopQuickAction **actions, gsize count);
GError *pp_quick_actions_run(const char *app_id, const char *id, const char *token);
