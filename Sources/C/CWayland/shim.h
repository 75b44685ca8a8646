#pragma once

#include <wayland-client.h>

// The few messages that the agent uses beyond the core protocol. A message's place in its table is its opcode.
// Swift cannot take the address of a C constant, so functions hand out the tables.

static const struct wl_interface *peekpop_no_types[] = {NULL, NULL, NULL};

static inline const struct wl_interface *peekpop_seat_interface(void) { return &wl_seat_interface; }

static inline const struct wl_interface *peekpop_keyboard_interface(void) { return &wl_keyboard_interface; }

static inline const struct wl_interface *peekpop_keystate_interface(void) {
  static const struct wl_message requests[] = {{"fetchStates", "", peekpop_no_types}};
  static const struct wl_message events[] = {{"stateChanged", "uu", peekpop_no_types}};
  static const struct wl_interface interface = {"org_kde_kwin_keystate", 5, 1, requests, 1, events};
  return &interface;
}

static inline const struct wl_interface *peekpop_activation_interface(void) {
  static const struct wl_message requests[] = {
      {"destroy", "", peekpop_no_types},
      {"get_activation_token", "n", peekpop_no_types},
  };
  static const struct wl_interface interface = {"xdg_activation_v1", 1, 2, requests, 0, NULL};
  return &interface;
}

static inline const struct wl_interface *peekpop_activation_token_interface(void) {
  static const struct wl_message requests[] = {
      {"set_serial", "uo", peekpop_no_types}, {"set_app_id", "s", peekpop_no_types},
      {"set_surface", "o", peekpop_no_types}, {"commit", "", peekpop_no_types},
  };
  static const struct wl_message events[] = {{"done", "s", peekpop_no_types}};
  static const struct wl_interface interface = {"xdg_activation_token_v1", 1, 4, requests, 1, events};
  return &interface;
}
