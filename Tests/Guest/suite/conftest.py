from pathlib import Path

import pytest
from testkit.harness import wait_until
from testkit.machine import DROP_INS, announced, call, devices, install, sh, subscribe
from testkit.virtual import VirtualDevice


@pytest.fixture
def plug():
    """Makes virtual devices, and unplugs them after the test."""
    made = []

    def make(*arguments, **options):
        made.append(VirtualDevice(*arguments, **options))
        return made[-1]

    yield make
    for device in made:
        device.unplug()


@pytest.fixture
def service():
    """The installed service with no device and no settings."""
    if not Path("/usr/bin/peekpopd").exists():
        install()
    wait_until(lambda: not devices(), "the last test's devices to go")
    yield
    if drop_ins := list(DROP_INS.glob("*")):
        for path in drop_ins:
            path.unlink()
        call("Reload")


@pytest.fixture
def client(service):
    client = subscribe()
    yield client
    client.close()


@pytest.fixture
def pad(client, plug):
    pad = plug()
    announced(client)
    return pad


@pytest.fixture
def override_unit(service):
    folder = Path("/run/systemd/system/peekpopd.service.d")

    def restart_with(line):
        folder.mkdir(exist_ok=True)
        (folder / "test.conf").write_text(f"[Service]\n{line}\n")
        sh("systemctl daemon-reload && systemctl reset-failed peekpopd && systemctl restart peekpopd")

    yield restart_with
    restart_with("")
