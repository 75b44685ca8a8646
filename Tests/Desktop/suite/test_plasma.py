"""The agent and its KWin script, in a real KWin with unmodified apps."""

import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image
from testkit.desktops import Plasma, plasma_session
from testkit.harness import ROOT, wait_until
from testkit.plasma import configure
from testkit.reading import find_words
from testkit.session import SAMPLES, binding, has_owner, lines, write
from testkit.shell import HEIGHT, WIDTH

TAKE = binding("take", "peek", "take-click = yes")
FORCE_CLICK = "[binding force-click]\non = peek\ntake-click = yes\nrun = peekpop-agent --do force-click\n"
# A popup's window includes this much shadow.
SHADOW = 20


def recipe(name):
    return f"[binding recipe]\non = release\ntake-click = yes\nrun = peekpop-agent --do {name}\n"


def output(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def kwin(shell):
    configure("kxkbrc", "Layout", "Use", "true")
    configure("kxkbrc", "Layout", "LayoutList", "us,de,ru")
    with plasma_session(shell) as kwin, pytest.MonkeyPatch.context() as patch:
        patch.setenv("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")
        yield kwin


@pytest.fixture(autouse=True)
def plasma(kwin):
    """Comes before the other fixtures, so that their programs get Plasma's environment."""


@pytest.fixture
def agent_with(start_agent, kwin):
    def start_with(text):
        agent = start_agent(text)
        wait_until(lambda: has_owner("io.peekpop.Agent"), "the agent's name")
        kwin.settle()
        return agent

    return start_with


@pytest.fixture
def open_button(start, kwin, hand):
    def open_with(toolkit="qt"):
        app = start("python3", SAMPLES / "plasma_app.py", toolkit)
        app.window = kwin.window("Button")
        hand.point(*app.window.middle)
        return app

    return open_with


@pytest.fixture
def screenshot(shell, tmp_path):
    def take():
        shell.screenshot(tmp_path / "screen.png", with_pointer=False)
        return Image.open(tmp_path / "screen.png").convert("RGB")

    return take


@pytest.fixture
def open_sample(start, kwin, screenshot):
    """Starts a sample app, and returns the middle of the word that it shows in this colour."""

    def open_with(*command, colour=(0xFE, 0x80, 0x01)):
        start("python3", SAMPLES / command[0], *command[1:])
        kwin.window("Sample")

        def find():
            return [index for index, pixel in enumerate(screenshot().getdata()) if pixel == colour]

        found = wait_until(find, "the word's colour")
        return sum(i % WIDTH for i in found) // len(found), sum(i // WIDTH for i in found) // len(found)

    return open_with


def popup(kwin):
    """The card of the one popup, as left, top, right and bottom."""
    (window,) = wait_until(lambda: [w for w in kwin.own_windows() if w.title == "peekpop"], "a popup")
    return window.x + SHADOW, window.y + SHADOW, window.x + window.width - SHADOW, window.y + window.height - SHADOW


def wait_for_empty_screen(kwin):
    wait_until(lambda: not kwin.own_windows(), "the script's windows to go")


def test_the_script_passes_qmllint():
    part = ROOT / "Sources/Desktop/Backends/KWin"
    files = sorted(part.glob("Script/**/*.qml"))
    assert files
    output("/usr/lib/qt6/bin/qmllint", "--max-warnings", "0", "-I", part / "Lint", *files)


@pytest.mark.parametrize("toolkit", ["qt", "gtk"])
def test_a_force_click_does_not_click_and_the_next_click_does(toolkit, agent_with, open_button, hand, kwin):
    app = open_button(toolkit)
    agent = agent_with(TAKE)
    hand.peek()
    agent.ran(1)
    kwin.settle()
    hand.release()
    kwin.settle()
    assert "clicked" not in app.output()
    wait_for_empty_screen(kwin)
    hand.click()
    app.wait_for_line("clicked")
    assert app.output().count("clicked") == 1


def test_without_take_click_the_app_keeps_its_click(agent_with, open_button, hand):
    app = open_button()
    agent = agent_with(binding("keep", "peek"))
    hand.force_click()
    assert agent.ran(1) == ["keep"]
    app.wait_for_line("clicked")


def test_a_drag_is_not_disturbed(agent_with, open_button, hand):
    app = open_button()
    agent_with(TAKE)
    x, y = app.window.middle
    hand.begin()
    hand.play(hand.pad.move(0.3, dx=15), until="end")
    hand.point(x + 60, y)
    hand.play(hand.pad.move(0.3, force=0.9).move(0.2, dx=5))
    hand.point(x + 120, y)
    hand.let_go_of_button()
    # The window's place includes its border.
    assert x + 120 - app.window.x - int(app.wait_for_line("released LeftButton").split()[-1]) in range(5)
    assert not Path("ran").exists()


def test_bindings_match_the_app_and_the_modifiers(agent_with, open_button, hand, shell):
    open_button()
    names = ["none", "ctrl", "shift+alt"]
    agent = agent_with(
        binding("elsewhere", "peek", "match-app = org.kde.*")
        + "".join(
            binding(name.replace("+", "-"), "peek", f"match-app = org.example.button\nmatch-modifiers = {name}")
            for name in names
        )
    )
    for count, keys in enumerate([[], ["Control_L"], ["Shift_L", "Alt_L"]], start=1):
        for key in keys:
            shell.key(key, down=True)
        hand.force_click()
        for key in keys:
            shell.key(key, down=False)
        agent.ran(count)
    assert lines(Path("ran")) == ["none", "ctrl", "shift-alt"]


def test_nothing_wakes_the_agent_between_presses(agent_with, open_button, hand, shell, kwin):
    app = open_button()
    agent = agent_with(binding("plain", "peek", "match-modifiers = none"))
    hand.force_click()
    agent.ran(1)
    status = Path(f"/proc/{agent.process.pid}/status")

    def sleeps_through_keys_and_motion():
        before = [line for line in lines(status) if "ctxt_switches" in line]
        shell.tap("Shift_L")
        hand.point(app.window.x + 20, app.window.y + 20).point(*app.window.middle)
        time.sleep(1)
        return before == [line for line in lines(status) if "ctxt_switches" in line]

    wait_until(sleeps_through_keys_and_motion, "the agent to rest")


def test_only_kwin_may_call_the_agents_side(agent_with, kwin):
    agent_with(TAKE)
    with pytest.raises(Exception, match="only KWin"):
        kwin.call("io.peekpop.Agent", "/io/peekpop/KWin", "io.peekpop.KWin1.Next")


@pytest.mark.parametrize("command", [["qt.py"], ["gtk.py", "4.0"]], ids=["under a title bar of KWin's", "with its own"])
def test_the_word_under_the_pointer(command, agent_with, open_sample, hand):
    hand.point(*open_sample(*command))
    agent = agent_with("[binding word]\non = peek\nmatch-target = word\nrun = echo $PEEKPOP_WORD >> ran\n")
    hand.force_click()
    assert agent.ran(1) == ["brown"]


def test_a_word_is_read_from_pixels_only_at_a_peek(agent_with, start, shell, kwin, hand, tmp_path):
    if has_owner("org.kde.KWin.ScreenShot2"):
        pytest.skip("this KWin holds the name of its screenshots, though it takes none without a GPU")
    camera = start("python3", SAMPLES / "kwin_screenshots.py", "unix:path=/run/user/bus")
    wait_until(lambda: has_owner("org.kde.KWin.ScreenShot2"), "the stand-in")
    start("foot", "--title=Sample", "--font=monospace:size=13", "sh", "-c", "echo; echo a walnut tree; sleep 900")
    kwin.window("Sample")
    agent_with(FORCE_CLICK)
    desktop = Plasma(shell, kwin)
    hand.point(*find_words(shell, tmp_path, ["walnut"])["walnut"]).click()
    hand.peek()
    assert wait_until(desktop.card, "the card")[0] == "walnut"
    hand.release()
    assert len(camera.output()) == 1


def test_a_definition_is_placed_by_the_pointer_and_grows_at_the_pop(
    agent_with, open_sample, hand, shell, kwin, screenshot
):
    x, y = open_sample("qt.py")
    agent_with(FORCE_CLICK)
    hand.point(x, y).peek()
    left, top, right, bottom = popup(kwin)
    assert 0 <= left < x < right <= WIDTH
    assert 0 <= top < bottom < y - 10 or y + 10 < top < bottom <= HEIGHT
    hand.release()
    kwin.settle()
    shell.tap("Escape")
    wait_for_empty_screen(kwin)

    def pop():
        hand.point(x, y).force_click(pop=True)
        wait_until(lambda: (card := popup(kwin))[2] - card[0] > right - left, "the full entry")

    pop()
    time.sleep(1)
    card = popup(kwin)
    start = screenshot().crop(card)
    shell.tap("End")
    wait_until(lambda: screenshot().crop(card) != start, "the entry to scroll")
    shell.tap("Escape")
    wait_for_empty_screen(kwin)

    pop()
    hand.point(5, HEIGHT // 2).click()
    wait_for_empty_screen(kwin)


@pytest.mark.parametrize("victim", ["agent", "daemon"])
def test_a_death_in_mid_press_leaves_nothing_stuck(victim, agent_with, open_sample, open_button, hand, shell, kwin):
    hand.point(*open_sample("qt.py"))
    agent = agent_with(FORCE_CLICK)
    hand.peek()
    popup(kwin)
    (agent if victim == "agent" else hand.daemon).process.kill()
    wait_for_empty_screen(kwin)
    hand.let_go_of_button()
    app = open_button()
    shell.click()
    app.wait_for_line("clicked")


def test_a_file_in_dolphin_is_previewed_as_text_and_opened(
    agent_with, start, hand, kwin, screenshot, tmp_path, request
):
    if kwin.host.version >= 50:
        # As `setup` leaves it. Otherwise at-spi2-core 2.61 starts its registry only at the first question.
        output("gsettings", "set", "org.gnome.desktop.interface", "toolkit-accessibility", "true")
        request.addfinalizer(
            lambda: output("gsettings", "reset", "org.gnome.desktop.interface", "toolkit-accessibility")
        )
    file = write(tmp_path / "folder/notes.txt", '<h1><font color="#ff00ff">MMMM</font></h1>\n' * 20)
    opener = write(tmp_path / "opener", f'echo "$1" "${{XDG_ACTIVATION_TOKEN%%-*}}" >> {Path.home()}/ran')
    entry = f"[Desktop Entry]\nType=Application\nName=Opener\nStartupNotify=true\nExec=sh {opener} %f\n"
    write(Path(".local/share/applications/kde-opener.desktop"), entry)
    write(Path(".config/kde-mimeapps.list"), "[Default Applications]\ntext/plain=kde-opener.desktop\n")
    agent_with(FORCE_CLICK)
    start("dolphin", file.parent)
    kwin.window("Dolphin")
    hand.point(*find_words(kwin.host, tmp_path, ["notes.txt"])["notes.txt"]).peek()
    card = popup(kwin)
    time.sleep(1)
    assert not any(red > 200 and green < 60 and blue > 200 for red, green, blue in screenshot().crop(card).getdata())
    hand.pop()
    assert wait_until(lambda: lines(Path("ran")), "the file to open") == [f"{file} kwin"]
    Path(".config/kde-mimeapps.list").unlink()
    hand.release()
    wait_for_empty_screen(kwin)


def test_keys_and_buttons_are_allowed_during_setup_and_follow_the_layout(agent_with, open_button, hand, kwin):
    token = Path(".local/state/peekpop/portal-token")

    def press(text, expected):
        saved_at = token.stat().st_mtime_ns
        agent = agent_with(text)
        wait_until(lambda: token.stat().st_mtime_ns != saved_at, "the agent to open its session")
        before = app.output().count(expected)
        hand.force_click()
        wait_until(lambda: app.output().count(expected) == before + 1, expected)
        agent.stop()

    app = open_button()
    # In place of the user's answer: the portal's dialog needs all of Plasma.
    kwin.allow_remote_control(True)
    agent = agent_with("")
    assert "send keys and clicks" in output("peekpopctl", "setup", "--accessibility", "no")
    kwin.wait_for_portal()
    output("peekpopctl", "setup", "--undo")
    agent.stop()
    # From here on only the stored token lets the agent in.
    kwin.allow_remote_control(False)
    press(recipe("right-click"), "released RightButton 200")
    for layout in 1, 2, 0:
        kwin.call("org.kde.KWin", "/Layouts", "org.kde.KeyboardLayouts.setLayout", "(u)", layout)
        press(recipe("send-key ctrl+z"), "key Ctrl+Z")
    assert "clicked" not in app.output()


def test_setup_and_undo(hand, kwin, open_sample):
    configure("kwinrc", "Plugins", "peekpopEnabled", "false")
    kwin.scripting("start")
    wait_until(lambda: kwin.scripting("isScriptLoaded", "peekpop") == (False,), "the script to go")
    try:
        report = output("peekpopctl", "setup", "--accessibility", "no")
        assert "Enabled the KWin script" in report
        assert "No new login" in report
        hand.point(*open_sample("qt.py")).peek()
        popup(kwin)
        hand.release()
    finally:
        report = output("peekpopctl", "setup", "--undo")
    assert "Disabled the KWin script" in report
    assert kwin.scripting("isScriptLoaded", "peekpop") == (False,)
    assert "peekpop" not in Path(".config/kwinrc").read_text()
    shortcuts = kwin.call("org.kde.kglobalaccel", "/component/kwin", "org.kde.kglobalaccel.Component.shortcutNames")
    assert "peekpop" not in shortcuts[0]
    configure("kwinrc", "Plugins", "peekpopEnabled", "true")
    kwin.scripting("start")


def test_a_lock_ends_the_press_and_a_new_kwin_is_followed(agent_with, open_sample, hand, kwin, screenshot):
    """Last, as nothing here can unlock the screen. The new KWin is dark."""
    hand.point(*open_sample("qt.py"))
    agent_with(FORCE_CLICK)
    hand.pop()
    popup(kwin)
    kwin.call("org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver.Lock")
    wait_for_empty_screen(kwin)
    hand.release()

    dark = (20, 22, 24)
    configure("kdeglobals", "Colors:View", "BackgroundNormal", ",".join(map(str, dark)))
    configure("kdeglobals", "Colors:View", "ForegroundNormal", "252,252,252")
    kwin.restart()
    hand.point(*open_sample("qt.py")).pop()
    wait_until(lambda: max(screenshot().crop(popup(kwin)).getcolors(1 << 20))[1] == dark, "a dark popup")
    hand.release()
    Path(".config/kdeglobals").unlink()
