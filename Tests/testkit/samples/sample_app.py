"""A GApplication that notes each action it gets in ~/got, as a line of JSON."""

import json
import os
import sys
from pathlib import Path

from gi.repository import Gio, GLib


def note(way: str, action: str | None, payload: object) -> None:
    with (Path.home() / "got").open("a") as file:
        print(json.dumps({"way": way, "action": action, "payload": payload, "pid": os.getpid()}), file=file)


def on_action(action: Gio.SimpleAction, parameter: GLib.Variant | None) -> None:
    note("bus", action.get_name(), None if parameter is None else parameter.unpack())


if sys.argv[1] == "--exec":
    note(" ".join(sys.argv[2:]), os.environ.get("PEEKPOP_ACTION_ID"), os.environ.get("PEEKPOP_ACTION_PAYLOAD"))
    sys.exit()

app = Gio.Application(application_id="org.example.My-Mail")
for name, signature in {"compose": None, "reply": "s", "page": "i", "off": None}.items():
    action = Gio.SimpleAction.new(name, GLib.VariantType(signature) if signature else None)
    action.set_enabled(name != "off")
    action.connect("activate", on_action)
    app.add_action(action)
# It ends with the bus.
app.hold()
app.run(sys.argv)
