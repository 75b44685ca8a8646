"""Quick actions as real apps have them: recent files, a full menu, and in a Flatpak."""

import json
import os
from pathlib import Path

from test_quick_actions import APP, STORE, actions, deliver, ids, install, listed, program, service, set_dynamic  # noqa: F401
from testkit.session import write

ENTRY = Path(f".local/share/applications/{APP}.desktop")
RECENT = "".join(
    json.dumps({"id": name, "title": name, "action": "reply", "payload": f"{name}.txt"}) + "\n" for name in "ab"
)


def check_recent_files(way):
    assert actions("set", APP, stdin=RECENT).returncode == 0
    assert [action.get("action") for action in listed()] == [None, "reply", "reply"]
    for name in "ab":
        got = deliver(name)
        assert (got["way"], got["action"], got["payload"]) == (way, "reply", f"{name}.txt")


def test_two_entries_share_a_gaction(service, bus):  # noqa: F811
    check_recent_files("bus")


def test_two_entries_share_an_action_through_exec(program):  # noqa: F811
    install(program)
    check_recent_files("main")


def test_a_menu_full_of_static_actions_says_so():
    groups = "".join(f"[Desktop Action {name}]\nName={name}\nComment=About {name}\n" for name in "abcd")
    write(ENTRY, f"[Desktop Entry]\nType=Application\nName=Mail\nExec=true\nActions=a;b;c;d;\n{groups}")
    assert listed()[0]["subtitle"] == "About a"
    for result in actions("set", APP, stdin=RECENT), actions("list", APP):
        assert result.returncode == 0
        assert "no dynamic action shows" in result.stderr


def install_as_flatpak():
    """As Flatpak deploys an app: its own entry, a copy without unknown keys, and a link to that."""
    install()
    shipped = ENTRY.read_text()
    exported = shipped.replace("X-PeekPop-Subtitle=To anyone\n", "").replace("Name=Mail", f"Name=Mail\nX-Flatpak={APP}")
    deployment = Path(f".local/share/flatpak/app/{APP}/x86_64/stable/0123").absolute()
    write(deployment / "files/share/applications" / ENTRY.name, shipped)
    write(deployment / "export/share/applications" / ENTRY.name, exported)
    ENTRY.unlink()
    ENTRY.symlink_to(deployment / "export/share/applications" / ENTRY.name)


def test_a_flatpak_keeps_its_subtitles():
    install_as_flatpak()
    assert listed()[0]["subtitle"] == "To anyone"


def test_the_later_of_a_flatpaks_own_actions_and_the_users_count():
    install_as_flatpak()
    set_dynamic("outside")
    os.utime(STORE, (1, 1))
    state = Path(f".var/app/{APP}/.local/state").absolute()
    assert actions("set", APP, stdin=RECENT, env={"XDG_STATE_HOME": str(state)}).returncode == 0
    assert ids() == ["compose", "a", "b"]
    inside = state / f"peekpop/actions/{APP}.json"
    os.utime(inside, (2, 2))
    set_dynamic("outside")
    assert ids() == ["compose", "outside"]
    inside.unlink()
    os.mkfifo(inside)
    assert ids() == ["compose", "outside"]
