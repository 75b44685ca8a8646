#include "private.h"

G_DEFINE_BOXED_TYPE(PeekPopDevice, peekpop_device, peekpop_device_copy, peekpop_device_free)
G_DEFINE_BOXED_TYPE(PeekPopPress, peekpop_press, peekpop_press_copy, peekpop_press_free)
G_DEFINE_BOXED_TYPE(PeekPopForceSample, peekpop_force_sample, peekpop_force_sample_copy, peekpop_force_sample_free)

// A language binding can make a blank struct, so any pointer in one may be NULL.

PeekPopDevice *peekpop_device_copy(const PeekPopDevice *self) {
  g_return_val_if_fail(self != NULL, NULL);
  PeekPopDevice *copy = g_memdup2(self, sizeof *self);
  copy->id = g_strdup(self->id);
  copy->name = g_strdup(self->name);
  return copy;
}

void peekpop_device_free(PeekPopDevice *self) {
  g_return_if_fail(self != NULL);
  g_free(self->id);
  g_free(self->name);
  g_free(self);
}

PeekPopPress *peekpop_press_copy(const PeekPopPress *self) {
  g_return_val_if_fail(self != NULL, NULL);
  PeekPopPress *copy = g_memdup2(self, sizeof *self);
  copy->device = self->device ? peekpop_device_copy(self->device) : NULL;
  copy->end_reason = g_strdup(self->end_reason);
  return copy;
}

void peekpop_press_free(PeekPopPress *self) {
  g_return_if_fail(self != NULL);
  g_clear_pointer(&self->device, peekpop_device_free);
  g_free(self->end_reason);
  g_free(self);
}

PeekPopForceSample *peekpop_force_sample_copy(const PeekPopForceSample *self) {
  g_return_val_if_fail(self != NULL, NULL);
  PeekPopForceSample *copy = g_memdup2(self, sizeof *self);
  copy->device = self->device ? peekpop_device_copy(self->device) : NULL;
  return copy;
}

void peekpop_force_sample_free(PeekPopForceSample *self) {
  g_return_if_fail(self != NULL);
  g_clear_pointer(&self->device, peekpop_device_free);
  g_free(self);
}
