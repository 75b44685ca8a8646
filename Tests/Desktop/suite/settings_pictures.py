"""Draws the settings app for the docs, and other states into .build/: `run-suite settings_pictures.py`."""

import time

import pytest
from PIL import Image
from testkit.accessible import application
from testkit.gestures import Pad
from testkit.gnome import enable_recipe, wait_for_agent
from testkit.harness import BIN, ROOT
from testkit.session import CONFIG, write
from testkit.shell import gsettings

BINDING = "\n[binding New tab]\non = release\nmatch-app = firefox-esr\nrun = peekpop-agent --do middle-click\n"


@pytest.fixture(autouse=True)
def a_pad_with_a_real_name(monkeypatch):
    monkeypatch.setattr("hand.Pad", lambda: Pad(name="Magic Trackpad"))


@pytest.mark.parametrize("style", ["light", "dark"])
def test_draw(shell, hand, start, start_agent, monkeypatch, style):
    def draw(path):
        time.sleep(1.5)
        window = shell.window("")
        shell.screenshot(path, with_pointer=False)
        Image.open(path).convert("RGB").crop(
            (window.x, window.y, window.x + window.width, window.y + window.height)
        ).save(path, optimize=True)

    def draw_state(name):
        draw(ROOT / f".build/settings-{name}-{style}.png")

    gsettings("set", "org.gnome.desktop.interface", "toolkit-accessibility", "true")
    monkeypatch.setenv("ADW_DEBUG_COLOR_SCHEME", f"prefer-{style}")
    enable_recipe("force-click")
    write(CONFIG, CONFIG.read_text() + BINDING)
    start_agent()
    wait_for_agent(shell)
    app = application(start(BIN / "peekpop-settings").process)
    app.find("Try It Here")
    while banners := app.all("Dismiss", "button"):
        banners[0].activate()
        time.sleep(1)
    hand.play(hand.pad.touch().move(0.5, force=0.78), until="peek")
    draw(ROOT / "docs/images/settings.png") if style == "light" else draw_state("peek")
    hand.play(hand.pad.move(0.2, force=0.95), until="pop")
    shell.evaluate("(w => w.move_resize_frame(true, 100, 50, 360, 680))(global.display.focus_window)")
    draw_state("narrow")
    hand.release()
    app.show_page("Actions")
    draw_state("actions")
    app.button("Edit New tab").activate()
    draw_state("binding")
