"""plain_app.py gtk4|gtk3|qt [TEXT]: a window that is one button, or one label. It prints what it gets."""

import os
import sys

TITLE = "Plain"
TEXT = sys.argv[2] if sys.argv[2:] else None


def say(*words):
    print(*words, flush=True)


def say_let_go(*_):
    if os.environ.get("TELL_RELEASES"):
        say("let go")


def run_gtk(version):
    import gi

    gi.require_versions({"Gdk": version, "Gtk": version})
    from gi.repository import Gdk, GLib, Gtk

    def key_pressed(_controller, keysym, _code, state):
        name = Gdk.keyval_name(keysym)
        if not name.endswith(("_L", "_Shift")):
            say("key", "ctrl+" * bool(state & Gdk.ModifierType.CONTROL_MASK) + name)

    GLib.set_prgname("org.example.Plain")
    Gtk.init() if version == "4.0" else Gtk.init([])
    button = Gtk.Button(label="Delete")
    button.connect("clicked", lambda _: say("clicked"))
    child = Gtk.Label(label=TEXT) if TEXT else button
    window = Gtk.Window(title=TITLE, child=child, default_width=500, default_height=400)
    if version == "3.0":
        window.connect("key-press-event", lambda _, event: key_pressed(None, event.keyval, 0, event.state))
        button.connect("released", say_let_go)
        window.show_all()
    else:
        keys = Gtk.EventControllerKey()
        keys.connect("key-pressed", key_pressed)
        window.add_controller(keys)
        close = Gtk.ShortcutController(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        action = Gtk.CallbackAction.new(lambda *_: say("shortcut ctrl+w") or True)
        close.add_shortcut(Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string("<Control>w"), action))
        window.add_controller(close)
        for number in 2, 3:
            gesture = Gtk.GestureClick(button=number)
            gesture.connect("released", lambda gesture, *_: say("button", gesture.get_button()))
            button.add_controller(gesture)
        drag = Gtk.GestureDrag(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        drag.connect("drag-end", lambda _, dx, _dy: dx > 50 and say("dragged", round(dx)))
        window.add_controller(drag)
        window.present()
    GLib.MainLoop().run()


def run_qt():
    from PyQt6.QtGui import QKeySequence, QShortcut
    from PyQt6.QtWidgets import QApplication, QPushButton

    app = QApplication(["button", "-platform", "wayland"])

    class Button(QPushButton):
        def mouseReleaseEvent(self, event):
            say_let_go()
            super().mouseReleaseEvent(event)

    button = Button("Delete", windowTitle=TITLE, clicked=lambda: say("clicked"))
    QShortcut(QKeySequence("F9"), button, lambda: say("key F9"))
    button.resize(500, 400)
    button.show()
    app.exec()


run_qt() if sys.argv[1] == "qt" else run_gtk(sys.argv[1][-1] + ".0")
