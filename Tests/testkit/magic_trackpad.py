"""An Apple Magic Trackpad 2 on /dev/uhid, for the kernel's hid-magicmouse to drive."""

import itertools
import os
import struct
import threading
import time
from pathlib import Path

DESTROY = 1
OUTPUT = 6
GET_REPORT = 9
GET_REPLY = 10
CREATE2 = 11
INPUT2 = 12
SET_REPORT = 13
SET_REPLY = 14

# Not Apple's descriptor: a plain three-button mouse with report ID 2. The driver
# needs only that; it sets up the axes itself and parses touch reports by hand.
DESCRIPTOR = bytes.fromhex(
    "05 01 09 02 a1 01 85 02 09 01 a1 00"  # mouse, report 2, pointer
    "05 09 19 01 29 03 15 00 25 01 95 03 75 01 81 02"  # three buttons
    "95 01 75 05 81 03"  # padding
    "05 01 09 30 09 31 15 81 25 7f 75 08 95 02 81 06 c0 c0"  # relative X and Y
)
# Interface 2 of the pad on USB, which takes the pulses.
ACTUATOR_DESCRIPTOR = bytes.fromhex(
    "06 00 ff 09 0d a1 01"  # vendor's usage 0x0d
    "85 3f 09 0d 15 00 26 ff 00 75 08 95 0f 81 02"  # input report 0x3f
    "85 53 09 0d 15 00 26 ff 00 75 08 95 3f 91 02 c0"  # output report 0x53
)
_ports = itertools.count(1)


def finger(slot, x, y, pressure, major=60, minor=50, down=True):
    """The nine bytes of one touch. The driver multiplies major and minor by four."""
    place = x & 0x1FFF | (-y & 0x1FFF) << 13 | (2 if down else 0) << 30
    return struct.pack("<I5B", place, major, minor, 20, pressure, 4 << 5 | slot)


class HIDDevice:
    """Notes the reports that the kernel sends it, in hexadecimal."""

    def __init__(self, ids, descriptor, place="", serial=""):
        self.features = []
        self.outputs = []
        self.last_output_time = None
        self.uevent_lines = f"HID_PHYS={place}\nHID_UNIQ={serial}\n"
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        names = b"Apple Inc. Magic Trackpad 2", place.encode(), serial.encode()
        os.write(self.fd, struct.pack("<I128s64s64sHH4I", CREATE2, *names, len(descriptor), *ids, 0, 0) + descriptor)
        self.is_plugged = True
        threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self):
        """The driver's probe waits for a reply to its "enable multitouch" request."""
        while True:
            event = os.read(self.fd, 4380)
            now = time.monotonic()
            kind, request, _, _, size = struct.unpack_from("<IIBBH", event)
            if kind == OUTPUT:
                self.last_output_time = now
                self.outputs.append(event[4 : 4 + struct.unpack_from("<H", event, 4100)[0]].hex())
            elif kind == SET_REPORT:
                self.features.append(event[12 : 12 + size].hex())
                os.write(self.fd, struct.pack("<IIH", SET_REPLY, request, 0))
            elif kind == GET_REPORT:
                os.write(self.fd, struct.pack("<IIHH", GET_REPLY, request, 5, 0))

    @property
    def hidraw(self):
        folders = Path("/sys/class/hidraw").iterdir()
        return next(f"/dev/{f.name}" for f in folders if self.uevent_lines in (f / "device/uevent").read_text())

    def unplug(self):
        if self.is_plugged:
            os.write(self.fd, struct.pack("<I", DESTROY))
        self.is_plugged = False


class Trackpad(HIDDevice):
    """`actuator` takes the pulses: on USB a second interface, and on Bluetooth the pad itself."""

    def __init__(self, usb=False, product=0x0265):
        self.usb = usb
        self.actuator = self
        port = next(_ports)
        if usb:
            ids = (3, 0x05AC, product)
            super().__init__(ids, DESCRIPTOR, f"usb-0000:00:14.0-{port}/input1")
            self.actuator = HIDDevice(ids, ACTUATOR_DESCRIPTOR, f"usb-0000:00:14.0-{port}/input2")
        else:
            super().__init__((5, 0x004C, product), DESCRIPTOR, "02:00:00:00:00:00", f"02:00:00:00:01:{port:02x}")

    def send(self, *fingers, click=False):
        head = bytes([0x02, click]) + bytes(10) if self.usb else bytes([0x31, click, 0, 0])
        report = head + b"".join(fingers)
        os.write(self.fd, struct.pack("<IH", INPUT2, len(report)) + report)

    def press(self, pressure):
        """One finger in the middle. Zero lifts it."""
        self.send(finger(0, 0, 0, pressure, down=pressure > 0), click=pressure >= 60)

    def peek(self):
        """Touches, settles, clicks and presses on. The finger stays."""
        for pressure, seconds in [(20, 0.35), (70, 0.05), (120, 0.05), (190, 0)]:
            self.press(pressure)
            time.sleep(seconds)

    def unplug(self):
        super().unplug()
        HIDDevice.unplug(self.actuator)
