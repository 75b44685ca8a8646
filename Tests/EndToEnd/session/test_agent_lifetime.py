import fcntl
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from testkit.harness import PATIENCE, ROOT, falls_asleep, need, run, wait_until
from testkit.session import Agent, binding, lines


def test_it_waits_for_the_daemon_and_outlives_its_restarts(start_agent, start_finger):
    agent = start_agent(binding("peek", "peek") + binding("release", "release"))
    agent.wait_for("waiting for the daemon")
    finger = start_finger()
    agent.connected()
    finger.peek()
    assert agent.ran(1) == ["peek"]
    finger.daemon.kill()
    agent.wait_for("waiting for the daemon", times=2)
    finger = start_finger()
    agent.connected(times=2)
    finger.force_click()
    assert agent.ran(3) == ["peek", "peek", "release"]


def test_a_second_agent_for_the_same_daemon_is_refused(start_agent, socket_path, home):
    first = start_agent()
    (home / "link").symlink_to(socket_path.parent)
    for other in ({}, {"DISPLAY": ":4711"}, {"PEEKPOP_SOCKET": f"link/{socket_path.name}"}):
        second = run("peekpop-agent", env=other)
        assert second.returncode == 1
        assert f"another agent (process {first.process.pid}) is already running" in second.stderr


def test_deleting_the_runtime_folder_lets_no_second_agent_in(start_agent, home):
    first = start_agent()
    shutil.rmtree(home / "peekpop")
    assert f"another agent (process {first.process.pid}) is already running" in run("peekpop-agent").stderr
    assert "is paused" in run("peekpop-agent", "--pause").stdout


def test_a_full_log_holds_up_neither_bindings_nor_the_end(finger, socket_path, monkeypatch):
    monkeypatch.setenv("PEEKPOP_SOCKET", str(socket_path))
    Agent.save(binding("peek", "peek"))
    reading, writing = os.pipe()
    os.write(writing, b"x" * fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ))
    agent = subprocess.Popen([Agent.PATH], stderr=writing)
    try:
        wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the agent")
        finger.force_click()
        assert wait_until(lambda: lines(Path("ran"))) == ["peek"]
        agent.terminate()
        assert agent.wait(PATIENCE) == 0
    finally:
        agent.kill()
        os.close(reading)
        os.close(writing)


def test_with_no_touch_it_sleeps(bus, finger, start_agent):
    agent = start_agent(binding("peek", "peek")).connected()
    finger.force_click()
    assert agent.ran(1) == ["peek"]
    assert falls_asleep(agent.process.pid)


@pytest.mark.parametrize(
    ("user", "starts"), [(1000, True), (60577, True), (60578, False), (60705, False), (60706, True)]
)
def test_the_unit_stays_out_of_a_greeters_session(user, starts):
    unit = (ROOT / "systemd/peekpop-agent.service.in").read_text()
    condition = re.search(r"ExecCondition=(.*)", unit)[1].replace("%U", str(user))
    assert subprocess.run(condition.split(), check=False).returncode == (0 if starts else 1)


def test_neither_a_killed_agent_nor_one_for_another_daemon_is_in_the_way(start_agent, home, monkeypatch):
    killed = start_agent()
    killed.process.kill()
    killed.process.wait(PATIENCE)
    first = start_agent()
    assert f"process {first.process.pid}" in run("peekpop-agent", "--status").stdout
    monkeypatch.setenv("PEEKPOP_SOCKET", str(home / "other"))
    second = start_agent()
    assert f"process {second.process.pid}" in run("peekpop-agent", "--status").stdout


def test_a_pause_outlasts_a_restart_and_says_so(start_agent):
    agent = start_agent()
    run("peekpop-agent", "--pause")
    agent.stop()
    start_agent().wait_for("paused until 'peekpop-agent --resume'")


@pytest.mark.parametrize("option", ["--pause", "--resume", "--status"])
def test_control_needs_an_agent(option):
    result = run("peekpop-agent", option)
    assert (result.returncode, result.stdout) == (1, "")
    assert "no agent is running" in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--enable lookup", "unknown recipe 'lookup'; did you mean 'look-up'?"),
        ("--enable look-up --enable send-key", "one recipe at a time"),
        ("--enable middle-click twice", "unexpected argument 'twice'"),
        ("--do middle-click --dry-run", "--do does not go with --dry-run"),
        ("--disable send-key F5", "unexpected argument 'F5'"),
        ("--pause --resume", "--pause does not go with --resume"),
        ("pause", "unexpected argument 'pause'"),
    ],
)
def test_usage_errors(words, cause):
    result = run("peekpop-agent", *words.split())
    assert result.returncode == os.EX_USAGE
    assert cause in result.stderr


def test_systemd_accepts_the_unit_and_its_command_runs(start_agent, home):
    need(shutil.which("systemd-analyze"), "systemd")
    text = (ROOT / "systemd/peekpop-agent.service.in").read_text().replace("@BINDIR@", str(Agent.PATH.parent))
    (home / "peekpop-agent.service").write_text(text)
    command = ["systemd-analyze", "--user", "--man=no", "verify", "./peekpop-agent.service"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert result.returncode == 0, result.stderr
    assert "peekpop-agent.service" not in result.stderr
    options = next(line for line in text.splitlines() if line.startswith("ExecStart=")).split()[1:]
    start_agent("[oops]\n", *options).wait_for("waiting for the daemon")
