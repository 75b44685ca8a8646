"""How soon a lock, a switch and a claim take effect while one user floods the daemon. It takes root."""

import contextlib
import json
import multiprocessing
import os
import resource
import select
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from measuring import SOCKET, Command, heading, row, serving
from testkit import logind as stand_in
from testkit.gestures import Pad
from testkit.harness import Client, acting_as, wait_until

ACTIVE, OTHER = 60001, 60002
ROUNDS, CONNECTIONS = 11, 500
STATUS = b'{"method":"io.peekpop.Daemon.GetStatus","oneway":true}\0'
DESCRIBE = STATUS.replace(b"GetStatus", b"DescribeDevices")
LARGE = STATUS.replace(b"}", b',"x":[' + b"1.5," * 16_000 + b"0]}")
# As much as own settings may hold, in globs that are slow to match.
GLOBS = ("[device]\npeek=0.5\n" + ("match-name=" + "*?é" * 58 + "\n") * 2) * 32
OWN = STATUS.replace(
    b'GetStatus"', b'SetOwnSettings","parameters":' + json.dumps({"file": "f", "text": GLOBS}).encode()
)


def connect(path: Path, user: int) -> Client:
    with acting_as(user):
        return Client(path)


def flood(path: Path, user: int, call: bytes) -> None:
    stream = memoryview(call * (100_000 // len(call) + 1))
    sent = {connect(path, user).socket: 0 for _ in range(CONNECTIONS)}
    while True:
        for connection in select.select([], list(sent), [])[1]:
            sent[connection] = (sent[connection] + connection.send(stream[sent[connection] :])) % len(stream)


@contextlib.contextmanager
def flooding(path: Path, user: int, call: bytes) -> Iterator[None]:
    process = multiprocessing.get_context("fork").Process(target=flood, args=(path, user, call))
    process.start()
    try:
        time.sleep(1)
        yield
        assert process.is_alive(), "the flood ended early"
    finally:
        process.kill()
        process.join()


def measure(path: Path, logind: stand_in.Logind) -> list[list[float]]:
    """Milliseconds from each cause to the event that an app gets of it, for locks, switches and claims."""
    status, app = connect(path, ACTIVE), connect(path, ACTIVE).send("Subscribe", more=True)

    def delay(cause: Callable[[int], object], effect: str) -> float:
        logind.activate(ACTIVE)
        logind.tell("unlock")
        wait_until(lambda: status.call("GetStatus")["parameters"]["receiving"], "access")
        ready = time.monotonic()
        while (peek := app.until("peek")[-1])["time_usec"] < ready * 1e6:
            pass
        start = time.monotonic()
        cause(peek["press"])
        event = app.until(effect)[-1]
        milliseconds = (time.monotonic() - start) * 1000
        assert event.get("reason") != "released", f"the press was over first, after {milliseconds:.0f} ms"
        return milliseconds

    causes: list[tuple[Callable[[int], object], str]] = [
        (lambda _: logind.tell("lock"), "end"),
        (lambda _: logind.activate(OTHER), "end"),
        (lambda press: connect(path, ACTIVE).send("Claim", press=press), "claimed"),
    ]
    return [[delay(*cause) for _ in range(ROUNDS)] for cause in causes]


def access(work: Path) -> None:
    if os.geteuid() != 0:
        print("\nThe access benchmark needs root.")
        return
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    (work / "presses").write_text(str(Pad().touch().move(0.05, 0.76).wait(0.8).lift()))
    heading(f"{CONNECTIONS} connections send, median (worst)", "Lock", "Switch", "Claim")
    for title, user, call in [
        ("`GetStatus`, as another user", OTHER, STATUS),
        ("`DescribeDevices`, as the active user", ACTIVE, DESCRIBE),
        ("Requests of 64 KB, as the active user", ACTIVE, LARGE),
        ("The largest own settings, as another user", OTHER, OWN),
    ]:
        with stand_in.running() as logind:
            bus = "DBUS_SYSTEM_BUS_ADDRESS=" + logind.env["DBUS_SYSTEM_BUS_ADDRESS"]
            daemon: Command = [work / "peekpopd", "--socket", SOCKET, "--replay", work / "presses", "--loop"]
            with serving([*logind.launcher, "env", bus, *daemon]) as (_, path):
                path.parent.chmod(0o755)
                with flooding(path, user, call):
                    delays = measure(path, logind)
        row(title, *(f"{statistics.median(each):.1f} ms ({max(each):.1f})" for each in delays))
