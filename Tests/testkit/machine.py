"""The guest, with the installed service."""

import pwd
import subprocess
import time
from pathlib import Path

from testkit.harness import Client, acting_as, of_type, wait_until

SOCKET = "/run/peekpop/socket"
DROP_INS = Path("/etc/peekpop/peekpop.conf.d")


def sh(command, check=True):
    result = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert result.returncode == 0 or not check, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout.strip()


def install(package="peekpop.deb"):
    # The guest's dpkg knows of none of the packages that were unpacked into it.
    sh(f"dpkg --install --force-depends {package}")


def daemon_pid():
    return int(sh("systemctl show --property=MainPID --value peekpopd"))


def haptics_pid():
    """Zero while the service does not run."""
    return int(sh("systemctl show --property=MainPID --value peekpop-haptics"))


def journal(options=""):
    sh("journalctl --sync")
    return sh(f"journalctl --unit=peekpopd --output=cat {options}")


def connect(user="root"):
    account = pwd.getpwnam(user)
    with acting_as(account.pw_uid, account.pw_gid):
        return Client(SOCKET)


def call(method, user="root", **parameters):
    client = connect(user)
    try:
        return client.call(method, **parameters)
    finally:
        client.close()


def subscribe(user="root", **parameters):
    client = connect(user).send("Subscribe", more=True, **parameters)
    client.until("ready")
    return client


def announced(client):
    """The next device that the client is told of."""
    return of_type(client.until("device_added"), "device_added")[0]["info"]


def devices():
    return call("ListDevices")["parameters"]["devices"]


def is_receiving(user):
    return call("GetStatus", user)["parameters"]["receiving"]


def configure(text):
    (DROP_INS / "test.conf").write_text(text)
    assert call("Reload") == {"parameters": {}}


def can_open(user, node):
    return (
        sh(f"setpriv --reuid={user} --regid={user} --init-groups sh -c 'true <{node}' && echo yes", check=False)
        == "yes"
    )


class Session:
    """A login on a virtual terminal of seat0."""

    def __init__(self, user, terminal):
        self.user, self.unit = user, f"login-{terminal}"
        sh(
            f"systemd-run --unit={self.unit} -p User={user} -p PAMName=login -p TTYPath=/dev/tty{terminal} "
            f"-p StandardInput=tty -E XDG_SEAT=seat0 -E XDG_VTNR={terminal} sleep infinity"
        )

        def listed():
            time.sleep(0.2)
            return [row.split()[0] for row in sh("loginctl --no-legend").splitlines() if f"tty{terminal}" in row]

        self.id = wait_until(listed, "the session")[0]

    def activate(self):
        sh(f"loginctl activate {self.id}")
        wait_until(lambda: is_receiving(self.user), f"{self.user} to get presses")

    def lock(self, locked):
        manager = "org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager"
        path = sh(f"busctl call {manager} GetSession s {self.id}").split('"')[1]
        sh(f"busctl call org.freedesktop.login1 {path} org.freedesktop.login1.Session SetLockedHint b {int(locked)}")
        wait_until(lambda: is_receiving(self.user) != locked, "the lock to be noticed")
