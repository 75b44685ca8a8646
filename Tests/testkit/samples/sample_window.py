"""A GTK window that knows nothing of peekpop. It shows a file's text, all selected, and prints the input it gets."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib  # noqa: E402

# The accessibility bus learns the name as GTK starts.
GLib.set_prgname(sys.argv[1])
from gi.repository import Gdk, Gtk  # noqa: E402


def say(*words: object) -> None:
    print(*words, flush=True)


def on_click(gesture: Gtk.GestureClick, *_: object) -> None:
    say("button", gesture.get_current_button())


def on_key(_controller: object, key: int, _code: int, modifiers: Gdk.ModifierType) -> None:
    say("key", Gtk.accelerator_name(key, modifiers))


def select_all() -> None:
    text = view.get_buffer()
    text.select_range(*text.get_bounds())
    say("ready")


view = Gtk.TextView(editable=False)
view.get_buffer().set_text(Path(sys.argv[2]).read_text())
window = Gtk.Window(title=sys.argv[1], child=view, decorated=False, default_width=300, default_height=200)
clicks, keys = Gtk.GestureClick(button=0), Gtk.EventControllerKey()
clicks.connect("pressed", on_click)
keys.connect("key-pressed", on_key)
for controller in (clicks, keys):
    controller.set_propagation_phase(Gtk.PropagationPhase.CAPTURE)
    window.add_controller(controller)
window.connect("map", lambda _: GLib.idle_add(select_all))
window.connect("notify::is-active", lambda *_: say("active" if window.is_active() else "inactive"))
window.present()
GLib.MainLoop().run()
