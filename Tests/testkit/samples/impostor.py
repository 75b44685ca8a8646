"""`impostor.py FAULT`: a window that answers AT-SPI by hand, with one fault, and prints what is asked of its text."""

import os
import sys

import gi

os.environ["GTK_A11Y"] = "none"
gi.require_version("Gtk", "4.0")
from gi.repository import Gio, GLib, Gtk  # noqa: E402

FAULT = sys.argv[1]
ROOT = "/org/a11y/atspi/accessible/root"
WHOLE = (0, 0, 300, 200)
TEXT = "walnut" * (500_000 if FAULT == "huge text" else 1)
hit_tests = 0


def descendant(path: str) -> str:
    global hit_tests
    hit_tests += 1
    if FAULT == "endless tree":
        return f"/text{hit_tests}"
    if FAULT == "cycle":
        return "/frame" if path == "/text" else "/text"
    is_ready = FAULT != "cold browser" or hit_tests > 2
    return "/text" if path == "/frame" and is_ready else "/org/a11y/atspi/null"


def answer(path: str, member: str, arguments: tuple[int, ...]) -> tuple[str, object] | None:
    me = bus.get_unique_name()
    if member == "GetAccessibleAtPoint":
        return "(so)", (me, descendant(path))
    if member == "GetText":
        return "s", TEXT if FAULT == "huge text" else TEXT[arguments[0] : arguments[1]]
    is_huge = FAULT == "huge numbers"
    return {
        "ToolkitName": ("s", "Gecko" if FAULT == "cold browser" else "none"),
        "ChildCount": ("i", int(path == ROOT)),
        "GetChildren": ("a(so)", [(me, "/frame")]),
        "Parent": ("(so)", (me, path if FAULT == "cycle" else "/frame")),
        "GetExtents": ("(iiii)", WHOLE),
        "GetState": ("au", [1 << 25, 0]),
        "GetRole": ("u", 40 if FAULT == "password" else 29),
        "GetInterfaces": ("as", [] if path == "/frame" else ["org.a11y.atspi.Text"]),
        "GetOffsetAtPoint": ("s", "two") if FAULT == "wrong types" else ("i", 2**31 - 1 if is_huge else 2),
        "GetCharacterExtents": ("(iiii)", (2**31 - 1,) * 4 if is_huge else WHOLE),
        "CharacterCount": ("i", 2**31 - 1 if is_huge else len(TEXT)),
    }.get(member)


def serve(_bus: Gio.DBusConnection, message: Gio.DBusMessage, is_incoming: bool) -> Gio.DBusMessage | None:
    if not is_incoming or message.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
        return message
    arguments = message.get_body().unpack() if message.get_body() else ()
    is_property = message.get_member() == "Get"
    interface, member = arguments if is_property else (message.get_interface(), message.get_member())
    if interface.endswith(".Text"):
        print(member, flush=True)
    if not (found := answer(message.get_path(), member, arguments)):
        return message
    value = GLib.Variant(*found)
    reply = message.new_method_reply()
    body = GLib.Variant.new_tuple(GLib.Variant("v", value) if is_property else value)
    reply.set_body(value if member == "GetCharacterExtents" else body)
    bus.send_message(reply, Gio.DBusSendMessageFlags.NONE)
    return None


session = Gio.bus_get_sync(Gio.BusType.SESSION)
(address,) = session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1, None)
flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
bus = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)
bus.add_filter(serve)
plug = GLib.Variant("((so))", ((bus.get_unique_name(), ROOT),))
bus.call_sync("org.a11y.atspi.Registry", ROOT, "org.a11y.atspi.Socket", "Embed", plug, None, 0, -1, None)
Gtk.init()
Gtk.Window(title="Impostor", default_width=WHOLE[2], default_height=WHOLE[3]).present()
GLib.MainLoop().run()
