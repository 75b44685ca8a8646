"""Stands in for KWin's screenshots, which it takes only on a GPU. It cuts them from the shell that KWin is shown in.

`kwin_screenshots.py ADDRESS` takes the address of that shell's bus, and prints each area that is asked for.
"""

import os
import sys
import tempfile

from gi.repository import Gio, GLib
from PIL import Image

NAME = "org.kde.KWin.ScreenShot2"
ARGUMENTS = "".join(f'<arg type="{kind}"/>' for kind in ["i", "i", "u", "u", "a{sv}", "h"])
INTERFACE = f"""<node><interface name="{NAME}">
    <method name="CaptureArea">{ARGUMENTS}<arg type="a{{sv}}" direction="out"/></method></interface></node>"""
ARGB32_PREMULTIPLIED = 6

flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
host = Gio.DBusConnection.new_for_address_sync(sys.argv[1], flags)


def capture(*call):
    *_, arguments, invocation = call
    *area, _, index = arguments.unpack()
    print(*area, flush=True)
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        request = GLib.Variant("(iiiibs)", (*area, False, file.name))
        service = "org.gnome.Shell.Screenshot"
        host.call_sync(
            "org.gnome.Shell", "/org/gnome/Shell/Screenshot", service, "ScreenshotArea", request, None, 0, -1
        )
        image = Image.open(file.name).convert("RGBA")
    facts = {"width": image.width, "height": image.height, "stride": 4 * image.width, "format": ARGB32_PREMULTIPLIED}
    with os.fdopen(invocation.get_message().get_unix_fd_list().get(index), "wb") as pipe:
        invocation.return_value(GLib.Variant("(a{sv})", ({key: GLib.Variant("u", n) for key, n in facts.items()},)))
        pipe.write(image.tobytes("raw", "BGRA"))


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/kde/KWin/ScreenShot2", Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], capture)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE)
GLib.MainLoop().run()
