"""From at-spi2-core 2.61 on, each login begins with accessibility off."""

import subprocess

from testkit.harness import wait_until
from testkit.session import Agent
from testkit.shell import gsettings

ASK = "gdbus call -e -d org.a11y.Bus -o /org/a11y/bus -m org.freedesktop.DBus.Properties.Get org.a11y.Status IsEnabled"


def test_it_is_on_at_the_next_login_of_a_user_who_has_switched_it_on(start, monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("login")
    variables = {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder, "GSETTINGS_BACKEND": "keyfile"}
    for name, value in (variables | {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus"}).items():
        monkeypatch.setenv(name, str(value))
    gsettings("set", "org.gnome.desktop.interface", "toolkit-accessibility", "true")
    start("dbus-daemon", "--session", f"--address=unix:path={folder}/bus")
    wait_until((folder / "bus").exists, "the bus")
    start(Agent.PATH)
    wait_until(lambda: "true" in subprocess.getoutput(ASK), "accessibility")
