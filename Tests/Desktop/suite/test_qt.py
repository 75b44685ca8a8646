"""The Qt layer and the QML type on Wayland, in GNOME Shell, with Debian 13's Qt."""

from pathlib import Path

import pytest
from testkit.harness import ROOT, need
from testkit.planets import pop_a_row_and_run_its_action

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
    pop_a_row_and_run_its_action(shell, hand, tmp_path, row=92, probe=170)
