"""A user's session that shares nothing with the real one: folders, bus, display and sound."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from testkit.harness import PATIENCE, need, wait_until
from testkit.screen import start_screen
from testkit.session import SAMPLES, Agent, Finger, Program, has_owner


@pytest.fixture(autouse=True)
def home(monkeypatch):
    # Not under tmp_path: the buses put sockets here.
    with tempfile.TemporaryDirectory(prefix="peekpop-", ignore_cleanup_errors=True) as folder:
        for name in list(os.environ):
            if name.startswith(("XDG_", "LC_", "LANG", "DISPLAY", "WAYLAND_", "AT_SPI_", "GTK_", "DESKTOP_")):
                monkeypatch.delenv(name)
        variables = {
            "HOME": folder,
            "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": folder,
            # dbus-daemon takes the home folder from the user database.
            "XDG_DATA_HOME": f"{folder}/.local/share",
            "XDG_CONFIG_DIRS": f"{folder}/etc",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-system-bus",
            "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "memory",
            "CANBERRA_DRIVER": "null",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(folder)
        yield Path(folder)


@pytest.fixture
def start(home):
    """Starts a program for the length of the test."""
    programs = []

    def start_program(*command, kind=Program):
        need(shutil.which(command[0]), command[0])
        programs.append(kind(command, home / f"program-{len(programs)}"))
        return programs[-1]

    yield start_program
    for program in reversed(programs):
        program.stop()


@pytest.fixture
def start_agent(start, socket_path, monkeypatch):
    """Starts the agent, with this text as the user's file if there is one."""
    monkeypatch.setenv("PEEKPOP_SOCKET", str(socket_path))
    agents = []

    def start_with(text=None, *options):
        if text is not None:
            Agent.save(text)
        agents.append(start(Agent.PATH, *options, kind=Agent))
        agents[-1].wait_for("binding")
        return agents[-1]

    yield start_with
    for agent in agents:
        assert agent.stop() in (0, -9), agent.log()


@pytest.fixture
def start_finger(start_daemon):
    with contextlib.ExitStack() as fingers:
        yield lambda: fingers.enter_context(contextlib.closing(Finger(start_daemon)))


@pytest.fixture
def finger(start_finger):
    return start_finger()


@pytest.fixture
def bus(start):
    address = os.environ["DBUS_SESSION_BUS_ADDRESS"]
    daemon = start("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}")
    daemon.wait_for_line("unix:")
    return daemon


@pytest.fixture
def start_service(start, python_with_gtk):
    """Stands in for one method of a service on the bus, and prints the arguments of each call."""

    def start_with(name, *method):
        service = start(python_with_gtk, SAMPLES / "sample_service.py", name, *method)
        wait_until(lambda: has_owner(name), name)
        return service

    return start_with


@pytest.fixture
def display(start, monkeypatch):
    server = start("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")
    monkeypatch.setenv("DISPLAY", ":" + server.wait_for_line(""))


@pytest.fixture(scope="session")
def python_with_gtk():
    """The system's Python, since a virtual environment has no PyGObject."""
    python = "/usr/bin/python3"
    probe = subprocess.run([python, "-c", "import gi; gi.require_version('Gtk', '4.0')"], timeout=PATIENCE, check=False)
    need(probe.returncode == 0, "python3-gi and gir1.2-gtk-4.0")
    return python


@pytest.fixture(name="screen")
def private_screen(start, home, socket_path, monkeypatch):
    screen = start_screen("1200x720", start, home, socket_path, monkeypatch)
    monkeypatch.setenv("XDG_DATA_DIRS", str(home / "system"))
    monkeypatch.setenv("GTK_A11Y", "none")
    return screen
