"""The extension by itself. The test takes the agent's place, to make calls and orders that the agent avoids."""

import json
import os
import time

import pytest
from gi.repository import Gio, GLib
from testkit.gnome import (
    CARD,
    IS_GRABBING,
    IS_HELD,
    OVERLAY,
    ROWS,
    Firefox,
    PlainApp,
    locked,
    middle,
    popup_texts,
    wait_for_agent,
    wait_for_extension,
    wait_until_clear,
)
from testkit.hand import PAUSE
from testkit.harness import wait_until
from testkit.shell import EXTENSION, HEIGHT, WIDTH, gsettings

CALLS = [
    ("TakeClick", "()"),
    ("ShowPopup", "(s)", '{"paragraphs": [], "rows": []}'),
    ("CapturePatch", "(s)", "[0, 0, 1280, 800]"),
    ("SetProgress", "(d)", 0.5),
    ("HighlightRow", "(i)", 0),
    ("HidePopup",),
    ("Copy", "(s)", '{"type": "text/plain", "text": "a"}'),
    ("GetActivationToken",),
    ("Click", "(i)", 2),
    ("PressKey", "(s)", '{"modifiers": [], "keysym": 97}'),
    ("EndPress",),
]
LONG_TEXT = [{"style": "body", "label": str(number), "text": "lorem ipsum " * 20} for number in range(24)]


class Caller:
    def __init__(self):
        flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
        self.bus = Gio.DBusConnection.new_for_address_sync(os.environ["DBUS_SESSION_BUS_ADDRESS"], flags)

    def become_agent(self):
        name = GLib.Variant("(su)", ("io.peekpop.Agent", 0))
        self.bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName", name, None, 0, -1)

    def __call__(self, method, signature="()", *arguments):
        where = "io.peekpop.GNOMEShell", "/io/peekpop/GNOMEShell", "io.peekpop.GNOMEShell1"
        reply = self.bus.call_sync(*where, method, GLib.Variant(signature, arguments), None, 0, 30_000).unpack()
        return reply[0] if reply else None

    def is_refused(self, *call):
        try:
            self(*call)
        except GLib.Error as error:
            return "AccessDenied" in error.message
        return False

    def show(self, **content):
        return self("ShowPopup", "(s)", json.dumps({"paragraphs": [], "rows": [], "stays": False, **content}))


@pytest.fixture
def agent(shell):
    wait_for_extension(shell)
    caller = Caller()
    caller.become_agent()
    wait_for_agent(shell)
    yield caller
    caller.bus.close_sync()
    if shell.evaluate(IS_HELD):
        shell.button(down=False)
    wait_until_clear(shell)


def press(shell, agent, takes_click=True):
    shell.button(down=True)
    shell.wait_for(IS_HELD)
    spot = json.loads(agent("BeginPress"))
    time.sleep(0.1)
    if takes_click:
        agent(*CALLS[0])
        assert shell.evaluate(IS_GRABBING)
    return spot


def card_box(shell):
    return shell.wait_for(f"{CARD}.has_allocation() && rig.box({CARD})")


def test_other_callers_are_refused_even_during_a_press(shell, agent):
    stranger = Caller()
    stranger.become_agent()  # It only gets in line for the name.
    agent("BeginPress")
    assert [call for call in [("BeginPress",), *CALLS] if not stranger.is_refused(*call)] == []
    stranger.bus.close_sync()


def test_the_agent_is_served_only_during_a_press_and_for_input_just_after(shell, agent):
    assert [call for call in CALLS if not agent.is_refused(*call)] == []
    agent("BeginPress")
    agent("EndPress")
    assert agent("GetActivationToken")
    assert agent.is_refused(*CALLS[0])
    with pytest.raises(GLib.Error, match="there is no press"):
        agent(*CALLS[1])
    wait_until(lambda: agent.is_refused("HidePopup"))
    assert [call for call in CALLS if not agent.is_refused(*call)] == []


def test_a_dialog_of_the_shell_ends_the_press_and_allows_no_other(shell, agent):
    press(shell, agent)
    agent.show(title="word", stays=True)
    shell.evaluate("rig.Main.openRunDialog()")
    wait_until_clear(shell)
    shell.button(down=False)
    assert [call for call in [("BeginPress",), *CALLS] if not agent.is_refused(*call)] == []
    shell.tap("Escape")
    shell.wait_for("rig.Main.modalCount == 0")
    assert agent("BeginPress")


