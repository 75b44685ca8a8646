#!/bin/bash
# As the user: starts the buses, and runs the command. testkit/shell.py starts GNOME Shell.
set -euo pipefail

mkdir -p ~/.local/share/{applications,gnome-shell/extensions}
cp -r "$(dirname "$0")/remote@test.invalid" ~/.local/share/gnome-shell/extensions
# The shell wants a system bus, but nothing on it.
for address in unix:path=/run/dbus/system_bus_socket "$DBUS_SESSION_BUS_ADDRESS"; do
  dbus-daemon --session --fork --address="$address" 2>/dev/null
done
"$@"
