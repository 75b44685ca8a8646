import json
import os
import signal
from pathlib import Path

import pytest
from testkit.gestures import Pad
from testkit.harness import BIN, PATIENCE, run, wait_until
from testkit.session import Agent, binding, lines

TRIGGERS = ["peek", "pop", "release", "release-after-peek", "release-after-pop"]
EVERY_TRIGGER = "".join(binding(trigger, trigger) for trigger in TRIGGERS)


@pytest.mark.parametrize(
    ("pop", "expected"),
    [(False, ["peek", "release", "release-after-peek"]), (True, ["peek", "pop", "release", "release-after-pop"])],
)
def test_each_trigger_fires_once(finger, start_agent, pop, expected):
    agent = start_agent(EVERY_TRIGGER).connected()
    finger.begin()
    finger.release()
    finger.force_click(pop)
    assert agent.ran(len(expected)) == expected


def test_a_binding_can_be_for_one_device(finger, start_agent):
    matches = {
        "id": "match-id = 004c:0265",
        "kind": "match-kind = touchpad",
        "name": "match-name = test*",
        "other-id": "match-id = 004c:0001",
        "other-kind": "match-name = test*\nmatch-kind = pen",
    }
    agent = start_agent("".join(binding(name, "peek", match) for name, match in matches.items())).connected()
    finger.force_click()
    assert agent.ran(3) == ["id", "kind", "name"]


