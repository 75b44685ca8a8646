#!/bin/bash
# Inside the namespaces: puts unpackaged programs and the checkout's files where the package would.
set -euo pipefail
shopt -s nullglob

for program in /run/programs/peekpop*; do
  [[ ! -f $program ]] || ln -s "$program" /usr/bin
done
mkdir -p /usr/share/{gnome-shell/extensions,kwin/scripts}
cp -r /mnt/Sources/Desktop/Backends/GNOME/Extension /usr/share/gnome-shell/extensions/peekpop@peekpop.io
cp -r /mnt/Sources/Desktop/Backends/KWin/Script /usr/share/kwin/scripts/peekpop
sed 's|@BINDIR@|/usr/bin|' /mnt/Sources/Desktop/Backends/KWin/io.peekpop.Agent.desktop.in >/usr/share/applications/io.peekpop.Agent.desktop
