"""The libraries' examples on Wayland, in GNOME Shell, with Debian 13's GTK."""

import os
from pathlib import Path

import pytest
from harness import ROOT, wait_until
from PIL import Image

EXAMPLES = {
    "python": ["python3", ROOT / "Examples/python/peek_list.py"],
    "gjs": ["gjs", "-m", ROOT / "Examples/gjs/peek-list.js"],
}


@pytest.mark.parametrize("language", EXAMPLES)
def test_a_row_pops_and_its_action_runs(language, shell, hand, start, monkeypatch, tmp_path):
    if Path("/run/programs").exists():
        monkeypatch.setenv("LD_LIBRARY_PATH", f"{ROOT}/.build/libraries:{os.environ['LD_LIBRARY_PATH']}")
        monkeypatch.setenv("GI_TYPELIB_PATH", f"{ROOT}/.build/libraries")
    app = start(*EXAMPLES[language])
    x, y = shell.window("Planets").middle

    def brightness():
        shell.screenshot(tmp_path / "shot.png")
        return Image.open(tmp_path / "shot.png").convert("L").getpixel((x - 180, y + 190))

    def peek():
        wait_until(lambda: brightness() > 240, "the list")
        hand.peek()
        wait_until(lambda: brightness() < 125, "the preview")

    def pop(title):
        peek()
        hand.pop()
        shell.window(title)
        assert hand.release()["claimed"]

    # The second row, in a list of 400 pixels under a title bar.
    hand.point(x, y - 90)
    pop("Venus")
    peek()
    shell.tap("Down")
    shell.tap("Return")
    wait_until(lambda: brightness() > 240, "the action")
    hand.release()
    pop("Earth")
    assert "CRITICAL" not in app.log()
