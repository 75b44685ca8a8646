#pragma once

// For its types alone. The library is loaded by name.
#include <libxml/HTMLparser.h>
