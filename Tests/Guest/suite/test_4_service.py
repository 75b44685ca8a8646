import ctypes
import os
import resource
import time
from pathlib import Path

from testkit.harness import Daemon, falls_asleep, open_files, run, steps, thread_status, wait_until
from testkit.machine import DROP_INS, SOCKET, announced, call, connect, daemon_pid, journal, sh, subscribe
from testkit.virtual import WHOLE_PRESS, press_through

PTRACE_SEIZE, PTRACE_INTERRUPT, WAIT_FOR_THREADS = 0x4206, 0x4207, 0x40000000


def test_a_client_starts_the_daemon_and_the_socket_outlives_it(pad, client):
    def inodes():
        return os.stat(SOCKET).st_ino, os.stat("/run/peekpop").st_ino

    before = inodes()
    pad.peek()
    client.until("peek")
    sh("systemctl reset-failed peekpopd; systemctl stop peekpopd.service")
    assert steps(client.until(None)) == ["end:shutdown"]
    assert daemon_pid() == 0
    pad.lift()
    client = subscribe()
    announced(client)
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert inodes() == before


def test_reloading(pad, client):
    pad.peek()
    client.until("peek")
    (DROP_INS / "a.conf").write_text("[defaults]\npeek = 0.4\n")
    (DROP_INS / "b.conf").write_text("[defaults]\npeek = 0.5\n")
    sh("systemctl reload peekpopd")
    assert steps(client.until("end")) == ["end:reloaded"]
    assert announced(client)["levels"]["peek"] == 0.5
    (DROP_INS / "b.conf").write_text("[defaults]\npeak = 0.6\n")
    sh("systemctl reload peekpopd")
    fault = f"{DROP_INS}/b.conf:2: unknown key 'peak'; did you mean 'peek'?"
    wait_until(lambda: fault in journal("--priority=err"), "the fault in the journal")
    assert call("ListDevices")["parameters"]["devices"][0]["levels"]["peek"] == 0.5
    assert "reloaded the configuration" in journal("--priority=info..info")
    assert fault in run("peekpopctl", "doctor").stdout
    assert run("peekpopctl", "check-config").stderr == fault + "\n"


def test_presses_leave_nothing_in_the_journal(pad, client):
    before = journal()
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert journal() == before != ""


def test_descriptors_running_out(pad, client, plug):
    pid = daemon_pid()
    falls_asleep(pid)
    limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    waiting, late = connect().send("GetStatus"), plug(name="Late Pad")
    wait_until(lambda: f"cannot open {late.node}" in journal(), "the failure to open")
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert late.node not in open_files(pid)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)
    assert waiting.receive()["parameters"]["receiving"] is True
    assert announced(client)["name"] == "Late Pad"
    assert steps(press_through(late, client)) == WHOLE_PRESS


def test_plugging_and_unplugging_cost_the_input_thread_no_allocation(service, plug, tmp_path):
    def allocations_after_a_visit():
        pad = plug()
        announced(client)
        pad.peek()
        client.until("peek")
        pad.unplug()
        client.until("device_removed")
        return int.from_bytes((tmp_path / "count").read_bytes(), "little")

    environment = {
        "LD_PRELOAD": str(Path("count-allocations.so").resolve()),
        "ALLOCATION_COUNT": str(tmp_path / "count"),
    }
    daemon = Daemon("/tmp/counted-socket", env=environment)
    client = daemon.subscribe(force=True)
    counts = [allocations_after_a_visit() for _ in range(3)]
    daemon.stop()
    assert counts == [counts[0]] * 3 and counts[0] > 0


def test_the_watchdog_is_fed_only_while_the_input_thread_answers(override_unit):
    override_unit("WatchdogSec=2\nWatchdogSignal=KILL")
    pid = daemon_pid()
    time.sleep(6)
    assert daemon_pid() == pid
    thread = int(thread_status(pid)["peekpop-input"]["Pid"])
    for request in (PTRACE_SEIZE, PTRACE_INTERRUPT):
        assert ctypes.CDLL(None).ptrace(request, thread, None, None) == 0
    # Only this one thread is stopped.
    while not os.WIFSIGNALED(os.waitpid(thread, WAIT_FOR_THREADS)[1]):
        pass
    assert "Watchdog timeout" in journal()
    assert call("GetStatus")["parameters"]["realtime"] is True
    assert not Path(f"/proc/{pid}").exists()


def test_without_realtime_it_says_so_once_and_carries_on(override_unit, plug):
    override_unit("LimitRTPRIO=0")
    client, pad = subscribe(), plug()
    announced(client)
    assert steps(press_through(pad, client)) == WHOLE_PRESS
    assert call("GetStatus")["parameters"]["realtime"] is False
    assert journal("--priority=warning").count("cannot make the input thread realtime") == 1
    assert "Realtime was refused" in run("peekpopctl", "doctor").stdout
