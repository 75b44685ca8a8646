"""What a pad is sent, through the kernel's own hid-magicmouse, and what it is never sent."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from testkit.harness import falls_asleep, wait_until
from testkit.machine import Session, call, configure, connect, devices, haptics_pid, sh, subscribe
from testkit.magic_trackpad import ACTUATOR_DESCRIPTOR, HIDDevice, Trackpad

USER = "presser"


def bluetooth(strength, sharpness, depth):
    return f"f25301{strength}7802{sharpness}24300601{depth}184812"


def usb(strength, sharpness, depth):
    return f"5301{strength}6c02{sharpness}212b0601{depth}164113".ljust(128, "0")


PEEK = bluetooth("1c", "0a", "0d")
POP = bluetooth("30", "10", "10")
DETENT = bluetooth("10", "02", "02")


@pytest.fixture(scope="module")
def login():
    sh(f"echo 'u {USER} 1010 - /tmp /bin/sh' | systemd-sysusers -")
    session = Session(USER, 6)
    yield session
    sh(f"loginctl terminate-session {session.id}", check=False)


@pytest.fixture
def attach(service, login):
    """Plugs trackpads in, waits until they can tick, and unplugs them after the test."""
    login.activate()
    pads = []

    def make(**options):
        pads.append(Trackpad(**options))
        sh("udevadm settle")
        wait_for_ticks(sum(pad.is_plugged for pad in pads))
        return pads[-1]

    yield make
    for pad in pads:
        pad.unplug()


def wait_for_ticks(count=1):
    wait_until(lambda: sum(device["ticks"] for device in devices()) == count, f"{count} pads that can tick")


def sent(pad):
    """The pulses since the last call. Any that was on its way has come by then, or is too late."""
    time.sleep(0.2)
    outputs = pad.actuator.outputs[:]
    pad.actuator.outputs.clear()
    return outputs


def force_click(pad):
    """Presses to the pop, which the daemon must report, and returns the pulses."""
    client = subscribe()
    pad.peek()
    client.until("peek")
    time.sleep(0.2)
    pad.press(255)
    client.until("pop")
    pad.press(0)
    client.close()
    return sent(pad)


@pytest.mark.parametrize("product", [0x0265, 0x0324], ids=["2", "USB-C"])
def test_the_pad_that_is_pressed_gets_its_own_bytes(attach, product):
    wireless = attach(product=product)
    wired = attach(product=product, usb=True)
    features = [list(part.features) for part in (wireless, wired, wired.actuator)]
    assert force_click(wireless) == [PEEK, POP] and sent(wired) == []
    assert force_click(wired) == [usb("1c", "0a", "0d"), usb("30", "10", "10")] and sent(wireless) == []
    assert wired.outputs == []
    assert [part.features for part in (wireless, wired, wired.actuator)] == features


def test_the_strength_follows_the_setting_and_a_click_has_none(attach):
    pad = attach()
    for pressure in (20, 90, 20, 0):
        pad.press(pressure)
        time.sleep(0.1)
    assert sent(pad) == []
    expected = {
        "light": [bluetooth("15", "06", "08"), bluetooth("22", "0c", "0c")],
        "firm": [bluetooth("24", "0e", "10"), bluetooth("30", "18", "20")],
        "off": [],
    }
    for setting, pulses in expected.items():
        configure(f"[device apple]\nmatch-id = 004c:0265\nhaptics = {setting}\n")
        assert force_click(pad) == pulses
    assert "haptics = off" in sh("peekpopctl haptics test 2>&1", check=False)


def test_it_runs_only_with_a_pad_and_outlives_restarts(attach):
    wait_until(lambda: not haptics_pid(), "the service to stop")
    attach(usb=True).unplug()
    wait_until(lambda: not haptics_pid(), "the service to stop")
    pad = attach()
    for restart in ("systemctl restart peekpopd", "systemctl kill --signal=KILL peekpop-haptics"):
        sh(f"systemctl reset-failed peekpopd && {restart}")
        time.sleep(0.2)
        wait_for_ticks()
        assert force_click(pad) == [PEEK, POP]
    assert falls_asleep(haptics_pid())


def test_only_an_active_unlocked_user_is_ticked_or_may_ask(attach, login):
    pad = attach()
    play = {"pulse": "pop", "device": devices()[0]["id"]}
    assert "error" in call("PlayPulse", "nobody", **play)
    assert "error" in connect(USER).send("ServeTicks", more=True, actuators=[]).receive()
    assert "error" in call("PlayPulse", USER, **play | {"pulse": "f22101"})
    login.lock(True)
    assert "error" in call("PlayPulse", USER, **play)
    assert force_click(pad) == []
    login.lock(False)
    assert force_click(pad) == [PEEK, POP]
    sh("busybox chvt 9")
    wait_until(lambda: sh("loginctl show-seat seat0 --property=ActiveSession --value") == "", "an empty seat")
    assert force_click(pad) == []


def test_an_app_adds_detents_never_doubles_a_step_and_can_silence_its_press(attach):
    pad = attach()
    app = subscribe(USER)
    pad.peek()
    press = app.until("peek")[-1]["press"]
    for pulse in ("peek", "detent", "detent"):
        time.sleep(0.05)
        call("PlayPulse", USER, pulse=pulse, press=press)
    assert sent(pad) == [PEEK, DETENT, DETENT]
    assert "error" not in call("Claim", USER, press=press, silent=True)
    pad.press(255)
    app.until("pop")
    pad.press(0)
    app.until("end")
    assert "error" in call("PlayPulse", USER, pulse="detent", press=press)
    assert sent(pad) == []
    assert force_click(pad) == [PEEK, POP]
    app.close()


def test_a_flood_of_pulses_is_thinned_to_one_in_20_ms(attach):
    pad = attach()
    device = devices()[0]["id"]
    client = connect(USER)
    start = time.monotonic()
    for _ in range(100):
        client.call("PlayPulse", pulse="pop", device=device)
        time.sleep(0.002)
    pulses = sent(pad)
    assert set(pulses) == {POP} and 1 < len(pulses) <= 1 + (pad.last_output_time - start) / 0.02
    client.close()


def test_a_pulse_is_dropped_when_the_service_was_held_up(attach):
    pad = attach()
    pid = haptics_pid()
    os.kill(pid, signal.SIGSTOP)
    assert force_click(pad) == []
    os.kill(pid, signal.SIGCONT)
    assert force_click(pad) == [PEEK, POP]


def test_a_stalled_pad_holds_up_no_event_and_no_other_pad(attach):
    stalled = attach()
    other = attach()
    pid = haptics_pid()
    # uhid never blocks a writer, so strace holds the write until it is ended.
    options = f"-qq -o /dev/null -f -p {pid} -P {stalled.hidraw} -e trace=write -e inject=write:delay_exit=600s"
    with subprocess.Popen(["strace", *options.split()]) as tracer:
        try:
            wait_until(lambda: not sh(f"grep -l 'TracerPid:.0' /proc/{pid}/task/*/status", check=False), "strace")
            time.sleep(0.2)
            assert force_click(stalled) == [PEEK]
            assert force_click(other) == [PEEK, POP]
        finally:
            tracer.kill()
    assert force_click(stalled) == [PEEK, POP]


def access(user, node):
    tests = {"r": f"true <{node}", "w": f"true >{node}"}
    become = f"setpriv --reuid={user} --regid={user} --init-groups"
    return "".join(mode for mode, test in tests.items() if sh(f"{become} sh -c '{test} && echo yes'", check=False))


def test_its_user_may_write_to_actuators_and_nothing_else(attach):
    wired = attach(usb=True)
    stranger = HIDDevice((3, 0x05AC, 0x0267), ACTUATOR_DESCRIPTOR, "usb-keyboard/input2")
    sh("udevadm settle")
    event_node = call("DescribeDevices")["parameters"]["devices"][0]["node"]
    nodes = [wired.hidraw, wired.actuator.hidraw, stranger.hidraw, event_node]
    services = [access("peekpop-haptics", node) for node in nodes]
    daemons = [access("peekpop", node) for node in nodes]
    stranger.unplug()
    assert services == ["", "w", "", ""]
    assert daemons == ["", "", "", "r"]
    assert sh("id --groups --name peekpop-haptics") == "peekpop-haptics"
    assert sh(f"ps --format=user:20= --pid={haptics_pid()}") == "peekpop-haptics"


def test_its_unit_cannot_send_a_feature_report(attach):
    pad = attach()
    script = Path("/run/feature.pl")
    # HIDIOCSFEATURE of two bytes, with a report id that means nothing.
    send = r'ioctl(PAD, 0xC0024806, $report = "\x7f\0")'
    script.write_text(f'sysopen(PAD, "{pad.hidraw}", 1) or die; print {send} ? "sent" : $!')
    unit = sh("systemctl cat peekpop-haptics.service")
    changes = f"ExecStart=\nExecStart=perl {script}\nType=oneshot\nRestart=no\nStandardOutput=file:/run/feature.out"
    Path("/run/systemd/system/feature.service").write_text(f"{unit}\n{changes}\n[Unit]\nStopWhenUnneeded=no\n")
    sh("systemctl start feature")
    assert Path("/run/feature.out").read_text() == "Operation not permitted" and "7f00" not in pad.features
    # It is the unit that forbids it: the permission alone would not.
    assert sh(f"setpriv --reuid=peekpop-haptics perl {script}") == "sent" and "7f00" in pad.features


def test_the_tools_play_both_pulses_and_say_why_a_pad_cannot_tick(attach, plug):
    pad = attach()
    plug(name="Plain Pad", ids=(3, 0x1234, 0x5678))
    wait_until(lambda: len(devices()) == 2, "both devices")
    as_user = f"setpriv --reuid={USER} peekpopctl"
    assert [line.split()[-1] for line in sh(f"{as_user} haptics test").splitlines()] == ["peek", "pop"]
    assert sent(pad) == [PEEK, POP]
    assert "ticks at the peek and at the pop" in sh(f"{as_user} doctor", check=False)
    assert "not a pad that peekpop can tick" in sh(f"{as_user} devices")

    sh(f"setfacl -x u:peekpop-haptics {pad.hidraw} && systemctl restart peekpop-haptics")
    cause = f"cannot open {pad.hidraw}: Permission denied"
    wait_until(lambda: cause in sh(f"{as_user} devices"), "the cause")
    report = sh(f"{as_user} doctor", check=False).splitlines()
    remedy = next(report[number + 1] for number, line in enumerate(report) if cause in line)
    sh(remedy.split("-> ")[1].replace("sudo ", ""))
    wait_for_ticks()
