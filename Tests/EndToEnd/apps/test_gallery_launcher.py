"""The launcher page, and the gallery's own quick actions."""

import json
from pathlib import Path

import pytest
from testkit.gallery import APP_ID, FIRST_APP, ROW_HEIGHT, SECOND_APP, SWITCH, Gallery, install_gallery
from testkit.harness import run, wait_until
from testkit.session import has_owner, lines, write

# Which skips where the gallery is not built.
pytestmark = pytest.mark.usefixtures("start_gallery")

SELECTED = 0x3584E4
NOTES = """[Desktop Entry]
Type=Application
Name={name}
Exec=sh -c "echo plain >> ran"
Actions=new;search;
[Desktop Action new]
Name=New Note
Exec=sh -c "echo new >> ran"
[Desktop Action search]
Name=Search
Exec=sh -c "echo search >> ran"
"""


def install_notes(count=1):
    for number in range(count):
        write(Path(f".local/share/applications/notes{number:02}.desktop"), NOTES.format(name=f"Notes {number:02}"))


def own_actions():
    return [
        json.loads(line)["id"] for line in run("peekpopctl", "actions", "list", APP_ID, "--json").stdout.splitlines()
    ]


def slide_and_let_go(gallery, finger, icon, row, upwards=False):
    """Rows count from the finger."""
    gallery.grip(*icon)
    finger.peek()
    menu = gallery.preview()
    assert (menu.bottom < icon[1]) if upwards else (menu.top > icon[1])
    offset = ROW_HEIGHT * row + ROW_HEIGHT // 2
    gallery.screen.move(icon[0], menu.bottom - offset if upwards else menu.top + offset)
    gallery.screen.until(lambda shot: shot.find(SELECTED, menu, run=150), "the highlight")
    gallery.let_go(finger)


def test_sliding_to_an_action_runs_it_and_a_click_starts_the_app(installed, finger, screen, start_gallery):
    install_notes()
    gallery = start_gallery("apps")
    slide_and_let_go(gallery, finger, SECOND_APP, row=1)
    wait_until(lambda: lines(Path("ran")), "the action")
    gallery.cleared()
    screen.click(*SECOND_APP)
    wait_until(lambda: len(lines(Path("ran"))) == 2, "the app")
    assert lines(Path("ran")) == ["search", "plain"]


def test_near_the_bottom_the_first_action_is_still_nearest_the_finger(installed, finger, start_gallery):
    install_notes(30)
    slide_and_let_go(start_gallery("apps"), finger, (450, 610), row=0, upwards=True)
    assert wait_until(lambda: lines(Path("ran")), "the action") == ["new"]


def test_signing_in_changes_the_dynamic_actions_which_open_what_a_pop_would(installed, finger, screen, start_gallery):
    gallery = start_gallery("apps")
    assert own_actions() == ["albums", "paint", "sign-in"]
    screen.click(*SWITCH)
    gallery.expect("signed in")
    assert own_actions() == ["albums", "paint", "open", "sign-out"]
    slide_and_let_go(gallery, finger, FIRST_APP, row=2)
    assert gallery.expect("open") == "open photo/lake-dusk"
    for action, line in [("paint", "open force"), ("albums", "open pan"), ("sign-out", "signed out")]:
        assert run("peekpopctl", "actions", "run", APP_ID, action).returncode == 0
        gallery.expect(line)
    assert own_actions() == ["albums", "paint", "sign-in"]


@pytest.mark.parametrize("with_bus", [True, False])
def test_an_action_starts_a_stopped_gallery(with_bus, screen, request):
    install_gallery()
    if with_bus:
        request.getfixturevalue("bus")
    action = {"id": "open", "title": "Open", "payload": "account/dunepost"}
    assert run("peekpopctl", "actions", "set", APP_ID, stdin=json.dumps(action)).returncode == 0
    assert run("peekpopctl", "actions", "run", APP_ID, "open").returncode == 0
    # It ends with its display.
    assert screen.window("The Dune Post")


def test_a_second_start_and_a_stale_payload_reach_the_running_gallery(installed, start_gallery):
    gallery = start_gallery()
    assert has_owner(APP_ID)
    assert run(Gallery.PATH, "--open", "photo/dunes-noon").returncode == 0
    assert gallery.expect("open") == "open photo/dunes-noon"
    run("peekpopctl", "actions", "set", APP_ID, stdin='{"id": "open", "title": "Old", "payload": "photo/lake-dusky"}')
    run("peekpopctl", "actions", "run", APP_ID, "open")
    assert "unknown place 'photo/lake-dusky'" in gallery.expect("notice")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"), [([], 1, "cannot open a display"), (["--open", "fed"], 64, "did you mean 'feed'")]
)
def test_what_it_cannot_do_gets_a_clear_error(arguments, status, cause):
    result = run(Gallery.PATH, *arguments, env={"DISPLAY": ""})
    assert result.returncode == status
    assert cause in result.stderr
