import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
import varlink
from evdev import InputDevice
from evdev import ecodes as e
from testkit.harness import Daemon, falls_asleep, of_type, open_files, steps, thread_status, wait_until
from testkit.machine import SOCKET, announced, configure, daemon_pid, devices, sh, subscribe
from testkit.magic_trackpad import Trackpad, finger
from testkit.virtual import WHOLE_PRESS, VirtualDevice, press_through


@pytest.mark.parametrize(("name", "presses"), [("windows-single-finger-press", 3), ("windows-click-pulses", 0)])
def test_a_real_finger_reaches_a_varlink_client(service, name, presses):
    if not Path(f"{name}.evemu").exists():
        pytest.skip("needs the shared recordings")
    with varlink.Client.new_with_address(f"unix:{SOCKET}") as client, client.open("io.peekpop.Daemon") as daemon:
        events = (reply["event"] for reply in daemon.Subscribe(_more=True))
        assert next(events)["type"] == "ready"
        device = subprocess.Popen(["evemu-device", f"{name}.evemu"], stdout=subprocess.PIPE, text=True)
        assert next(events)["info"]["hardware_id"] == "004c:0265"
        node = device.stdout.readline().split()[-1]
        player = subprocess.Popen(f"evemu-play {node} <{name}.evemu; sleep 1; kill {device.pid}", shell=True)
        types = list(iter(lambda: next(events)["type"], "device_removed"))
    assert player.wait() == 0
    assert [kind for kind in types if kind in ("peek", "pop")] == ["peek", "pop"] * presses


def settled_trackpad(usb):
    """Its node is first a mouse, under hid-generic, and then the pad."""
    trackpad = Trackpad(usb)
    wait_until(lambda: devices(), "the trackpad")
    sh("udevadm settle")
    return trackpad


def test_a_magic_trackpad_keeps_its_settings_when_it_comes_back_on_another_node_and_bus(client, plug):
    configure("[device apple]\nmatch-id = 004c:0265 05ac:0265\npeek = 0.5\n")
    nodes = set()
    for usb, hardware_id in [(False, "004c:0265"), (True, "05ac:0265")]:
        trackpad = settled_trackpad(usb)
        info = announced(client)
        assert (info["hardware_id"], info["sensing"], info["levels"]["peek"]) == (hardware_id, "force", 0.5)
        nodes |= {name for name in open_files(daemon_pid()) if name.startswith("/dev/input")}
        trackpad.send(finger(0, 0, 0, 20))
        trackpad.send(finger(0, 0, 0, 140), click=True)
        events = client.until("peek")
        trackpad.send(finger(0, 0, 0, 255), click=True)
        events += client.until("pop")
        trackpad.send(finger(0, 0, 0, 0, down=False))
        events += client.until("end")
        assert steps(events) == WHOLE_PRESS
        assert of_type(events, "pop")[0]["force"] == 1
        trackpad.unplug()
        client.until("device_removed")
        plug("keyboard-with-pad")
    assert len(nodes) == 2


@pytest.mark.parametrize("kind", ["single-touch", "semi-mt", "touchscreen", "pen"])
def test_every_kind_of_device_presses(client, plug, kind):
    configure("[device pens]\nmatch-kind = pen\nenabled = yes\n")
    device = plug(kind, ids=(3, 0x1234, 0x5678))
    assert announced(client)["kind"] == (kind if kind in ("touchscreen", "pen") else "touchpad")
    assert steps(press_through(device, client)) == WHOLE_PRESS


def test_the_calibration_matrix_comes_from_udev_and_follows_its_changes(client, plug):
    screen = plug("touchscreen")
    first = announced(client)
    rule = Path("/etc/udev/rules.d/70-rotate.rules")
    rule.write_text('ENV{ID_INPUT_TOUCHSCREEN}=="1", ENV{LIBINPUT_CALIBRATION_MATRIX}="0 -1 1 1 0 0"\n')
    sh(f"udevadm control --reload && udevadm trigger --settle {screen.node} && rm {rule} && udevadm control --reload")
    assert announced(client)["id"] != first["id"]
    screen.peek()
    client.until("peek")
    screen.move(90, 55)
    screen.lift()
    end = client.until("end")[-1]
    assert (end["dx_mm"], end["dy_mm"]) == pytest.approx((0, 10))


