import tempfile
from pathlib import Path

import pytest
from testkit.harness import Daemon


@pytest.fixture
def socket_path():
    # Not under tmp_path: a socket's path may have only 107 bytes.
    with tempfile.TemporaryDirectory(prefix="peekpop-") as folder:
        yield Path(folder) / "socket"


@pytest.fixture
def start_daemon(socket_path):
    """Starts peekpopd with the given arguments, on the same socket each time."""
    daemons = []

    def start(*arguments, **options):
        daemons.append(Daemon(socket_path, *arguments, **options))
        return daemons[-1]

    yield start
    for daemon in daemons:
        daemon.stop()


@pytest.fixture
def write(tmp_path):
    """Writes a file of the test's own, and returns its path."""

    def write(name, content):
        (tmp_path / name).write_text(str(content))
        return tmp_path / name

    return write
