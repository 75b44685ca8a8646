"""The libraries' examples on Wayland, in GNOME Shell, with Debian 13's GTK."""

import os
from pathlib import Path

import pytest
from harness import ROOT, wait_until

EXAMPLES = {
    "python": ["python3", ROOT / "Examples/python/peek_list.py"],
    "gjs": ["gjs", "-m", ROOT / "Examples/gjs/peek-list.js"],
}


@pytest.mark.parametrize("language", EXAMPLES)
def test_a_row_pops_and_its_action_runs(language, shell, hand, start, monkeypatch):
    if Path("/run/programs").exists():
        monkeypatch.setenv("LD_LIBRARY_PATH", f"{ROOT}/.build/libraries:{os.environ['LD_LIBRARY_PATH']}")
        monkeypatch.setenv("GI_TYPELIB_PATH", f"{ROOT}/.build/libraries")
    app = start(*EXAMPLES[language])
    x, y = shell.window("Planets").middle
    wait_until(lambda: hand.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the app to connect")
    # The second row, in a list of 400 pixels under a title bar.
    hand.point(x, y - 90)
    hand.pop()
    shell.window("Venus")
    assert hand.release()["claimed"]
    hand.peek()
    hand.slide(dy=-15)
    hand.release()
    shell.tap("Down")
    shell.tap("Return")
    hand.pop()
    shell.window("Earth")
    hand.release()
    assert "CRITICAL" not in app.log()
