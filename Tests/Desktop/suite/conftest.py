"""One GNOME Shell for all tests, and for each test its own daemon, agent and apps. Run them with ../run-suite."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from testkit.desktops import desktop_named
from testkit.hand import Hand
from testkit.harness import Daemon
from testkit.session import Agent, Program
from testkit.shell import EXTENSION, Shell, gsettings


def pytest_addoption(parser):
    parser.addoption("--presses", type=int, help="how many the survey makes in each app and setting")


@pytest.fixture(scope="session")
def shell():
    """With peekpop's extension enabled."""
    shell = Shell()
    yield shell
    shell.stop()


@pytest.fixture(scope="module", params=["gnome", "plasma"])
def desktop(shell, request):
    with desktop_named(request.param, shell) as desktop:
        yield desktop


@pytest.fixture
def accessibility(shell):
    """On for this desktop's own bus, as `setup` leaves it."""

    def switch(value):
        call = "-e -d org.a11y.Bus -o /org/a11y/bus -m org.freedesktop.DBus.Properties.Set org.a11y.Status IsEnabled"
        subprocess.run(["gdbus", "call", *call.split(), value], stdout=subprocess.DEVNULL, check=True)

    switch("<true>")
    yield
    switch("<false>")


@pytest.fixture(autouse=True)
def no_error_in_the_shell():
    """The shell only logs an exception in an extension, or its use of a destroyed actor."""
    Shell.log_path.touch()
    start = Shell.log_path.stat().st_size
    yield
    news = Shell.log_path.read_bytes()[start:].decode(errors="replace")
    assert f"/{EXTENSION}/" not in news, news


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """The home folder is the working directory. The desktop lives there too, so only peekpop's files are removed."""
    monkeypatch.chdir(Path.home())
    yield Path.home()
    for folder in ".config/peekpop", ".local/state/peekpop", ".local/share/peekpop":
        shutil.rmtree(Path.home() / folder, ignore_errors=True)
    (Path.home() / "ran").unlink(missing_ok=True)


@pytest.fixture
def start(tmp_path):
    """Starts a program for the length of the test. Its output shows if the test fails."""
    programs = []

    def start_program(*command, kind=Program):
        programs.append(kind(command, tmp_path / f"program-{len(programs)}"))
        return programs[-1]

    yield start_program
    for program in reversed(programs):
        try:
            program.stop()
        except subprocess.TimeoutExpired:
            program.process.kill()
        print(program.process.args, *program.output()[-30:], program.log()[-3000:], sep="\n")


@pytest.fixture
def socket_path(monkeypatch):
    path = Path(os.environ["XDG_RUNTIME_DIR"]) / "peekpop.socket"
    monkeypatch.setenv("PEEKPOP_SOCKET", str(path))
    return path


@pytest.fixture
def start_daemon(socket_path):
    daemons = []

    def start_with(*arguments, **options):
        daemons.append(Daemon(socket_path, *arguments, **options))
        return daemons[-1]

    yield start_with
    for daemon in daemons:
        daemon.stop()


@pytest.fixture
def hand(shell, start_daemon):
    with contextlib.closing(Hand(start_daemon, shell)) as hand:
        yield hand


@pytest.fixture
def start_agent(start, hand):
    """Starts the agent, with this text as the user's file if there is one, and waits until it hears the hand."""
    agents = []

    def start_with(text=None, *options):
        if text is not None:
            Agent.save(text)
        agents.append(start(Agent.PATH, *options, kind=Agent))
        return agents[-1].connected()

    yield start_with
    for agent in agents:
        assert agent.stop() in (0, -9), agent.log()


@pytest.fixture
def scaled(shell):
    shell.set_scales(1.25)
    yield
    shell.set_scales(1)
    gsettings("reset", "org.gnome.mutter", "experimental-features")
