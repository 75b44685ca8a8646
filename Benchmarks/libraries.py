"""What libpeekpop and libpeekpop-gtk4 cost a small GTK app, against the same app without them."""

import argparse
import contextlib
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import SOCKET, heading, row, serving
from testkit.gestures import Pad
from testkit.harness import BIN, ROOT, wake_ups

LIBRARIES = Path(os.environ.get("PEEKPOP_LIBRARIES", ROOT / ".build/libraries")).resolve()
IDLE_SECONDS = 12


@contextlib.contextmanager
def running(*command: str | Path) -> Iterator[tuple[int, Iterator[str]]]:
    """A program's process id and its lines."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.pid, process.stdout
        finally:
            process.terminate()


def build(program: Path, package: str, *options: str) -> Path:
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", package], text=True).split()
    subprocess.run(["cc", "-O2", *options, "-o", program, ROOT / "Benchmarks/list.c", *flags], check=True)
    return program


def start_up(app: Path) -> float:
    """Milliseconds up to the first frame."""
    before = time.monotonic()
    with running(app, "start") as (_, lines):
        return (float(next(lines)) - before) * 1000


def scrolling(app: Path) -> float:
    """Milliseconds of processor time."""
    with running(app, "scroll") as (_, lines):
        next(lines)
        return float(next(lines)) * 1000


def at_rest(app: Path) -> tuple[float, float, int]:
    """Resident and anonymous MiB, and wake-ups."""
    with running(app, "start") as (pid, lines):
        next(lines)
        # GTK's own timers, and GLib's pool of threads, take this long to die down.
        time.sleep(17)
        before = wake_ups(pid)
        time.sleep(IDLE_SECONDS)
        sizes = dict(re.findall(r"(\w+): +(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text()))
        return int(sizes["Rss"]) / 1024, int(sizes["Anonymous"]) / 1024, wake_ups(pid) - before


def report_times(name: str, rounds: list[tuple[float, float]], limit: str) -> None:
    low, middle, high = statistics.quantiles([peeking / plain for plain, peeking in rounds])
    medians = [f"{statistics.median(times):.0f} ms" for times in zip(*rounds, strict=True)]
    row(name, *medians, f"{middle:.2f}× ({low:.2f}–{high:.2f})", limit)


def measure(plain: Path, peeking: Path, rounds: int) -> None:
    heading("", "Without", "With peeks", "Difference", "Limit")
    start_up(plain)
    start_up(peeking)
    report_times("Start-up", [(start_up(plain), start_up(peeking)) for _ in range(4 * rounds)], "1.10×")
    report_times("Scrolling 100,000 rows", [(scrolling(plain), scrolling(peeking)) for _ in range(rounds)], "1.05×")
    before = at_rest(plain)
    after = at_rest(peeking)
    for index, name, limit in (0, "Resident memory", "8 MiB"), (1, "Of which anonymous", ""):
        sizes = before[index], after[index], after[index] - before[index]
        row(name, *(f"{size:.1f} MiB" for size in sizes), limit)
    row(f"Wake-ups in {IDLE_SECONDS} s at rest", str(before[2]), str(after[2]), str(after[2] - before[2]), "0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = max(parser.parse_args().rounds, 2)
    os.environ |= {"LD_LIBRARY_PATH": str(LIBRARIES), "PKG_CONFIG_PATH": str(LIBRARIES)}
    # The software renderer starts fastest and is smallest, so it is the hardest comparison.
    os.environ |= {"GSK_RENDERER": "cairo", "GDK_BACKEND": "x11", "GTK_A11Y": "none"}
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={folder}/no-bus"
        _, display = stack.enter_context(running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"))
        os.environ["DISPLAY"] = ":" + next(display).strip()
        # A recording that never ends keeps the daemon running, with a pad that nobody touches.
        os.mkfifo(folder / "pad")
        pad = stack.enter_context((folder / "pad").open("r+b", buffering=0))
        pad.write(str(Pad().touch().lift()).encode())
        _, socket = stack.enter_context(serving([BIN / "peekpopd", "--socket", SOCKET, "--replay", folder / "pad"]))
        os.environ["PEEKPOP_SOCKET"] = str(socket)
        measure(build(folder / "plain", "gtk4"), build(folder / "peeking", "peekpop-gtk4", "-DPEEKS"), rounds)


if __name__ == "__main__":
    main()
