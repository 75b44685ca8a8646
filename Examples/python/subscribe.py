#!/usr/bin/env python3
"""Prints a line for every peek and pop, with the standard library only."""

import json
import os
import socket
import sys


def main() -> None:
    path = os.environ.get("PEEKPOP_SOCKET") or "/run/peekpop/socket"
    daemon = socket.socket(socket.AF_UNIX)
    try:
        daemon.connect(path)
    except OSError as error:
        sys.exit(f"cannot connect to {path}: {error}")
    daemon.sendall(json.dumps({"method": "io.peekpop.Daemon.Subscribe", "more": True}).encode() + b"\0")

    rest = b""
    while chunk := daemon.recv(65536):
        *messages, rest = (rest + chunk).split(b"\0")
        for reply in map(json.loads, messages):
            if "error" in reply:
                sys.exit(f"the daemon refused: {reply['error']}")
            event = reply["parameters"]["event"]
            if event["type"] in ("peek", "pop"):
                print(event["type"], "of press", event["press"], flush=True)


if __name__ == "__main__":
    main()
