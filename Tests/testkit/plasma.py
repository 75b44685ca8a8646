"""Starts KWin, filling the screen of the headless GNOME Shell, whose pointer, keys and screenshots then serve for it.

KWin gets a session bus and a runtime folder of its own, so programs that get ENVIRONMENT see only Plasma.
"""

import contextlib
import itertools
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

from gi.repository import Gio, GLib

from testkit.harness import wait_until
from testkit.session import lines, write
from testkit.shell import HEIGHT, WIDTH, Shell, Window

RUNTIME = Path("/run/user/plasma")
ENVIRONMENT = {
    "XDG_RUNTIME_DIR": str(RUNTIME),
    "XDG_CURRENT_DESKTOP": "KDE",
    "KDE_SESSION_VERSION": "6",
    "DBUS_SESSION_BUS_ADDRESS": f"unix:path={RUNTIME}/bus",
    "QT_QPA_PLATFORM": "wayland",
    "QT_QUICK_BACKEND": "software",
    "QT_QUICK_CONTROLS_STYLE": "org.kde.desktop",
    "XDG_MENU_PREFIX": "plasma-",
    "QT_FORCE_STDERR_LOGGING": "1",
}
MENU = "<Menu><Name>Applications</Name><DefaultAppDirs/><Include><All/></Include></Menu>"


def configure(file: str, group: str, key: str, value: str) -> None:
    subprocess.run(["kwriteconfig6", "--notify", "--file", file, "--group", group, "--key", key, value], check=True)


class KWin:
    log_path = Path("/tmp/kwin.log")

    def __init__(self, host: Shell) -> None:
        self.host = host
        self.host_socket = Path(os.environ["XDG_RUNTIME_DIR"]) / os.environ["WAYLAND_DISPLAY"]
        self.environment = os.environ | ENVIRONMENT
        self.serials = itertools.count()
        self.log_path.write_text("")
        RUNTIME.mkdir(mode=0o700, exist_ok=True)
        # KDE knows only the desktop entries that a menu includes, and Plasma's menu comes with its whole workspace.
        write(Path.home() / ".config/menus/plasma-applications.menu", MENU)
        address = ENVIRONMENT["DBUS_SESSION_BUS_ADDRESS"]
        self.bus_daemon = self.spawn("dbus-daemon", "--session", f"--address={address}")
        wait_until((RUNTIME / "bus").exists, "Plasma's bus")
        flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
        self.bus = Gio.DBusConnection.new_for_address_sync(address, flags)
        # The headless shell now and then forgets a frame callback, and KWin would draw nothing more until it comes.
        self.redraw_timer = host.evaluate(
            "imports.gi.GLib.timeout_add(0, 300, () => (global.stage.queue_redraw(), true))"
        )
        self.start()

    def spawn(self, *command: str, **more: str) -> subprocess.Popen[bytes]:
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                command, env=self.environment | more, cwd="/", stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def start(self, *options: str) -> None:
        size = f"--width={WIDTH}", f"--height={HEIGHT}"
        sockets = f"--wayland-display={self.host_socket}", "--socket=wayland-0"
        x11 = "--xwayland", f"sh -c 'echo $DISPLAY > {RUNTIME}/display'"
        self.process = self.spawn("kwin_wayland", *sockets, *size, "--no-kactivities", *x11, *options, KWIN_COMPOSE="Q")
        self.host.window("KDE Wayland Compositor")
        self.host.evaluate("global.display.focus_window.make_fullscreen()")
        self.host.wait_for(f"(r => r.y == 0 && r.height == {HEIGHT})(global.display.focus_window.get_frame_rect())")
        self.host.window("KDE Wayland Compositor")

    def x11_environment(self) -> dict[str, str]:
        return {"DISPLAY": wait_until(lambda: lines(RUNTIME / "display"), "Xwayland")[0]}

    def restart(self, *options: str) -> None:
        self.process.kill()
        self.process.wait()
        self.host.wait_for("!global.display.focus_window?.title.includes('KDE Wayland Compositor')")
        self.start(*options)

    def stop(self) -> None:
        self.host.evaluate(f"imports.gi.GLib.source_remove({self.redraw_timer})")
        for process in self.process, self.bus_daemon:
            process.terminate()
            process.wait()
        shutil.rmtree(RUNTIME, ignore_errors=True)

    def call(self, name: str, path: str, method: str, signature: str = "()", *arguments: object) -> Any:
        """`method` begins with its interface."""
        interface, _, member = method.rpartition(".")
        values = GLib.Variant(signature, arguments)
        return self.bus.call_sync(name, path, interface, member, values, None, 0, 60_000, None).unpack()

    def scripting(self, method: str, *arguments: str) -> Any:
        signature = f"({'s' * len(arguments)})"
        return self.call("org.kde.KWin", "/Scripting", f"org.kde.kwin.Scripting.{method}", signature, *arguments)

    def evaluate(self, expression: str) -> Any:
        """Runs it as a KWin script, which can answer only through the log. An error gives None."""
        name = f"question-{next(self.serials)}"
        script = RUNTIME / name
        script.write_text(
            f"let value; try {{ value = {expression} }} catch (error) {{}}"
            f"console.warn('{name}:' + JSON.stringify(value ?? null))"
        )
        self.scripting("loadScript", str(script), name)
        self.scripting("start")
        wait_until(lambda: f"{name}:" in self.log_path.read_text(), "KWin's answer")
        self.scripting("unloadScript", name)
        return json.loads(self.log_path.read_text().split(f"{name}:")[1].splitlines()[0])

    def settle(self) -> None:
        """Returns once KWin has dealt with what was sent to it, and with the answers that this called for."""
        for _ in range(3):
            self.evaluate("0")

    def allow_remote_control(self, is_allowed: bool) -> None:
        """Whether the RemoteDesktop portal lets the agent in without asking, which it knows only by its id."""
        store = "org.freedesktop.impl.portal.PermissionStore"
        entry = "kde-authorized", True, "remote-desktop", "io.peekpop.Agent", ["yes" if is_allowed else "no"]
        self.call(store, "/" + store.replace(".", "/"), f"{store}.SetPermission", "(sbssas)", *entry)

    def wait_for_portal(self) -> bool:
        """Until the agent, which opens its session ahead of the first key, has been let in."""
        return bool(wait_until((Path.home() / ".local/state/peekpop/portal-token").exists, "the portal's token"))

    def wait_for(self, expression: str, seconds: float = 90) -> Any:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            assert self.process.poll() is None, self.log_path.read_text()
            with contextlib.suppress(GLib.Error):
                if result := self.evaluate(expression):
                    return result
            time.sleep(0.1)
        raise TimeoutError(expression)

    @staticmethod
    def _describe(window: str) -> str:
        return f"(w => (r => [r.x, r.y, r.width, r.height, w.pid, w.caption])(w.clientGeometry))({window})"

    def window(self, title: str) -> Window:
        """Waits until the active window has this in its title and stands still. It comes without KWin's title bar."""
        self.wait_for(f"workspace.activeWindow.caption.includes({json.dumps(title)})")
        before = None
        while (now := self.evaluate(self._describe("workspace.activeWindow"))) != before:
            before = now
            time.sleep(0.3)
        return Window(*map(round, now[:5]), now[5])

    def own_windows(self) -> list[Window]:
        """Those of peekpop's script. A popup's includes its shadow."""
        ours = "workspace.windowList().filter(w => w.caption.startsWith('peekpop') && !w.deleted)"
        return [Window(*window) for window in self.evaluate(f"{ours}.map(w => {self._describe('w')})")]
