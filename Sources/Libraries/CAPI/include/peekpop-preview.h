#pragma once

#include "peekpop-action.h"

G_BEGIN_DECLS

/**
 * PeekPopPanMode:
 * @PEEKPOP_PAN_MODE_NONE: nothing
 * @PEEKPOP_PAN_MODE_VALUE: sets a continuous value, from 0 at one of the view's margins to 1 at the other
 * @PEEKPOP_PAN_MODE_SCRUB: scrubs through the contents of one item, from index 0 where the peek began
 * @PEEKPOP_PAN_MODE_NEIGHBOURS: steps through an item's neighbours, in both directions from its own index
 *
 * What moving sideways does while a preview shows.
 */
typedef enum {
  PEEKPOP_PAN_MODE_NONE,
  PEEKPOP_PAN_MODE_VALUE,
  PEEKPOP_PAN_MODE_SCRUB,
  PEEKPOP_PAN_MODE_NEIGHBOURS,
} PeekPopPanMode;

#define PEEKPOP_TYPE_PAN_MODE (peekpop_pan_mode_get_type())
GType peekpop_pan_mode_get_type(void);

/**
 * PeekPopPreview:
 *
 * An item that can be peeked at: what its preview shows, and what can be done with it.
 *
 * An app is asked for one at every sharp click too, so costly content belongs in [signal@Preview::show]. The content,
 * the size, the source and the actions may change while it shows. The pan is fixed at the peek.
 */
#define PEEKPOP_TYPE_PREVIEW (peekpop_preview_get_type())
G_DECLARE_FINAL_TYPE(PeekPopPreview, peekpop_preview, PEEKPOP, PREVIEW, GObject)

/**
 * peekpop_preview_new:
 *
 * Makes an empty preview.
 *
 * Returns: (transfer full): the preview
 */
PeekPopPreview *peekpop_preview_new(void);

/**
 * peekpop_preview_set_content:
 * @self: a preview
 * @content: (nullable) (type GObject.Object): the toolkit's view; a floating reference is sunk
 *
 * Sets what the preview shows.
 */
void peekpop_preview_set_content(PeekPopPreview *self, gpointer content);

/**
 * peekpop_preview_set_size:
 * @self: a preview
 * @width: the width in pixels
 * @height: the height in pixels
 *
 * Sets the size that the content wants.
 */
void peekpop_preview_set_size(PeekPopPreview *self, double width, double height);

/**
 * peekpop_preview_set_source_rect:
 * @self: a preview
 * @x: the left edge, in the view's coordinates
 * @y: the top edge
 * @width: the width, or 0 for the whole view
 * @height: the height, or 0 for the whole view
 *
 * Sets the part of the view that stays sharp and swells, and that the preview grows out of.
 */
void peekpop_preview_set_source_rect(PeekPopPreview *self, double x, double y, double width, double height);

/**
 * peekpop_preview_set_pan:
 * @self: a preview
 * @mode: what the pan does
 * @count: how many indices there are
 * @start: the item's own index among its neighbours
 *
 * Sets what moving sideways does.
 */
void peekpop_preview_set_pan(PeekPopPreview *self, PeekPopPanMode mode, guint count, guint start);

/**
 * peekpop_preview_add_action:
 * @self: a preview
 * @title: what the action is called
 *
 * Adds an action to those that panning up reveals.
 *
 * Returns: (transfer none): the new action
 */
PeekPopAction *peekpop_preview_add_action(PeekPopPreview *self, const char *title);

/**
 * peekpop_preview_clear_actions:
 * @self: a preview
 *
 * Removes the actions that were added.
 */
void peekpop_preview_clear_actions(PeekPopPreview *self);

/**
 * peekpop_preview_get_actions:
 * @self: a preview
 *
 * Gets the actions that were added.
 *
 * Returns: (transfer none): a list of [class@Action]
 */
GListModel *peekpop_preview_get_actions(PeekPopPreview *self);

/**
 * PeekPopPreview:content:
 *
 * What the preview shows. In GTK it is a widget without a parent.
 */

/**
 * PeekPopPreview:width:
 *
 * The width that the content wants. Changing it while the preview shows resizes that, with an animation.
 */

/**
 * PeekPopPreview:height:
 *
 * The height that the content wants.
 */

/**
 * PeekPopPreview:source-x:
 *
 * The left edge of the part of the view that the preview grows out of.
 */

/**
 * PeekPopPreview:source-y:
 *
 * The top edge of that part.
 */

/**
 * PeekPopPreview:source-width:
 *
 * The width of that part. With 0, it is the whole view, row or word.
 */

/**
 * PeekPopPreview:source-height:
 *
 * The height of that part. With 0, it is the whole view, row or word.
 */

/**
 * PeekPopPreview:actions:
 *
 * The actions that were added. It is notified whenever anything in it changes.
 */

/**
 * PeekPopPreview:menu-model:
 *
 * More actions, after those that were added. Submenus are groups. It is read whenever the property is set.
 */

/**
 * PeekPopPreview:actions-only:
 *
 * Whether the preview is only a list of actions, as on an app's icon. Sliding to one and letting go runs it.
 */

/**
 * PeekPopPreview:feedback:
 *
 * The item's feedback, which is asked first.
 */

/**
 * PeekPopPreview:silent:
 *
 * Whether to keep the pad from ticking during this press.
 */

/**
 * PeekPopPreview:pan-mode:
 *
 * What moving sideways does.
 */

/**
 * PeekPopPreview:pan-count:
 *
 * How many indices a pan has.
 */

/**
 * PeekPopPreview:pan-start:
 *
 * The item's own index among its neighbours.
 */

/**
 * PeekPopPreview:pan-subrange-size:
 *
 * How many indices the view's width is divided into, at most.
 */

/**
 * PeekPopPreview:pan-margin:
 *
 * The pixels at each side of the view where moving further does nothing.
 */

/**
 * PeekPopPreview:pan-pins-start:
 *
 * Whether the start of the pan's window stays where it began, instead of widening to follow the finger.
 */

/**
 * PeekPopPreview:pan-pins-end:
 *
 * Whether the end of the pan's window stays where it began.
 */

/**
 * PeekPopPreview::show:
 * @self: the preview
 *
 * The press has peeked, and the preview is about to show. Make its content here.
 *
 * A preview with [property@Preview:actions-only] has no content, and does not get this.
 */

/**
 * PeekPopPreview::dismiss:
 * @self: the preview
 *
 * A preview that has shown goes away, before the item opens or an action runs. Stop loading here.
 */

/**
 * PeekPopPreview::open:
 * @self: the preview
 *
 * The press has popped. Open the item.
 */

/**
 * PeekPopPreview::pan-begin:
 * @self: the preview
 * @index: the index
 * @value: how far across its window the finger is, from 0 to 1
 *
 * The pan starts, after [signal@Preview::show].
 */

/**
 * PeekPopPreview::pan-update:
 * @self: the preview
 * @index: the index
 * @value: how far across its window the finger is, from 0 to 1
 *
 * The pan's position changed.
 */

/**
 * PeekPopPreview::pan-index-changed:
 * @self: the preview
 * @index: the index
 * @value: how far across its window the finger is, from 0 to 1
 *
 * The pan reached another index. It follows [signal@Preview::pan-update].
 */

/**
 * PeekPopPreview::pan-end:
 * @self: the preview
 * @index: the index
 * @value: how far across its window the finger is, from 0 to 1
 *
 * The preview goes or its actions show. It comes before the item opens.
 */

G_END_DECLS
