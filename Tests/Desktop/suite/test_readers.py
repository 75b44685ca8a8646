"""Each reader in an unmodified app. `make survey` makes many more such presses."""

import json
import shutil
import subprocess
from pathlib import Path
from pprint import pformat

import pytest
from testkit import flatpak
from testkit.desktops import Gnome, card_within, x11_variables
from testkit.everyday.apps import APPS
from testkit.everyday.documents import TITLE, Document
from testkit.everyday.presses import opened, press, press_in
from testkit.gnome import enable_recipe
from testkit.reading import find_words, still_screenshot, words_on_screen
from testkit.session import SAMPLES, write
from testkit.shell import gsettings

READERS = {
    "Epiphany": "the WebKit reader",
    "LibreOffice Writer": "the LibreOffice reader",
    "LibreOffice Calc": "the LibreOffice reader",
    "Kate": "the Kate reader",
    "Qt Quick": "the pixels",
    "Evince": "the Evince reader",
    "Papers": "the Papers reader",
    "GNOME Console": "the VTE reader",
    "Konsole": "the Konsole reader",
    "foot": "the pixels",
    "Nemo": "the Nemo and Thunar reader",
    "Thunar": "the Nemo and Thunar reader",
}

pytestmark = pytest.mark.usefixtures("accessibility")


@pytest.fixture
def gnome(shell, start_agent):
    desktop = Gnome(shell)
    desktop.wait_until_no_windows()
    enable_recipe("force-click")
    start_agent()
    desktop.wait_for_agent()
    return desktop


def check(outcomes, reader):
    missed = [outcome for outcome in outcomes if outcome.verdict != "right"]
    # Pixels give nothing for about one word in fifty, and which one depends on the fonts that are installed.
    assert [outcome.verdict for outcome in missed] in ([], ["nothing"] * (reader == "the pixels")), pformat(missed)
    assert reader in {outcome.reader for outcome in outcomes}


@pytest.mark.parametrize("name", READERS)
def test_first_presses(gnome, hand, tmp_path, name):
    if name == "Evince" and not shutil.which("evince"):
        pytest.skip("this release has no Evince")
    # Papers tells its text from version 49 on.
    reader = "the pixels" if name == "Papers" and gnome.shell.version < 49 else READERS[name]
    document = Document(tmp_path, "GPL-3", is_dark=False)
    check(
        press_in(APPS[name], document, gnome, hand, 4, scrolls=name == "Konsole"),
        reader,
    )


def test_a_terminal_that_is_scrolled_back_gives_no_word_of_its_last_screen(gnome, hand, tmp_path):
    document = Document(tmp_path, "GPL-3", is_dark=False)
    reader = "the pixels" if gnome.shell.version < 50 else "the VTE reader"
    check(press_in(APPS["GNOME Console"], document, gnome, hand, 4, scrolls=True), reader)


def test_chromium_on_a_scaled_screen(scaled, gnome, hand, tmp_path):
    outcomes = press_in(APPS["Chromium"], Document(tmp_path, "GPL-3", is_dark=True), gnome, hand, 4, scrolls=True)
    check(outcomes, "the Chromium reader")


@pytest.mark.parametrize(("name", "reader"), [("Chromium", "the Chromium reader"), ("Alacritty", "the pixels")])
def test_xwayland(gnome, hand, tmp_path, name, reader):
    variables = ["--unset=WAYLAND_DISPLAY", "XDG_SESSION_TYPE=x11", *x11_variables(gnome)]
    document = Document(tmp_path, "GPL-3", is_dark=False)
    check(press_in(APPS[name], document, gnome, hand, 4, variables=variables), reader)


@pytest.mark.parametrize(
    ("name", "locale", "reader"),
    [("Dolphin", "tr_TR", "the Dolphin reader"), ("GNOME Files", "de_DE", "the GNOME Files reader")],
)
def test_a_file_manager_in_another_language(gnome, hand, tmp_path, name, locale, reader):
    subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", tmp_path / f"{locale}.UTF-8"], check=True)
    variables = [f"LOCPATH={tmp_path}", f"LANG={locale}.UTF-8"]
    # Dolphin would open this folder again in later tests.
    variables += [f"XDG_{kind}_HOME={tmp_path}/{kind}" for kind in ("CONFIG", "DATA", "STATE")]
    check(press_in(APPS[name], Document(tmp_path, "GPL-3", is_dark=False), gnome, hand, 2, variables=variables), reader)


