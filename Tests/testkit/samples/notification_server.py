"""Prints the summary of each notification, and presses its button if it has one."""

from gi.repository import Gio, GLib

NAME, PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
ARGUMENTS = "".join(f'<arg type="{kind}"/>' for kind in GLib.Variant.split_signature("(susssasa{sv}i)"))
XML = f"""<node><interface name="{NAME}">
<method name="Notify">{ARGUMENTS}<arg type="u" direction="out"/></method></interface></node>"""


def on_call(*call):
    *_, parameters, invocation = call
    print(parameters[3], flush=True)
    invocation.return_value(GLib.Variant("(u)", (7,)))
    for action in parameters[5][:1]:
        GLib.timeout_add(
            100,
            lambda key=action: (
                bus.emit_signal(None, PATH, NAME, "ActionInvoked", GLib.Variant("(us)", (7, key))) and False
            ),
        )


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(XML).interfaces[0], on_call)
Gio.bus_own_name_on_connection(bus, NAME, 0)
GLib.MainLoop().run()
