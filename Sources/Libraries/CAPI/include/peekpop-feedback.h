#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * PeekPopStep:
 * @PEEKPOP_STEP_BEGIN: the hint starts to show; a sharp ordinary click is over before that
 * @PEEKPOP_STEP_PEEK: the preview shows
 * @PEEKPOP_STEP_POP: the item opens
 * @PEEKPOP_STEP_INDEX_CHANGE: a pan reached another index
 * @PEEKPOP_STEP_CANCEL: a hint or a preview went away, and nothing was opened or chosen
 * @PEEKPOP_STEP_NOTHING_TO_PEEK: a press was firm enough to peek, but the view had nothing there
 *
 * A moment at which the user may be told something.
 */
typedef enum {
  PEEKPOP_STEP_BEGIN,
  PEEKPOP_STEP_PEEK,
  PEEKPOP_STEP_POP,
  PEEKPOP_STEP_INDEX_CHANGE,
  PEEKPOP_STEP_CANCEL,
  PEEKPOP_STEP_NOTHING_TO_PEEK,
} PeekPopStep;

#define PEEKPOP_TYPE_STEP (peekpop_step_get_type())
GType peekpop_step_get_type(void);

/**
 * PeekPopFeedbackKind:
 * @PEEKPOP_FEEDBACK_KIND_VISUAL: something to see; in GTK, a CSS class that the widget has for a moment
 * @PEEKPOP_FEEDBACK_KIND_SOUND: an event of feedbackd
 * @PEEKPOP_FEEDBACK_KIND_HAPTIC: a tick on a pad that ticks, or else an event of feedbackd without its sound
 *
 * A way of telling the user.
 */
typedef enum {
  PEEKPOP_FEEDBACK_KIND_VISUAL,
  PEEKPOP_FEEDBACK_KIND_SOUND,
  PEEKPOP_FEEDBACK_KIND_HAPTIC,
} PeekPopFeedbackKind;

#define PEEKPOP_TYPE_FEEDBACK_KIND (peekpop_feedback_kind_get_type())
GType peekpop_feedback_kind_get_type(void);

/**
 * PeekPopFeedback:
 *
 * What to play at each step of a peek.
 *
 * A step is looked up in the preview's table, then in the controller's, then in the app's. Where none has it, the
 * peek, the pop and a change of index are haptic, and nothing to peek is the visual `peekpop-shake`.
 */
#define PEEKPOP_TYPE_FEEDBACK (peekpop_feedback_get_type())
G_DECLARE_FINAL_TYPE(PeekPopFeedback, peekpop_feedback, PEEKPOP, FEEDBACK, GObject)

/**
 * peekpop_feedback_new:
 *
 * Makes a table that leaves every step to the next one.
 *
 * Returns: (transfer full): the table
 */
PeekPopFeedback *peekpop_feedback_new(void);

/**
 * peekpop_feedback_get_default:
 *
 * Gets the app's table.
 *
 * Returns: (transfer none): the table
 */
PeekPopFeedback *peekpop_feedback_get_default(void);

/**
 * peekpop_feedback_set:
 * @self: a table
 * @step: the step
 * @visual: (nullable): what to show
 * @sound: (nullable): what to sound
 * @haptic: (nullable): what to make felt
 *
 * Answers a step. With no name at all, nothing plays.
 */
void peekpop_feedback_set(PeekPopFeedback *self, PeekPopStep step, const char *visual, const char *sound,
                          const char *haptic);

/**
 * peekpop_feedback_unset:
 * @self: a table
 * @step: the step
 *
 * Leaves a step to the next table.
 */
void peekpop_feedback_unset(PeekPopFeedback *self, PeekPopStep step);

/**
 * peekpop_feedback_lookup:
 * @self: a table
 * @step: the step
 * @kind: the kind of feedback
 * @name: (out) (optional) (nullable) (transfer none): what the table plays of that kind
 *
 * Reads the table.
 *
 * Returns: whether it answers the step
 */
gboolean peekpop_feedback_lookup(PeekPopFeedback *self, PeekPopStep step, PeekPopFeedbackKind kind, const char **name);

G_END_DECLS
