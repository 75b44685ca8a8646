#!/bin/bash
# Inside the namespaces: installs peekpop, and logs the user in.
set -euo pipefail
shopt -s extglob
rig=/mnt/Tests/Desktop/rig
export LANG=C.UTF-8 XDG_RUNTIME_DIR=/run/user XDG_CURRENT_DESKTOP=GNOME XDG_SESSION_TYPE=wayland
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

# An app's own sandbox may mount proc only while one that nothing covers is in sight.
mkdir /run/proc
mount -t proc proc /run/proc

# There is no systemd, and Ptyxis would start its shells through this.
rm -f /usr/bin/systemd-run

[[ $USER == root ]] || useradd --create-home --shell /bin/bash "$USER"
install -d -o "$USER" /run/dbus
install -d -o "$USER" -m 700 /run/user
mkdir -m 1777 /tmp/.X11-unix
HOME=$(getent passwd "$USER" | cut -d: -f6)
export HOME
[[ $USER == root ]] || exec setpriv --reuid "$USER" --regid "$USER" --init-groups --inh-caps -all "$rig/login.sh" "$@"
exec "$rig/login.sh" "$@"
