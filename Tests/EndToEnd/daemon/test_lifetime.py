import os
import resource
import signal
import socket
import subprocess

import pytest
from testkit.gestures import Pad
from testkit.harness import (
    BIN,
    ROOT,
    falls_asleep,
    need_plain_build,
    run,
    steps,
    thread_status,
    wait_until,
    wake_ups,
)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_shutdown_in_mid_press(start_daemon, held, stop):
    daemon = start_daemon("--replay", held)
    client = daemon.subscribe(force=True)
    client.until("peek")
    daemon.process.send_signal(stop)
    events = client.until(None)
    assert steps(events) == ["end:shutdown"] and events[-1]["fingers"] == 0
    assert daemon.process.wait() == 0 and not daemon.path.exists()


def test_a_bad_reload_changes_nothing_and_a_good_one_ends_the_press(start_daemon, held, write):
    config = write("c", "[defaults]\npeek = 0.7\n")
    daemon = start_daemon("--replay", held, "--config", config)
    client = daemon.subscribe()
    press = client.until("peek")[-1]["press"]
    write("c", "[defaults]\npeek = 70\n")
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: f"{config}:2: peek: " in daemon.log())
    assert daemon.call("Reload")["parameters"]["explanation"].startswith(f"{config}:2: ")
    assert daemon.call("ListDevices")["parameters"]["devices"][0]["levels"]["peek"] == 0.7
    assert daemon.call("Claim", press=press) == {"parameters": {}}
    write("c", "[defaults]\npeek = 0.5\n")
    daemon.process.send_signal(signal.SIGHUP)
    events = client.until("device_added")
    assert steps(events) == ["claimed", "end:reloaded"] and events[-1]["info"]["levels"]["peek"] == 0.5


def test_the_log_is_rate_limited(start_daemon, held):
    daemon = start_daemon("--replay", held)
    for _ in range(100):
        daemon.call("Reload")
    assert daemon.log().count("reloaded the configuration") == 20


def test_bad_input_stops_the_start_with_its_cause(socket_path, write, held):
    def refusal(*arguments):
        result = run("peekpopd", "--socket", socket_path, *arguments)
        assert result.returncode in (1, 64) and not socket_path.exists()
        return result.stderr

    config, broken = write("c", "[deamon]"), write("r", f"{Pad().touch()}E: 9.0 oops\n")
    assert refusal("--config", config) == f"{config}:1: unknown section 'deamon'; did you mean 'daemon'?\n"
    assert refusal("--replay", broken).startswith(f"{broken}:{len(broken.read_text().splitlines())}: ")
    assert "as an input device" in refusal("--device", held)
    assert "--loop needs --replay" in refusal("--loop")
    assert "no events to loop" in refusal("--replay", write("empty", Pad()), "--loop")
    assert "--loop needs a file" in refusal("--replay", "-", "--loop")


def test_a_recording_may_come_through_a_pipe_bit_by_bit(start_daemon):
    pad, (reading, writing) = Pad(), os.pipe()
    os.write(writing, pad.touch().move(0.05, 0.76).take().encode())
    daemon = start_daemon("--replay", "-", stdin=reading)
    client = daemon.subscribe()
    client.until("peek")
    os.write(writing, pad.pop().take().encode() + b"E: 9.0 oops\n")
    assert steps(client.until("device_removed"))[-1] == "end:device_removed"
    wait_until(lambda: "<stdin>:" in daemon.log())


def test_a_stale_socket_is_replaced(start_daemon, socket_path, pressing):
    socket.socket(socket.AF_UNIX).bind(str(socket_path))
    assert start_daemon("--replay", pressing).subscribe().until("pop")


def test_a_second_daemon_is_refused_and_the_first_unharmed(start_daemon, socket_path, pressing):
    first = start_daemon("--replay", pressing)
    second = run("peekpopd", "--socket", socket_path, "--replay", pressing)
    assert second.returncode == 1 and "already listening" in second.stderr
    assert first.subscribe().until("pop")


def test_a_file_in_the_sockets_place_is_left_alone(write, held):
    precious = write("precious", "text")
    assert "is not a socket" in run("peekpopd", "--socket", precious, "--replay", held).stderr
    assert precious.read_text() == "text"


