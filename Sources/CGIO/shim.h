#pragma once

#include <gio-unix-2.0/gio/gdesktopappinfo.h>
#include <gio/gio.h>
