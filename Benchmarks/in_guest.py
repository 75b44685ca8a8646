"""Runs inside the guest: frames through a real kernel, timed by its instruction-counting clock."""

import statistics
import subprocess
import time
from pathlib import Path

from measuring import SOCKET, Command, compare, heading, percentiles, row, serving
from testkit.virtual import VirtualDevice

ROUNDS, FRAMES, WARM_UP = 5, 500, 100
FLOOR = "C libevdev relay"


def cpu_nanoseconds(pid: int) -> int:
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))


def measure(command: Command, pad: VirtualDevice) -> dict[str, float]:
    def cpu_per_frame(force: float) -> float:
        for step in range(WARM_UP + FRAMES):
            if step == WARM_UP:
                before = cpu_nanoseconds(pid)
            pad.slide(80 + abs(step % 400 - 200) / 10 - 20, force + step % 2 * 0.02)
            time.sleep(0.002)
        return (cpu_nanoseconds(pid) - before) / FRAMES / 1000

    with serving(command) as (pid, path):
        # It stays subscribed through both parts, so that no relay is spared its writes.
        arguments = ["./subscriber", str(path), "0", "0", str(WARM_UP), str(2 * (WARM_UP + FRAMES))]
        subscriber = subprocess.Popen(arguments, stdout=subprocess.PIPE) if SOCKET in command else None
        time.sleep(2)
        pad.peek()
        time.sleep(0.2)
        result = {"peek": cpu_per_frame(0.74)}
        pad.lift()
        time.sleep(0.5)
        pad.touch()
        result["pointing"] = cpu_per_frame(0.18)
        pad.lift()
    return result | (percentiles(subscriber.communicate()[0], FRAMES) if subscriber else {})


def main() -> None:
    pad = VirtualDevice(ids=(3, 0x1234, 0x5678))
    subprocess.run(["udevadm", "settle"], check=True)
    commands: dict[str, Command] = {
        FLOOR: ["./relay", SOCKET, pad.node],
        "peekpopd": ["./peekpopd", "--socket", SOCKET, "--device", pad.node],
        "python-evdev relay": ["python3", "relay.py", SOCKET, pad.node],
        "`libinput debug-events`": ["libinput", "debug-events", "--device", pad.node],
    }
    rounds = [{name: measure(command, pad) for name, command in commands.items()} for _ in range(ROUNDS)]

    def cell(name: str, figure: str) -> str:
        if figure not in rounds[0][name]:
            return ""
        values, floors = ([results[which][figure] for results in rounds] for which in (name, FLOOR))
        return f"{statistics.median(values):.1f} µs" if name == FLOOR else compare(values, floors)

    heading("Emulated", "Kernel stamp to subscriber, p50", "CPU per frame, in a peek", "CPU per frame, pointing")
    for name in commands:
        row(name, cell(name, "p50"), cell(name, "peek"), cell(name, "pointing"))


main()
