#!/bin/busybox sh
# shellcheck shell=dash
# The initramfs's /init (see guest.sh). Debian's kernel has virtio and ext4 as
# modules, so they are loaded here. $guest comes from the kernel command line.
set -e
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
# Later kernels have some of them built in.
for module in virtio_pci virtio_blk crc32c_generic ext4; do modprobe -q $module || true; done
mount -t ext4 -o noinit_itable /dev/vda /root
if [ "${guest:-}" = setup ]; then
  mount --move /dev /root/dev
  exec switch_root /root /bin/bash /guest-setup
fi
umount /dev
exec switch_root /root /lib/systemd/systemd
