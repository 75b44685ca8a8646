#pragma once

#include "protocols.h"

// Swift cannot take the address of a C constant.
static const struct wl_interface *const peekpop_seat = &wl_seat_interface;
static const struct wl_interface *const peekpop_keystate = &org_kde_kwin_keystate_interface;
static const struct wl_interface *const peekpop_fake_input = &org_kde_kwin_fake_input_interface;
static const struct wl_interface *const peekpop_activation = &xdg_activation_v1_interface;
