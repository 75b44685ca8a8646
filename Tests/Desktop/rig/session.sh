#!/bin/bash
# Inside the namespaces: installs peekpop, starts the buses, and runs the command. testkit/shell.py starts GNOME Shell.
set -euo pipefail
shopt -s extglob
rig=/mnt/Tests/Desktop/rig
export HOME=/root LANG=C.UTF-8 XDG_RUNTIME_DIR=/run/user XDG_CURRENT_DESKTOP=GNOME XDG_SESSION_TYPE=wayland
export WAYLAND_DISPLAY=wayland-0 DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/bus
export GSK_RENDERER=cairo CANBERRA_DRIVER=null PYTHONDONTWRITEBYTECODE=1
export PYTHONPATH=/mnt/Tests

for folder in /usr /etc /var; do
  mkdir -p /run/changes$folder/{upper,work}
  mount -t overlay overlay -o "lowerdir=$folder,upperdir=/run/changes$folder/upper,workdir=/run/changes$folder/work" $folder ||
    exit 125
done

if [[ -d /run/packages ]]; then
  # Nothing is compiled here, and the headers would bring hundreds of packages.
  dpkg --install /run/packages/!(*-dev_*).deb >/run/dpkg.log 2>&1 || { cat /run/dpkg.log >&2 && exit 1; }
else
  "$rig/install-checkout.sh"
  export LD_LIBRARY_PATH=/run/programs
fi
export PEEKPOP_BIN=/usr/bin

mkdir -p /run/dbus ~/.local/share/{applications,gnome-shell/extensions}
mkdir -m 700 /run/user
mkdir -m 1777 /tmp/.X11-unix
cp -r "$rig/remote@test.invalid" ~/.local/share/gnome-shell/extensions
# The shell wants a system bus, but nothing on it.
for address in unix:path=/run/dbus/system_bus_socket "$DBUS_SESSION_BUS_ADDRESS"; do
  dbus-daemon --session --fork --address="$address" 2>/dev/null
done
"$@"
