#include <linux/input.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "CLinux.h"

// FF_HAPTIC and its effect, which headers before Linux 6.18 lack.
enum { HAPTIC_TYPE = 0x4f };
struct haptic_effect {
  uint16_t hid_usage;
  uint16_t vendor_id;
  uint8_t vendor_waveform_page;
  uint16_t intensity;
  uint16_t repeat_count;
  uint16_t retrigger_period;
};

uint64_t peekpop_upload_request(void) { return EVIOCSFF; }

int peekpop_upload_haptic_effect(int node, int id, uint16_t waveform, uint16_t intensity) {
  struct haptic_effect haptic = {.hid_usage = waveform, .intensity = intensity};
  struct ff_effect effect = {.type = HAPTIC_TYPE, .id = (int16_t)id};
  memcpy(&effect.u, &haptic, sizeof haptic);
  return ioctl(node, EVIOCSFF, &effect) < 0 ? -1 : effect.id;
}

int peekpop_play_effect(int node, int id) {
  struct input_event event = {.type = EV_FF, .code = (uint16_t)id, .value = 1};
  return write(node, &event, sizeof event) < 0 ? -1 : 0;
}
