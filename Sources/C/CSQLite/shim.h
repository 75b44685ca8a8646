#pragma once

#include <sqlite3.h>

// Swift does not import this macro.
static const sqlite3_destructor_type peekpop_sqlite_copy = SQLITE_TRANSIENT;
