"""`peekpopctl setup` and `doctor` with the real shell."""

import pytest
from testkit.gnome import PlainApp, popup_texts, wait_for_agent, wait_for_extension
from testkit.harness import run
from testkit.session import has_owner
from testkit.shell import EXTENSION, REMOTE, gsettings

SHELL = "org.gnome.shell"
RUNS = "The desktop runs the GNOME Shell extension."


@pytest.fixture(autouse=True)
def before_setup(shell, hand):
    gsettings("set", SHELL, "enabled-extensions", str([REMOTE]))
    gsettings("set", SHELL, "disabled-extensions", str([EXTENSION]))
    wait_for_extension(shell, is_active=False)
    yield
    run("peekpopctl", "setup", "--undo")
    gsettings("reset", SHELL, "disabled-extensions")
    gsettings("set", SHELL, "enabled-extensions", str([REMOTE, EXTENSION]))
    wait_for_extension(shell)


def setup(*options):
    result = run("peekpopctl", "setup", *options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def doctor():
    return " ".join(run("peekpopctl", "doctor").stdout.split())


def test_setup_makes_a_force_click_work_and_undo_takes_it_all_back(shell, hand, start):
    said = setup("--accessibility", "no")
    assert "Enabled the GNOME Shell extension" in said and "No new login is needed" in said
    assert "changed " not in setup("--accessibility", "no")
    findings = doctor()
    assert RUNS in findings and "The agent runs." in findings and "will not work" not in findings

    wait_for_agent(shell)
    app = PlainApp(shell, start, text="running")
    hand.point(*app.spot_of_text()).peek()
    assert popup_texts(shell)[0] == "running"
    hand.release()

    assert "Disabled the GNOME Shell extension" in setup("--undo")
    wait_for_extension(shell, is_active=False)
    assert gsettings("get", SHELL, "enabled-extensions") == str([REMOTE])
    assert not has_owner("io.peekpop.Agent")


def test_right_after_the_installation_setup_takes_effect_at_the_next_login(shell):
    manager = "rig.Main.extensionManager"
    shell.evaluate(f"{manager}.unloadExtension({manager}.lookup('{EXTENSION}'))")
    try:
        assert "Log out and in again" in setup("--accessibility", "no")
        assert "at your next login" in doctor()
    finally:
        shell.stop()
        shell.start()
    assert RUNS in doctor()

    # This also switches off the tests' own extension, whose work stays in place.
    gsettings("set", SHELL, "disable-user-extensions", "true")
    try:
        assert "gsettings set org.gnome.shell disable-user-extensions false" in doctor()
    finally:
        gsettings("reset", SHELL, "disable-user-extensions")
