"""Draws the picture in docs/words.md: `Tests/Desktop/run-suite definition_picture.py`."""

import time

import pytest
from gi.repository import Gio, GLib
from PIL import Image
from testkit.gnome import CARD, Firefox, enable_recipe, popup_texts, wait_for_agent
from testkit.harness import ROOT
from testkit.shell import HEIGHT, WIDTH, Shell, gsettings

SCALE = 2
PAGE = """<main style="font: 19px/1.7 'Noto Serif CJK SC', serif; color: #2b2a28; background: #faf7f1">
<div id=text style="width: 640px; margin: 60px auto">
<p>We left the harbour before dawn, with the tide behind us and a thin rain on the deck. At noon an
<span id=word>albatross</span> fell in astern, and held its place above the mast without a single beat of its wings.
<p>It stayed for three days. The cook threw it scraps, the mate took its bearing as if it were a lighthouse, and at
night, when nobody could see it, we all agreed that it was still there.
<p>On the fourth morning the wind backed to the south and the sea turned the colour of slate. We shortened sail, lashed
down whatever could move, and ate our breakfast standing. Then we saw the ice.
</div></main>
<script>onload = () => say([word, text].map(element => element.getBoundingClientRect())
    .flatMap(box => [box.x, box.y - innerHeight, box.width, box.height]).map(Math.round))</script>"""


@pytest.fixture
def shell():
    gsettings("set", "org.gnome.desktop.interface", "scaling-factor", str(SCALE))
    shell = Shell((WIDTH * SCALE, HEIGHT * SCALE))
    yield shell
    shell.stop()


def test_draw(shell, hand, start, start_agent, tmp_path):
    switch = GLib.Variant("(ssv)", ("org.a11y.Status", "IsEnabled", GLib.Variant("b", True)))
    properties = "org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties"
    shell.bus.call_sync(*properties, "Set", switch, None, Gio.DBusCallFlags.NONE, -1)
    enable_recipe("force-click")
    start_agent()
    wait_for_agent(shell)
    firefox = Firefox(shell, start, tmp_path, PAGE)
    shell.wait_for("global.display.focus_window.title.includes('|')")
    # The page counts from the window's bottom left corner.
    x, y, width, height, left, top, text_width, text_height = map(int, firefox.lines()[0].split(","))
    corner_x, corner_y = firefox.window.x, firefox.window.y + firefox.window.height

    hand.point(corner_x + x + width * 2 // 3, corner_y + y + height * 3 // 4)
    # Firefox describes a page only some time after it was first asked.
    for _ in range(5):
        hand.peek()
        time.sleep(2)
        if shell.evaluate(f"Boolean({CARD})"):
            break
        hand.release()
    assert popup_texts(shell)[0] == "albatross"
    shell.screenshot(tmp_path / "screen.png")
    hand.release()

    left += corner_x
    top += corner_y
    crop = left - 36, top - 28, left + text_width + 36, top + text_height + 32
    picture = Image.open(tmp_path / "screen.png").convert("RGB").crop([SCALE * edge for edge in crop])
    picture.save(ROOT / "docs/images/definition.png", optimize=True)