def test_unplugging_in_mid_peek(pad, client, plug):
    pad.peek()
    client.until("peek")
    pad.unplug()
    assert steps(client.until("device_removed")) == ["end:device_removed"]
    falls_asleep(daemon_pid())
    pad = plug()
    announced(client)
    assert steps(press_through(pad, client)) == WHOLE_PRESS


def test_replugging_leaks_nothing(client):
    def replug(rounds):
        for _ in range(rounds):
            pad = VirtualDevice()
            announced(client)
            pad.unplug()
            client.until("device_removed")
        assert not devices()
        falls_asleep(pid)
        return len(open_files(pid)), int(thread_status(pid)["peekpopd"]["RssAnon"].split()[0])

    pid = daemon_pid()
    files, kibibytes = replug(10)
    files_after, kibibytes_after = replug(200)
    assert files_after == files
    # One device's libevdev state alone is over 4 KiB.
    assert kibibytes_after - kibibytes < 200


def cancels_once_and_recovers(pad, client):
    assert steps(client.until("end")) == ["end:events_lost"]
    pad.press(1)
    time.sleep(0.3)
    pad.lift()
    assert steps(press_through(pad, client)) == WHOLE_PRESS


def test_an_overrun_of_the_kernels_buffer(pad, client):
    pid = daemon_pid()
    pad.peek()
    client.until("peek")
    os.kill(pid, signal.SIGSTOP)
    for step in range(1500):
        pad.press(0.95 + 0.02 * (step % 2))
    os.kill(pid, signal.SIGCONT)
    cancels_once_and_recovers(pad, client)


def test_a_tracking_id_over_a_live_one(pad, client):
    pad.peek()
    client.until("peek")
    pad.frame((e.EV_ABS, e.ABS_MT_TRACKING_ID, 500))
    cancels_once_and_recovers(pad, client)


def test_another_programs_grab_in_mid_press(pad, client):
    pad.peek()
    client.until("peek")
    other = InputDevice(pad.node)
    # This would fail if the daemon held a grab.
    other.grab()
    pad.lift()
    assert steps(client.until("end")) == ["end:events_lost"]
    other.close()
    assert steps(press_through(pad, client)) == WHOLE_PRESS


def test_a_device_that_the_kernel_puts_to_rest_in_mid_press(pad, client):
    """Inhibiting releases its keys as suspending does, and that is not the user letting go."""
    inhibited = Path(f"/sys/class/input/{Path(pad.node).name}/device/inhibited")
    pad.peek()
    client.until("peek")
    inhibited.write_text("1")
    assert steps(client.until("end")) == ["end:events_lost"]
    inhibited.write_text("0")
    assert steps(press_through(pad, client)) == WHOLE_PRESS


def test_a_steady_finger_is_no_grab(pad, client):
    pad.peek()
    client.until("peek")
    time.sleep(2)
    pad.lift()
    assert steps(client.until("end")) == ["end:released"]


def test_a_finger_that_is_down_at_the_start_begins_no_press(pad):
    pad.peek()
    sh("systemctl restart peekpopd")
    client = subscribe()
    announced(client)
    pad.press(1)
    time.sleep(0.3)
    pad.lift()
    assert steps(press_through(pad, client)) == WHOLE_PRESS


def test_nothing_runs_without_a_touch(pad, client):
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    falls_asleep(daemon_pid())


def test_a_named_device_costs_no_allocation_per_frame(plug, tmp_path):
    pad, count = plug(), tmp_path / "count"
    environment = {"LD_PRELOAD": str(Path("count-allocations.so").resolve()), "ALLOCATION_COUNT": str(count)}
    daemon = Daemon("/tmp/named-socket", "--device", pad.node, env=environment)
    client = daemon.subscribe(force=True)
    announced(client)
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    warm = int.from_bytes(count.read_bytes(), "little")
    for _ in range(20):
        assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert int.from_bytes(count.read_bytes(), "little") == warm > 0
    daemon.stop()
