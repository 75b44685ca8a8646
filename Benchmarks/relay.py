"""The same relay as relay.c, with the same arguments, as someone would write it in Python."""

import asyncio
import contextlib
import fcntl
import json
import os
import struct
import sys
import time

EVIOCSCLOCKID = 0x400445A0
subscribers: list[asyncio.StreamWriter] = []


def publish(microseconds: int, pressure: int) -> None:
    event = {"type": "progress", "time_usec": microseconds, "device": "d1", "press": 1, "force": pressure / 253}
    event |= {"phase": "commit", "progress": 0.5, "dx_mm": 0.0, "dy_mm": 0.0, "x": 0.5, "y": 0.5}
    message = json.dumps({"parameters": {"event": event}, "continues": True}, separators=(",", ":"))
    for subscriber in subscribers:
        subscriber.write(message.encode() + b"\0")


async def make_frames() -> None:
    while not subscribers:
        await asyncio.sleep(0.01)
    # asyncio's own timers round to milliseconds, which would be the whole measurement.
    due = time.monotonic_ns() // 1000 + 500_000
    while True:
        time.sleep(max(due / 1e6 - time.monotonic(), 0))
        publish(due, 190)
        due += 1000


async def read_frames(node: str) -> None:
    import evdev

    device, pressure = evdev.InputDevice(node), 0
    fcntl.ioctl(device.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
    async for event in device.async_read_loop():
        if event.type == evdev.ecodes.EV_ABS and event.code == evdev.ecodes.ABS_MT_PRESSURE:
            pressure = event.value
        elif event.type == evdev.ecodes.EV_SYN:
            publish(event.sec * 1_000_000 + event.usec, pressure)


async def main() -> None:
    with contextlib.suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    async with await asyncio.start_unix_server(lambda _, writer: subscribers.append(writer), sys.argv[1]):
        await (read_frames(sys.argv[2]) if len(sys.argv) > 2 else make_frames())


asyncio.run(main())
