#pragma once

// The C half of the GObject libraries. libraries.mk compiles it and links it with the Swift half.
#include "../../Libraries/CAPI/Objects/private.h"
#include "../../Libraries/GObjectGTK/Objects/private.h"
