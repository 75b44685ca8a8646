#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * PeekPopActionStyle:
 * @PEEKPOP_ACTION_STYLE_DEFAULT: like any other
 * @PEEKPOP_ACTION_STYLE_SELECTED: with a check mark
 * @PEEKPOP_ACTION_STYLE_DESTRUCTIVE: in a warning colour
 * @PEEKPOP_ACTION_STYLE_BACK: the last row of a group, which leads out of it; only the library makes it
 *
 * How an action looks.
 */
typedef enum {
  PEEKPOP_ACTION_STYLE_DEFAULT,
  PEEKPOP_ACTION_STYLE_SELECTED,
  PEEKPOP_ACTION_STYLE_DESTRUCTIVE,
  PEEKPOP_ACTION_STYLE_BACK,
} PeekPopActionStyle;

#define PEEKPOP_TYPE_ACTION_STYLE (peekpop_action_style_get_type())
GType peekpop_action_style_get_type(void);

/**
 * PeekPopAction:
 *
 * Something to do with an item, offered under its preview. [method@Preview.add_action] makes one.
 */
#define PEEKPOP_TYPE_ACTION (peekpop_action_get_type())
G_DECLARE_FINAL_TYPE(PeekPopAction, peekpop_action, PEEKPOP, ACTION, GObject)

/**
 * peekpop_action_add_action:
 * @self: an action
 * @title: what the new action is called
 *
 * Makes @self a group, which opens a list of its own, and adds an action to that. Groups nest up to eight deep.
 *
 * Returns: (transfer none): the new action
 */
PeekPopAction *peekpop_action_add_action(PeekPopAction *self, const char *title);

/**
 * peekpop_action_get_actions:
 * @self: an action
 *
 * Gets the list that a group opens. It is empty for an action that is no group.
 *
 * Returns: (transfer none): a list of [class@Action]
 */
GListModel *peekpop_action_get_actions(PeekPopAction *self);

/**
 * peekpop_action_get_title:
 * @self: an action
 *
 * Gets what the action is called.
 *
 * Returns: the title
 */
const char *peekpop_action_get_title(PeekPopAction *self);

/**
 * peekpop_action_get_style:
 * @self: an action
 *
 * Gets how the action looks.
 *
 * Returns: the style
 */
PeekPopActionStyle peekpop_action_get_style(PeekPopAction *self);

/**
 * peekpop_action_set_style:
 * @self: an action
 * @style: the style
 *
 * Sets how the action looks.
 */
void peekpop_action_set_style(PeekPopAction *self, PeekPopActionStyle style);

/**
 * PeekPopAction:title:
 *
 * What the action is called. It is plain text.
 */

/**
 * PeekPopAction:subtitle:
 *
 * A second, smaller line.
 */

/**
 * PeekPopAction:icon:
 *
 * The name of an icon of the theme, or the path of one.
 */

/**
 * PeekPopAction:style:
 *
 * How the action looks.
 */

/**
 * PeekPopAction:actions:
 *
 * The list that a group opens. It is notified whenever anything in it changes.
 */

/**
 * PeekPopAction::activate:
 * @self: the action
 *
 * The user chose the action, and the preview has been dismissed.
 */

G_END_DECLS
