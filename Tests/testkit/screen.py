"""The pointer, the keyboard and the pixels of an Xvfb."""

import os
import shutil
import struct
import subprocess
import zlib
from collections import namedtuple

from testkit.harness import PATIENCE, need, wait_until


class Box(namedtuple("Box", "left top right bottom")):
    @property
    def center(self):
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top


class Shot:
    """The screen at one moment. A colour is 0xRRGGBB."""

    def __init__(self, xwd):
        header = struct.unpack(">25I", xwd[:100])
        self.width, self.height = header[4:6]
        self.rgb = bytearray(self.width * self.height * 3)
        pixels = xwd[header[0] + 12 * header[19] :]
        for channel in range(3):
            self.rgb[channel::3] = pixels[2 - channel :: 4]

    def colour(self, x, y):
        return int.from_bytes(self._row(y, x, x + 1))

    def brightness(self, x, y):
        return sum(self._row(y, x, x + 1)) / 765

    def find(self, colour, within=None, run=1):
        """The box around all rows of at least `run` pixels of that colour, or None."""
        left, top, right, bottom = within or (0, 0, self.width, self.height)
        wanted, rows = colour.to_bytes(3) * run, []
        for y in range(top, bottom):
            row = self._row(y, left, right)
            if wanted in row:
                rows.append((y, left + row.find(wanted) // 3, left + row.rfind(wanted) // 3 + run))
        if not rows:
            return None
        return Box(min(row[1] for row in rows), rows[0][0], max(row[2] for row in rows), rows[-1][0] + 1)

    def crop(self, box):
        return [bytes(self._row(y, box.left, box.right)) for y in range(box.top, box.bottom)]

    def save(self, path, box):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        rows = self.crop(box)
        # Differences from the row above compress far better than the gradients themselves.
        filtered = b"".join(
            b"\2" + bytes((a - b) % 256 for a, b in zip(row, above, strict=True))
            for row, above in zip(rows, [bytes(len(rows[0])), *rows], strict=False)
        )
        header = struct.pack(">IIBBBBB", box.width, box.height, 8, 2, 0, 0, 0)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(filtered, 9)) + chunk(b"IEND", b"")
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)

    def _row(self, y, left, right):
        return self.rgb[3 * (y * self.width + left) : 3 * (y * self.width + right)]


class Screen:
    """The display that DISPLAY names, whose frame buffer is the given file."""

    def __init__(self, frame_buffer):
        self.frame_buffer = frame_buffer

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False).stdout.strip()

    def window(self, title):
        return wait_until(lambda: self.xdotool("search", "--onlyvisible", "--name", f"^{title}$"), f"'{title}'")

    def move(self, x, y):
        self.xdotool("mousemove", x, y)

    def hold(self, x, y):
        """Presses the button and keeps still, which becomes a long press."""
        self.xdotool("mousemove", x, y, "mousedown", 1)

    def grip(self, x, y):
        """Presses the button and strays too far for a long press, so that only the daemon can make it a peek."""
        self.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x, y + 10)

    def release(self):
        self.xdotool("mouseup", 1)

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", "--delay", 0, 1)

    def type(self, *keys):
        self.xdotool("key", *keys)

    def shot(self):
        return Shot(self.frame_buffer.read_bytes())

    def until(self, condition, what):
        """What `condition` first makes of a shot that is true."""
        return wait_until(lambda: condition(self.shot()), what)


def start_screen(size, start, home, socket_path, monkeypatch):
    """A display for a test's apps. `home`/system has the system's icons and settings, but none of its apps."""
    need(shutil.which("xdotool"), "xdotool")
    options = f"-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset -nocursor -fbdir"
    server = start("Xvfb", *options.split(), home)
    (home / "system").mkdir()
    for name in ("glib-2.0", "icons", "mime"):
        (home / "system" / name).symlink_to(f"/usr/share/{name}")
    monkeypatch.setenv("DISPLAY", ":" + server.wait_for_line(""))
    monkeypatch.setenv("GSK_RENDERER", os.environ.get("GSK_RENDERER", "cairo"))
    monkeypatch.setenv("PEEKPOP_SOCKET", str(socket_path))
    return Screen(home / "Xvfb_screen0")
