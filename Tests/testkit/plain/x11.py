import ctypes
import os
import subprocess
import time
from pathlib import Path

from PIL import ImageGrab

from testkit.harness import wait_until
from testkit.plain.base import PlainDesktop
from testkit.session import SAMPLES, write
from testkit.shell import Window

# Xvfb's own mouse. xdotool's is the one that any program may release.
MOUSE = 6


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, check=False).stdout.strip()


class X11Desktop(PlainDesktop):
    """Places count in the server's pixels."""

    notifier = "dunst", "-config", SAMPLES / "dunstrc"

    def start(self):
        self.width = self.size[0]
        screen = "{}x{}x24".format(*self.size)
        self.process = self.launch(
            "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-noreset", stdout=subprocess.PIPE
        )
        self.patch.setenv("DISPLAY", ":" + self.process.stdout.readline().decode().strip())
        self.patch.setenv("XDG_SESSION_TYPE", "x11")
        # As a desktop's settings do.
        subprocess.run(["xrdb", "-nocpp", "-merge"], input=f"Xft.dpi: {96 * self.scale}", text=True, check=True)
        self.patch.setenv("GDK_SCALE", str(self.scale))
        self.patch.setenv("GDK_DPI_SCALE", str(1 / self.scale))
        self.x11, self.input, self.test = (ctypes.CDLL(f"lib{name}") for name in ("X11.so.6", "Xi.so.6", "Xtst.so.6"))
        self.x11.XOpenDisplay.restype = self.input.XOpenDevice.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(None))
        self.mouse = ctypes.c_void_p(self.input.XOpenDevice(self.display, MOUSE))
        self.start_manager()
        wait_until(
            lambda: "window id" in subprocess.getoutput("xprop -root _NET_SUPPORTING_WM_CHECK"), self.name, seconds=60
        )

    def fill_screen(self):
        subprocess.run(["wmctrl", "-r", ":ACTIVE:", "-b", "add,fullscreen"], check=True)

    def stop(self):
        self.x11.XCloseDisplay(self.display)
        self.process.terminate()
        self.process.wait()
        super().stop()

    def warp(self, x, y):
        xdotool("mousemove", x, y)

    def button(self, down):
        self.test.XTestFakeDeviceButtonEvent(self.display, self.mouse, 1, down, None, 0, 0)
        self.x11.XSync(self.display, False)

    def right_click(self):
        xdotool("click", 3)

    def scroll(self, steps):
        for _ in range(abs(steps)):
            xdotool("click", 5 if steps > 0 else 4)
            time.sleep(0.05)

    def key(self, name, down):
        xdotool("keydown" if down else "keyup", name)

    def screenshot(self, path, with_pointer=True):
        ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).save(path, compress_level=1)

    def clipboard(self):
        return subprocess.getoutput("timeout 5 xclip -out -selection clipboard")

    def focused(self):
        window = xdotool("getactivewindow")
        facts = dict(
            line.strip().partition(":")[::2]
            for line in subprocess.getoutput(f"xwininfo -id {window or 1}").splitlines()
        )
        if "Width" not in facts:
            return None
        box = (int(facts[key]) for key in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))
        return Window(*box, int(xdotool("getwindowpid", window) or self.process.pid), xdotool("getwindowname", window))


class I3(X11Desktop):
    name = "i3"
    variables = (("XDG_CURRENT_DESKTOP", "i3"),)

    def start_manager(self):
        self.config = write(
            Path.home() / ".config/i3/config", "# i3 config file (v4)\nset $mod Mod4\nfont pango:sans 9\n"
        )
        self.launch("i3")


class Stacking(X11Desktop):
    """Only the desktop's window manager runs, which composites."""

    def start_manager(self):
        self.launch(*self.manager)

    def maximize(self):
        subprocess.run(["wmctrl", "-r", ":ACTIVE:", "-b", "add,maximized_vert,maximized_horz"], check=True)


class Xfce(Stacking):
    name, manager, variables = "xfce", ["xfwm4", "--vblank=off"], (("XDG_CURRENT_DESKTOP", "XFCE"),)

    def start_manager(self):
        super().start_manager()
        self.launch("xfsettingsd")


class Mate(Stacking):
    name, manager, variables = "mate", ["marco", "--composite"], (("XDG_CURRENT_DESKTOP", "MATE"),)


class Cinnamon(Stacking):
    name, manager, variables = "cinnamon", ["muffin"], (("XDG_CURRENT_DESKTOP", "X-Cinnamon"),)

    def window(self, title):
        """Alone, Muffin has a white background, against which the tests cannot read a window."""
        super().window(title)
        self.maximize()
        return super().window(title)
