"""Everyday apps, from `peekpopctl setup` alone. `make survey` runs it as an ordinary user, and it prints a table."""

import collections
import contextlib
import os
import statistics
from pathlib import Path
from typing import NamedTuple

import pytest
from testkit.desktops import Gnome
from testkit.everyday.apps import APPS
from testkit.everyday.documents import Document
from testkit.everyday.presses import press_in
from testkit.hand import Hand
from testkit.harness import Daemon, run
from testkit.session import write
from testkit.shell import Shell, gsettings

# In each setting.
PRESSES = 7
DARK_KDE = "".join(
    f"[Colors:{part}]\nBackgroundNormal=27,30,32\nBackgroundAlternate=35,38,41\nForegroundNormal=252,252,252\n"
    for part in ["View", "Window", "Button"]
)


class Setting(NamedTuple):
    licence: str
    # Sizes in pixels, and scales. The app is on the last.
    monitors: dict[tuple[int, int], float]
    is_dark: bool = False
    scrolls: bool = False
    zooms: bool = False


SETTINGS = {
    "plain": Setting("GPL-3", {(1280, 800): 1}),
    "scrolled": Setting("Apache-2.0", {(800, 600): 1, (1920, 1200): 1.5}, is_dark=True, scrolls=True),
    "zoomed": Setting("GFDL-1.3", {(2240, 1400): 2}, zooms=True),
}


@pytest.fixture(scope="module")
def results(request):
    results = collections.defaultdict(list)
    yield results
    lines = ["", "| App | Presses | Right | Nothing | Wrong | From pixels | Median to the card |", "|---" * 7 + "|"]
    for name, outcomes in results.items():
        verdicts = collections.Counter(outcome.verdict for outcome in outcomes)
        pixels = sum(outcome.reader == "the pixels" for outcome in outcomes)
        delay = statistics.median([outcome.milliseconds for outcome in outcomes if outcome.milliseconds] or [0])
        cells = (
            name,
            len(outcomes),
            verdicts["right"],
            verdicts["nothing"],
            verdicts["wrong"],
            pixels,
            f"{delay:.0f} ms",
        )
        lines.append(f"| {' | '.join(map(str, cells))} |")
    request.config.pluginmanager.get_plugin("terminalreporter").write_line("\n".join(lines))
    poor = [name for name, all in results.items() if sum(o.verdict == "right" for o in all) < 0.95 * len(all)]
    assert poor == [], "under 95 % are right"


@contextlib.contextmanager
def after_setup(desktop, patch):
    """Gives a hand."""
    socket = Path(os.environ["XDG_RUNTIME_DIR"]) / "peekpop.socket"
    patch.setenv("PEEKPOP_SOCKET", str(socket))
    with contextlib.ExitStack() as stack:
        hand = Hand(lambda *arguments, **options: Daemon(socket, *arguments, **options), desktop.shell)
        stack.callback(hand.daemon.stop)
        stack.callback(hand.close)
        run("peekpopctl", "setup", "--accessibility", "yes").check_returncode()
        stack.callback(run, "peekpopctl", "setup", "--undo")
        desktop.wait_for_agent()
        yield hand


@pytest.fixture(scope="module", params=SETTINGS)
def login(request):
    setting = SETTINGS[request.param]
    with contextlib.ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        gsettings("set", "org.gnome.desktop.interface", "color-scheme", "prefer-dark" if setting.is_dark else "default")
        gsettings("set", "org.gnome.desktop.interface", "gtk-theme", "Adwaita-dark" if setting.is_dark else "Adwaita")
        write(Path.home() / ".config/kdeglobals", DARK_KDE if setting.is_dark else "")
        shell = Shell(*setting.monitors)
        stack.callback(shell.stop)
        if max(setting.monitors.values()) > 1:
            shell.set_scales(*setting.monitors.values())
        for name, value in shell.x11_environment().items():
            patch.setenv(name, value)
        desktop = Gnome(shell)
        yield setting, desktop, stack.enter_context(after_setup(desktop, patch))


@pytest.fixture(autouse=True)
def home():
    """What `setup` has written stays for the whole login."""


@pytest.mark.parametrize("name", APPS)
def test_no_card_is_wrong(login, results, name, tmp_path, request):
    survey(APPS[name], name, login, results, tmp_path, request, PRESSES)


def survey(app, row, login, results, tmp_path, request, presses):
    setting, desktop, hand = login
    document = Document(tmp_path, setting.licence, setting.is_dark)
    count = request.config.getoption("presses") or presses
    outcomes = press_in(app, document, desktop, hand, count, zooms=setting.zooms, scrolls=setting.scrolls)
    results[row] += outcomes
    write(tmp_path / "steps.txt", "\n".join(outcome.steps for outcome in outcomes))
    for outcome in outcomes:
        if outcome.verdict != "right":
            print(f"\n{row} in {tmp_path.name}: {outcome.verdict}", *outcome, sep=" · ")
    assert [outcome[:4] for outcome in outcomes if outcome.verdict == "wrong"] == []
