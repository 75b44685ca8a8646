"""What a binding is told of a web page, in each engine."""

import time
from pathlib import Path

import pytest
from testkit.desktops import Gnome
from testkit.everyday.apps import chromium, epiphany
from testkit.everyday.documents import TITLE, Document
from testkit.everyday.presses import opened
from testkit.firefox import firefox_command
from testkit.harness import wait_until
from testkit.reading import find_words
from testkit.session import lines, write

NOTE = """[binding note]
on = peek
take-click = yes
run = echo "$PEEKPOP_WORD|$PEEKPOP_LANGUAGE|$PEEKPOP_SENTENCE$PEEKPOP_SELECTION" >> ran
"""
PAGE = f"""<!doctype html><meta charset=utf-8><title>{TITLE}</title>
    <body lang=en style="font: 20px sans-serif; padding: 40px 100px">
    <p>First things first. It is <b>un</b>believable that <a href="https://example.org/">kitten</a>s
    are <em style="font-style: normal">sleep</em>ing here. Then more.
    <p lang=fr>Le <span>fromage</span> est bon.
    <p><span style="padding: 0 20px">Harbour</span><span style="padding: 0 20px">Market</span>
    <p>Some <span id=chosen style="color: black">frozen yoghurt</span> please.
    <p><input value="walnut" style="font-size: 24px; padding: 12px"> <button style="font-size: 20px">Delete</button>
    <script>onkeydown = () => getSelection().selectAllChildren(chosen)</script>"""
SENTENCE = "It is unbelievable that kittens are sleeping here."
BROWSERS = {
    "chromium": chromium,
    "firefox": lambda document, page: firefox_command(document.folder, page),
    "epiphany": epiphany,
}

pytestmark = pytest.mark.usefixtures("accessibility")


@pytest.mark.parametrize("browser", BROWSERS)
def test_words_are_whole_and_come_with_their_sentence_language_and_selection(
    shell, hand, start_agent, tmp_path, browser
):
    desktop = Gnome(shell)
    start_agent(NOTE)
    desktop.wait_for_agent()

    def press(place):
        count = len(lines(Path("ran")))
        hand.point(*place).peek()
        told = wait_until(lambda: lines(Path("ran"))[count:], "the binding")[0]
        hand.release()
        desktop.wait_until_clear()
        return told

    command = BROWSERS[browser](Document(tmp_path, "GPL-3", is_dark=False), write(tmp_path / "page.html", PAGE))
    with opened(desktop, command, tmp_path / "log"):
        expected = {
            "unbelievable": f"unbelievable|en|{SENTENCE}",
            "sleeping": f"sleeping|en|{SENTENCE}",
            "fromage": "fromage|fr|Le fromage est bon.",
            "Market": "Market|en|Harbour Market",
            "walnut": "||",
            "Delete": "||",
        }
        places = find_words(shell, tmp_path, [*expected, "yoghurt", "please"])
        assert {word: press(places[word]) for word in expected} == expected

        hand.point(*places["please"]).click()
        shell.tap("F9")
        time.sleep(0.3)
        told = press(places["yoghurt"])
        assert told.startswith("yoghurt|") and told.endswith("frozen yoghurt") and told.count("frozen yoghurt") == 2