def test_a_cancelled_press_has_no_release(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    finger.peek()
    finger.close()
    assert finger.events.until("end")[-1]["reason"] == "device_removed"
    agent.catch_up()
    assert agent.ran(1) == ["peek"]


def test_a_claimed_press_is_left_to_its_app(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    assert "error" not in finger.daemon.call("Claim", press=finger.begin()["press"])
    finger.force_click(pop=True)
    finger.force_click()
    assert agent.ran(3) == ["peek", "release", "release-after-peek"]


def test_a_claim_that_follows_the_peek_closely_still_wins(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    # Stopped, so that it gets begin, peek and claim together however slow this machine is.
    agent.process.send_signal(signal.SIGSTOP)
    try:
        assert "error" not in finger.daemon.call("Claim", press=finger.peek()["press"])
    finally:
        agent.process.send_signal(signal.SIGCONT)
    finger.release()
    finger.force_click()
    assert agent.ran(3) == ["peek", "release", "release-after-peek"]


def test_the_event_arrives_only_as_variables(start_agent, start_daemon, home):
    name = "Pad $(touch spilled); `touch spilled` '\" %s"
    (home / "pad.evemu").write_text(str(Pad(name).peek().move(0.1, dx=10).lift()))
    agent = start_agent('[binding mine]\non = release\nrun = env > env; echo "$PEEKPOP_DEVICE_NAME" >> ran\n')
    start_daemon("--replay", home / "pad.evemu")
    assert agent.ran(1) == [name]
    assert not (home / "spilled").exists()
    variables = {key: value for key, _, value in (line.partition("=") for line in lines(home / "env"))}
    event = json.loads(variables["PEEKPOP_EVENT"])
    assert (event["type"], str(event["press"])) == ("end", variables["PEEKPOP_PRESS"])
    words = [variables[f"PEEKPOP_{key}"] for key in ("BINDING", "TRIGGER", "DEVICE_KIND", "HARDWARE_ID")]
    assert words == ["mine", "release-after-peek", "touchpad", "004c:0265"]
    numbers = [float(variables[f"PEEKPOP_{key}"]) for key in ("X", "Y", "DX_MM", "DY_MM")]
    assert numbers == pytest.approx([90 / 160, 0.5, 10, 0], abs=0.01)


def test_a_command_that_hangs_delays_nothing_and_outlives_the_agent(finger, start_agent):
    hang = "[binding hang]\non = peek\nrun = echo $$ > pid; exec sleep 600\n"
    agent = start_agent(hang + binding("next", "release")).connected()
    finger.force_click()
    pid = int(wait_until(lambda: lines(Path("pid")))[0])
    try:
        assert wait_until(lambda: lines(Path("ran"))) == ["next"]
        wait_until(lambda: agent.children() == [pid], "the other command to be reaped")
        assert agent.stop() == 0
        assert os.getsid(pid) == pid
        # It holds no lock of the agent's.
        start_agent().connected()
    finally:
        os.kill(pid, signal.SIGKILL)


def test_failures_are_logged_with_their_status(finger, start_agent):
    commands = {"exits": "exit 3", "absent": "no-such-program", "term": "kill -TERM $$", "pipe": "kill -PIPE $$"}
    text = "".join(f"[binding {name}]\non = peek\nrun = {command}\n" for name, command in commands.items())
    agent = start_agent(text).connected()
    finger.force_click()
    agent.wait_for("agent.conf:3: binding 'exits' failed with status 3\n")
    agent.wait_for("agent.conf:6: binding 'absent' failed with status 127 (command not found)")
    # The agent blocks the one and ignores the other, and must pass on neither.
    agent.wait_for("binding 'term' was killed by signal 15")
    agent.wait_for("binding 'pipe' was killed by signal 13")
    assert agent.children() == []


def test_a_binding_that_keeps_failing_gets_one_notification_with_the_cause(bus, start_service, finger, start_agent):
    name = "org.freedesktop.Notifications"
    server = start_service(name, name, "Notify", "susssasa{sv}i")
    text = (
        "[binding mine]\non = peek\nrun = absent '<b>'\n[binding key]\non = peek\nrun = peekpop-agent --do send-key\n"
    )
    agent = start_agent(text).connected()
    for presses in (1, 2):
        finger.force_click()
        agent.wait_for("failed with status", times=presses)
        agent.wait_for("binding 'key': send-key needs", times=presses)
    Agent.save("[oops]")
    wait_until(lambda: "oops" in str(server.output()), "the fault in the file")
    key, mine, _ = sorted(json.loads(line)[3:5] for line in server.output())
    assert "'key'" in key[0] and key[1].startswith("send-key needs a desktop")
    assert "'mine'" in mine[0] and "&lt;b&gt;" in mine[1] and "command not found" in mine[1]


def test_presses_that_queue_while_it_is_stopped_never_run(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    agent.process.send_signal(signal.SIGSTOP)
    try:
        finger.force_click(pop=True)
    finally:
        agent.process.send_signal(signal.SIGCONT)
    agent.catch_up()
    finger.force_click()
    assert agent.ran(3) == ["peek", "release", "release-after-peek"]


def test_a_press_that_began_in_a_pause_stays_dropped(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    run("peekpop-agent", "--pause")
    finger.peek()
    agent.catch_up()
    run("peekpop-agent", "--resume")
    finger.pop()
    finger.release()
    finger.force_click()
    assert agent.ran(3) == ["peek", "release", "release-after-peek"]


def test_a_dry_run_prints_and_may_run_beside_the_agent(finger, start_agent):
    agent = start_agent(binding("hello", "release")).connected()
    dry = start_agent(None, "--dry-run").connected()
    finger.force_click(pop=True)
    dry.wait_for_line("release")
    assert dry.output() == ["release-after-pop: [binding hello] echo $PEEKPOP_BINDING >> ran"]
    dry.wait_for("peek: no binding")
    dry.ran(1)
    assert agent.ran(1) == ["hello"]


def test_a_pause_drops_presses_for_good(finger, start_agent):
    agent = start_agent(EVERY_TRIGGER).connected()
    paused = f"The agent (process {agent.process.pid}) is paused.\n"
    assert run("peekpop-agent", "--pause").stdout == paused
    finger.force_click(pop=True)
    agent.catch_up()
    assert run("peekpop-agent", "--status").stdout == paused
    assert "is running" in run("peekpop-agent", "--resume").stdout
    finger.force_click()
    assert agent.ran(3) == ["peek", "release", "release-after-peek"]


def test_explain_follows_the_next_press(bus, finger, start, start_agent):
    start_agent(binding("mine", "peek", "match-app = firefox")).connected().catch_up()
    explain = start(BIN / "peekpopctl", "explain")
    explain.wait_for("Waiting")
    finger.force_click()
    assert explain.process.wait(PATIENCE) == 0
    steps = [line.split(" ms  ")[1].split(maxsplit=1) for line in explain.output()]
    assert steps[:2] == [
        ["trigger", "a press begins on Test Trackpad"],
        ["place", "nothing: this desktop does not tell where a press is"],
    ]
    assert ["binding", "mine does not match"] in steps
