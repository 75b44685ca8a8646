import json
import re
import signal
import subprocess
import time
from pathlib import Path

from gestures import Pad
from harness import run, steps
from machine import DROP_INS, announced, devices, sh
from virtual import WHOLE_PRESS, press_through


def test_a_recording_plays_back_through_evemu(pad, client, tmp_path):
    path = tmp_path / "press.evemu"
    recorder = subprocess.Popen(["peekpopctl", "record", "-o", path], stderr=subprocess.PIPE, text=True)
    assert "Recording Virtual Pad" in recorder.stderr.readline()
    press_through(pad, client)
    time.sleep(0.2)
    recorder.send_signal(signal.SIGINT)
    assert recorder.wait() == 0
    replayed = run("peekpopctl", "replay", "--json", path).stdout
    assert steps(map(json.loads, replayed.splitlines())) == WHOLE_PRESS

    # The pop came at a deadline, just before the lift. Longer waits make it safe from the player's own timing.
    lines = [line.split(" ", 2) for line in path.read_text().splitlines()]
    slow = [[w[0], f"{float(w[1]) * 4:.6f}", w[2]] if w[0] == "E:" else w for w in lines]
    (tmp_path / "slow.evemu").write_text("".join(" ".join(words) + "\n" for words in slow))
    copy = subprocess.Popen(["evemu-device", path], stdout=subprocess.PIPE, text=True)
    assert announced(client)["hardware_id"] == "004c:0265"
    sh(f"evemu-play {copy.stdout.readline().split()[-1]} <{tmp_path}/slow.evemu")
    assert steps(client.until("end")) == WHOLE_PRESS
    copy.terminate()
    assert "File exists" in run("peekpopctl", "record", pad.node, "-o", path).stderr


def test_a_keyboard_is_not_recorded(service):
    keyboard = next(Path("/dev/input/by-path").glob("*-event-kbd"))
    result = run("peekpopctl", "record", keyboard)
    assert (result.returncode, result.stdout) == (1, "")
    assert "is no touchpad, touchscreen or pen" in result.stderr


def test_the_keys_of_a_combined_device_are_not_recorded(service, plug):
    device = plug("keyboard-with-pad")
    recorder = subprocess.Popen(["peekpopctl", "record", device.node], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    recorder.stderr.readline()
    device.frame((1, 30, 1))
    device.touch()
    time.sleep(0.2)
    device.unplug()
    keys = set(re.findall(r"E: \S+ 0001 (\w+)", recorder.communicate()[0].decode()))
    assert keys == {"014a", "0145"}


def test_a_saved_calibration_is_in_force_at_once(pad, tmp_path):
    for name, force in [("ordinary", 0.3), ("firm", 0.5), ("hard", 0.8)]:
        (tmp_path / name).write_text(str(Pad().touch().move(0.3, force).wait(0.3).lift()))
    options = " ".join(f"--{name} {tmp_path / name}" for name in ("ordinary", "firm", "hard"))
    overlap = run("peekpopctl", "calibrate", "--save", "--ordinary", tmp_path / "firm", "--firm", tmp_path / "firm")
    assert overlap.returncode == 1 and "nothing was saved" in overlap.stderr and not list(DROP_INS.iterdir())
    section = sh(f"umask 077; peekpopctl calibrate --save {options}")
    (saved,) = DROP_INS.iterdir()
    assert saved.read_text().strip() == section
    levels = devices()[0]["levels"]
    assert 0.3 < levels["peek"] < 0.5 < levels["pop"] < 0.8


def test_the_doctor_names_the_command_that_restores_access(pad):
    sh(f"setfacl -b {pad.node} && systemctl reset-failed peekpopd && systemctl restart peekpopd")
    result = run("peekpopctl", "doctor")
    assert result.returncode == 1 and "problem  No access to Virtual Pad" in result.stdout
    sh(result.stdout.split("-> sudo ")[-1])
    sh("udevadm settle")
    assert run("peekpopctl", "doctor").returncode == 0


def test_the_doctor_without_any_device(service):
    result = run("peekpopctl", "doctor")
    assert result.returncode == 1 and "problem  No device" in result.stdout
