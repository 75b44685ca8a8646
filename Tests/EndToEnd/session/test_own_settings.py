"""A user's own peekpop.conf, with a daemon that runs as that user. The guest has two users and logind."""

import os
import signal
from pathlib import Path

import pytest
from testkit.gestures import Pad
from testkit.harness import BIN, PATIENCE, open_files, run, steps, wait_until
from testkit.session import OWN, write


@pytest.fixture
def daemon(start_daemon, socket_path, monkeypatch):
    monkeypatch.setenv("PEEKPOP_SOCKET", str(socket_path))
    write(Path("system.conf"), "")
    return start_daemon("--replay", write(Path("r"), str(Pad().touch().lift())), "--config", "system.conf")


def peek_level(daemon):
    return daemon.call("ListDevices")["parameters"]["devices"][0]["levels"]["peek"]


def configure(daemon, text):
    write(Path("system.conf"), text)
    assert daemon.call("Reload") == {"parameters": {}}


def test_the_agent_hands_over_each_save_and_keeps_the_old_settings_for_a_bad_one(start_finger, start_agent):
    finger = start_finger()
    agent = start_agent("").connected()
    write(OWN, "\ufeff# Mine\r\n[Defaults]\r\nPeek = 50 %\r\n")
    wait_until(lambda: peek_level(finger.daemon) == 0.5)
    assert f"({OWN.absolute()}:3)" in run("peekpopctl", "devices").stdout
    finger.play(finger.pad.touch().move(0.1, force=0.55).wait(0.4).move(0.05, force=0.56), until="peek")
    finger.release()

    for text, cause in [("peek = 0.01", "0.15 or more"), ("peek = 0.2", "0.3 or more on 'Test Trackpad'")]:
        write(OWN, f"[defaults]\n{text}")
        agent.wait_for(cause)
        assert peek_level(finger.daemon) == 0.5 and cause in run("peekpopctl", "doctor").stdout
    finger.daemon.kill()
    finger = start_finger()
    wait_until(lambda: peek_level(finger.daemon) == 0.5, "the last good settings to return")
    OWN.unlink()
    wait_until(lambda: peek_level(finger.daemon) == 0.66)


def test_settings_that_change_nothing_leave_a_press_alone(finger):
    finger.peek()
    assert finger.daemon.call("SetOwnSettings", file="f", text="[defaults]\ndwell = 60ms")["parameters"]["changed"]
    finger.pop()
    finger.daemon.call("SetOwnSettings", file="f", text="[defaults]\npeek = 0.5")
    assert steps(finger.events.until("end")) == ["end:reloaded"]


def test_sensitivity_shows_saves_and_applies_without_an_agent(daemon):
    assert run("peekpopctl", "sensitivity").stdout == "medium\n" and not OWN.exists()
    mine = "# Mine\n[defaults]\ndwell = 80ms # slow\n"
    write(Path("dotfiles/mine"), mine).chmod(0o640)
    OWN.parent.mkdir(parents=True)
    OWN.symlink_to(Path("dotfiles/mine").absolute())
    for word, level in [("light", 0.528), ("FIRM", 0.792)]:
        assert "It is in force" in run("peekpopctl", "sensitivity", word).stderr
        assert peek_level(daemon) == pytest.approx(level)
        assert run("peekpopctl", "sensitivity").stdout == word.lower() + "\n"
        assert OWN.read_text() == f"{mine}sensitivity = {word.lower()}\n"
    assert OWN.is_symlink() and OWN.stat().st_mode & 0o777 == 0o640 and os.listdir("dotfiles") == ["mine"]

    run("peekpopctl", "sensitivity", "medium", "--device", "trackpad")
    assert run("peekpopctl", "sensitivity").stdout == "firm\nTest Trackpad has medium now\n"
    result = run("peekpopctl", "sensitivity", "ligth")
    assert result.returncode == 64 and "did you mean 'light'" in result.stderr


def test_sensitivity_is_saved_without_a_daemon(socket_path):
    result = run("peekpopctl", "sensitivity", "light", env={"PEEKPOP_SOCKET": str(socket_path)})
    assert "No daemon is running" in result.stderr and OWN.read_text() == "[defaults]\nsensitivity = light\n"


@pytest.mark.parametrize(
    ("system", "own", "cause"),
    [
        ("", "[defaults]\npeak = 0.5", "peekpop.conf:2: unknown key 'peak'"),
        ("", "[daemon]\nforce-stream = yes", "peekpop.conf:2: force-stream: only the administrator"),
        ("[defaults]\nenabled = no", "[defaults]\nenabled = yes", "has disabled 'Test Trackpad', at system.conf:2"),
        ("[daemon]\nown-settings = no", "[defaults]\npeek = 0.5", "forbidden own settings"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(daemon, system, own, cause):
    configure(daemon, system)
    write(OWN, own)
    for command in (["apply"], ["sensitivity", "light"]):
        result = run("peekpopctl", *command)
        assert result.returncode == 1 and cause in result.stderr
    assert OWN.read_text() == own and peek_level(daemon) == 0.66
    assert cause in run("peekpopctl", "doctor").stdout


def test_the_daemon_itself_keeps_the_floors(daemon):
    for text in ["[defaults]\nhold = 1ms", "[defaults]\n" + "\u0301" * 5000, "\0", "[daemon]\nallow-users = 1"]:
        assert daemon.call("SetOwnSettings", file="f", text=text)["error"] == "io.peekpop.Daemon.InvalidConfiguration"
    assert daemon.call("SetOwnSettings", file="f" * 5000, text="")["parameters"] == {"parameter": "file"}


def test_a_reload_that_forbids_them_takes_them_out_of_force(daemon):
    run("peekpopctl", "sensitivity", "light")
    configure(daemon, "[daemon]\nown-settings = no")
    assert peek_level(daemon) == 0.66
    configure(daemon, "")
    assert peek_level(daemon) == pytest.approx(0.528)


def test_the_tools_notice_a_file_that_is_not_in_force(daemon):
    write(OWN, "[defaults]\nhold = 100ms")
    for arguments in ([], [OWN]):
        assert "300ms or more" in run("peekpopctl", "check-config", *arguments).stderr
    write(OWN, "[defaults]\npeek = 0.5")
    assert "-> peekpopctl apply" in run("peekpopctl", "doctor").stdout and peek_level(daemon) == 0.66
    assert run("peekpopctl", "apply").returncode == 0 and peek_level(daemon) == 0.5
    assert "The daemon has your own settings" in run("peekpopctl", "doctor").stdout


def test_a_daemon_that_hangs_does_not_hold_the_agent_up(finger, start_agent):
    agent = start_agent("").connected()
    finger.daemon.process.send_signal(signal.SIGSTOP)
    try:
        write(OWN, "[defaults]\npeek = 0.5")
        agent.catch_up()
    finally:
        finger.daemon.process.send_signal(signal.SIGCONT)
    wait_until(lambda: peek_level(finger.daemon) == 0.5)


def test_an_edit_that_is_saved_while_a_change_waits_for_the_daemon_is_kept(daemon, start):
    write(OWN, "# First\n")
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        change = start(BIN / "peekpopctl", "sensitivity", "firm")
        wait_until(lambda: any("socket:" in name for name in open_files(change.process.pid)), "its connection")
        write(OWN, "# Meanwhile\n")
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    assert change.process.wait(PATIENCE) == 0
    assert OWN.read_text().startswith("# Meanwhile\n") and "sensitivity = firm" in OWN.read_text()
