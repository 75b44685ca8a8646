"""A list whose preview pans through the rows. The pop and the action get the row that was panned to."""

import gi

gi.require_versions({"Gtk": "4.0", "PeekPop": "1", "PeekPopGtk": "1"})
from gi.repository import Gtk, PeekPop, PeekPopGtk  # noqa: E402


def prepare(_controller: PeekPopGtk.Controller, item: Gtk.StringObject, position: int) -> PeekPop.Preview:
    label = Gtk.Label(label=f"All about {item.get_string()}")
    preview = PeekPop.Preview(content=label, width=240, height=120)
    shown = position

    def show_row(_preview: PeekPop.Preview, index: int, _percentage: float) -> None:
        nonlocal shown
        shown = index
        label.set_label(f"All about {planets.get_string(index)}")

    preview.set_pan(PeekPop.PanMode.NEIGHBOURS, planets.get_n_items(), position)
    preview.connect("pan-index-changed", show_row)
    preview.connect("open", lambda _: app.get_active_window().set_title(planets.get_string(shown)))
    preview.add_action("Remove").connect("activate", lambda _: planets.remove(shown))
    return preview


app = Gtk.Application()
planets = Gtk.StringList.new(["Mercury", "Venus", "Earth", "Mars"])
rows = Gtk.SignalListItemFactory()
rows.connect("bind", lambda _, row: row.set_child(Gtk.Label(label=row.get_item().get_string(), height_request=60)))
view = Gtk.ListView(model=Gtk.NoSelection(model=planets), factory=rows, width_request=400, height_request=400)
PeekPopGtk.Controller(widget=view).connect("prepare-item", prepare)
app.connect("activate", lambda _: Gtk.Window(application=app, title="Planets", child=view).present())
app.run()
