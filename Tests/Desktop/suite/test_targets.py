"""What is under the pointer in real apps, as a binding's variables tell it."""

import os
import signal
import subprocess
import time

import pytest
from testkit.firefox import firefox_command
from testkit.gnome import wait_for_agent
from testkit.hand import PAUSE
from testkit.harness import wait_until
from testkit.pointing import NOTE_TARGET, NOTHING, Screen, Target
from testkit.reading import still_screenshot, words_on_screen
from testkit.samples import texts
from testkit.session import SAMPLES, write
from testkit.shell import gsettings

TOOLKITS = {"gtk4": ["gtk.py", "4.0"], "gtk3": ["gtk.py", "3.0"], "qt": ["qt.py"]}
# From a window's corner, in the default size and zoom of Debian 13's GNOME Files and Dolphin.
FILES_GRID = [(280, 120), (450, 120)]
FILES_ROW_TOPS = [92, 144, 196]
FILES_ROW_HEIGHT = 44
FILES_TAB_BAR = 40
DOLPHIN_ROWS = [(410, 192), (410, 245), (410, 297)]
DOLPHIN_GRID = [(320, 231), (430, 231)]


pytestmark = pytest.mark.usefixtures("accessibility")


@pytest.fixture
def screen(shell, hand, start_agent, tmp_path):
    shell.wait_for("global.display.list_all_windows().length == 0")
    screen = Screen(shell, hand, tmp_path)
    screen.agent = start_agent(NOTE_TARGET)
    wait_for_agent(shell)
    yield screen
    assert not [word for word in [*texts.WORDS.values(), "walnut", "notes.txt"] if word in screen.agent.log()]


@pytest.fixture
def open_sample(screen, start, tmp_path):
    def open_in(toolkit, *environment):
        if toolkit == "firefox":
            command = firefox_command(tmp_path, write(tmp_path / "page.html", texts.page()), 640, 520)
        else:
            command = ["python3", SAMPLES / TOOLKITS[toolkit][0], *TOOLKITS[toolkit][1:]]
        app = start("env", *environment, *command)
        screen.move_window(app.process, 37, 61)
        return screen.places()

    return open_in


@pytest.mark.parametrize("toolkit", [*TOOLKITS, "firefox"])
def test_words_and_links_are_found_and_nothing_else(screen, open_sample, toolkit):
    places = open_sample(toolkit)
    assert {place: screen.press(places[place]).word for place in texts.WORDS} == texts.WORDS
    # GTK 4 and Qt keep a link's address to themselves.
    assert screen.press(places["link"]) == Target("manual", texts.ADDRESS if toolkit in ("gtk3", "firefox") else "")

    x, y = places["last"]
    places |= {"beside": (x + 90, y), "below": (x, y + 35)}
    # The entry stands for a password field that shows its text, which nothing tells apart from it.
    wordless = ["beside", "below", "button", "tab", "password", "entry"]
    assert {place: screen.press(places[place]) for place in wordless} == dict.fromkeys(wordless, NOTHING)

    if toolkit != "firefox":
        assert screen.press(places["second"]) == Target("another")
        return
    assert screen.app_id == "firefox-esr"
    screen.use_force_click()
    screen.hand.point(*places["link"]).peek()
    screen.popup_shows(texts.ADDRESS)
    screen.hand.release()


@pytest.mark.parametrize("toolkit", ["gtk4", "qt", "firefox"])
def test_a_scaled_monitor(scaled, screen, open_sample, toolkit):
    assert screen.press(open_sample(toolkit)["view"]) == Target("running")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_xwayland(shell, screen, open_sample, toolkit):
    x11 = shell.x11_environment() | {"GDK_BACKEND": "x11", "QT_QPA_PLATFORM": "xcb"}
    places = open_sample(toolkit, *(f"{name}={value}" for name, value in x11.items()))
    assert screen.press(places["view"]) == Target("running")


def test_a_page_that_was_shown_before_is_not_read(shell, screen, open_sample):
    places = open_sample("gtk4")
    x, y = places["tab"]
    for tab in (x + 80, y), (x, y):
        shell.move(*tab)
        shell.click()
        wait_until(lambda tab=tab: ("view" in screen.look()) == (tab == (x, y)), "the page")
    assert screen.press(places["view"]) == Target("running")


def test_an_app_that_hangs_or_lies_costs_only_its_own_presses(shell, screen, start):
    def show(fault):
        shell.wait_for("global.display.list_all_windows().every(w => w.title != 'Impostor')")
        return start("python3", SAMPLES / "impostor.py", fault), shell.window("Impostor").middle

    for fault in "huge text", "huge numbers", "wrong types", "password":
        app, middle = show(fault)
        assert screen.press(middle) == NOTHING, fault
        app.stop()
    assert app.output() == [], "the password field was asked about its text"

    # Either the depth or the time runs out first.
    app, middle = show("endless tree")
    assert screen.press(middle) in (Target("walnut"), NOTHING)
    app.stop()

    app, middle = show("cycle")
    assert screen.press(middle) == Target("walnut")
    os.kill(app.process.pid, signal.SIGSTOP)
    assert screen.press(middle) == NOTHING
    app.process.kill()

    app, middle = show("cold browser")
    assert screen.press(middle) == Target("walnut")


