#pragma once

#include "peekpop-client.h"
#include "peekpop-feedback.h"
#include "peekpop-preview.h"

G_BEGIN_DECLS

/**
 * PeekPopTrigger:
 * @PEEKPOP_TRIGGER_FORCE: a firm press
 * @PEEKPOP_TRIGGER_LONG_PRESS: a long press
 * @PEEKPOP_TRIGGER_KEYBOARD: a key
 *
 * What the user did to ask for a preview.
 */
typedef enum {
  PEEKPOP_TRIGGER_FORCE,
  PEEKPOP_TRIGGER_LONG_PRESS,
  PEEKPOP_TRIGGER_KEYBOARD,
} PeekPopTrigger;

#define PEEKPOP_TYPE_TRIGGER (peekpop_trigger_get_type())
GType peekpop_trigger_get_type(void);

/**
 * PeekPopKey:
 * @PEEKPOP_KEY_OPEN: opens the item, or runs the highlighted action
 * @PEEKPOP_KEY_DISMISS: dismisses the preview
 * @PEEKPOP_KEY_LEFT: pans, or leaves a group
 * @PEEKPOP_KEY_RIGHT: pans, or enters a group
 * @PEEKPOP_KEY_UP: shows the actions, and moves the highlight up
 * @PEEKPOP_KEY_DOWN: shows the actions, and moves the highlight down
 *
 * What a key means while a preview shows.
 */
typedef enum {
  PEEKPOP_KEY_OPEN,
  PEEKPOP_KEY_DISMISS,
  PEEKPOP_KEY_LEFT,
  PEEKPOP_KEY_RIGHT,
  PEEKPOP_KEY_UP,
  PEEKPOP_KEY_DOWN,
} PeekPopKey;

#define PEEKPOP_TYPE_KEY (peekpop_key_get_type())
GType peekpop_key_get_type(void);

/**
 * PeekPopController:
 *
 * Peek, pan and pop for one view of any toolkit, without the drawing.
 *
 * The toolkit reports the view's pointer and keys, and draws what the signals say. The controller pairs the view's
 * press with the daemon's, claims it, times the long press, and runs the pan, the actions and the feedback. Points are
 * in the view's pixels. A handler may call any method, or drop the controller.
 */
#define PEEKPOP_TYPE_CONTROLLER (peekpop_controller_get_type())
G_DECLARE_FINAL_TYPE(PeekPopController, peekpop_controller, PEEKPOP, CONTROLLER, GObject)

/**
 * peekpop_controller_new:
 * @client: (nullable): a client, or `NULL` for the default one
 *
 * Makes a controller, which works for as long as it is kept.
 *
 * Returns: (transfer full): the controller
 */
PeekPopController *peekpop_controller_new(PeekPopClient *client);

/**
 * peekpop_controller_pointer_down:
 * @self: a controller
 * @x: how far rightwards
 * @y: how far downwards
 *
 * Reports that the primary button or a finger went down. Where views nest, tell the outer one first.
 */
void peekpop_controller_pointer_down(PeekPopController *self, double x, double y);

/**
 * peekpop_controller_pointer_moved:
 * @self: a controller
 * @x: how far rightwards
 * @y: how far downwards
 *
 * Reports that the pointer moved while it was down.
 */
void peekpop_controller_pointer_moved(PeekPopController *self, double x, double y);

/**
 * peekpop_controller_pointer_up:
 * @self: a controller
 *
 * Reports that the user let go.
 */
void peekpop_controller_pointer_up(PeekPopController *self);

/**
 * peekpop_controller_pointer_cancelled:
 * @self: a controller
 *
 * Reports that the toolkit took the press away, as for a scroll or a drag.
 */
void peekpop_controller_pointer_cancelled(PeekPopController *self);

/**
 * peekpop_controller_keyboard_peek:
 * @self: a controller
 * @x: how far rightwards the middle of what has the focus is
 * @y: how far downwards
 *
 * Peeks without a press. The preview stays until it is opened or dismissed.
 *
 * Returns: whether a preview shows
 */
gboolean peekpop_controller_keyboard_peek(PeekPopController *self, double x, double y);

/**
 * peekpop_controller_key_pressed:
 * @self: a controller
 * @key: what the key means
 *
 * Acts on a key. It does nothing unless a preview shows.
 */
void peekpop_controller_key_pressed(PeekPopController *self, PeekPopKey key);

/**
 * peekpop_controller_choose_action:
 * @self: a controller
 * @row: a row of the list that shows
 *
 * Runs the action in a row, or shows another list if it leads into a group or out of one.
 */
