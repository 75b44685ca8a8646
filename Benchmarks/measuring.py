"""What the benchmarks share."""

import contextlib
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

Command = Sequence[str | Path]
SOCKET = "{socket}"


@contextlib.contextmanager
def serving(command: Command) -> Iterator[tuple[int, Path]]:
    """Runs a command with a socket's path in place of SOCKET, and gives its process id and that path."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "socket"
        words = [path if word == SOCKET else word for word in command]
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            while SOCKET in command and not path.exists():
                if process.poll() is not None:
                    raise RuntimeError(f"{words} did not start")
                time.sleep(0.01)
            time.sleep(0.1)
            yield process.pid, path
        finally:
            process.kill()
            process.wait()


def percentiles(output: bytes, count: int) -> dict[str, float]:
    """Of the subscriber's first delays, in microseconds."""
    delays = sorted(int(line) / 1000 for line in output.split()[:count])
    return {"p50": delays[len(delays) // 2], "p99": delays[len(delays) * 99 // 100]}


def compare(values: list[float], floors: list[float]) -> str:
    """The median, and the median and quartiles of each round's ratio to the floor in that round."""
    low, middle, high = statistics.quantiles([value / floor for value, floor in zip(values, floors, strict=True)])
    return f"{statistics.median(values):.1f} µs, {middle:.2f}× ({low:.2f}–{high:.2f})"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
