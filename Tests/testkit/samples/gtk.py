"""`gtk.py 3.0` or `gtk.py 4.0`: a GTK app with text of every kind, which knows nothing of peekpop."""

import sys
from typing import Any

import gi
import texts

gi.require_version("Gtk", sys.argv[1])
from gi.repository import GLib, Gtk  # noqa: E402

IS_GTK4 = sys.argv[1] == "4.0"


def label(text: str) -> Any:
    return Gtk.Label(label=texts.pango(text), use_markup=True, xalign=0)


def entry(place: str, text: str) -> Any:
    field = Gtk.Entry(text=text, visibility=place != "password", halign=Gtk.Align.START, width_chars=6)
    style = Gtk.CssProvider()
    style.load_from_data(f"entry {{ background: {texts.colour(place)}; }}".encode())
    field.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    return field


def notebook() -> Any:
    """The text view is on the first of two pages, which take up the same room."""
    book = Gtk.Notebook(vexpand=True, hexpand=True)
    for title, text in ("[tab:General]", texts.VIEW), ("Other", "hidden words\n" * 3):
        view = Gtk.TextView()
        buffer = view.get_buffer()
        buffer.insert_markup(buffer.get_end_iter(), texts.pango(text), -1)
        book.append_page(Gtk.ScrolledWindow(child=view), label(title))
    return book


def show(rows: list[Any], width: int, height: int) -> None:
    grid = Gtk.Grid(row_spacing=6, margin_start=12, margin_top=12)
    for index, row in enumerate(rows):
        grid.attach(row, 0, index, 1, 1)
    window = Gtk.Window(title="Sample", child=grid, default_width=width, default_height=height)
    if IS_GTK4:
        window.present()
    else:
        window.show_all()


Gtk.init(*([] if IS_GTK4 else [None]))
show([label(texts.SECOND_WINDOW)], 260, 120)
show(
    [
        *map(label, texts.LABELS),
        label(f'Voilà, <a href="{texts.ADDRESS}">the [link:manual]</a> first.'),
        Gtk.Button(child=label("[button:Delete]"), halign=Gtk.Align.START),
        entry("entry", "counterweight"),
        entry("password", "swordfishswordfish"),
        notebook(),
    ],
    440,
    440,
)
GLib.MainLoop().run()
