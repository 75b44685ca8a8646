#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * PeekPopDeviceKind:
 * @PEEKPOP_DEVICE_KIND_TOUCHPAD: a touchpad
 * @PEEKPOP_DEVICE_KIND_TOUCHSCREEN: a touchscreen
 * @PEEKPOP_DEVICE_KIND_PEN: a pen
 *
 * What sort of hardware a device is.
 */
typedef enum {
  PEEKPOP_DEVICE_KIND_TOUCHPAD,
  PEEKPOP_DEVICE_KIND_TOUCHSCREEN,
  PEEKPOP_DEVICE_KIND_PEN,
} PeekPopDeviceKind;

#define PEEKPOP_TYPE_DEVICE_KIND (peekpop_device_kind_get_type())
GType peekpop_device_kind_get_type(void);

/**
 * PeekPopSensing:
 * @PEEKPOP_SENSING_NOTHING: it has no usable axis
 * @PEEKPOP_SENSING_AREA: its pressure may only be the size of the contact
 * @PEEKPOP_SENSING_FORCE: it has a known force sensor
 *
 * What a device's pressure axis measures.
 */
typedef enum {
  PEEKPOP_SENSING_NOTHING,
  PEEKPOP_SENSING_AREA,
  PEEKPOP_SENSING_FORCE,
} PeekPopSensing;

#define PEEKPOP_TYPE_SENSING (peekpop_sensing_get_type())
GType peekpop_sensing_get_type(void);

/**
 * PeekPopPhase:
 * @PEEKPOP_PHASE_PREVIEW: from the begin to the peek
 * @PEEKPOP_PHASE_COMMIT: from the peek to the pop
 * @PEEKPOP_PHASE_DONE: after the pop
 *
 * How far a press has come.
 */
typedef enum {
  PEEKPOP_PHASE_PREVIEW,
  PEEKPOP_PHASE_COMMIT,
  PEEKPOP_PHASE_DONE,
} PeekPopPhase;

#define PEEKPOP_TYPE_PHASE (peekpop_phase_get_type())
GType peekpop_phase_get_type(void);

/**
 * PeekPopDevice:
 * @id: opaque, and void after a reconnect
 * @name: the name that the kernel gives
 * @kind: what sort of hardware it is
 * @sensing: what its pressure measures
 * @maximum_force: the hardest press that it can report, in its own units, or 0 if it senses none
 * @units_per_gram: how many of those units make a gram, or 0 if it does not say
 * @enabled: whether it can begin presses
 * @ticks: whether it ticks under the finger
 *
 * A touchpad, touchscreen or pen that the daemon reads.
 *
 * Only the library makes these, and later releases may add fields at the end.
 */
typedef struct _PeekPopDevice PeekPopDevice;
struct _PeekPopDevice {
  char *id;
  char *name;
  PeekPopDeviceKind kind;
  PeekPopSensing sensing;
  double maximum_force;
  double units_per_gram;
  gboolean enabled;
  gboolean ticks;
};

#define PEEKPOP_TYPE_DEVICE (peekpop_device_get_type())
GType peekpop_device_get_type(void);

/**
 * peekpop_device_copy:
 * @self: a device
 *
 * Copies a device, to keep it after a signal.
 *
 * Returns: (transfer full): the copy
 */
PeekPopDevice *peekpop_device_copy(const PeekPopDevice *self);

/**
 * peekpop_device_free:
 * @self: a device
 *
 * Frees a copy.
 */
void peekpop_device_free(PeekPopDevice *self);

/**
 * PeekPopPress:
 * @id: never used twice by one daemon
 * @device: the device that is pressed
 * @time_usec: when the event happened, on the clock of g_get_monotonic_time()
 * @force: the share of the device's maximum, from 0 to 1
 * @phase: how far the press has come
 * @progress: from 0 to 1 within the phase; it falls again when the finger eases off
 * @dx_mm: how far the finger has moved rightwards since the peek
 * @dy_mm: how far it has moved downwards
 * @x: where the finger is across the device, from 0 to 1, or -1 before the peek
 * @y: where it is down the device, likewise
 * @claimed: whether any app has claimed the press
 * @end_reason: (nullable): at the end, `released` if the user let go, or else a word such as `moved` or `disconnected`
 *
 * One firm press, as it was at the time of an event.
 *
 * Only the library makes these, and later releases may add fields at the end.
 */
typedef struct _PeekPopPress PeekPopPress;
struct _PeekPopPress {
  gint64 id;
  PeekPopDevice *device;
  gint64 time_usec;
  double force;
  PeekPopPhase phase;
  double progress;
  double dx_mm;
  double dy_mm;
  double x;
  double y;
  gboolean claimed;
  char *end_reason;
};

#define PEEKPOP_TYPE_PRESS (peekpop_press_get_type())
GType peekpop_press_get_type(void);

/**
 * peekpop_press_copy:
 * @self: a press
 *
 * Copies a press, to keep it after a signal.
 *
 * Returns: (transfer full): the copy
 */
PeekPopPress *peekpop_press_copy(const PeekPopPress *self);

/**
 * peekpop_press_free:
 * @self: a press
 *
 * Frees a copy.
 */
void peekpop_press_free(PeekPopPress *self);

/**
 * PeekPopForceSample:
 * @device: the device that is touched
 * @time_usec: when the force was measured, on the clock of g_get_monotonic_time()
 * @force: the share of the device's maximum, from 0 to 1
 * @raw_force: the force in the device's own units
 * @fingers: how many fingers are down
 * @button: whether the device's button is down
 *
 * How hard a device is touched, however lightly. Every touch ends with no force and no fingers.
 *
 * Only the library makes these, and later releases may add fields at the end.
 */
typedef struct _PeekPopForceSample PeekPopForceSample;
struct _PeekPopForceSample {
  PeekPopDevice *device;
  gint64 time_usec;
  double force;
  double raw_force;
  int fingers;
  gboolean button;
};

#define PEEKPOP_TYPE_FORCE_SAMPLE (peekpop_force_sample_get_type())
GType peekpop_force_sample_get_type(void);

/**
 * peekpop_force_sample_copy:
 * @self: a sample
 *
 * Copies a sample, to keep it after a signal.
 *
 * Returns: (transfer full): the copy
 */
PeekPopForceSample *peekpop_force_sample_copy(const PeekPopForceSample *self);

/**
 * peekpop_force_sample_free:
 * @self: a sample
 *
 * Frees a copy.
 */
void peekpop_force_sample_free(PeekPopForceSample *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeekPopDevice, peekpop_device_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeekPopPress, peekpop_press_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeekPopForceSample, peekpop_force_sample_free)

G_END_DECLS
