"""button_app.py gtk4|gtk3|qt: a window that is one button. It prints what it gets, and knows nothing of peekpop."""

import sys

TITLE = "Button"


def say(*words):
    print(*words, flush=True)


def run_gtk(version):
    import gi

    gi.require_versions({"Gdk": version, "Gtk": version})
    from gi.repository import Gdk, GLib, Gtk

    def key_pressed(_controller, keysym, _code, state):
        name = Gdk.keyval_name(keysym)
        if not name.endswith(("_L", "_Shift")):
            say("key", "ctrl+" * bool(state & Gdk.ModifierType.CONTROL_MASK) + name)

    GLib.set_prgname("org.example.Button")
    Gtk.init() if version == "4.0" else Gtk.init([])
    button = Gtk.Button(label="Delete")
    button.connect("clicked", lambda _: say("clicked"))
    window = Gtk.Window(title=TITLE, child=button, default_width=500, default_height=400)
    if version == "3.0":
        window.connect("key-press-event", lambda _, event: key_pressed(None, event.keyval, 0, event.state))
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
        window.present()
    GLib.MainLoop().run()


def run_qt():
    from PyQt6.QtGui import QKeySequence, QShortcut
    from PyQt6.QtWidgets import QApplication, QPushButton

    app = QApplication(["button", "-platform", "wayland"])
    button = QPushButton("Delete", windowTitle=TITLE, clicked=lambda: say("clicked"))
    QShortcut(QKeySequence("F9"), button, lambda: say("key F9"))
    button.resize(500, 400)
    button.show()
    app.exec()


run_qt() if sys.argv[1] == "qt" else run_gtk(sys.argv[1][-1] + ".0")
