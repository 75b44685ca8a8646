import json
import socket
from pathlib import Path

import pytest
from testkit.gestures import Pad
from testkit.harness import SCENARIOS, need_shared, of_type, replay, run, steps, wait_until

varlink = pytest.importorskip("varlink")


@pytest.fixture
def interface(socket_path):
    def connect():
        return varlink.Client.new_with_address(f"unix:{socket_path}").open("io.peekpop.Daemon")

    return connect


def until_removed(connection):
    events = []
    for reply in connection.Subscribe(_more=True):
        events.append(reply["event"])
        if events[-1]["type"] == "device_removed":
            return events


def test_a_real_finger_in_real_time(start_daemon, interface, tmp_path):
    folder = need_shared("recordings") / "magic-trackpad-2"
    start_daemon("--replay", folder / "windows-single-finger-press.evemu")
    assert steps(until_removed(interface())) == ["begin", "peek", "pop", "end:released"] * 3


def test_real_clicks_in_real_time(start_daemon, interface):
    start_daemon("--replay", need_shared("recordings") / "magic-trackpad-2/windows-click-pulses.evemu")
    assert not of_type(until_removed(interface()), "peek")


@pytest.mark.parametrize("name", ["peek-and-pop", "steady-press-sends-no-events", "device-goes-while-peeking"])
def test_the_daemon_sends_what_replay_prints_on_another_clock(start_daemon, name):
    def relative(events):
        start = events[2]["time_usec"]
        return [event | {"time_usec": event["time_usec"] - start} for event in events[2:]]

    daemon = start_daemon("--replay", SCENARIOS / f"{name}.evemu")
    live, printed = daemon.subscribe().until("device_removed"), replay(SCENARIOS / f"{name}.evemu")
    assert [event["type"] for event in live[:2]] == ["ready", "device_added"]
    assert live[1]["info"] == printed[1]["info"]
    assert relative(live) == relative(printed)
    assert daemon.call("ListDevices") == {"parameters": {"devices": []}}


def test_a_varlink_library_can_use_every_method(start_daemon, interface, held):
    start_daemon("--replay", held)
    daemon = interface()
    (device,) = daemon.ListDevices()["devices"]
    assert (device["hardware_id"], device["raw_maximum"], device["levels"]["peek"]) == ("004c:0265", 253, 0.66)
    assert daemon.DescribeDevices()["devices"][0]["outlook"] == "works"
    events = (reply["event"] for reply in interface().Subscribe(_more=True))
    press = next(event for event in events if event["type"] == "peek")["press"]
    assert daemon.GetStatus()["subscribers"] == 1
    daemon.Claim(press)
    daemon.Claim(press)
    daemon.Reload()
    rest = [next(events) for _ in range(3)]
    assert steps(rest) == ["claimed", "end:reloaded"] and rest[-1]["claimed"] is True
    with pytest.raises(varlink.VarlinkError, match="NoSuchPress"):
        daemon.Claim(press)


def test_the_interface_only_grows(start_daemon, held):
    def declarations(text):
        def shape(member):
            if isinstance(member, varlink.scanner._Struct):
                return {name: shape(field) for name, field in member.fields.items()}
            if isinstance(member, varlink.scanner._Enum):
                return dict.fromkeys(member.fields, "value")
            parts = {key: shape(value) for key, value in getattr(member, "__dict__", {}).items() if key not in notes}
            return {"is": type(member).__name__, **parts} if parts else repr(member)

        notes = ("doc", "signature")
        return {name: shape(member) for name, member in varlink.Interface(text).members.items()}

    def contains(new, old):
        if not isinstance(old, dict):
            return new == old
        return isinstance(new, dict) and all(key in new and contains(new[key], old[key]) for key in old)

    daemon = start_daemon("--replay", held)
    assert "io.peekpop.Daemon" in daemon.call("org.varlink.service.GetInfo")["parameters"]["interfaces"]
    reply = daemon.call("org.varlink.service.GetInterfaceDescription", interface="io.peekpop.Daemon")
    text = reply["parameters"]["description"]
    first = declarations((Path(__file__).parent / "first-release.varlink").read_text())
    assert contains(declarations(text), first)
    for old, broken in [("press: ?int", "press: ?string"), (", palm,", ","), ("method Claim", "method Take")]:
        assert not contains(declarations(text.replace(old, broken)), first)


