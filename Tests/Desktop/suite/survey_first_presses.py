"""From the packages and `peekpopctl setup` alone, every first press gives the right card."""

import json
import re
from pathlib import Path

import pytest
from testkit.desktops import card_within
from testkit.firefox import firefox_command
from testkit.harness import run
from testkit.reading import find_words
from testkit.session import write

PRESSES = {"word": 50, "link": 30, "file": 20}
# Text that we did not write.
LICENCE = Path("/usr/share/common-licenses/GPL-3").read_text().split("Preamble")[1].split()[:520]
ONCE = [word for word in LICENCE if re.fullmatch("[a-z]{4,}", word) and sum(word in other for other in LICENCE) == 1]
LINKS, WORDS = ONCE[:68:2], [word for word in ONCE if word not in ONCE[:68:2]]
FILES = ["anchor", "barrel", "candle", "dragon", "engine", "forest"]
FILES += ["hammer", "island", "jacket", "kettle", "ladder", "mirror"]


@pytest.fixture
def presses(desktop, hand):
    result = run("peekpopctl", "setup", "--accessibility", "yes")
    assert result.returncode == 0, result.stdout + result.stderr
    desktop.wait_for_agent()

    def press(place):
        hand.point(*place).peek()
        card = card_within(desktop, 10)
        hand.release()
        desktop.put_card_away()
        return card or [None]

    yield press
    assert run("peekpopctl", "setup", "--undo").returncode == 0


def test_a_hundred_first_presses_give_a_hundred_right_cards(desktop, presses, start, tmp_path):
    page = " ".join(f'<a href="https://{word}.example/">{word}</a>' if word in LINKS else word for word in LICENCE)
    style = "font: 17px/1.5 sans-serif; word-spacing: 4px"
    write(tmp_path / "page.html", f'<meta charset=utf-8><title>Licence</title><body style="{style}">{page}')
    firefox = start(*firefox_command(tmp_path, tmp_path / "page.html"))
    desktop.window("Licence")
    desktop.maximize()
    places = find_words(desktop.shell, tmp_path, ONCE, at_least=len(ONCE) - 4)
    words, links = [word for word in WORDS if word in places], [word for word in LINKS if word in places]
    requests = "".join(json.dumps({"text": word}) + "\n" for word in words)
    titles = [
        json.loads(line)["title"]
        for line in run("peekpopctl", "preview", "--json", "-", stdin=requests).stdout.splitlines()
    ]
    cases = [*zip(words, titles, strict=True)][: PRESSES["word"]] + [
        (link, f"{link}.example") for link in links[: PRESSES["link"]]
    ]
    outcomes = [(word, title, presses(places[word])[0]) for word, title in sorted(cases)]
    assert "Licence" in desktop.title(), "a link was followed"
    firefox.stop()
    desktop.wait_until_no_windows()

    for name in FILES:
        write(tmp_path / "Things" / name, f"About the {name}\n")
    start("nautilus" if desktop.name == "gnome" else "dolphin", tmp_path / "Things")
    desktop.window("Things")
    desktop.maximize()
    places = [*find_words(desktop.shell, tmp_path, FILES, at_least=10).items()][:10]
    # On its name, and on its icon.
    for rise in 0, 45:
        outcomes += [(name, name, presses((x, y - rise))[0]) for name, (x, y) in places]
    assert len(outcomes) == sum(PRESSES.values())
    assert [outcome for outcome in outcomes if outcome[1] != outcome[2]] == []
