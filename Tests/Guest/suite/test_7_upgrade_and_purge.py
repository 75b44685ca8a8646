from pathlib import Path

from testkit.harness import steps, wait_until
from testkit.machine import DROP_INS, announced, can_open, daemon_pid, devices, haptics_pid, install, sh, subscribe
from testkit.magic_trackpad import Trackpad
from testkit.virtual import WHOLE_PRESS, press_through

MAIN_FILE = Path("/etc/peekpop/peekpop.conf")


def can_tick():
    return any(device["ticks"] for device in devices())


def test_an_upgrade_keeps_an_edited_configuration_and_the_ticks(pad):
    trackpad = Trackpad()
    wait_until(can_tick, "the trackpad to be able to tick")
    haptics_before = haptics_pid()
    edited = MAIN_FILE.read_text().replace("#peek = 2.5x", "peek = 0.7")
    MAIN_FILE.write_text(edited)
    before = daemon_pid()
    sh("systemctl reset-failed peekpopd")
    install("peekpop-next.deb")
    assert MAIN_FILE.read_text() == edited
    wait_until(can_tick, "the ticks to be back")
    assert haptics_pid() != haptics_before
    trackpad.unplug()
    wait_until(lambda: len(devices()) == 1, "the trackpad to go")
    client = subscribe()
    assert announced(client)["levels"]["peek"] == 0.7
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert daemon_pid() != before


def test_purging_leaves_nothing_running_and_no_access(pad, plug):
    (DROP_INS / "90-calibrated-pad.conf").write_text("")
    assert can_open("peekpop", pad.node)
    trackpad = Trackpad()
    wait_until(can_tick, "the trackpad to be able to tick")
    sh("dpkg --purge peekpop")
    assert "peekpop" not in sh(f"getfacl {trackpad.hidraw}")
    later = plug()
    sh("udevadm settle")
    assert sh("pgrep peekpop", check=False) == ""
    assert sh("systemctl list-units --no-legend --state=active 'peekpop*'") == ""
    assert not can_open("peekpop", pad.node) and not can_open("peekpop", later.node)
    assert sh("find /etc /run /usr/bin /lib/systemd /lib/udev -name '*peekpop*' -not -path '/run/systemd/*'") == ""
