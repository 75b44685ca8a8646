"""sample_service.py NAME INTERFACE METHOD SIGNATURE [PATH]: serves one method, and prints each call's arguments."""

import json
import sys

from gi.repository import Gio, GLib

name, interface, method, signature, *path = sys.argv[1:]
arguments = "".join(f'<arg type="{kind}"/>' for kind in GLib.Variant.split_signature(f"({signature})"))
xml = f'<node><interface name="{interface}"><method name="{method}">{arguments}</method></interface></node>'


def on_call(*call):
    *_, parameters, invocation = call
    print(json.dumps(parameters.unpack()), flush=True)
    invocation.return_value(None)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(
    path[0] if path else "/" + name.replace(".", "/"), Gio.DBusNodeInfo.new_for_xml(xml).interfaces[0], on_call
)
Gio.bus_own_name_on_connection(bus, name, 0)
GLib.MainLoop().run()
