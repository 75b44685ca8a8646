#pragma once

// This comes first, so that GTK's declarations belong to that module alone.
#include "../CGTK/shim.h"

#include <adwaita.h>
