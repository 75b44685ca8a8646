"""bench.py [latency] [guest] [haptics] [footprint] [replay] [access]: prints the tables of docs/performance.md."""

import contextlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from access import access
from measuring import SOCKET, Command, compare, heading, percentiles, row, serving
from testkit.gestures import Pad
from testkit.harness import BIN, ROOT, Client, thread_status, wake_ups

HERE = Path(__file__).parent
ROUNDS, FRAMES, WARM_UP = 21, 1500, 400


def daemon(work: Path, recording: Pad, *options: str) -> Command:
    (work / "recording").write_text(str(recording))
    return [work / "peekpopd", "--socket", SOCKET, "--replay", work / "recording", *options]


def trembling(pad: Pad, frames: int) -> Pad:
    """A peek in which the force changes with every frame."""
    pad.touch().move(0, 0.76)
    for frame in range(frames):
        pad.move(0, 0.74 + frame % 2 * 0.02)
    return pad.lift()


@contextlib.contextmanager
def busy(cores: int) -> Iterator[None]:
    hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(cores)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def latency(work: Path) -> None:
    commands: dict[str, Command] = {
        "C": [work / "relay", SOCKET],
        "peekpopd": daemon(work, trembling(Pad(rate=1000).wait(0.5), WARM_UP + FRAMES)),
        "Python": [sys.executable, HERE / "relay.py", SOCKET],
    }
    # Busy cores, stalled subscribers and reading ones.
    idle, loaded, stalled, crowded = (0, 0, 0), (os.cpu_count() or 1, 0, 0), (0, 32, 0), (0, 0, 63)
    cells = [(name, case) for name in commands for case in (idle, loaded)]
    cells += [("peekpopd", stalled), ("C", crowded), ("peekpopd", crowded)]
    results: dict[tuple[str, tuple[int, int, int]], list[dict[str, float]]] = {cell: [] for cell in cells}
    for _ in range(ROUNDS):
        for name, case in random.sample(cells, len(cells)):
            with serving(commands[name]) as (_, path), busy(case[0]):
                arguments = map(str, [work / "subscriber", path, *case[1:], WARM_UP, FRAMES])
                results[name, case].append(percentiles(subprocess.check_output(list(arguments)), FRAMES))

    heading("Frame due to subscriber's read", "C relay", "peekpopd", "Python relay")
    for title, case, floor_case, figures in [
        ("Idle", idle, idle, ["p50", "p99"]),
        ("Every core busy", loaded, loaded, ["p50", "p99"]),
        ("Beside 32 that never read", stalled, idle, ["p50"]),
        ("Last of 64", crowded, crowded, ["p50"]),
    ]:
        for figure in figures:
            floors = [result[figure] for result in results["C", floor_case]]
            others = [[result[figure] for result in results.get((name, case), [])] for name in ("peekpopd", "Python")]
            ratios = [compare(values, floors) if values else "" for values in others]
            row(f"{title}, {figure}", f"{statistics.median(floors):.1f} µs", *ratios)


def guest(work: Path) -> None:
    run_in_guest(work, "in_guest.py")


def haptics(work: Path) -> None:
    subprocess.run(["strip", "-o", work / "peekpop-haptics", BIN / "peekpop-haptics"], check=True)
    run_in_guest(work, "haptics.py")


def run_in_guest(work: Path, script: str) -> None:
    shutil.copytree(ROOT / "Tests/testkit", work / "testkit", dirs_exist_ok=True)
    for source in HERE.glob("*.py"):
        shutil.copy(source, work)
    (work / "run").write_text(f"#!/bin/sh\nexec python3 {script}\n")
    (work / "run").chmod(0o755)
    environment = {**os.environ, "GUEST_ICOUNT": "1", "GUEST_TIMEOUT": "900"}
    subprocess.run([ROOT / "Tests/Guest/rig/guest.sh", work], env=environment, check=True)


def footprint(work: Path) -> None:
    def subscribe(path: Path) -> Client:
        client: Client = Client(path).send("Subscribe", more=True)
        client.until("device_added")
        return client

    def resident() -> str:
        return f"{int(thread_status(pid)['peekpopd']['VmRSS'].split()[0]) / 1024:.2f}"

    def frames(rounds: int) -> None:
        # Progress may be merged, so whole presses are counted.
        while rounds > 0:
            rounds -= client.socket.recv(1 << 20).count(b'"type":"end"')

    def connections(count: int) -> None:
        for _ in range(count):
            subscribe(path).close()

    heading("Footprint", "Measured")
    row("Stripped `peekpopd`", f"{(work / 'peekpopd').stat().st_size / 1e6:.1f} MB")
    with serving(daemon(work, trembling(Pad(rate=50_000), 50_000), "--loop")) as (pid, path):
        client = subscribe(path)
        connections(100)
        frames(3)
        sizes = [resident()]
        frames(20)
        sizes.append(resident())
        connections(10_000)
        sizes.append(resident())
        row("Resident: warm, after a million frames, after 10,000 connections", ", ".join(sizes) + " MiB")
    with serving(daemon(work, Pad().touch().move(1, 0.3, dx=30).lift().wait(300).touch())) as (pid, path):
        client = subscribe(path)
        # By then the thread that read the recording has gone.
        time.sleep(7)
        before = wake_ups(pid)
        time.sleep(10)
        row("Wake-ups in 10 s with a subscriber and no touch", str(wake_ups(pid) - before))
        client.socket.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            client.buffer += client.socket.recv(1 << 20)
        row("Bytes sent for a light touch, without the force stream", str(len(client.buffer)))


def replay(work: Path) -> None:
    heading("`peekpopctl replay` of evemu text", "Million events a second", "With `--json`")
    pad = Pad()
    with (work / "long").open("w") as file:
        events = 0
        for rounds in (500, 4500):
            for _ in range(rounds):
                pad.touch().move(1, 0.1, dx=30, dy=9).move(0.3, 0.76).move(0.5, 1, dx=-30, dy=-9).lift()
                text = pad.take()
                events += text.count("\nE:")
                file.write(text)
            file.flush()
            rates = [
                [events / seconds(work / "long", *options) / 1e6 for _ in range(7)] for options in ([], ["--json"])
            ]
            cells = [f"{statistics.median(rate):.1f} ({min(rate):.1f}–{max(rate):.1f})" for rate in rates]
            row(f"{events / 1e6:.1f} million events", *cells)


def seconds(recording: Path, *options: str) -> float:
    start = time.perf_counter()
    subprocess.run([BIN / "peekpopctl", "replay", *options, recording], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        part.__name__: part for part in (latency, guest, haptics, footprint, replay, access)
    }
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    if subprocess.run(["chrt", "--fifo", "20", "true"], stderr=subprocess.DEVNULL, check=False).returncode:
        print("Realtime is refused here, so everything runs at normal priority.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        evdev = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libevdev"], text=True).split()
        for name in ("relay", "subscriber"):
            subprocess.run(["cc", "-O2", "-Wall", "-Werror", "-o", work / name, HERE / f"{name}.c", *evdev], check=True)
        subprocess.run(["strip", "-o", work / "peekpopd", BIN / "peekpopd"], check=True)
        for name in sys.argv[1:] or parts:
            parts[name](work)


main()
