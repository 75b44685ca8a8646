import json
import os
import subprocess
from pathlib import Path

from testkit.harness import ROOT, wait_until
from testkit.plain.base import PlainDesktop
from testkit.plain.devices import Devices
from testkit.session import lines, write
from testkit.shell import Window


class WaylandDesktop(PlainDesktop):
    notifier = (
        "mako",
        "--on-button-left=none",
        "--anchor=center",
        "--height=400",
        "--font=sans 14",
        "--background-color=#ffffff",
        "--text-color=#000000",
    )

    def start(self):
        """The compositor has to run the command that it is given."""
        report = self.folder / "variables"
        self.process = self.start_compositor(f"env >{report}.new && mv {report}.new {report}")
        wanted = "WAYLAND_DISPLAY", "DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"
        for name, _, value in (
            line.partition("=") for line in wait_until(lambda: lines(report), self.name, seconds=120)
        ):
            if name in wanted:
                self.patch.setenv(name, value)
        devices = Devices([length // self.scale for length in self.size])
        self.devices, self.right_click = devices, devices.right_click
        self.warp, self.button, self.scroll, self.key = devices.warp, devices.button, devices.scroll, devices.key

    def screenshot(self, path, with_pointer=True):
        """A cursor that software draws is in every picture, so it is moved aside."""
        place = self.devices.place
        self.warp(*(place if with_pointer else (0, self.size[1] // self.scale - 1)))
        subprocess.run(["grim", "-l", "1", path], check=True)
        self.warp(*place)

    def clipboard(self):
        return subprocess.getoutput("timeout 5 wl-paste --no-newline")


class Sway(WaylandDesktop):
    name = "sway"
    variables = (("XDG_CURRENT_DESKTOP", "sway"), ("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"))

    def start_compositor(self, command):
        screen = f"output * mode {self.size[0]}x{self.size[1]} scale {self.scale}"
        self.config = write(Path.home() / ".config/sway/config", f"set $mod Mod4\n{screen}\nexec {command}\n")
        return self.launch("sway")

    def fill_screen(self):
        subprocess.run(["swaymsg", "fullscreen", "enable"], check=True)

    def turn(self, is_turned):
        """On its side, and as wide as before."""
        width, height = reversed(self.size) if is_turned else self.size
        subprocess.run(["swaymsg", f"output * mode {width}x{height} transform {90 * is_turned}"], check=True)

    def focused(self):
        nodes = [json.loads(subprocess.check_output(["swaymsg", "-t", "get_tree"]))]
        for node in nodes:
            nodes += node["nodes"] + node["floating_nodes"]
            if node["focused"] and "pid" in node:
                return Window(
                    *(node["rect"][key] for key in ("x", "y", "width", "height")), node["pid"], node["name"] or ""
                )
        return None


class Hyprland(WaylandDesktop):
    name = "hyprland"
    variables = (("XDG_CURRENT_DESKTOP", "Hyprland"),)

    def start_compositor(self, command):
        size = f"{self.size[0]}x{self.size[1]}"
        has_card = Path("/dev/dri").exists()
        loader = [] if has_card else ["env", "LIBSEAT_BACKEND=noop", "ld.so", "--preload", ROOT / ".build/no-gpu.so"]
        self.config = write(
            Path.home() / ".config/hypr/hyprland.lua",
            f"""hl.monitor({{ output = "", mode = "{size}@60", position = "0x0", scale = {self.scale} }})
hl.config({{
  misc = {{ disable_hyprland_logo = true, disable_watchdog_warning = true, disable_hyprland_guiutils_check = true }},
  ecosystem = {{ no_update_news = true, no_donation_nag = true }},
  -- Software draws here.
  decoration = {{ blur = {{ enabled = false }}, shadow = {{ enabled = false }} }}, animations = {{ enabled = false }},
}})
hl.on("hyprland.start", function() hl.exec_cmd("{command}") end)
""",
        )
        process = self.launch(*loader, "/usr/bin/Hyprland", *(["--i-am-really-stupid"] if os.getuid() == 0 else []))
        if not has_card:
            wait_until(lambda: subprocess.getoutput("hyprctl -i 0 output create headless") == "ok", "a screen")
        return process

    def fill_screen(self):
        subprocess.run(["hyprctl", "dispatch", "hl.dsp.window.fullscreen()"], check=True)

    def turn(self, is_turned):
        """On its side, and as wide as before."""
        width, height = reversed(self.size) if is_turned else self.size
        screen = f'output = "", mode = "{width}x{height}@60", position = "0x0", scale = {self.scale}'
        subprocess.run(["hyprctl", "eval", f"hl.monitor({{ {screen}, transform = {int(is_turned)} }})"], check=True)

    def focused(self):
        window = json.loads(subprocess.check_output(["hyprctl", "-j", "activewindow"]))
        return window and Window(*window["at"], *window["size"], window["pid"], window["title"])


class Labwc(WaylandDesktop):
    """Its screen has the size that wlroots gives by itself."""

    name = "labwc"
    variables = (("XDG_CURRENT_DESKTOP", "labwc:wlroots"), ("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"))

    def __init__(self, patch, _size, _scale):
        super().__init__(patch, (1280, 720), 1)

    def start_compositor(self, command):
        return self.launch("labwc", "--startup", f"sh -c '{command}'")
