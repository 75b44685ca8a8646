"""`desktop_service.py NAME`: a screen saver that is active. `desktop_service.py org.kde.KWin PAD`: that pad is off."""

import sys

from gi.repository import Gio, GLib

PAD = {"name": GLib.Variant("s", sys.argv[-1]), "enabled": GLib.Variant("b", False)}
ANSWERS = {
    "GetActive": GLib.Variant("(b)", (True,)),
    "Get": GLib.Variant("(v)", (GLib.Variant("as", ["event7"]),)),
    "GetAll": GLib.Variant("(a{sv})", (PAD,)),
}


def serve(bus, message, is_incoming):
    if not is_incoming or message.get_member() not in ANSWERS:
        return message
    reply = message.new_method_reply()
    reply.set_body(ANSWERS[message.get_member()])
    bus.send_message(reply, Gio.DBusSendMessageFlags.NONE)
    return None


session = Gio.bus_get_sync(Gio.BusType.SESSION)
session.add_filter(serve)
Gio.bus_own_name_on_connection(session, sys.argv[1], 0)
GLib.MainLoop().run()
