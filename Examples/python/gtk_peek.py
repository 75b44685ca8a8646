#!/usr/bin/python3
"""A whole peek in GTK 4, from the protocol alone. It prints what it does."""

import json
import os
import socket
import sys
from typing import Any

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk  # noqa: E402

PATH = os.environ.get("PEEKPOP_SOCKET") or "/run/peekpop/socket"


def call(method: str, **fields: object) -> socket.socket:
    daemon = socket.socket(socket.AF_UNIX)
    daemon.connect(PATH)
    daemon.sendall(json.dumps({"method": f"io.peekpop.Daemon.{method}", **fields}).encode() + b"\0")
    return daemon


class PeekButton:
    def __init__(self) -> None:
        self.button = Gtk.Button(label="Press firmly")
        self.button.connect("clicked", lambda _: print("click", flush=True))
        # A popover that hides itself would take the pointer, and end the press.
        self.preview = Gtk.Popover(autohide=False, child=Gtk.Label(label="Press harder to open"))
        self.preview.set_parent(self.button)
        self.button.connect("unrealize", lambda _: self.preview.unparent())
        self.gesture = Gtk.GestureDrag(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        self.button.add_controller(self.gesture)
        self.press: int | None = None
        self.rest = b""
        self.daemon = call("Subscribe", more=True)
        GLib.io_add_watch(self.daemon, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, self.read)

    def read(self, *_: object) -> bool:
        chunk = self.daemon.recv(65536)
        *messages, self.rest = (self.rest + chunk).split(b"\0")
        for reply in map(json.loads, messages):
            self.handle(reply["parameters"].get("event", {}))
        if not chunk:
            self.dismiss()
        return bool(chunk)

    def handle(self, event: dict[str, Any]) -> None:
        kind, press = event.get("type"), event.get("press")
        # The daemon knows how hard a press is, but only GTK knows that it is ours. GTK may hear of it after the begin.
        if self.press is None and kind in ("begin", "progress", "peek") and self.gesture.is_active():
            self.press = press
            call("Claim", parameters={"press": press}, oneway=True).close()
        if press is None or press != self.press:
            return
        if kind == "peek":
            self.gesture.set_state(Gtk.EventSequenceState.CLAIMED)  # Now the release is no click.
            self.preview.popup()
            print("peek", flush=True)
        elif kind == "pop" and self.preview.get_visible():
            self.preview.popdown()
            self.button.set_label("Opened")
            print("pop", flush=True)
        elif kind == "end":
            self.dismiss()

    def dismiss(self) -> None:
        self.press = None
        if self.preview.get_visible():
            self.preview.popdown()
            print("dismiss", flush=True)


if __name__ == "__main__":
    Gtk.init()
    try:
        window = Gtk.Window(title="Python peek", default_width=260, default_height=160, child=PeekButton().button)
    except OSError as error:
        sys.exit(f"cannot connect to {PATH}: {error}")
    window.present()
    while Gtk.Window.get_toplevels().get_n_items():
        GLib.MainContext.default().iteration(True)
