"""PeekPopGTK's harder cases on Wayland, in GNOME Shell, with Debian 13's GTK."""

import os
from pathlib import Path

import pytest
from testkit.harness import ROOT, wait_until
from testkit.puppet import Puppet

WINDOW = """
    gi.require_version("PeekPopGtk", "1")
    from gi.repository import Gtk, PeekPopGtk

    window = Gtk.Window(title="Widgets", default_width=600, default_height=500, decorated=False)
    preview = watch(PeekPop.Preview(content=Gtk.Label(label="Preview"), width=200, height=100), "open", "dismiss")
    button = watch(Gtk.Button(), "clicked")
    PeekPopGtk.Controller(widget=button, preview=preview)

    def shows(style, widget=window):
        return widget.has_css_class(style) and widget.get_width() > 0 or any(shows(style, child) for child in widget)
"""


@pytest.fixture
def app(hand, tmp_path, monkeypatch):
    if Path("/run/programs").exists():
        monkeypatch.setenv("LD_LIBRARY_PATH", f"{ROOT}/.build/libraries:{os.environ['LD_LIBRARY_PATH']}")
        monkeypatch.setenv("GI_TYPELIB_PATH", f"{ROOT}/.build/libraries")
    app = Puppet("python3", tmp_path / "app.log")
    app.do(WINDOW)
    wait_until(lambda: hand.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the app to connect")
    yield app
    assert app.stop() == 0
    complaints = app.complaints()
    assert "CRITICAL" not in complaints and "Gtk-WARNING" not in complaints, complaints


def show(app, shell, child):
    app.do(f"window.set_child({child}); window.present()")
    return shell.window("Widgets")


def test_a_peek_is_no_click_and_sliding_down_gives_the_pop_back(app, shell, hand):
    app.do("preview.add_action('Like')")
    hand.point(*show(app, shell, "button").middle)
    hand.force_click()
    assert app.heard("dismiss") == ["dismiss"]
    hand.peek()
    hand.slide(dy=-15)
    hand.slide(dy=15)
    hand.pop()
    assert app.heard("open") == ["dismiss", "open"]
    hand.release()


def test_a_menu_follows_the_finger_while_the_pointer_stays(app, shell, hand):
    app.do("preview.props.actions_only = True; preview.set_source_rect(280, 230, 40, 40)")
    app.do("for name in 'abc': preview.add_action(name).connect('activate', lambda _, name=name: note('ran', name))")
    hand.point(*show(app, shell, "button").middle).peek()
    wait_until(lambda: app.get("shows('peekpop-actions')"), "the menu")
    hand.slide(dy=17)
    wait_until(lambda: app.get("shows('highlighted')"), "the highlight")
    hand.release()
    assert app.heard("ran") == ["dismiss", "ran b"]


def test_a_widget_in_a_popover_pops(app, shell, hand):
    app.do("button.set_size_request(300, 200)")
    app.do("menu = Gtk.MenuButton(popover=Gtk.Popover(child=button), halign=3, valign=1)")
    window = show(app, shell, "menu")
    hand.point(window.middle[0], window.y + 15).click()
    wait_until(lambda: app.get("button.get_width()"), "the popover")
    shell.wait_for("global.get_window_actors().some(a => a.meta_window.get_transient_for() && a.mapped)")
    hand.point(window.middle[0], window.y + 150).peek()
    wait_until(lambda: app.get("preview.props.content.get_width()") == 200, "the preview")
    hand.pop()
    assert app.heard("open") == ["dismiss", "open"]
    hand.release()


def test_a_list_peeks_from_the_keyboard_and_opens_the_right_row(app, shell):
    app.do("""
        rows = Gtk.SignalListItemFactory()
        rows.connect("bind", lambda _, row: row.set_child(Gtk.Label(label=row.get_item().get_string())))
        view = Gtk.ListView(model=Gtk.SingleSelection(model=Gtk.StringList.new(["a", "b", "c"])), factory=rows)
        PeekPopGtk.Controller(widget=view).connect("prepare-item", lambda _, item, at: note(at) or preview)
    """)
    show(app, shell, "view")
    app.do("list(view)[1].grab_focus()")
    shell.key("Shift_L", down=True)
    shell.tap("space")
    shell.key("Shift_L", down=False)
    shell.tap("Return")
    assert app.heard("open") == ["1", "dismiss", "open"]
