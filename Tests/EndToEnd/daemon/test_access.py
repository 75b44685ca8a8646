"""Nothing may delay a change of access, or undo a setting that restricts it."""

import contextlib
import os
import resource
import select
import signal
import socket
import subprocess

import pytest
from testkit import logind as stand_in
from testkit.harness import (
    BIN,
    PATIENCE,
    Client,
    acting_as,
    falls_asleep,
    need,
    need_plain_build,
    need_root,
    steps,
    thread_status,
    wait_until,
)

FIRST, SECOND = 60001, 60002
STATUS = b'{"method":"io.peekpop.Daemon.GetStatus"}\0'
ONE_WAY = STATUS.replace(b"}", b',"oneway":true}')
SUBSCRIBE = b'{"method":"io.peekpop.Daemon.Subscribe","more":true}\0'
NO_FORCE = "[daemon]\nforce-stream = no\n"


@pytest.fixture
def logind(socket_path):
    need_root()
    can_mount = subprocess.run(["unshare", "--mount", "test", "-d", "/run/systemd"], check=False).returncode == 0
    need(can_mount, "a mount namespace and /run/systemd")
    socket_path.parent.chmod(0o755)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with stand_in.running() as logind:
        yield logind


@pytest.fixture
def start(start_daemon, logind, held):
    return lambda *more, **options: start_daemon(
        "--replay", held, *more, launcher=logind.launcher, env=logind.env, **options
    )


@pytest.fixture
def daemon(start, logind):
    logind.activate(FIRST)
    daemon = start()
    wait_until(lambda: is_receiving(daemon, FIRST), "access")
    return daemon


def is_receiving(daemon, user):
    with acting_as(user):
        return daemon.call("GetStatus")["parameters"]["receiving"]


def crowd(daemon, user, count=500):
    with acting_as(user):
        clients = [daemon.connect() for _ in range(count)]
    assert "parameters" in clients[-1].call("GetStatus")
    return clients


@contextlib.contextmanager
def stopped(daemon):
    """Whatever happens in here, the daemon meets all at once, so the order in which it serves shows."""

    def wait_for(state):
        wait_until(lambda: thread_status(daemon.process.pid)["peekpopd"]["State"][0] == state)

    wait_for("S")
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        wait_for("T")
        yield
    finally:
        daemon.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("change", ["switch", "lock"])
def test_logind_goes_before_every_waiting_call(daemon, logind, change):
    clients = crowd(daemon, FIRST)
    if change == "lock":
        logind.tell("lock-slowly")
    with stopped(daemon):
        for client in clients:
            client.socket.sendall(STATUS)
        logind.tell("answer") if change == "lock" else logind.activate(SECOND)
    assert sum(client.receive()["parameters"]["receiving"] for client in clients) == 0


def test_a_signal_goes_before_waiting_calls(daemon):
    clients = crowd(daemon, SECOND)
    with stopped(daemon):
        for client in clients:
            client.socket.sendall(ONE_WAY * 10 + STATUS)
        daemon.process.terminate()
    assert sum(client.receive() is not None for client in clients) == 0


@pytest.mark.parametrize("flooder", [FIRST, SECOND])
def test_a_claim_does_not_wait_for_a_flood(daemon, flooder):
    with acting_as(FIRST):
        app = daemon.subscribe()
    press = app.until("peek")[-1]["press"]
    clients = crowd(daemon, flooder)
    with stopped(daemon):
        for client in clients:
            client.socket.sendall(ONE_WAY * 15 + SUBSCRIBE)
        with acting_as(FIRST):
            claim = daemon.connect().send("GetStatus").send("Claim", press=press)
    # Each of the crowd that had got through its calls would be a subscriber.
    assert claim.receive()["parameters"]["subscribers"] == 1
    assert claim.receive() == {"parameters": {}}
    assert steps(app.until("claimed")) == ["claimed"]


def test_a_reload_that_hangs_delays_no_lock(start, logind, write, tmp_path):
    # For this daemon alone, looking up a group hangs as it does with a directory server that is down.
    os.mkfifo(groups := tmp_path / "groups")
    logind.launcher += ["sh", "-c", 'mount --bind "$0" /etc/group && exec "$@"', groups]
    logind.activate(FIRST)
    daemon = start("--config", write("c", ""))
    wait_until(lambda: is_receiving(daemon, FIRST), "access")
    write("c", "[daemon]\nallow-groups = staff\n")
    reload = daemon.connect().send("Reload")
    logind.tell("lock")
    wait_until(lambda: not is_receiving(daemon, FIRST), "the lock")
    assert select.select([reload.socket], [], [], 0)[0] == []
    groups.open("w").close()
    assert reload.receive() == {"parameters": {}}


