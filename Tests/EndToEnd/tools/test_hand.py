"""Levels that learn the hand: in `replay`, over a restart of the daemon, and in the tools."""

import os

import pytest
from testkit.gestures import Pad
from testkit.harness import of_type, replay, run, wait_until


def held(pad, force):
    return pad.touch().move(0.3, force=force).wait(0.3).lift().wait(0.4)


def test_replay_learns_within_a_recording(write):
    assert len(of_type(replay(str(held(Pad(), 0.72))), "peek")) == 1
    learned = str(held(held(Pad().clicks(0.6), 0.72), 0.9))
    assert len(of_type(replay(learned), "peek")) == 1
    assert (
        "under the peek level of 0.81 (raised for this hand)"
        in run("peekpopctl", "replay", "--explain", "-", stdin=learned).stdout
    )
    config = write("c", "[defaults]\npeek = 0.66")
    assert (
        run("peekpopctl", "replay", "--json", "--config", config, "-", stdin=learned).stdout.count('"type":"peek"') == 2
    )


def test_a_hand_outlasts_the_daemon_until_it_is_forgotten(start_daemon, write, tmp_path):
    def start(pad):
        recording = write("r", pad.wait(600).touch())
        return start_daemon("--replay", recording, env=os.environ | {"STATE_DIRECTORY": str(tmp_path)})

    daemon = start(Pad().clicks(0.6))
    client = daemon.subscribe()
    wait_until((tmp_path / "hands").exists, "the hand")
    daemon.kill()
    client.close()
    write("hands", "damaged\n0 a nan\n" + (tmp_path / "hands").read_text())
    daemon = start(Pad().touch().lift())
    assert "has damaged lines" in daemon.log()
    report = run("peekpopctl", "doctor", env=daemon.env).stdout
    assert "at up to 0.6, so the peek has risen to 0.81" in report and "peekpopctl hand forget --device d1" in report
    assert "still learning" in run("peekpopctl", "hand", "forget", "--device", "d1", env=daemon.env).stdout
    daemon.stop()
    assert start(Pad().touch().lift()).call("ListDevices")["parameters"]["devices"][0]["levels"]["peek"] == 0.66


@pytest.mark.parametrize(
    "text", ['{\n   "entries" : [\n      {\n         "buttonsDown" : 0,\n', '{"entries":[{"type":"hardwareState"}]}']
)
def test_a_chromiumos_activity_log_is_named(text):
    assert "this is a ChromiumOS activity log" in run("peekpopctl", "replay", "-", stdin=text).stderr
