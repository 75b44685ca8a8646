#!/bin/bash
# desktop.sh COMMAND...: runs COMMAND in a Debian that has GNOME, KWin and peekpop, and exits with its status.
#
# The system lives in a folder, and runs in namespaces of its own without a network. The checkout is its working
# directory, /mnt, and everything else that it writes is dropped. It needs root, bubblewrap and a Debian host.
# The status is 125 if the system cannot be built or entered.
#
#   PEEKPOP_BIN      a folder of programs to use, with the checkout's other files, in place of the packages in dist/
#   DESKTOP_RELEASE  trixie, which is Debian 13, or testing (trixie)
#   DESKTOP_LISTS    the files of packages to install, from this folder (packages)
#   DESKTOP_USER     the name of an ordinary user to make, who runs COMMAND (root)
#   DESKTOP_CACHE    where the systems are kept (${XDG_CACHE_HOME:-~/.cache}/peekpop-desktop)
#   DESKTOP_TIMEOUT  seconds allowed for COMMAND (2400)
set -Eeuo pipefail
trap 'exit 125' ERR

here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../../..")
release=${DESKTOP_RELEASE:-trixie}
read -ra lists <<<"${DESKTOP_LISTS:-packages}"
cache=${DESKTOP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/peekpop-desktop}/$release
root=$cache/root

# Package scripts get a process namespace and a /dev of their own, so that they cannot reach the host's.
apart=(--unshare-pid --die-with-parent --dev /dev --proc /proc --cap-add ALL)
inside=("${apart[@]}" --tmpfs /run --perms 1777 --tmpfs /tmp --ro-bind /sys /sys --setenv PATH /usr/sbin:/usr/bin)
inside+=(--dev-bind-try /dev/fuse /dev/fuse)
if [[ -n ${PEEKPOP_BIN:-} ]]; then
  inside+=(--ro-bind "$PEEKPOP_BIN" /run/programs)
else
  inside+=(--ro-bind "$checkout/dist" /run/packages)
fi

bootstrap() {
  echo "desktop.sh: building $root (once); its log is $cache/log" >&2
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  rm -rf "$root" "$cache"/{tool,debootstrap_*.deb}
  (cd "$cache" && apt-get download -qq debootstrap 2>/dev/null && dpkg-deb -x debootstrap_*.deb tool)
  bwrap --bind / / "${apart[@]}" env container=lxc DEBOOTSTRAP_DIR="$cache/tool/usr/share/debootstrap" \
    "$cache/tool/usr/sbin/debootstrap" --variant=minbase trixie "$root" "$mirror" >"$cache/log"
  # The host's debootstrap may be too old for a later release, so that is reached by an upgrade.
  echo "deb $mirror $release main" >"$root/etc/apt/sources.list"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
  # Written last, so it also says that the steps above were finished.
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync"
}

mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9
[[ -e $root/etc/dpkg/dpkg.cfg.d/no-sync ]] || bootstrap
# The mirror is the host's, and so is the rule for how old its lists may be.
apt-config dump Acquire::Check-Valid-Until >"$root/etc/apt/apt.conf.d/host"
bwrap --bind "$root" / "${inside[@]}" --ro-bind "$here" /run/rig --ro-bind /etc/resolv.conf /etc/resolv.conf \
  --ro-bind /etc/hosts /etc/hosts /run/rig/provision.sh "${lists[@]}" >>"$cache/log"
exec 9>&-

exec timeout "${DESKTOP_TIMEOUT:-2400}" bwrap --ro-bind "$root" / --clearenv "${inside[@]}" --unshare-net \
  --tmpfs /root --tmpfs /home --perms 1777 --tmpfs /dev/shm --bind "$checkout" /mnt --chdir /mnt \
  --setenv PEEKPOP_NO_SKIPS "${PEEKPOP_NO_SKIPS:-}" --setenv USER "${DESKTOP_USER:-root}" \
  /mnt/Tests/Desktop/rig/session.sh "$@"
