"""The whole gesture in apps that know nothing of peekpop: peek, pan, slide up and choose, on GNOME and on Plasma."""

import time
from pathlib import Path

import pytest
from PIL import Image
from testkit.desktops import use_as_default
from testkit.files import RED, pdf, photo
from testkit.gnome import enable_recipe
from testkit.harness import run, wait_until
from testkit.reading import find_words
from testkit.session import CONFIG, SAMPLES, lines, write
from testkit.words import write_dictd

OWN = '\n[action mine]\ntitle = Scribble\nmatch-target = file\nrun = echo "$PEEKPOP_FILE" >> ran\n'

pytestmark = pytest.mark.usefixtures("desktop", "accessibility")


@pytest.fixture
def show(desktop, shell, start, start_agent, tmp_path):
    """Shows a text in an app, and gives the place of a word in it."""

    def show_text(text, word):
        desktop.wait_until_no_windows()
        enable_recipe("force-click")
        write(CONFIG, CONFIG.read_text() + OWN)
        start_agent()
        desktop.wait_for_agent()
        start("python3", SAMPLES / "plain_app.py", "gtk4", text)
        desktop.window("Plain")
        return find_words(shell, tmp_path, [word])[word]

    return show_text


@pytest.fixture
def folder():
    """Its path is short, and easy to read from a screenshot."""
    folder = Path("/tmp/things")
    write(folder / "code.py", "def greet():\n    return '<b>hello</b>'  # kindly\n")
    write(folder / "data.csv", "name;legs\nspider;8\n")
    photo(folder / "dawn.jpg", (1500, 1000))
    pdf(folder / "report.pdf", ["One", "Two"])
    return folder


def card_with(desktop, *texts):
    return wait_until(lambda: set(texts) <= set(card := desktop.card() or []) and card, " and ".join(texts))


def test_a_file_is_panned_from_and_the_action_gets_the_one_that_shows(
    desktop, shell, hand, show, folder, home, tmp_path
):
    def red_pixels():
        shell.screenshot(tmp_path / "photo.png")
        colours = Image.open(tmp_path / "photo.png").convert("RGB").getcolors(1 << 24)
        return sum(count for count, colour in colours if sum(abs(a - b) for a, b in zip(colour, RED, strict=True)) < 20)

    place = show(str(folder / "code.py"), str(folder / "code.py"))
    hand.point(*place).peek()
    card_with(desktop, "code.py", (folder / "code.py").read_text().strip())
    shell.screenshot(tmp_path / "code.png")
    hand.slide(dx=12)
    card_with(desktop, "data.csv", "spider", "2 of 4")
    shell.screenshot(tmp_path / "table.png")
    hand.slide(dx=12)
    card_with(desktop, "dawn.jpg", "3 of 4")
    wait_until(lambda: red_pixels() > 20_000, "the photo")
    hand.slide(dy=-12)
    card_with(desktop, "dawn.jpg", "Copy", "Show in Folder", "Scribble")
    hand.pop()
    hand.release()
    wait_until(desktop.card_stays, "the card to stay")
    time.sleep(0.3)
    shell.move(*find_words(shell, tmp_path, ["Scribble"])["Scribble"])
    shell.click()
    assert wait_until(lambda: lines(home / "ran"), "the action") == [str(folder / "dawn.jpg")]
    desktop.wait_until_clear()


def test_after_the_shortcut_the_keys_turn_pages_and_choose_an_app(desktop, shell, show, folder, home, tmp_path):
    undo = use_as_default(home, "reader", write(tmp_path / "reader", f"echo $1 >> {home}/ran"), "application/pdf")
    shell.move(*show(str(folder / "report.pdf"), str(folder / "report.pdf")))
    run("peekpopctl", "peek").check_returncode()
    card_with(desktop, "report.pdf")
    wait_until(desktop.card_stays, "the keys")
    for key, texts in ("Right", ["2 of 2"]), ("Down", ["Open With", "Copy"]), ("Return", ["reader"]):
        shell.tap(key)
        card_with(desktop, *texts)
    if desktop.name == "gnome":
        # That is what a screen reader says.
        assert shell.evaluate("global.stage.get_key_focus().accessible_name") == "reader"
    shell.screenshot(tmp_path / "apps.png")
    shell.tap("Return")
    assert wait_until(lambda: lines(home / "ran"), "the app")[0].endswith(str(folder / "report.pdf"))
    desktop.wait_until_clear()
    undo()


def test_a_word_has_other_dictionaries_and_is_saved_and_spoken(desktop, shell, hand, show, home, tmp_path, monkeypatch):
    write(tmp_path / "spd-say", f'#!/bin/sh\necho "$@" >> {home}/ran').chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    write_dictd(home / ".local/share/peekpop/dictionaries/tiny", {"walnut": "walnut\nround & <hard>\n"})
    hand.point(*show("the walnut", "walnut")).peek()
    card_with(desktop, "walnut", "noun")
    hand.slide(dx=40)
    assert any(" of " in text for text in card_with(desktop, "round & <hard>"))
    hand.release()
    wait_until(desktop.card_stays, "the card to stay")
    shell.tap("Tab")
    card_with(desktop, "Copy", "Speak", "Save", "Search the Web")
    for key in "Down", "Down", "Return":
        shell.tap(key)
    saved = home / ".local/share/peekpop/saved-words.txt"
    assert wait_until(lambda: lines(saved)[3:], "the word") == ["walnut\tround &#38; &#60;hard&#62;\tthe walnut"]
    desktop.wait_until_clear()
    run("peekpopctl", "peek").check_returncode()
    wait_until(desktop.card_stays, "the card")
    shell.tap("Tab")
    card_with(desktop, "Speak")
    shell.tap("Down")
    shell.tap("Return")
    assert wait_until(lambda: lines(home / "ran"), "the voice") == ["--language en -- walnut"]
    desktop.wait_until_clear()


def test_a_page_is_fetched_only_on_show_page(desktop, shell, hand, show, start, tmp_path):
    write(tmp_path / "site/index.html", "<title>A quiet page</title>")
    server = start("python3", "-u", "-m", "http.server", "-d", tmp_path / "site", "-b", "127.0.0.1", "8123")
    write(CONFIG, "[links]\nallow-local = yes\n")
    hand.point(*show("http://localhost:8123", "http://localhost:8123")).peek()
    card_with(desktop, "localhost")
    hand.slide(dy=-12)
    card_with(desktop, "Show Page")
    hand.release()
    wait_until(desktop.card_stays, "the card to stay")
    assert "GET" not in server.log()
    shell.tap("Down")
    shell.tap("Return")
    card_with(desktop, "localhost", "A quiet page")
    if desktop.name == "gnome":
        shell.tap("Tab")
        card_with(desktop, "Copy")
        shell.tap("Return")
        paste = "rig.St.Clipboard.get_default().get_text(1, (_, text) => rig.copied = text)"
        shell.wait_for(f"({paste}, rig.copied == 'http://localhost:8123')", seconds=10)
    desktop.put_card_away()


def test_a_file_on_a_server_is_downloaded_only_when_asked(start, tmp_path):
    pytest.importorskip("fuse")
    (tmp_path / "Server").mkdir()
    start("python3", SAMPLES / "dying_folder.py", tmp_path / "Server", tmp_path / "dead")
    wait_until((path := tmp_path / "Server/anchor.txt").exists, "the mount")
    assert "was not downloaded" in run("peekpopctl", "preview", path).stdout
    assert "From afar" in run("peekpopctl", "preview", "--fetch", path).stdout
