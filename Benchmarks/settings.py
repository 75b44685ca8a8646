"""Prints the settings app's figures. Run it as `Tests/Desktop/rig/desktop.sh python3 Benchmarks/settings.py`."""

import os
import statistics
import subprocess
import time
from typing import Any

from measuring import heading, row
from testkit.hand import Hand
from testkit.harness import BIN, Daemon, run, wake_ups
from testkit.shell import Shell

SOCKET = "/run/user/peekpop.socket"
ROUNDS, SECONDS, IDLE_SECONDS = 7, 3, 20

# The floor: a window that draws at every frame of the display.
SPINNER = """
import gi; gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk
Gtk.init()
bar = Gtk.ProgressBar()
bar.add_tick_callback(lambda _, clock: bar.set_fraction(clock.get_frame_counter() % 100 / 100) or True)
Gtk.Window(title="Floor", child=bar).present()
GLib.MainLoop().run()
"""

COUNT = """
const actor = global.display.focus_window.get_compositor_private();
let frames = 0;
const id = actor.connect('damaged', () => frames++);
rig.stopCounting = () => (actor.disconnect(id), frames);
"""


def frames_a_second(shell: Shell, hand: Hand, title: str) -> float:
    """Of the window with that title, while a light touch changes its force 100 times a second."""
    shell.evaluate(f"global.get_window_actors().map(a => a.meta_window).find(w => w.title == '{title}').activate(0)")
    shell.window(title)
    hand.pad.touch(0.02)
    for _ in range(SECONDS + 1):
        hand.pad.move(0.5, force=0.24).move(0.5, force=0.02)
    hand.play(hand.pad.lift())
    time.sleep(0.3)
    shell.evaluate(f"(() => {{ {COUNT} }})()")
    start = time.monotonic()
    time.sleep(SECONDS)
    rate: float = shell.evaluate("rig.stopCounting()") / (time.monotonic() - start)
    time.sleep(1)
    return rate


def main() -> None:
    def start_daemon(*arguments: str, **options: Any) -> Daemon:
        return Daemon(SOCKET, *arguments, **options)

    os.environ["PEEKPOP_SOCKET"] = SOCKET
    shell = Shell()
    hand = Hand(start_daemon, shell)
    run("peekpopctl", "setup", "--accessibility", "yes").check_returncode()
    app = subprocess.Popen([BIN / "peekpop-settings"])
    shell.window("PeekPop Settings")
    meter, floor = [], []
    for _ in range(ROUNDS):
        with subprocess.Popen(["python3", "-c", SPINNER]) as spinner:
            shell.window("Floor")
            floor.append(frames_a_second(shell, hand, "Floor"))
            spinner.kill()
        meter.append(frames_a_second(shell, hand, "PeekPop Settings"))
    # Worker threads end some seconds after their last work.
    time.sleep(IDLE_SECONDS)
    before = wake_ups(app.pid)
    time.sleep(IDLE_SECONDS)
    ratio = statistics.median(ours / theirs for ours, theirs in zip(meter, floor, strict=True))
    heading("The settings app", "Result")
    row("Frames a second of a window that always draws", f"{statistics.median(floor):.1f}")
    row("Frames a second of the meter under a finger", f"{statistics.median(meter):.1f}, {ratio:.2f}×")
    row(f"Wake-ups in {IDLE_SECONDS} s without a touch", str(wake_ups(app.pid) - before))


main()
