#pragma once

// Only the constants are used. The agent talks to apps itself, so that each call has a time limit.
#include <at-spi-2.0/atspi/atspi-constants.h>

// The header has this role from 2.56 on, and apps on newer systems use it.
static const unsigned peekpop_role_switch = ATSPI_ROLE_PUSH_BUTTON_MENU + 1;