def test_light_touches_reach_only_those_who_ask_for_force(start_daemon, write):
    daemon = start_daemon("--replay", write("light", Pad().touch().move(0.2, 0.3, dx=20).lift()), "--loop")
    plain, with_force = daemon.subscribe(), daemon.subscribe(force=True)
    plain.until("device_added")
    with_force.until("device_added")
    while (event := with_force.until("force")[-1])["fingers"]:
        assert set(event) - {"ruled_out"} == {"type", "time_usec", "device", "force", "button", "fingers"}
    assert event["force"] == 0
    daemon.stop()
    assert plain.until(None) == []


def test_the_force_stream_can_be_switched_off(start_daemon, write, held):
    daemon = start_daemon("--replay", held, "--config", write("c", "[daemon]\nforce-stream = no"))
    assert daemon.subscribe(force=True).receive()["error"] == "io.peekpop.Daemon.NotAllowed"


def test_whoever_missed_the_begin_gets_nothing_of_the_press(start_daemon, held):
    daemon = start_daemon("--replay", held)
    early = daemon.subscribe()
    early.until("peek")
    late = daemon.subscribe()
    late.until("device_added")
    daemon.stop()
    assert (steps(early.until(None)), late.until(None)) == (["end:shutdown"], [])


def test_closing_only_the_writing_side_does_not_unsubscribe(start_daemon, pressing):
    daemon = start_daemon("--replay", pressing)
    client = daemon.subscribe()
    client.socket.shutdown(socket.SHUT_WR)
    assert "pop" in steps(client.until("device_removed"))
    client.close()
    wait_until(lambda: daemon.call("GetStatus")["parameters"]["subscribers"] == 0)


def test_a_loop_never_uses_a_press_number_twice(start_daemon, pressing):
    client = start_daemon("--replay", pressing, "--loop").subscribe()
    assert [client.until("pop")[-1]["press"] for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize("start", [0, 1_700_000_000])
def test_a_clock_that_jumps_cancels_one_press_and_not_the_next(start_daemon, write, start):
    pad = Pad().wait(1000).touch().move(0.05, 0.76).wait(0.25).move(0.02, 0.7)
    pad.frames = start * pad.rate
    pad.move(0.05, 1).lift().touch().move(0.05, 0.76).wait(0.4).lift()
    expected = ["begin", "peek", "end:events_lost", "begin", "peek", "end:released"]
    assert steps(replay(pad)) == expected
    assert steps(start_daemon("--replay", write("jump", pad)).subscribe().until("device_removed")) == expected


def test_status_and_monitor(start_daemon, pressing):
    daemon = start_daemon("--replay", pressing)
    assert json.loads(run("peekpopctl", "status", "--json", env=daemon.env).stdout)["receiving"] is True
    assert "receiving    yes" in run("peekpopctl", "status", env=daemon.env).stdout
    lines = run("peekpopctl", "monitor", "--json", "--until-removed", env=daemon.env).stdout.splitlines()
    assert steps(map(json.loads, lines)) == ["begin", "peek", "pop", "end:released"]


def test_a_recording_does_not_tick_and_the_haptics_service_is_no_subscriber(start_daemon, interface, held):
    daemon = start_daemon("--replay", held)
    service = interface().ServeTicks([{"node": "/dev/input/event5", "ticks": True}], _more=True)
    assert next(service)["nodes"] == []
    assert daemon.call("GetStatus")["parameters"]["subscribers"] == 0
    assert "ticks" not in daemon.call("ListDevices")["parameters"]["devices"][0]
    with pytest.raises(varlink.VarlinkError, match="CannotTick.*recording"):
        interface().PlayPulse("peek", None, "d1")
