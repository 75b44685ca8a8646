"""What real widgets do to a peek: recycled rows, keys, drags and popovers. Every language shares this code."""

import pytest
from test_gtk import RED, app, show  # noqa: F401
from testkit.harness import wait_until

# ruff: noqa: F811

WHITE, HIGHLIGHT = 0xFFFFFF, 0x3584E4
ROWS = """
    def bind(_, row):
        name = row.get_item().get_string()
        row.get_child().set_text(name)
        item = PeekPop.Preview(content=Gtk.Box(css_classes=["red"]))
        item.connect("open", lambda _: note("open", name))
        PeekPopGtk.Controller(widget=row.get_child(), preview=item)

    factory = Gtk.SignalListItemFactory()
    factory.connect("setup", lambda _, row: row.set_child(Gtk.Label(height_request=60)))
    factory.connect("bind", bind)
    view = Gtk.ListView(model=numbers, factory=factory)
    scroller = Gtk.ScrolledWindow(child=view)
"""
TEXT = """
    text = Gtk.TextView(); buffer = text.get_buffer(); buffer.set_text("alpha beta gamma")
    buffer.place_cursor(buffer.get_iter_at_offset(10))
    PeekPopGtk.Controller(widget=text).connect("prepare-text", lambda _, word, at: note(word) or preview)

    def add_shortcut(widget, keys):
        shortcuts = Gtk.ShortcutController()
        action = Gtk.CallbackAction.new(lambda *_: note(keys) or True)
        shortcuts.add_shortcut(Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string(keys), action))
        widget.add_controller(shortcuts)
"""


def focus(app, screen, child, widget):
    app.do("window.set_title('Widgets')")
    show(app, screen, child)
    screen.xdotool("windowfocus", screen.window("Widgets"))
    wait_until(lambda: app.get("window.is_active()"), "the focus")
    app.do(f"{widget}.grab_focus()")


def until_shown(screen, colour=RED):
    return screen.until(lambda shot: shot.find(colour, run=50), "the preview")


def test_a_row_that_gets_a_peek_at_every_bind_opens_its_present_item(app, screen):
    app.do(ROWS)
    focus(app, screen, "scroller", "view")
    app.do("before = {w for w in descendants(view) if isinstance(w, Gtk.Label)}")
    app.do("view.activate_action('list.scroll-to-item', GLib.Variant('u', 1000))")
    shown = "[w for w in before if w.get_mapped() and len(w.get_text()) > 3 and 100 < middle(w, window)[1] < 400]"
    name, (x, y) = wait_until(lambda: app.get(f"[(w.get_text(), middle(w, window)) for w in {shown}]"), "a used row")[0]
    screen.hold(round(x), round(y))
    until_shown(screen)
    screen.type("Return")
    assert app.heard("open") == [f"open {name}"]


@pytest.mark.parametrize("on_rows", [True, False])
def test_the_keys_peek_at_the_row_in_focus(app, screen, on_rows):
    app.do(ROWS)
    if not on_rows:
        app.do("view.set_factory(labels())")
        app.do("PeekPopGtk.Controller(widget=view).connect('prepare-item', lambda _, item, at: note(at) or preview)")
    focus(app, screen, "scroller", "label('n1').get_parent()")
    screen.type("shift+space", "Return")
    assert app.heard("open") == (["open n1"] if on_rows else ["1", "dismiss", "open"])


def test_text_peeks_at_its_cursor_and_gets_no_key_behind_a_preview(app, screen):
    app.do(TEXT)
    app.do("add_shortcut(window, '<Control>w')")
    focus(app, screen, "text", "text")
    screen.type("ctrl+shift+space", "x", "ctrl+BackSpace", "ctrl+a", "Delete", "ctrl+w", "Escape")
    assert app.heard("dismiss") == ["beta", "<Control>w", "dismiss"]
    screen.type("shift+space", "ctrl+w")
    assert app.heard("<Control>w") == ["<Control>w"]
    assert app.get("buffer.props.text") == "alpha beta  gamma"
    app.do("text.set_editable(False); buffer.place_cursor(buffer.get_start_iter())")
    screen.type("shift+space")
    assert app.heard("alpha") == ["alpha"]


def test_the_apps_own_shortcut_wins_over_a_peek_key(app, screen):
    app.do(TEXT)
    app.do("button = Gtk.Button(); PeekPopGtk.Controller(widget=button, preview=preview); add_shortcut(window, 'Menu')")
    focus(app, screen, "button", "button")
    screen.type("Menu", "shift+F10", "Escape")
    assert app.heard("dismiss") == ["Menu", "dismiss"]


def test_a_long_press_gives_way_to_a_drag_and_is_otherwise_no_click(app, screen):
    app.do("button = watch(Gtk.Button(), 'clicked'); PeekPopGtk.Controller(widget=button, preview=preview)")
    app.do("source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_value('x'), propagation_phase=1)")
    app.do("button.add_controller(watch(source, 'drag-begin'))")
    show(app, screen, "button")
    screen.hold(300, 250)
    until_shown(screen)
    screen.release()
    assert app.heard("dismiss") == ["dismiss"]
    screen.until(lambda shot: not shot.find(RED), "the preview to go")
    screen.hold(300, 250)
    until_shown(screen)
    for x in 320, 340:
        screen.move(x, 250)
    assert app.heard("drag-begin") == ["dismiss", "drag-begin"]
    screen.release()


def test_the_source_and_the_actions_change_while_the_preview_shows(app, screen):
    app.do("area = Gtk.Box(); PeekPopGtk.Controller(widget=area, preview=preview)")
    app.do("preview.set_source_rect(100, 100, 100, 50)")
    show(app, screen, "area")
    screen.hold(150, 125)
    screen.until(lambda shot: (box := shot.find(RED, run=50)) and box.center == (150, 125), "the preview at its source")
    app.do("preview.set_source_rect(350, 200, 100, 50); watch(preview.add_action('Late'), 'activate')")
    screen.until(lambda shot: (box := shot.find(RED, run=50)) and box.center == (400, 225), "the preview to follow")
    screen.type("Down")
    one = until_shown(screen, HIGHLIGHT)
    app.do("preview.add_action('Later')")
    screen.until(lambda shot: (box := shot.find(HIGHLIGHT, run=50)) and box.top < one.top, "a longer list")
    screen.release()
    screen.type("Return")
    assert app.heard("activate") == ["dismiss", "activate"]


def test_a_widget_in_a_popover_peeks_there_and_takes_the_keys(app, finger, screen):
    app.do("button = watch(Gtk.Button(width_request=300, height_request=200), 'clicked')")
    app.do("PeekPopGtk.Controller(widget=button, preview=preview)")
    app.do("menu = Gtk.MenuButton(popover=Gtk.Popover(child=button), halign=3, valign=1)")
    focus(app, screen, "menu", "menu")
    app.do("menu.popup()")
    place = screen.until(lambda shot: shot.find(WHITE, run=300), "the popover").center
    for ending, notes in (lambda: screen.type("Escape"), ["dismiss"]), (finger.pop, ["dismiss", "open"]):
        screen.hold(*place)
        finger.peek()
        screen.until(lambda shot: (box := shot.find(RED, run=50)) and box.width == 200, "the whole preview")
        ending()
        assert app.heard(notes[-1]) == notes
        finger.release()
        screen.release()
        screen.until(lambda shot: not shot.find(RED, run=50), "the preview to go")
    assert app.get("[button.get_mapped(), notes]") == [True, []]
