"""The libraries' examples on Wayland, in GNOME Shell, with Debian 13's GTK."""

import os
from pathlib import Path

import pytest
from testkit.harness import ROOT
from testkit.planets import pop_a_row_and_run_its_action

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
    pop_a_row_and_run_its_action(shell, hand, tmp_path, row=90, probe=190)
    assert "CRITICAL" not in app.log()
