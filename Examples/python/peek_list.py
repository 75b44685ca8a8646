"""A list whose rows have a preview, a pop and an action."""

import gi

gi.require_versions({"Gtk": "4.0", "PeekPop": "1", "PeekPopGtk": "1"})
from gi.repository import Gtk, PeekPop, PeekPopGtk  # noqa: E402


def prepare(_controller: PeekPopGtk.Controller, item: Gtk.StringObject, position: int) -> PeekPop.Preview:
    preview = PeekPop.Preview(content=Gtk.Label(label=f"All about {item.get_string()}"), width=240, height=120)
    preview.connect("open", lambda _: app.get_active_window().set_title(item.get_string()))
    preview.add_action("Remove").connect("activate", lambda _: planets.remove(position))
    return preview


app = Gtk.Application()
planets = Gtk.StringList.new(["Mercury", "Venus", "Earth", "Mars"])
rows = Gtk.SignalListItemFactory()
rows.connect("bind", lambda _, row: row.set_child(Gtk.Label(label=row.get_item().get_string(), height_request=60)))
view = Gtk.ListView(model=Gtk.NoSelection(model=planets), factory=rows, width_request=400, height_request=400)
PeekPopGtk.Controller(widget=view).connect("prepare-item", prepare)
app.connect("activate", lambda _: Gtk.Window(application=app, title="Planets", child=view).present())
app.run()