void peekpop_controller_choose_action(PeekPopController *self, guint row);

/**
 * peekpop_controller_cancel:
 * @self: a controller
 *
 * Dismisses the hint or the preview, as for a click outside it. The rest of its press does nothing.
 */
void peekpop_controller_cancel(PeekPopController *self);

/**
 * peekpop_controller_is_peeking:
 * @self: a controller
 *
 * Gets whether a preview shows, and so should get the keys.
 *
 * Returns: whether one shows
 */
gboolean peekpop_controller_is_peeking(PeekPopController *self);

/**
 * PeekPopController:client:
 *
 * The link to the daemon. Of one client's controllers, one at a time has a preview.
 */

/**
 * PeekPopController:view-width:
 *
 * The view's width in pixels, which sets the scale of a pan. Set it before reporting a press.
 */

/**
 * PeekPopController:visible:
 *
 * Whether the view is on screen. Going away cancels whatever is under way.
 */

/**
 * PeekPopController:right-to-left:
 *
 * Whether the view is laid out from the right, which mirrors a pan and the left and right keys.
 */

/**
 * PeekPopController:long-press-time:
 *
 * How many milliseconds a still press takes to peek without force. With 0 it never does.
 */

/**
 * PeekPopController:may-drag:
 *
 * Whether the next press is on something that can be dragged.
 *
 * A long press then peeks but leaves the press with the toolkit: moving on dismisses the preview, and the drag goes
 * ahead. [signal@Controller::take-over] comes only within [method@Controller.pointer_up].
 */

/**
 * PeekPopController:feedback:
 *
 * The view's feedback, which is asked after the preview's.
 */

/**
 * PeekPopController::prepare:
 * @self: the controller
 * @x: how far rightwards
 * @y: how far downwards
 * @trigger: what the user did
 *
 * Asks what there is to peek at. The first handler with a preview wins, and must answer within a frame.
 *
 * Nothing more is heard of a preview whose press was only a sharp click.
 *
 * Returns: (transfer full) (nullable): the preview
 */

/**
 * PeekPopController::take-over:
 * @self: the controller
 *
 * The press has peeked. Keep its release from clicking, and go on reporting the pointer.
 */

/**
 * PeekPopController::hint:
 * @self: the controller
 * @preview: the preview
 * @progress: how near the peek is, from 0 to 1
 *
 * Swell the preview's source and dim the rest.
 */

/**
 * PeekPopController::show:
 * @self: the controller
 * @preview: the preview
 * @has_actions: whether panning up would reveal any
 *
 * Grow the preview out of its source. With [property@Preview:actions-only], only the actions follow.
 *
 * From now on, follow the changes of its size and content.
 */

/**
 * PeekPopController::change:
 * @self: the controller
 * @has_actions: whether panning up would reveal any
 *
 * The source or the actions of the preview have changed while it is drawn.
 */

/**
 * PeekPopController::commit:
 * @self: the controller
 * @progress: how near the pop is, from 0 to 1
 *
 * The press is on its way from the peek to the pop.
 */

/**
 * PeekPopController::show-position:
 * @self: the controller
 * @text: such as "3 of 8"
 *
 * Show where a pan through several items has got to.
 */

/**
 * PeekPopController::show-actions:
 * @self: the controller
 * @rows: a list of [class@Action]
 *
 * Show this list in place of any other, with no row highlighted. An empty one hides the actions.
 *
 * The rows are copies to draw. [method@Controller.choose_action] runs one.
 */

/**
 * PeekPopController::highlight:
 * @self: the controller
 * @row: the row, or -1 for none
 *
 * Highlight one row of the list.
 */

/**
 * PeekPopController::row-at-point:
 * @self: the controller
 * @x: how far rightwards
 * @y: how far downwards
 *
 * Asks which row of the list is at a point of the view.
 *
 * Returns: the row, or -1 for none
 */

/**
 * PeekPopController::dismiss:
 * @self: the controller
 * @opened: whether the item is about to open
 *
 * Take everything away. It follows every hint and every preview.
 */

/**
 * PeekPopController::activate-action:
 * @self: the controller
 * @name: the name of its action
 * @target: (nullable): its target
 *
 * The user chose an item of [property@Preview:menu-model].
 */

/**
 * PeekPopController::play-feedback:
 * @self: the controller
 * @kind: the kind of feedback
 * @name: its name
 *
 * Play some feedback. Unless a handler does, the library hands sounds and haptics to feedbackd.
 *
 * The ticks of a pad do not come here.
 *
 * Returns: whether the handler has played it
 */

G_END_DECLS
