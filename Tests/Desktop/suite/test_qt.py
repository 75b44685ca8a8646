"""The Qt layer and the QML type on Wayland, in GNOME Shell, with Debian 13's Qt."""

from pathlib import Path

import pytest
from harness import ROOT, need, wait_until
from PIL import Image

# `make test-desktop` builds the first on the host, since this system has no compiler.
EXAMPLES = {
    "c++": [ROOT / ".build/libraries/peek-list-qt"],
    "qml": ["/usr/lib/qt6/bin/qml", ROOT / "Examples/qml/peek-list.qml"],
}


@pytest.mark.parametrize("language", EXAMPLES)
def test_a_row_pops_and_its_action_runs(language, shell, hand, start, monkeypatch, tmp_path):
    need(not Path("/run/programs").exists(), "the packages")
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    monkeypatch.setenv("QT_QUICK_BACKEND", "software")
    start(*EXAMPLES[language])
    x, y = shell.window("Planets").middle

    def brightness():
        shell.screenshot(tmp_path / "shot.png")
        return Image.open(tmp_path / "shot.png").convert("L").getpixel((x - 180, y + 170))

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
    hand.point(x, y - 92)
    pop("Venus")
    peek()
    shell.tap("Down")
    shell.tap("Return")
    wait_until(lambda: brightness() > 240, "the action")
    hand.release()
    pop("Earth")
