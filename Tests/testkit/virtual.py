"""Input devices on /dev/uinput."""

import os
import struct
import time
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as e


def axis(maximum, resolution=0):
    return AbsInfo(0, 0, maximum, 0, 0, resolution)


FF_HAPTIC = 0x4F
POSITION = [(e.ABS_X, axis(6400, 40)), (e.ABS_Y, axis(4400, 40))]
SLOTS = [
    (e.ABS_MT_SLOT, axis(4)),
    (e.ABS_MT_POSITION_X, axis(6400, 40)),
    (e.ABS_MT_POSITION_Y, axis(4400, 40)),
    (e.ABS_MT_TRACKING_ID, axis(65535)),
]
SLOT_PRESSURE, PRESSURE = [(e.ABS_MT_PRESSURE, axis(253))], [(e.ABS_PRESSURE, axis(253))]
PAD_KEYS = [e.BTN_LEFT, e.BTN_TOUCH, e.BTN_TOOL_FINGER, e.BTN_TOOL_DOUBLETAP]
# Keys, axes and properties.
KINDS = {
    "touchpad": (PAD_KEYS, POSITION + SLOTS + SLOT_PRESSURE, [e.INPUT_PROP_POINTER, e.INPUT_PROP_BUTTONPAD]),
    "haptic": (PAD_KEYS, POSITION + SLOTS + SLOT_PRESSURE, [e.INPUT_PROP_POINTER, e.INPUT_PROP_BUTTONPAD]),
    "single-touch": (PAD_KEYS, POSITION + PRESSURE, [e.INPUT_PROP_POINTER]),
    "semi-mt": (PAD_KEYS, POSITION + SLOTS + PRESSURE, [e.INPUT_PROP_POINTER, e.INPUT_PROP_SEMI_MT]),
    "touchscreen": ([e.BTN_TOUCH], POSITION + SLOTS + SLOT_PRESSURE, [e.INPUT_PROP_DIRECT]),
    "pen": ([e.BTN_TOUCH, e.BTN_TOOL_PEN, e.BTN_STYLUS], POSITION + PRESSURE, [e.INPUT_PROP_DIRECT]),
    "keyboard-with-pad": ([*range(1, 58), *PAD_KEYS], POSITION + SLOTS + SLOT_PRESSURE, [e.INPUT_PROP_POINTER]),
}


class _Unopened(UInput):
    """UInput would open its own node, after searching all of them."""

    def _find_device(self, *_):
        return None


class VirtualDevice:
    """One finger on a device. The kernel drops the events that the device does not declare."""

    def __init__(self, kind="touchpad", name="Virtual Pad", ids=(5, 0x004C, 0x0265)):
        keys, axes, properties = KINDS[kind]
        bus, vendor, product = ids
        effects = {e.EV_FF: [FF_HAPTIC]} if kind == "haptic" else {}
        self.uinput = _Unopened(
            {e.EV_KEY: keys, e.EV_ABS: axes} | effects, name, vendor, product, bustype=bus, input_props=properties
        )
        newest = max(Path("/sys/devices/virtual/input").glob("input*"), key=lambda path: int(path.name[5:]))
        self.node = f"/dev/input/{next(newest.glob('event*')).name}"
        self.contacts = 0

    def frame(self, *events):
        """Events are (type, code, value)."""
        report = [*events, (e.EV_SYN, e.SYN_REPORT, 0)]
        os.write(self.uinput.fd, b"".join(struct.pack("16xHHi", *event) for event in report))

    def touch(self):
        self.contacts += 1
        self.frame(*self._contact(self.contacts), *self._place(80, 55), *self._force(0.05))

    def press(self, force):
        self.frame(*self._force(force))

    def move(self, x, y):
        self.frame(*self._place(x, y))

    def slide(self, x, force):
        self.frame(*self._place(x, 55), *self._force(force))

    def lift(self):
        self.press(0.02)
        self.frame(*self._contact(-1), *self._force(0))

    def peek(self):
        """Touches, settles and presses. The finger stays."""
        self.touch()
        time.sleep(0.35)
        self.press(0.3)
        self.press(0.76)

    def unplug(self):
        self.uinput.close()

    @staticmethod
    def _contact(tracking_id):
        keys = [(e.EV_KEY, key, int(tracking_id >= 0)) for key in (e.BTN_TOUCH, e.BTN_TOOL_FINGER, e.BTN_TOOL_PEN)]
        return [(e.EV_ABS, e.ABS_MT_TRACKING_ID, tracking_id), *keys]

    @staticmethod
    def _place(x, y):
        values = {e.ABS_X: x, e.ABS_MT_POSITION_X: x, e.ABS_Y: y, e.ABS_MT_POSITION_Y: y}
        return [(e.EV_ABS, code, round(millimetres * 40)) for code, millimetres in values.items()]

    @staticmethod
    def _force(force):
        axes = [(e.EV_ABS, code, round(force * 253)) for code in (e.ABS_MT_PRESSURE, e.ABS_PRESSURE)]
        return [*axes, (e.EV_KEY, e.BTN_LEFT, int(force >= 0.25))]


WHOLE_PRESS = ["begin", "peek", "pop", "end:released"]


def press_through(device, client):
    """Makes one press from touch to lift, and returns all that the client gets until its end."""
    device.peek()
    events = client.until("peek")
    device.press(1)
    events += client.until("pop")
    device.lift()
    return events + client.until("end")