def test_without_descriptors_it_waits_rather_than_spins(start_daemon, pressing):
    need_plain_build()
    daemon = start_daemon("--replay", pressing, "--loop")
    client, pid = daemon.subscribe(), daemon.process.pid
    client.until("pop")
    limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    waiting = daemon.connect().send("GetStatus")
    wait_until(lambda: "Too many open files" in daemon.log())
    assert client.until("pop")
    # A loop that spun would have used up the log's allowance at once.
    assert daemon.log().count("Too many open files") < 20
    resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)
    assert "version" in waiting.receive()["parameters"]


def test_the_status_says_what_the_kernel_says(start_daemon, held):
    daemon = start_daemon("--replay", held)
    thread = int(thread_status(daemon.process.pid)["peekpop-input"]["Pid"])
    is_fifo = os.sched_getscheduler(thread) & 0xFF == os.SCHED_FIFO
    assert daemon.call("GetStatus")["parameters"]["realtime"] is is_fifo
    assert ("realtime" in daemon.log()) is not is_fifo
    os.sched_setscheduler(thread, os.SCHED_OTHER | os.SCHED_RESET_ON_FORK, os.sched_param(0))
    assert daemon.call("GetStatus")["parameters"]["realtime"] is False


def test_nothing_wakes_it_without_a_touch(start_daemon, write):
    need_plain_build()
    daemon = start_daemon("--replay", write("r", Pad().touch().move(0.05, 1).wait(0.35).lift().wait(300).touch()))
    client = daemon.subscribe(force=True)
    client.until("end")
    assert falls_asleep(daemon.process.pid) and wake_ups(daemon.process.pid) > 0


@pytest.fixture
def counted(start_daemon, tmp_path):
    """Starts a replay, and gives the daemon and a function that counts its input thread's allocations."""
    need_plain_build()
    library, count = tmp_path / "count.so", tmp_path / "count"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, ROOT / "Tests/EndToEnd/count-allocations.c"], check=True)

    def start(recording):
        daemon = start_daemon("--replay", recording, env={"LD_PRELOAD": str(library), "ALLOCATION_COUNT": str(count)})
        return daemon, lambda: int.from_bytes(count.read_bytes(), "little")

    return start


def test_subscribers_and_devices_come_and_go_without_allocation(counted, write):
    pad = Pad(rate=2000, maximum=60_000).wait(0.2).touch().move(0.5, 1).wait(0.2).lift().wait(1.5)
    daemon, allocations = counted(write("r", pad.touch().move(0.5, 1).wait(0.2).move(0, 0.9)))
    # Swift's runtime allocates when it first meets a type.
    client = daemon.subscribe(force=True)
    daemon.subscribe().close()
    client.until("end")
    warm = allocations()
    stalled = [daemon.subscribe(force=True) for _ in range(40)]
    for _ in range(40):
        daemon.subscribe().close()
    assert steps(client.until("device_removed"))[-1] == "end:device_removed"
    assert stalled[0].until("ready") and daemon.call("ListDevices")["parameters"]["devices"] == []
    assert allocations() == warm > 0


def test_a_frame_costs_the_input_thread_no_allocation(counted, write):
    pad = Pad().wait(0.5)
    for _ in range(5):
        pad.touch().move(0.1, 1).wait(0.2).move(0.2, 0.8, dx=10).lift().wait(0.2)
    daemon, allocations = counted(write("r", pad.wait(300).touch()))
    clients = [daemon.subscribe(), daemon.subscribe(force=True)]
    counts = []
    for _ in range(5):
        assert all("pop" in steps(client.until("end")) for client in clients)
        counts.append(allocations())
    assert counts[1] > 0 and set(counts[1:]) == {counts[1]}


def test_it_needs_neither_foundation_nor_a_swift_runtime():
    need_plain_build()
    libraries = subprocess.run(["ldd", BIN / "peekpopd"], capture_output=True, text=True, check=True).stdout
    assert "libevdev" in libraries and "swift" not in libraries
    assert b"$s20FoundationEssentials" not in (BIN / "peekpopd").read_bytes()
