"""Prints the desktop's figures. Run it as `Tests/Desktop/rig/desktop.sh python3 Benchmarks/desktop.py`."""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measuring import compare, heading, row
from testkit.desktops import Gnome
from testkit.hand import Hand
from testkit.harness import BIN, Daemon, run, wake_ups
from testkit.reading import find_words
from testkit.shell import EXTENSION, Shell

SOCKET = "/run/user/peekpop.socket"
PEEKS, ROUNDS, CLICKS = 31, 7, 9
# A whole minute, so that every count has one change of the panel's clock.
IDLE_SECONDS = 60
FRAME_MICROSECONDS = 1_000_000 / 60

# Its whole window is a word, and it prints the time of each release.
APP = """
import gi; gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk
Gtk.init()
label = Gtk.Label(label="running")
click = Gtk.GestureClick()
click.connect("released", lambda *_: print(GLib.get_monotonic_time(), flush=True))
label.add_controller(click)
Gtk.Window(title="Word", child=label, decorated=False, default_width=600, default_height=400).present()
GLib.MainLoop().run()
"""

# Notes when the extension has opened a popup, and when the first frame that has it is painted.
WATCH = """
const overlay = rig.Main.extensionManager.lookup('peekpop@peekpop.io').stateObj._service._overlay;
rig.marks = {};
overlay.show = (...values) => {
    delete overlay.show;
    rig.marks.made = rig.now();
    return overlay.show(...values);
};
const painted = global.stage.connect('after-paint', () => {
    if (!rig.marks.made)
        return;
    rig.marks.painted = rig.now();
    global.stage.disconnect(painted);
});
"""


@contextlib.contextmanager
def running(*command: str | Path) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def peekpop(shell: Shell) -> Iterator[int]:
    """Runs the extension and the agent, and gives the agent's process id."""
    manager = "rig.Main.extensionManager"
    shell.evaluate(f"{manager}.enableExtension('{EXTENSION}')")
    with running(BIN / "peekpop-agent") as agent:
        shell.wait_for(f"{manager}.lookup('{EXTENSION}').stateObj._service._agent")
        time.sleep(0.5)
        yield agent.pid
    shell.evaluate(f"{manager}.disableExtension('{EXTENSION}')")
    shell.wait_for(f"!{manager}.lookup('{EXTENSION}').stateObj._service")


def peek_delays(shell: Shell, hand: Hand) -> tuple[float, float]:
    """From the daemon's `peek` until the popup is opened, and until it is painted, in microseconds."""
    shell.evaluate(f"(() => {{ {WATCH} }})()")
    peeked_at = hand.peek()["time_usec"]
    # Asking the shell any sooner would hold it up.
    time.sleep(0.3)
    marks = shell.wait_for("rig.marks.painted && rig.marks")
    hand.release()
    Gnome(shell).put_card_away()
    time.sleep(0.3)
    return marks["made"] - peeked_at, marks["painted"] - peeked_at


def pixel_delays(shell: Shell, hand: Hand) -> list[float]:
    """Until the popup is painted, in a terminal that tells nothing."""
    with running("foot", "--title=Terminal", "sh", "-c", "head -n 18 /usr/share/common-licenses/GPL-3; sleep 900"):
        shell.window("Terminal")
        hand.point(*find_words(shell, Path("/tmp"), ["designed"])["designed"])
        return [peek_delays(shell, hand)[1] for _ in range(1 + PEEKS)]


def click_delay(shell: Shell, hand: Hand, app: "subprocess.Popen[str]") -> float:
    """From the button's release to the app's handler, in a click that is firm enough for the agent to look at."""
    assert app.stdout
    hand.begin()
    time.sleep(0.05)
    released_at: int = shell.evaluate("(now => (rig.mouse.notify_button(now, 1, 0), now))(rig.now())")
    hand.is_down = False
    delay = int(app.stdout.readline()) - released_at
    hand.release()
    time.sleep(0.1)
    return delay


def status(pid: int, key: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{key}:"))


def idle_wake_ups(shell: Shell, agent: int | None = None) -> list[int]:
    """Of the shell's main thread, where extensions run, and of all the agent's threads."""

    def counts() -> list[int]:
        return [status(shell.process.pid, "voluntary_ctxt_switches"), wake_ups(agent) if agent else 0]

    # Worker threads end, and the shell collects its garbage, some seconds after the last work.
    # The helper for pixels leaves after two minutes.
    time.sleep(IDLE_SECONDS + (70 if agent else 0))
    before = counts()
    time.sleep(IDLE_SECONDS)
    return [new - old for new, old in zip(counts(), before, strict=True)]


def measure(shell: Shell, hand: Hand, app: "subprocess.Popen[str]") -> None:
    with_it, without = [], []
    for _ in range(ROUNDS):
        with peekpop(shell):
            with_it.append(statistics.median(click_delay(shell, hand, app) for _ in range(CLICKS)))
        without.append(statistics.median(click_delay(shell, hand, app) for _ in range(CLICKS)))
    with peekpop(shell) as agent:
        first = peek_delays(shell, hand)[1]
        made, painted = zip(*(peek_delays(shell, hand) for _ in range(PEEKS)), strict=True)
        first_in_pixels, *in_pixels = pixel_delays(shell, hand)
        shell_wake_ups, agent_wake_ups = idle_wake_ups(shell, agent)
        memory = status(agent, "VmRSS") / 1024

    heading("From the peek to a definition", "Median", "90th percentile")
    for title, delays in ("Handed to the shell", made), ("Painted", painted), ("Painted, from pixels", in_pixels):
        figures = statistics.median(delays), statistics.quantiles(delays, n=10)[-1]
        row(title, *(f"{delay / 1000:.1f} ms, {delay / FRAME_MICROSECONDS:.1f} frames" for delay in figures))
    row("The agent's first", f"{first / 1000:.0f} ms")
    row("The first from pixels", f"{first_in_pixels / 1000:.0f} ms")
    heading("", "Without agent and extension", "With them")
    row("A click's release to the app", f"{statistics.median(without):.1f} µs", compare(with_it, without))
    row(f"Wake-ups of the shell in {IDLE_SECONDS} s", str(idle_wake_ups(shell)[0]), str(shell_wake_ups))
    row(f"Wake-ups of the agent in {IDLE_SECONDS} s", "", str(agent_wake_ups))
    row(f"The agent's resident memory after {PEEKS} definitions", "", f"{memory:.1f} MiB")


def main() -> None:
    def start_daemon(*arguments: str, **options: Any) -> Daemon:
        return Daemon(SOCKET, *arguments, **options)

    os.environ["PEEKPOP_SOCKET"] = SOCKET
    run("peekpop-agent", "--enable", "force-click").check_returncode()
    shell = Shell()
    hand = Hand(start_daemon, shell)
    with running(sys.executable, "-c", APP) as app:
        hand.point(*shell.window("Word").middle)
        measure(shell, hand, app)


if __name__ == "__main__":
    main()