def test_strangers_neither_evict_the_active_user_nor_lock_out_root(start, logind):
    logind.activate(FIRST)
    daemon = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    own, strangers = crowd(daemon, FIRST, 4), []
    for user in range(50000, 50120):
        with acting_as(user):
            strangers.append(daemon.connect())
    assert strangers[-1].receive()["error"] == "io.peekpop.Daemon.TooManyConnections"
    assert all("version" in client.call("GetStatus")["parameters"] for client in own)
    assert "version" in daemon.call("GetStatus")["parameters"]


def test_it_says_that_logind_is_missing_and_sleeps_until_it_comes(start, logind):
    need_plain_build()
    daemon = start()
    assert "logind is not running" in daemon.log()
    falls_asleep(daemon.process.pid)
    logind.activate(FIRST)
    wait_until(lambda: is_receiving(daemon, FIRST), "access")


@pytest.mark.parametrize("kind", ["pipe", "socket"])
def test_a_full_log_stops_neither_a_lock_nor_sigterm(logind, socket_path, held, kind):
    reading, writing = os.pipe() if kind == "pipe" else (end.detach() for end in socket.socketpair())
    os.set_blocking(writing, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(writing, bytes(4096))
    os.set_blocking(writing, True)
    logind.activate(FIRST)
    command = [*logind.launcher, BIN / "peekpopd", "--socket", socket_path, "--replay", held]
    process = subprocess.Popen(command, stderr=writing, env=logind.env)
    try:
        client = connect_when_listening(socket_path, FIRST)
        wait_until(lambda: client.call("GetStatus")["parameters"]["receiving"], "access")
        assert Client(socket_path).call("Reload") == {"parameters": {}}
        logind.tell("lock")
        wait_until(lambda: not client.call("GetStatus")["parameters"]["receiving"], "the lock")
        assert os.get_blocking(writing)
        process.terminate()
        assert process.wait(PATIENCE) == 0
    finally:
        process.kill()
        os.close(reading)
        os.close(writing)


def connect_when_listening(path, user=0):
    def attempt():
        with contextlib.suppress(OSError), acting_as(user) if user else contextlib.nullcontext():
            return Client(path)

    return wait_until(attempt, "the daemon")


def test_it_starts_with_descriptors_0_to_2_closed(socket_path, pressing):
    command = [BIN / "peekpopd", "--socket", socket_path, "--replay", pressing]
    process = subprocess.Popen(["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *command])
    try:
        assert connect_when_listening(socket_path).send("Subscribe", more=True).until("pop")
        assert {os.readlink(f"/proc/{process.pid}/fd/{number}") for number in range(3)} == {"/dev/null"}
    finally:
        process.terminate()
    assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("path", ["-", "/dev/stdin"])
def test_a_configuration_from_a_pipe_survives_a_reload(start_daemon, held, path):
    reading, writing = os.pipe()
    os.write(writing, NO_FORCE.encode())
    os.close(writing)
    daemon = start_daemon("--replay", held, "--config", path, stdin=reading)
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "cannot be read again" in daemon.log(), "the refusal")
    assert daemon.call("Reload")["error"] == "io.peekpop.Daemon.InvalidConfiguration"
    assert daemon.subscribe(force=True).receive()["error"] == "io.peekpop.Daemon.NotAllowed"


def test_a_file_full_of_faults_gives_fifty_and_changes_nothing(start_daemon, held, write):
    daemon = start_daemon("--replay", held, "--config", write("c", NO_FORCE))
    write("c", "x=1\n" * 260_000)
    assert len(daemon.call("Reload")["parameters"]["explanation"].splitlines()) == 51
    assert len(daemon.log().splitlines()) < 60
    assert daemon.subscribe(force=True).receive()["error"] == "io.peekpop.Daemon.NotAllowed"


def test_questions_and_strangers_do_not_wake_the_input_thread(daemon):
    def switches():
        thread = thread_status(daemon.process.pid)["peekpop-input"]
        return thread["State"][0] == "S" and thread["voluntary_ctxt_switches"]

    before = wait_until(switches)
    for method in ("GetStatus", "ListDevices", "DescribeDevices"):
        assert "error" not in daemon.call(method)
    with acting_as(SECOND):
        assert daemon.call("Claim", press=1)["error"].endswith("NoSuchPress")
        assert daemon.call("PlayPulse", pulse="detent", press=1)["error"].endswith("NoSuchPress")
        assert daemon.call("PlayPulse", pulse="peek", device="d1")["error"].endswith("NotAllowed")
        assert daemon.call("ServeTicks", more=True, actuators=[])["error"].endswith("NotAllowed")
    assert wait_until(switches) == before