def test_the_spot_is_the_window_under_the_pointer_and_the_keys_held(shell, agent, start):
    window = PlainApp(shell, start).window
    shell.key("Control_L", down=True)
    shell.key("Shift_L", down=True)
    spot = press(shell, agent, takes_click=False)
    shell.key("Shift_L", down=False)
    shell.key("Control_L", down=False)
    assert ((spot["x"], spot["y"]), spot["modifiers"]) == (window.middle, ["ctrl", "shift"])
    assert spot["window"]["appId"] == "org.example.Plain"
    assert (spot["window"]["pid"], spot["window"]["frame"]) == (window.pid, list(window[:4]))
    shell.button(down=False)
    shell.move(5, HEIGHT // 2)
    assert "window" not in json.loads(agent("BeginPress"))


@pytest.mark.parametrize("toolkit", ["gtk4", "gtk3", "qt", "firefox"])
def test_a_taken_click_is_dropped_however_the_press_ends(shell, agent, start, tmp_path, toolkit):
    if toolkit == "firefox":
        app = Firefox(shell, start, tmp_path, "<button onclick=\"say('clicked')\">Delete</button>")
    else:
        app = PlainApp(shell, start, toolkit)
    steps = {
        "release": lambda: shell.button(down=False),
        "end": lambda: agent("EndPress"),
        "ungrab": lambda: wait_until_clear(shell),
    }
    for order in "release ungrab end", "end release", "end ungrab release":
        press(shell, agent)
        for step in order.split():
            steps[step]()
        assert app.news() == [], order
        time.sleep(PAUSE)
        shell.click()
        assert app.news() == ["clicked"], order


def test_a_full_screen_x11_app_keeps_its_click_whole_and_a_popup_still_stays(shell, agent, start):
    app = PlainApp(shell, start, "xwayland")
    shell.evaluate("global.display.focus_window.make_fullscreen()")
    shell.wait_for(f"global.display.focus_window.get_frame_rect().width == {WIDTH}")
    shell.move(*shell.window("Plain").middle)
    assert press(shell, agent, takes_click=False)["window"]["isX11"]
    assert agent(*CALLS[0]) is False
    agent.show(title="word", stays=True)
    assert not shell.evaluate(IS_GRABBING)
    agent("EndPress")
    shell.button(down=False)
    wait_until(lambda: app.lines() == ["clicked"])
    shell.wait_for(IS_GRABBING)
    shell.tap("Escape")
    assert app.news() == ["clicked"]


def test_there_is_no_click_to_take_while_the_button_is_up(shell, agent):
    agent("BeginPress")
    agent(*CALLS[0])
    assert not shell.evaluate(IS_GRABBING)


def test_a_press_ends_by_itself_if_the_agent_hangs(shell, agent):
    press(shell, agent)
    agent.show(title="word")
    shell.button(down=False)
    wait_until_clear(shell)
    assert agent.is_refused(*CALLS[0])


def test_a_popup_stays_on_the_screen_and_off_the_word(shell, agent):
    for x, y in (2, 40), (WIDTH - 2, HEIGHT - 2), (WIDTH // 2, HEIGHT // 2):
        shell.move(x, y)
        agent("BeginPress")
        is_above = agent.show(title="W" * 255, subtitle="line " * 50, paragraphs=LONG_TEXT)
        left, top, width, height = card_box(shell)
        _, header_top, _, header_height = shell.evaluate(f"rig.box({CARD}.first_child)")
        assert header_top + header_height < top + height
        assert left >= 0 and top >= 0 and left + width <= WIDTH and top + height <= HEIGHT
        assert top + height < y - 12 if is_above else top > y + 12


def test_text_is_shown_as_text(shell, agent):
    text = "<b>bold</b> &amp; %s \\n 日本語"
    agent("BeginPress")
    agent.show(
        title=text,
        icon="no-such-icon",
        image={"path": "/no/such.png", "size": [9, 9]},
        paragraphs=[{"style": "code", "text": "<a"}],
    )
    assert popup_texts(shell) == [text, "<a"]
    assert not shell.evaluate(f"rig.showing({CARD}).some(actor => actor.use_markup)")
    assert shell.evaluate(f"{CARD}.get_accessible().get_name()") == text


def test_a_popup_follows_the_dark_style(shell, agent):
    brightness = f"{CARD}.get_theme_node().get_background_color().red"
    agent("BeginPress")
    agent.show(title="word")
    assert shell.evaluate(brightness) > 200
    gsettings("set", "org.gnome.desktop.interface", "color-scheme", "prefer-dark")
    try:
        shell.wait_for(f"{brightness} < 80")
    finally:
        gsettings("reset", "org.gnome.desktop.interface", "color-scheme")


def test_a_popup_grows_with_the_press_unless_motion_is_reduced(shell, agent):
    agent("BeginPress")
    agent.show(title="word")
    # The shell switches animations off by itself where there is no graphics card.
    assert not shell.evaluate("rig.St.Settings.get().enable_animations")
    width = card_box(shell)[2]
    agent("SetProgress", "(d)", 1)
    assert card_box(shell)[2] == width
    shell.evaluate("rig.St.Settings.get().uninhibit_animations()")
    try:
        agent("SetProgress", "(d)", 1)
        shell.wait_for(f"rig.box({CARD})[2] > {width * 1.05}")
        agent("EndPress")
        wait_until_clear(shell)
    finally:
        shell.evaluate("rig.St.Settings.get().inhibit_animations()")


def test_a_popup_that_stays_scrolls_until_escape_a_click_outside_or_a_lock(shell, agent, start):
    app = PlainApp(shell, start)
    position = f"rig.showing({CARD}).find(actor => actor.has_style_class_name?.('peekpop-body')).vadjustment.value"

    def open_popup():
        shell.move(*app.window.middle)
        press(shell, agent)
        agent.show(title="word", paragraphs=LONG_TEXT[:20], stays=True)
        shell.button(down=False)
        agent("EndPress")

    open_popup()
    shell.move(*middle(card_box(shell)))
    agent("BeginPress")
    shell.click()
    agent("EndPress")
    shell.evaluate("rig.mouse.notify_discrete_scroll(rig.now(), rig.Clutter.ScrollDirection.DOWN, 1)")
    shell.wait_for(f"{position} > 0")
    shell.tap("Home")
    shell.wait_for(f"{position} == 0")
    shell.tap("Escape")
    wait_until_clear(shell)

    open_popup()
    shell.click()
    wait_until_clear(shell)
    assert app.news() == []

    open_popup()
    with locked(shell):
        wait_until_clear(shell)


def test_a_menu_reports_rows_only_once_the_pointer_has_moved(shell, agent):
    rows = []
    agent.bus.signal_subscribe(
        None, None, "CardEvent", None, None, 0, lambda *signal: rows.append(json.loads(signal[5][0])["row"])
    )
    for y in 100, HEIGHT - 100:
        shell.move(600, y)
        press(shell, agent)
        agent.show(rows=[{"title": "First", "icon": "folder-symbolic"}, {"title": "Second", "subtitle": "More"}])
        card_box(shell)
        boxes = dict(shell.evaluate(f"{ROWS}.map(row => [row.accessible_name, rig.box(row)])"))
        assert abs(middle(boxes["First"])[1] - y) < abs(middle(boxes["Second"])[1] - y)
        for point in (602, y + 2), middle(boxes["Second"]), middle(boxes["First"]), (20, y):
            shell.move(*point)
        shell.button(down=False)
        agent("EndPress")
    wait_until(lambda: not GLib.MainContext.default().iteration(False) and len(rows) >= 6)
    assert rows == [1, 0, -1] * 2


def test_disabling_it_in_mid_press_leaves_nothing_behind(shell, agent, start):
    app = PlainApp(shell, start)
    press(shell, agent)
    agent.show(title="word", stays=True)
    shell.evaluate(f"rig.Main.extensionManager.disableExtension('{EXTENSION}')")
    try:
        wait_for_extension(shell, is_active=False)
        assert shell.evaluate(f"[Boolean({OVERLAY}), rig.Main.modalCount]") == [False, 0]
        with pytest.raises(GLib.Error, match="does not exist"):
            where = "org.gnome.Shell", "/io/peekpop/GNOMEShell", "io.peekpop.GNOMEShell1"
            agent.bus.call_sync(*where, "BeginPress", None, None, 0, -1)
        shell.button(down=False)
        shell.click()
        assert app.news() == ["clicked"]
    finally:
        shell.evaluate(f"rig.Main.extensionManager.enableExtension('{EXTENSION}')")
        wait_for_extension(shell)
