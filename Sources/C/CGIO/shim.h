#pragma once

#include <gio-unix-2.0/gio/gdesktopappinfo.h>
#include <gio/gio.h>
#include <glib-unix.h>

// Swift spells GLib's flags differently from one release of GLib to another, so they are combined here.
static const GSpawnFlags peekpop_spawn_quietly =
    (GSpawnFlags)(G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL);
static const GDBusConnectionFlags peekpop_message_bus_client =
    (GDBusConnectionFlags)(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                           G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION);
static const GDBusCallFlags peekpop_no_auto_start = G_DBUS_CALL_FLAGS_NO_AUTO_START;
static const GBusNameOwnerFlags peekpop_name_allow_replacement = G_BUS_NAME_OWNER_FLAGS_ALLOW_REPLACEMENT;
static const GBusNameOwnerFlags peekpop_name_replace = G_BUS_NAME_OWNER_FLAGS_REPLACE;
static const GSubprocessFlags peekpop_pipe_stderr = G_SUBPROCESS_FLAGS_STDERR_PIPE;
static const GSubprocessFlags peekpop_pipe_stdout = G_SUBPROCESS_FLAGS_STDOUT_PIPE;
static const GSubprocessFlags peekpop_silence_output =
    (GSubprocessFlags)(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
static const GSubprocessFlags peekpop_pipe_both =
    (GSubprocessFlags)(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
static const GAppInfoCreateFlags peekpop_app_takes_addresses =
    (GAppInfoCreateFlags)(G_APP_INFO_CREATE_SUPPORTS_URIS | G_APP_INFO_CREATE_SUPPORTS_STARTUP_NOTIFICATION);
