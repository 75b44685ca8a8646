from pathlib import Path

from harness import steps
from machine import DROP_INS, announced, can_open, daemon_pid, install, sh, subscribe
from virtual import WHOLE_PRESS, press_through

MAIN_FILE = Path("/etc/peekpop/peekpop.conf")


def test_an_upgrade_keeps_an_edited_configuration(pad):
    edited = MAIN_FILE.read_text().replace("#peek = 0.66", "peek = 0.7")
    MAIN_FILE.write_text(edited)
    before = daemon_pid()
    sh("systemctl reset-failed peekpopd")
    install("peekpop-next.deb")
    assert MAIN_FILE.read_text() == edited
    client = subscribe()
    assert announced(client)["levels"]["peek"] == 0.7
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert daemon_pid() != before


def test_purging_leaves_nothing_running_and_no_access(pad, plug):
    (DROP_INS / "90-calibrated-pad.conf").write_text("")
    assert can_open("peekpop", pad.node)
    sh("dpkg --purge peekpop")
    later = plug()
    sh("udevadm settle")
    assert sh("pgrep peekpop", check=False) == ""
    assert sh("systemctl list-units --no-legend --state=active 'peekpop*'") == ""
    assert not can_open("peekpop", pad.node) and not can_open("peekpop", later.node)
    assert sh("find /etc /run /usr/bin /lib/systemd /lib/udev -name '*peekpop*' -not -path '/run/systemd/*'") == ""
