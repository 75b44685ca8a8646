import time
from pathlib import Path

import pytest
from testkit.harness import of_type, steps, wait_until
from testkit.machine import Session, announced, call, configure, is_receiving, sh, subscribe
from testkit.virtual import WHOLE_PRESS, press_through


@pytest.fixture(scope="module")
def logins():
    sh("printf 'u %s %s - /tmp /bin/sh\\n' first 1001 second 1002 | systemd-sysusers -")
    sessions = Session("first", 2), Session("second", 3)
    yield sessions
    sh(f"loginctl terminate-session {sessions[0].id} {sessions[1].id}", check=False)


@pytest.fixture
def sessions(pad, logins):
    logins[0].activate()
    return logins


@pytest.fixture
def first(sessions):
    yield from listener("first")


@pytest.fixture
def second(sessions):
    yield from listener("second")


def listener(user):
    client = subscribe(user, force=True)
    announced(client)
    yield client
    client.close()


def everything_left(pad, *clients):
    """Unplugs the pad, which everyone is told of, and returns what each client gets before that."""
    pad.unplug()
    return [client.until("device_removed")[:-1] for client in clients]


def press_on_and_lift(pad):
    pad.press(1)
    time.sleep(0.3)
    pad.lift()


def test_only_the_active_user_gets_presses_and_force(pad, first, second):
    events = press_through(pad, first)
    assert steps(events) == WHOLE_PRESS and of_type(events, "force")
    assert everything_left(pad, second) == [[]]
    assert sh("id --groups --name first") == "first"
    assert call("GetStatus", "second")["parameters"]["explanation"] == "you are not the active user of seat0"


def test_a_switch_in_mid_peek(pad, sessions, first, second):
    pad.peek()
    first.until("peek")
    sessions[1].activate()
    press_on_and_lift(pad)
    switched = time.monotonic()
    events = press_through(pad, second)
    assert steps(events) == WHOLE_PRESS
    assert events[0]["time_usec"] > switched * 1e6
    (rest,) = everything_left(pad, first)
    assert steps(rest) == ["end:session_changed"]
    assert (rest[-1]["type"], rest[-1]["force"], rest[-1]["fingers"]) == ("force", 0, 0)


def test_a_lock_in_mid_peek_and_nothing_replayed_on_unlock(pad, client, sessions, first):
    pad.peek()
    first.until("peek")
    sessions[0].lock(True)
    assert steps(first.until("end")) == ["end:session_changed"]
    assert first.until("force")[-1]["fingers"] == 0
    assert call("GetStatus", "first")["parameters"]["explanation"] == "your session is locked"
    client.until("end")
    pad.lift()
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    pad.peek()
    client.until("peek")
    sessions[0].lock(False)
    press_on_and_lift(pad)
    unlocked = time.monotonic()
    events = press_through(pad, first)
    assert steps(events) == WHOLE_PRESS
    assert events[0]["time_usec"] > unlocked * 1e6


def test_only_someone_who_gets_a_press_can_claim_it(pad, first):
    pad.peek()
    press = first.until("peek")[-1]["press"]
    assert call("Claim", "second", press=press)["error"] == "io.peekpop.Daemon.NoSuchPress"
    assert call("Reload", "first")["error"] == "io.peekpop.Daemon.NotAllowed"
    assert call("Claim", "first", press=press) == {"parameters": {}}
    pad.lift()
    assert steps(first.until("end")) == ["claimed", "end:released"]


def test_an_allowed_user_need_not_be_active(pad, second):
    configure("[daemon]\nallow-users = second\n")
    assert steps(press_through(pad, second)) == WHOLE_PRESS


def test_the_doctor_tells_an_inactive_user(sessions):
    report = sh("setpriv --reuid=second --regid=second --clear-groups env -i peekpopctl doctor", check=False)
    assert "problem  You get no presses: you are not the active user of seat0" in report


def test_only_the_agent_of_the_active_unlocked_user_runs_a_binding(pad, client, sessions):
    def as_user(user, command):
        become = f"setpriv --reuid={user} --regid={user} --clear-groups env XDG_RUNTIME_DIR=/run/user/$(id -u {user})"
        sh(f"{become} {command}")

    def subscribers():
        return call("GetStatus")["parameters"]["subscribers"]

    def fired_after_a_press():
        assert steps(press_through(pad, client)) == WHOLE_PRESS
        time.sleep(1)
        return fired.read_text().split()

    fired = Path("/tmp/fired")
    sh(f"install -m 666 /dev/null {fired} && mkdir -p /etc/xdg/peekpop")
    Path("/etc/xdg/peekpop/agent.conf").write_text(f"[binding a]\non = release\nrun = id -un >>{fired}\n")
    wait_until(lambda: subscribers() == 1, "earlier clients to go")
    for user in ("first", "second"):
        # As a desktop does, since that target cannot be started by name.
        as_user(user, "systemd-run --user --unit=desktop -p BindsTo=graphical-session.target sleep infinity")
    wait_until(lambda: subscribers() == 3, "both agents")
    assert fired_after_a_press() == ["first"]
    sessions[0].lock(True)
    assert fired_after_a_press() == ["first"]
    sessions[0].lock(False)
    sessions[1].activate()
    assert fired_after_a_press() == ["first", "second"]
    for user in ("first", "second"):
        as_user(user, "systemctl --user stop desktop graphical-session.target")
    wait_until(lambda: subscribers() == 1, "the agents to end with their sessions")
    sh("rm -r /etc/xdg/peekpop")


def test_access_closes_while_logind_is_away(pad, client, sessions, first):
    pad.peek()
    first.until("peek")
    sh("systemctl stop systemd-logind")
    assert steps(first.until("end")) == ["end:session_changed"]
    client.until("end")
    pad.lift()
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert not is_receiving("first")
    sh("systemctl start systemd-logind")
    wait_until(lambda: is_receiving("first"), "access to return")
    assert steps(press_through(pad, first)) == WHOLE_PRESS


def test_access_does_not_open_while_logind_does_not_answer(sessions):
    sh("systemctl kill --signal=STOP systemd-logind && systemctl restart peekpopd")
    try:
        for _ in range(10):
            assert "does not say" in call("GetStatus", "first")["parameters"]["explanation"]
            time.sleep(0.5)
    finally:
        sh("systemctl kill --signal=CONT systemd-logind")
    wait_until(lambda: is_receiving("first"), "access to return")
