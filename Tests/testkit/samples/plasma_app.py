"""A window that is one button, and prints what it gets. Its argument is `qt` or `gtk`."""

import sys


def say(*words):
    print(*words, flush=True)


def run_qt():
    from PyQt6.QtGui import QKeySequence
    from PyQt6.QtWidgets import QApplication, QPushButton

    class Button(QPushButton):
        def mouseReleaseEvent(self, event):
            say("released", event.button().name, round(event.position().x()))
            super().mouseReleaseEvent(event)

        def keyPressEvent(self, event):
            if event.text():
                say("key", QKeySequence(event.keyCombination()).toString())

    app = QApplication(["button"])
    app.setDesktopFileName("org.example.Button")
    button = Button("Delete")
    button.clicked.connect(lambda: say("clicked"))
    button.setWindowTitle("Button")
    button.resize(400, 300)
    button.show()
    app.exec()


def run_gtk():
    import gi

    gi.require_version("Gtk", "4.0")
    from gi.repository import GLib, Gtk

    Gtk.init()
    button = Gtk.Button(label="Delete")
    button.connect("clicked", lambda _: say("clicked"))
    Gtk.Window(title="Button", child=button, default_width=400, default_height=300).present()
    GLib.MainLoop().run()


{"qt": run_qt, "gtk": run_gtk}[sys.argv[1]]()
