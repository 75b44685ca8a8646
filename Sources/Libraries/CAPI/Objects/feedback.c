#include "private.h"
#include "properties.h"

enum { STEPS = PEEKPOP_STEP_NOTHING_TO_PEEK + 1, KINDS = PEEKPOP_FEEDBACK_KIND_HAPTIC + 1 };

struct _PeekPopFeedback {
  GObject parent;
  gboolean answers[STEPS];
  // Interned, since an app has few names.
  const char *names[STEPS][KINDS];
};

G_DEFINE_FINAL_TYPE(PeekPopFeedback, peekpop_feedback, G_TYPE_OBJECT)

static void peekpop_feedback_class_init(G_GNUC_UNUSED PeekPopFeedbackClass *class) {}

static void peekpop_feedback_init(G_GNUC_UNUSED PeekPopFeedback *self) {}

PeekPopFeedback *peekpop_feedback_new(void) { return g_object_new(PEEKPOP_TYPE_FEEDBACK, NULL); }

PeekPopFeedback *peekpop_feedback_get_default(void) {
  static gsize feedback;
  if (g_once_init_enter(&feedback)) g_once_init_leave(&feedback, (gsize)peekpop_feedback_new());
  return (PeekPopFeedback *)feedback;
}

void peekpop_feedback_set(PeekPopFeedback *self, PeekPopStep step, const char *visual, const char *sound,
                          const char *haptic) {
  g_return_if_fail(PEEKPOP_IS_FEEDBACK(self));
  g_return_if_fail(step <= PEEKPOP_STEP_NOTHING_TO_PEEK);
  g_return_if_fail(visual == NULL || pp_is_text(visual));
  g_return_if_fail(sound == NULL || pp_is_text(sound));
  g_return_if_fail(haptic == NULL || pp_is_text(haptic));
  self->answers[step] = TRUE;
  self->names[step][PEEKPOP_FEEDBACK_KIND_VISUAL] = g_intern_string(visual);
  self->names[step][PEEKPOP_FEEDBACK_KIND_SOUND] = g_intern_string(sound);
  self->names[step][PEEKPOP_FEEDBACK_KIND_HAPTIC] = g_intern_string(haptic);
}

void peekpop_feedback_unset(PeekPopFeedback *self, PeekPopStep step) {
  g_return_if_fail(PEEKPOP_IS_FEEDBACK(self));
  g_return_if_fail(step <= PEEKPOP_STEP_NOTHING_TO_PEEK);
  self->answers[step] = FALSE;
}

gboolean peekpop_feedback_lookup(PeekPopFeedback *self, PeekPopStep step, PeekPopFeedbackKind kind, const char **name) {
  if (name) *name = NULL;
  g_return_val_if_fail(PEEKPOP_IS_FEEDBACK(self), FALSE);
  g_return_val_if_fail(step <= PEEKPOP_STEP_NOTHING_TO_PEEK, FALSE);
  g_return_val_if_fail(kind <= PEEKPOP_FEEDBACK_KIND_HAPTIC, FALSE);
  if (name && self->answers[step]) *name = self->names[step][kind];
  return self->answers[step];
}