def test_a_flatpak_app(shell, gnome, hand, start, tmp_path):
    start(*flatpak.install(tmp_path, SAMPLES / "plain_app.py"), "gtk4", "walnut")
    x, y = shell.window("Plain").middle
    title, steps = press(gnome, hand, (x, y + 18))
    flatpak.flatpak("kill", flatpak.APP)
    assert title == "walnut"
    assert "from the GTK 4 reader" in steps


def test_konsole_with_wide_characters_blanks_and_a_history(gnome, hand, tmp_path):
    script = write(tmp_path / "script", "seq 300; echo 'Anchor 犬犬犬犬犬犬 walnut'; echo Anvil; seq 5; sleep 900")
    command = ["konsole", "-p", f"LocalTabTitleFormat={TITLE}", "-e", "sh", script]
    with opened(gnome, command, tmp_path / "log"):
        places = find_words(gnome.shell, tmp_path, ["walnut", "Anvil"])
        places["blank"] = places["walnut"][0], places["Anvil"][1]
        titles = {name: press(gnome, hand, place)[0] for name, place in places.items()}
    assert titles == {"walnut": "walnut", "Anvil": "anvil", "blank": None}


@pytest.fixture
def namesakes(home):
    """Each file says where it is."""
    for path in "Things/notes", "Things/inner/notes", "Things/inner/novel", "Else/novel":
        write(home / path, f"In {path}\n")
    # The screenshot's OCR would run a name and the place below it together.
    gsettings("set", "org.gnome.desktop.interface", "text-scaling-factor", "1.4")
    yield home / "Things"
    gsettings("reset", "org.gnome.desktop.interface", "text-scaling-factor")
    subprocess.run(["pkill", "--exact", "nautilus"], check=False)
    gsettings("reset-recursively", "org.gnome.nautilus")
    for folder in "Things", "Else":
        shutil.rmtree(home / folder)


def previews(gnome, hand, folder, name):
    """What the card says of each file of that name, from the top down."""
    said = []
    for word in sorted((w for w in words_on_screen(gnome.shell, folder) if w.text == name), key=lambda w: w.y):
        hand.point(word.x, word.y).peek()
        said.append(next((text for text in card_within(gnome, 1.5) or [] if text.startswith("In ")), None))
        hand.release()
        gnome.put_card_away()
    return said


@pytest.mark.parametrize(
    ("view", "notes"), [("list-view", {"In Things/notes", "In Things/inner/notes"}), ("icon-view", {None})]
)
def test_search_results_in_gnome_files(shell, gnome, hand, start, namesakes, tmp_path, view, notes):
    gsettings("set", "org.gnome.nautilus.preferences", "default-folder-viewer", view)
    start("nautilus", namesakes)
    shell.window("Things")
    shell.tap("n")
    shell.tap("o")
    find_words(shell, tmp_path, ["novel"])
    assert previews(gnome, hand, tmp_path, "novel") == ["In Things/inner/novel"]
    assert set(previews(gnome, hand, tmp_path, "notes")) == notes


def test_recent_files_in_gnome_files(shell, gnome, hand, start, namesakes, home, tmp_path):
    (home / ".local/share/recently-used.xbel").unlink(missing_ok=True)
    steps = f"Gtk.RecentManager.get_default().add_item({json.dumps((home / 'Else/novel').as_uri())})"
    imports = "import gi; gi.require_version('Gtk', '3.0'); from gi.repository import GLib, Gtk"
    subprocess.run(
        ["python3", "-c", f"{imports}; {steps}; GLib.timeout_add(400, Gtk.main_quit); Gtk.main()"], check=True
    )
    start("nautilus", "recent:///")
    shell.window("Recent")
    find_words(shell, tmp_path, ["novel"])
    assert previews(gnome, hand, tmp_path, "novel") == ["In Else/novel"]


@pytest.mark.parametrize("program", ["nemo", "thunar"])
def test_a_list_below_the_home_folder(shell, gnome, hand, start, namesakes, tmp_path, program):
    start(program, namesakes / "inner")
    shell.window("inner")
    shell.chord("Control_L", "2")
    still_screenshot(shell, tmp_path / "screen.png")
    assert previews(gnome, hand, tmp_path, "notes") == ["In Things/inner/notes"]
    shell.chord("Control_L", "1")
    shutil.rmtree(Path.home() / ".config/xfce4", ignore_errors=True)
