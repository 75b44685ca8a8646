"""First presses in unmodified apps, at places that are found on a screenshot."""

import json
import re
from pathlib import Path

import pytest
from testkit.desktops import Gnome, card_within, x11_variables
from testkit.gnome import enable_recipe
from testkit.harness import run
from testkit.reading import find_words
from testkit.session import write

# Text that we did not write.
LICENCE = Path("/usr/share/common-licenses/Apache-2.0").read_text().splitlines()[8:32]
TEXT = "\n".join(line.strip() for line in LICENCE if line.strip())
ALL = re.findall("[A-Za-z]+", TEXT.lower())
WORDS = [word for word in TEXT.split() if re.fullmatch("[a-z]{5,}", word) and ALL.count(word) == 1]
PRESSES = 5
ADDRESS = "https://example.org/manual"

pytestmark = pytest.mark.usefixtures("accessibility")


class Reader:
    def __init__(self, shell, hand, start, folder):
        self.desktop, self.hand, self.start, self.folder = Gnome(shell), hand, start, folder

    def open(self, title, *command):
        self.start(*command)
        self.desktop.window(title)
        self.desktop.maximize()

    def find(self, wanted, at_least=None):
        return find_words(self.desktop.shell, self.folder, wanted, at_least)

    def press(self, place):
        """The card's title."""
        self.hand.point(*place).peek()
        card = card_within(self.desktop, 4)
        self.hand.release()
        self.desktop.wait_until_clear()
        return card and card[0]

    def press_words(self):
        """Returns the words that gave no card. None may give a wrong one."""
        places = [*self.find(WORDS, at_least=PRESSES).items()][:PRESSES]
        requests = "".join(json.dumps({"text": word}) + "\n" for word, _ in places)
        cards = run("peekpopctl", "preview", "--json", "-", stdin=requests).stdout.splitlines()
        titles = {word: json.loads(card)["title"] for (word, _), card in zip(places, cards, strict=True)}
        shown = {word: self.press(place) for word, place in places}
        assert {word: title for word, title in shown.items() if title not in (None, titles[word])} == {}
        return [word for word, title in shown.items() if not title]


@pytest.fixture
def reader(shell, hand, start, start_agent, tmp_path):
    reader = Reader(shell, hand, start, tmp_path)
    reader.desktop.wait_until_no_windows()
    enable_recipe("force-click")
    start_agent()
    reader.desktop.wait_for_agent()
    return reader


def terminal_script(folder):
    write(folder / "work/photo.txt", "A note")
    write(folder / "text", f"{TEXT}\n\nAnchor\nphoto.txt\nAnvil\nmissing.txt\n{ADDRESS}\n")
    return write(folder / "script", f"cd {folder}/work; printf '\\033]0;Licence\\007'; cat ../text; sleep 600")


def press_names(reader):
    """On a file's name, a name that no file has, and an address. OCR may split these, so they go by their rows."""
    places = reader.find(["Anchor", "Anvil"])
    (x, top), (_, middle) = places["Anchor"], places["Anvil"]
    return [reader.press((x - 4, top + (middle - top) * row // 2)) for row in (1, 3, 4)]


def test_a_terminal_that_tells_its_text(reader, tmp_path):
    reader.open("Licence", "kgx", "--", "sh", terminal_script(tmp_path))
    assert reader.press_words() == []
    assert press_names(reader) == ["photo.txt", None, "example.org"]


def test_a_terminal_that_has_only_pixels(reader, tmp_path):
    reader.open("Licence", "foot", "sh", terminal_script(tmp_path))
    assert len(reader.press_words()) <= 1
    assert press_names(reader) == [None, None, None]


@pytest.mark.parametrize("screen", ["plain", "scaled", "x11"])
def test_chromium(request, reader, tmp_path, screen):
    if screen == "scaled":
        request.getfixturevalue("scaled")
    links = f' <a href="{ADDRESS}">elsewhere</a><br><input value="walnut" style="font-size: 24px; padding: 12px">'
    links += "<br><br><button>Delete</button><script>document.onselectionchange = () => "
    links += "String(getSelection()) && (document.title = 'Selected')</script>"
    page = write(tmp_path / "page.html", f"<title>Licence</title><p style='margin: 900px 60px' id=text>{TEXT}{links}")
    platform = f"--ozone-platform={'x11' if screen == 'x11' else 'wayland'}"
    options = "--no-sandbox", "--test-type", "--no-first-run", platform, f"--user-data-dir={tmp_path}/profile"
    reader.open("Licence", "env", *x11_variables(reader.desktop), "chromium", *options, page.as_uri() + "#text")
    assert reader.press_words() == []
    places = reader.find(["elsewhere", "walnut", "Delete"])
    titles = {name: reader.press(place) for name, place in places.items()}
    assert titles == {"elsewhere": "example.org", "walnut": None, "Delete": None}
    assert "Licence" in reader.desktop.title(), "the link was followed, or text was selected"


def test_a_pdf(reader, tmp_path):
    rows = "".join(f"<{line.encode().hex()}> ' " for line in TEXT.splitlines())
    content = f"BT /F 11 Tf 15 TL 60 740 Td\n{rows}ET"
    font = "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Times-Roman>> >> >>"
    document = f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources {font}>> endobj
4 0 obj <</Length {len(content)}>> stream\n{content}\nendstream endobj
trailer <</Root 1 0 R>>
%%EOF
"""
    reader.open("Licence", "papers", write(tmp_path / "Licence.pdf", document))
    assert len(reader.press_words()) <= 1
