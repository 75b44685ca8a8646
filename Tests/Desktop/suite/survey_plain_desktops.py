"""The survey's browsers, terminals, PDF readers and file managers on the desktops that DESKTOPS names."""

import shutil

import pytest
from survey_apps import Setting, after_setup, home, results, survey
from testkit.everyday import apps
from testkit.everyday.documents import Document
from testkit.everyday.menus import cards_around_a_menu
from testkit.everyday.presses import opened, press, press_in
from testkit.plain.desktops import NAMES, plain_desktop
from testkit.reading import find_words
from testkit.session import SAMPLES

# Debian's testing suite has no Evince, and a VTE that tells no text after a flood of output.
TERMINAL, READER = ("GNOME Console", "Evince") if shutil.which("evince") else ("Konsole", "Papers")
APPS = ["Chromium", "Firefox", TERMINAL, "Alacritty", READER, "GNOME Files"]
# Papers tells of no links, so here they keep their click and would open.
KINDS = apps.APPS | {"Papers": apps.viewer("papers", Document.plain_pdf)}
PRESSES = 11
SETTINGS = {1: Setting("GPL-3", {(1280, 800): 1}), 2: Setting("GFDL-1.3", {(2240, 1400): 2})}


@pytest.fixture(scope="module", params=[f"{name}-{scale}" for name in NAMES for scale in SETTINGS])
def login(request):
    name, scale = request.param.split("-")
    setting = SETTINGS[int(scale)]
    with plain_desktop(name, *setting.monitors, int(scale)) as desktop, after_setup(desktop, desktop.patch) as hand:
        yield setting, desktop, hand


@pytest.mark.parametrize("name", APPS)
def test_no_card_is_wrong(login, results, name, tmp_path, request):
    survey(KINDS[name], f"{name} on {login[1].name}", login, results, tmp_path, request, PRESSES)


@pytest.mark.parametrize("name", ["Chromium", "Firefox", "Epiphany", "GNOME Console", READER, "GNOME Files", "Kate"])
def test_what_lies_under_a_menu_gets_no_card(login, name, tmp_path):
    setting, desktop, hand = login
    document = Document(tmp_path, setting.licence, setting.is_dark)
    assert cards_around_a_menu(KINDS[name], document, desktop, hand) == [True, False, True]


def test_what_lies_under_a_notification_gets_no_card(login, tmp_path):
    _, desktop, hand = login
    with opened(desktop, ["python3", SAMPLES / "plain_app.py", "gtk4", "the walnut"], tmp_path / "log", "Plain"):
        place = find_words(desktop, tmp_path, ["walnut"])["walnut"]
        with desktop.notification("lunch is ready"):
            find_words(desktop, tmp_path, ["lunch"])
            shown, steps = press(desktop, hand, place, expects_none=True)
            assert shown is None, steps
        assert press(desktop, hand, place)[0] == "walnut"


def test_a_window_that_fills_the_screen_gets_cards_but_not_under_its_menu(login, tmp_path, monkeypatch):
    setting, desktop, hand = login
    monkeypatch.setattr(desktop, "maximize", desktop.fill_screen)
    document = Document(tmp_path, setting.licence, setting.is_dark)
    assert cards_around_a_menu(KINDS[READER], document, desktop, hand) == [True, False, True]


@pytest.mark.parametrize("name", ["Alacritty", "Firefox"])
def test_a_screen_on_its_side(login, name, tmp_path, request):
    setting, desktop, hand = login
    if not hasattr(desktop, "turn"):
        pytest.skip("X11's programs see nothing of a turn")
    desktop.turn(True)
    request.addfinalizer(lambda: desktop.turn(False))
    outcomes = press_in(KINDS[name], Document(tmp_path, setting.licence, setting.is_dark), desktop, hand, 5)
    assert [outcome for outcome in outcomes if outcome.verdict != "right"] == []
