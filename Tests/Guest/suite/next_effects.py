"""The tick of a laptop's pad, on a kernel that has FF_HAPTIC. A uinput device stands in for hid-haptic."""

import errno
import fcntl
import os
import select
import struct
import threading
import time

import pytest
from evdev import ecodes as e
from test_6_haptics import access, login, wait_for_ticks  # noqa: F401
from testkit.harness import wait_until
from testkit.machine import configure, sh, subscribe
from testkit.magic_trackpad import Trackpad
from testkit.virtual import FF_HAPTIC, VirtualDevice

CLICK, PRESS, RELEASE, HOVER = 0x1003, 0x1006, 0x1007, 0x1008
BEGIN_UPLOAD, END_UPLOAD, BEGIN_ERASE, END_ERASE = 0xC06855C8, 0x406855C9, 0xC00C55CA, 0x400C55CB
UNIT = "peekpop-haptics-effects"


class HapticPad(VirtualDevice):
    """Like the driver, it refuses the waveforms that it does not list."""

    def __init__(self, waveforms):
        super().__init__("haptic", "Laptop Pad", (0x18, 0x004C, 0x0324))
        self.waveforms, self.offered, self.effects, self.played = waveforms, set(), {}, []
        self.is_plugged = True
        self.thread = threading.Thread(target=self.serve, daemon=True)
        self.thread.start()

    def serve(self):
        while self.is_plugged:
            if select.select([self.uinput.fd], [], [], 0.05)[0]:
                self.take(*struct.unpack("16xHHi", os.read(self.uinput.fd, 24)))

    def take(self, kind, code, value):
        if kind == e.EV_FF and value:
            self.played.append(self.effects[code])
        elif (kind, code) == (e.EV_UINPUT, 1):
            request = bytearray(struct.pack("I100x", value))
            fcntl.ioctl(self.uinput.fd, BEGIN_UPLOAD, request)
            effect, number, waveform, intensity = struct.unpack_from("Hh12xH4xH", request, 8)
            self.offered.add((effect, waveform))
            self.effects[number] = waveform, intensity
            struct.pack_into("i", request, 4, 0 if waveform in self.waveforms else -errno.EINVAL)
            fcntl.ioctl(self.uinput.fd, END_UPLOAD, request)
        elif kind == e.EV_UINPUT:
            request = bytearray(struct.pack("I8x", value))
            fcntl.ioctl(self.uinput.fd, BEGIN_ERASE, request)
            fcntl.ioctl(self.uinput.fd, END_ERASE, request)

    def force_click(self):
        client = subscribe()
        self.peek()
        client.until("peek")
        time.sleep(0.2)
        self.press(1)
        client.until("pop")
        self.lift()
        client.close()
        time.sleep(0.2)
        played, self.played = self.played, []
        return played

    def unplug(self):
        self.is_plugged = False
        self.thread.join()
        super().unplug()


@pytest.fixture
def attach(service, login):  # noqa: F811
    login.activate()
    pads = []

    def make(*waveforms):
        pads.append(HapticPad(waveforms))
        sh("udevadm settle")
        return pads[-1]

    yield make
    for pad in pads:
        pad.unplug()
    wait_until(lambda: sh(f"systemctl is-active {UNIT}", check=False) == "inactive", "the service to stop")


@pytest.mark.parametrize("waveform", [CLICK, HOVER])
def test_it_ticks_with_a_waveform_that_leaves_the_pads_own_click_on(attach, waveform):
    pad = attach(PRESS, RELEASE, waveform)
    wait_for_ticks()
    assert pad.force_click() == [(waveform, 50), (waveform, 80)]
    configure("[defaults]\nhaptics = firm\n")
    assert pad.force_click() == [(waveform, 70), (waveform, 100)]
    assert pad.offered <= {(FF_HAPTIC, CLICK), (FF_HAPTIC, HOVER)}


def test_a_pad_with_only_press_and_release_is_left_alone(attach):
    pad = attach(PRESS, RELEASE)
    wait_until(lambda: "no waveform that leaves its own click on" in sh("peekpopctl doctor", check=False), "the cause")
    assert pad.force_click() == [] and pad.offered == {(FF_HAPTIC, CLICK), (FF_HAPTIC, HOVER)}


def test_it_may_only_write_to_that_pad_and_ticks_beside_a_magic_trackpad(attach, plug):
    pad, plain, magic = attach(CLICK), plug(), Trackpad()
    try:
        wait_for_ticks(2)
        assert [access("peekpop-haptics", device.node) for device in (pad, plain)] == ["w", ""]
        assert len(pad.force_click()) == 2 and magic.outputs == []
        pid = sh(f"systemctl show --property=MainPID --value {UNIT}")
        other = sh("systemctl show --property=MainPID --value peekpop-haptics")
        filters = [int(sh(f"grep Seccomp_filters /proc/{process}/status").split()[1]) for process in (pid, other)]
        assert filters[0] == filters[1] + 1
    finally:
        magic.unplug()