@pytest.fixture
def folders(tmp_path):
    """Two folders of one name, with files of one name."""
    for path in "a/Docs/inner/notes.txt", "a/Docs/notes.txt", "b/Docs/notes.txt", "b/Docs/é #1 100%.txt":
        write(tmp_path / path, f"This is {path}\n")
    return tmp_path / "a/Docs", tmp_path / "b/Docs"


def inside(window, offset):
    return window.x + offset[0], window.y + offset[1]


def click_and_look(screen, point):
    """Returns once the app has drawn what the click brings."""
    time.sleep(PAUSE)
    screen.shell.move(*point)
    screen.shell.click()
    still_screenshot(screen.shell, screen.shot)


def chord(shell, key):
    time.sleep(PAUSE)
    for name, down in ("Control_L", True), (key, True), (key, False), ("Control_L", False):
        shell.key(name, down=down)
        time.sleep(0.1)


def test_gnome_files_in_a_grid_with_two_windows(shell, screen, start, folders):
    first, second = folders
    start("nautilus", second)
    window = shell.window("Docs")
    assert screen.press(inside(window, FILES_GRID[1])) == Target(file=f"{second}/é #1 100%.txt")
    assert screen.app_id == "org.gnome.Nautilus"
    assert screen.press(inside(window, (600, 400))) == NOTHING

    subprocess.run(["nautilus", "--new-window", first], check=True)
    shell.wait_for("global.display.list_all_windows().length == 2")
    shell.evaluate(
        "rig.Main.activateWindow(global.display.list_all_windows().sort((a, b) => b.get_id() - a.get_id())[0])"
    )
    window = shell.window("Docs")
    assert screen.press(inside(window, FILES_GRID[1])) == Target(file=f"{first}/notes.txt")

    screen.use_force_click()
    screen.hand.peek()
    screen.popup_shows("This is a/Docs/notes.txt")
    screen.hand.release()


@pytest.fixture
def list_view():
    gsettings("set", "org.gnome.nautilus.preferences", "default-folder-viewer", "list-view")
    gsettings("set", "org.gnome.nautilus.list-view", "use-tree-view", "true")
    yield
    gsettings("reset-recursively", "org.gnome.nautilus")


def test_gnome_files_in_a_list_with_tabs(shell, screen, start, folders, list_view):
    first, _ = folders
    start("nautilus", first)
    window = shell.window("Docs")

    def row(index, down=FILES_ROW_HEIGHT // 2):
        return inside(window, (400, FILES_ROW_TOPS[index] + down))

    assert screen.press(row(0, FILES_ROW_HEIGHT - 2)) == Target(file=f"{first}/inner")
    assert screen.press(row(1, 2)) == Target(file=f"{first}/notes.txt")

    click_and_look(screen, inside(window, (218, FILES_ROW_TOPS[0] + 22)))
    assert screen.press(row(2)) == Target(file=f"{first}/notes.txt")
    assert screen.press(row(1)) == Target(file=f"{first}/inner/notes.txt")

    # The inner folder in a second tab, and back. With tabs, the rows are lower by the height of their bar.
    shell.move(*row(0))
    for down in True, False:
        shell.button(down, number=2)
    locations = "gdbus introspect -e -d org.gnome.Nautilus -o /org/freedesktop/FileManager1"
    wait_until(lambda: "Docs/inner" in subprocess.getoutput(locations), "the tab")
    chord(shell, "Page_Down")
    window = shell.window("inner")._replace(y=window.y + FILES_TAB_BAR)
    assert screen.press(row(0)) == Target(file=f"{first}/inner/notes.txt")
    chord(shell, "Page_Up")
    shell.window("Docs")
    assert screen.press(row(0)) == Target(file=f"{first}/inner")


def test_dolphin_with_tabs_in_a_grid_and_in_details(shell, screen, start, folders, tmp_path):
    first, second = folders
    start("dolphin", second, first)
    window = shell.window("Docs")
    assert screen.press(inside(window, DOLPHIN_GRID[1])) == Target(file=f"{first}/notes.txt")
    assert screen.app_id == "org.kde.dolphin"
    # A drag that the taken click has left behind would swallow this.
    chord(shell, "Page_Up")
    # The tabs have one title, so only the files show when the key has arrived.
    wait_until(lambda: any("100%" in word.text for word in words_on_screen(shell, tmp_path)), "the other tab")
    assert screen.press(inside(window, DOLPHIN_GRID[1])) == Target(file=f"{second}/é #1 100%.txt")
    chord(shell, "Page_Down")
    chord(shell, "3")
    still_screenshot(shell, screen.shot)
    assert screen.press(inside(window, DOLPHIN_ROWS[1])) == Target(file=f"{first}/notes.txt")

    # With the folder expanded, nothing tells its notes.txt from the other.
    click_and_look(screen, inside(window, (310, DOLPHIN_ROWS[0][1])))
    assert screen.press(inside(window, DOLPHIN_ROWS[0])) == Target(file=f"{first}/inner")
    assert screen.press(inside(window, DOLPHIN_ROWS[1])) == NOTHING
