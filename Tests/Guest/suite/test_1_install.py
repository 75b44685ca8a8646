import os
import re
from pathlib import Path

from testkit.harness import open_files, steps, thread_status, wait_until
from testkit.machine import announced, call, can_open, daemon_pid, devices, install, sh, subscribe
from testkit.magic_trackpad import Trackpad
from testkit.virtual import WHOLE_PRESS, press_through


def test_a_pad_that_is_plugged_in_already_works_after_installing(plug):
    pad = plug()
    trackpad = Trackpad()
    sh("udevadm settle")
    install()
    wait_until(lambda: any(device["ticks"] for device in devices()), "the trackpad to be able to tick")
    trackpad.unplug()
    wait_until(lambda: len(devices()) == 1, "the trackpad to go")
    client = subscribe()
    assert announced(client)["name"] == "Virtual Pad"
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert sh("systemctl is-enabled peekpopd.service peekpopd.socket").split() == ["enabled", "enabled"]


def test_only_the_input_thread_is_realtime_and_nothing_is_root(service):
    threads = thread_status(daemon_pid())
    policies = {name: os.sched_getscheduler(int(thread["Pid"])) & 0xFF for name, thread in threads.items()}
    assert policies == {"peekpopd": os.SCHED_OTHER, "peekpop-input": os.SCHED_FIFO}
    assert set(threads["peekpopd"]["Uid"].split()) == {sh("id -u peekpop")}
    assert int(threads["peekpopd"]["CapEff"], 16) == 0
    assert call("GetStatus")["parameters"]["realtime"] is True


def test_the_units_are_sound_and_hardened(service):
    assert sh("systemd-analyze verify --man=no peekpopd.service peekpopd.socket peekpop-haptics.service 2>&1") == ""
    for unit in ("peekpopd.service", "peekpop-haptics.service"):
        report = sh(f"systemd-analyze security {unit}")
        assert float(re.search(rf"exposure level for {unit}: ([\d.]+)", report)[1]) <= 1.2


def test_the_daemon_can_read_touch_devices_and_nothing_else(pad, plug):
    combined = plug("keyboard-with-pad")
    sh("udevadm settle")
    nodes = [str(path) for path in Path("/dev/input").glob("event*")]
    assert any("ID_INPUT_KEYBOARD=1" in sh(f"udevadm info {node}") for node in nodes if node != combined.node)
    assert [node for node in nodes if can_open("peekpop", node)] == [pad.node]
    assert [name for name in open_files(daemon_pid()) if name.startswith("/dev/input")] == [pad.node]
    assert sh(f"stat --format='%G %a' {pad.node}") == "input 660"
    assert sh("id --groups --name peekpop") == "peekpop"
    (unreadable,) = call("DescribeDevices")["parameters"]["unreadable"]
    assert unreadable["node"] == combined.node and "also a keyboard" in unreadable["explanation"]
