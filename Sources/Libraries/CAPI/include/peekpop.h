// Peek and pop for any toolkit. Build with `pkg-config --cflags --libs peekpop`.
//
// Use an object only on the thread that made it. The library calls an app only from that thread's main context, or
// from inside one of its functions.

#pragma once

#include "peekpop-action.h"
#include "peekpop-client.h"
#include "peekpop-controller.h"
#include "peekpop-events.h"
#include "peekpop-feedback.h"
#include "peekpop-preview.h"
#include "peekpop-quick-actions.h"
