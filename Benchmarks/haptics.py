"""Runs inside the guest: how soon a pad is told to tick, and what that costs the daemon's other clients."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measuring import compare, heading, row
from testkit.harness import wait_until, wake_ups
from testkit.machine import SOCKET, Session, devices, sh, subscribe
from testkit.magic_trackpad import Trackpad

ROUNDS = 5
PRESSES = 20
IDLE_SECONDS = 60


def listen() -> None:
    """As a realtime subscriber, prints each peek's kernel stamp and arrival in microseconds."""
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(20))
    client = subscribe()
    client.until("device_added")
    print("ready", flush=True)
    peeks: list[tuple[bytes, float]] = []
    while len(peeks) < PRESSES:
        chunk = client.socket.recv(1 << 16)
        arrival = time.monotonic() * 1e6
        if b'"type":"peek"' in chunk:
            peeks.append((chunk, arrival))
    # Parsing waits until the last tick is over, so that it delays none.
    time.sleep(0.1)
    for chunk, arrival in peeks:
        message = next(message for message in chunk.split(b"\0") if b'"type":"peek"' in message)
        print(json.loads(message)["parameters"]["event"]["time_usec"], arrival)


def measure(pad: Trackpad, ticks: bool) -> tuple[list[float], list[float]]:
    """The delays from the kernel's stamp of a peek to the subscriber, and to the pad if it ticks."""
    wait_until(lambda: [device["ticks"] for device in devices()] == [ticks], "the daemon to hear of the service")
    with subprocess.Popen([sys.executable, __file__, "listen"], stdout=subprocess.PIPE, text=True) as listener:
        assert listener.stdout
        listener.stdout.readline()
        pad.outputs.clear()
        writes = []
        for _ in range(PRESSES):
            pad.peek()
            time.sleep(0.3)
            writes.append((pad.last_output_time or 0) * 1e6)
            pad.press(0)
            time.sleep(0.3)
        peeks = [[float(word) for word in line.split()] for line in listener.stdout]
    assert len(pad.outputs) == (PRESSES if ticks else 0)
    to_subscriber = [arrival - stamp for stamp, arrival in peeks]
    to_pad = [write - stamp for (stamp, _), write in zip(peeks, writes, strict=True)]
    return to_subscriber, to_pad if ticks else []


def main() -> None:
    sh("echo 'u presser 1010 - /tmp /bin/sh' | systemd-sysusers - && mkdir -p /run/peekpop")
    pad = Trackpad()
    sh("udevadm settle")
    subprocess.Popen(["./peekpopd"], stderr=subprocess.DEVNULL)
    wait_until(Path(SOCKET).exists, "the daemon")
    Session("presser", 2).activate()
    alone: list[float] = []
    beside: list[float] = []
    writes: list[float] = []
    woken = 0
    for _ in range(ROUNDS):
        alone.append(statistics.median(measure(pad, ticks=False)[0]))
        # The priority is that of the unit.
        service = subprocess.Popen(["nice", "-n", "-10", "./peekpop-haptics"], stderr=subprocess.DEVNULL)
        to_subscriber, to_pad = measure(pad, ticks=True)
        beside.append(statistics.median(to_subscriber))
        writes += to_pad
        before = wake_ups(service.pid)
        time.sleep(IDLE_SECONDS)
        woken += wake_ups(service.pid) - before
        service.terminate()
        service.wait()

    heading("Emulated, with a pad that ticks", "Result")
    row("Kernel stamp of a peek to the pad's report, p50", f"{statistics.median(writes):.0f} µs")
    row(f"The same, slowest of {len(writes)}", f"{max(writes):.0f} µs")
    row("Peek to a subscriber without the haptics service, p50", f"{statistics.median(alone):.1f} µs")
    row("The same with it", compare(beside, alone))
    row(f"Wake-ups of the service in {ROUNDS * IDLE_SECONDS} s without a touch", str(woken))


if sys.argv[1:] == ["listen"]:
    listen()
else:
    main()
