import contextlib
import resource

import pytest
from testkit.gestures import Pad
from testkit.harness import acting_as, falls_asleep, need_plain_build, need_root, of_type, open_files, steps, wait_until

STATUS = b'{"method":"io.peekpop.Daemon.GetStatus"}\0'
NOBODY, OTHER = 65534, 65533


@pytest.fixture
def daemon(start_daemon, pressing):
    return start_daemon("--replay", pressing, "--loop")


def send(daemon, data):
    client = daemon.connect()
    with contextlib.suppress(BrokenPipeError, ConnectionResetError):
        client.socket.sendall(data)
    return client


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\0",
        b"hello\0",
        b"[]\0",
        b'{"method":\0',
        b'{"method":7}\0',
        b'{"method":"a.b"} x\0',
        b'{"method":"a.\xff"}\0',
        b'{"method":"a.b","more":"yes"}\0',
        b'{"method":"a.b","parameters":' + b"[" * 40 + b"]" * 40 + b"}\0",
        b"[" * 60_000 + b"\0",
        b" " * 1_000_000,
    ],
    ids=range(11),
)
def test_what_is_no_request_gets_an_error_and_a_closed_connection(daemon, request_bytes):
    client = send(daemon, request_bytes)
    assert client.receive()["error"] == "org.varlink.service.InvalidParameter"
    assert client.receive() is None
    assert daemon.subscribe().until("pop")


@pytest.mark.parametrize(
    ("method", "parameters", "error"),
    [
        ("Claim", {}, "InvalidParameter"),
        ("Claim", {"press": "1"}, "InvalidParameter"),
        ("Claim", {"press": 1.5}, "InvalidParameter"),
        ("Claim", {"press": 10**30}, "NoSuchPress"),
        ("Claim", {"press": -(2**63)}, "NoSuchPress"),
        ("GetStatus", {"verbose": True}, "InvalidParameter"),
        ("Subscribe", {"force": 1}, "InvalidParameter"),
        ("Subscribe", {}, "ExpectedMore"),
        ("Explode", {}, "MethodNotFound"),
        ("org.example.Call", {}, "InterfaceNotFound"),
        ("org.varlink.service.GetInterfaceDescription", {"interface": "a.b"}, "InterfaceNotFound"),
    ],
)
def test_a_wrong_call_gets_its_error_and_the_connection_lives_on(daemon, method, parameters, error):
    client = daemon.connect()
    assert client.call(method, **parameters)["error"].endswith("." + error)
    assert client.call("GetStatus")["parameters"]["subscribers"] == 0


def test_requests_may_be_split_batched_and_one_way(daemon):
    client = daemon.connect()
    for byte in STATUS:
        client.socket.sendall(bytes([byte]))
    subscribe = b'{"method":"io.peekpop.Daemon.Subscribe","more":true}\0'
    client.socket.sendall(STATUS.replace(b"}", b',"oneway":true}') + STATUS * 1000 + subscribe)
    assert all("version" in client.receive()["parameters"] for _ in range(1001))
    assert steps(client.until("end")) == ["begin", "peek", "pop", "end:released"]


def test_a_subscriber_that_stops_reading_loses_only_progress_and_force(start_daemon, write):
    pad = Pad(rate=2000, maximum=60_000).wait(0.3)
    for _ in range(3):
        pad.touch().move(0.5, 1).move(0.2, 0.8).lift()
    daemon = start_daemon("--replay", write("dense", pad))
    stalled = daemon.subscribe(force=True)
    complete = daemon.subscribe(force=True).until("device_removed")
    merged = stalled.until("device_removed")
    assert steps(merged) == ["begin", "peek", "pop", "end:released"] * 3
    assert len(of_type(complete, "progress")) > 2500 and len(merged) < len(complete) / 4
    assert sum(event["fingers"] == 0 for event in of_type(merged, "force")) == 3
    times = [event["time_usec"] for event in merged]
    assert times == sorted(times)


def test_past_the_bound_it_is_disconnected_and_others_notice_nothing(start_daemon, write):
    pad = Pad(rate=1000).wait(0.3).touch()
    for _ in range(600):
        pad.move(0, 0.5).move(0, 0.1)
    daemon = start_daemon("--replay", write("many", pad.lift()))
    stalled = daemon.subscribe()
    everything = steps(daemon.subscribe().until("device_removed"))
    assert everything == ["begin", "end:released"] * 600
    got = steps(stalled.until(None))
    assert 0 < len(got) < len(everything) and got == everything[: len(got)]
    wait_until(lambda: "stopped reading" in daemon.log())


def test_one_user_has_512_connections_and_then_is_told_why_not(daemon):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    clients = [daemon.connect() for _ in range(511)]
    clients.append(wait_until(lambda: "error" not in (client := daemon.connect()).call("GetStatus") and client))
    assert daemon.call("GetStatus") == {"error": "io.peekpop.Daemon.TooManyConnections", "parameters": {"limit": 512}}
    clients.pop().close()
    wait_until(lambda: "error" not in daemon.call("GetStatus"))


def test_no_user_crowds_out_another(start_daemon, pressing, socket_path):
    need_root()
    socket_path.parent.chmod(0o755)

    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    daemon = start_daemon("--replay", pressing, "--loop", preexec_fn=few_descriptors)
    with acting_as(NOBODY):
        greedy = [daemon.subscribe() for _ in range(100)]
    with acting_as(OTHER):
        others = [daemon.subscribe() for _ in range(10)]
    assert all(client.until("device_added") for client in others)
    assert daemon.subscribe().until("pop")
    assert greedy[-1].receive()["error"] == "io.peekpop.Daemon.TooManyConnections"


@pytest.mark.parametrize(
    ("setting", "groups", "allowed"),
    [("", [], False), ("allow-users = nobody", [], True), ("allow-groups = 4242", [7, 4242], True)],
)
def test_without_logind_only_the_allowed_get_presses(start_daemon, write, socket_path, setting, groups, allowed):
    need_root()
    socket_path.parent.chmod(0o755)
    recording = write("press", Pad().wait(0.1).touch().move(0.05, 1).wait(0.35).lift())
    daemon = start_daemon("--replay", recording, "--config", write("c", f"[daemon]\n{setting}"))
    with acting_as(NOBODY, groups=groups):
        assert daemon.call("GetStatus")["parameters"]["receiving"] is allowed
        client = daemon.subscribe(force=True)
    assert (len(client.until("device_removed")) > 3) is allowed


def test_connections_leave_nothing_behind(start_daemon, held):
    need_plain_build()
    daemon = start_daemon("--replay", held)
    daemon.subscribe().until("peek")
    falls_asleep(daemon.process.pid)
    before = open_files(daemon.process.pid)
    for round_number in range(300):
        (daemon.subscribe() if round_number % 2 else send(daemon, b"{")).close()
    falls_asleep(daemon.process.pid)
    assert open_files(daemon.process.pid) == before
