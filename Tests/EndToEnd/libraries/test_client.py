"""PeekPop.Client against the real daemon."""

import pytest
from testkit.harness import falls_asleep, open_files, thread_status, wait_until

CLIENT = """
    client = watch(PeekPop.Client(), "begin", "claimed", "peek", "pop", "device-added", "device-removed")
    client.connect("end", lambda _, press: note("end", press.end_reason))
"""


@pytest.fixture
def app(finger, start_puppet):
    app = start_puppet(CLIENT)
    app.heard("device-added")
    return app


def test_a_press_comes_step_by_step_with_its_values(app, finger):
    app.do("presses = []; client.connect('progress', lambda _, press: presses.append(press))")
    press = finger.peek()["press"]
    finger.play(finger.pad.move(0.1, dx=10).move(0.15, force=1), until="pop")
    finger.release()
    assert app.heard("end") == ["begin", "peek", "pop", "end released"]
    assert app.get("list({(press.id, press.device.name) for press in presses})") == [[press, "Test Trackpad"]]
    last = "[(p.dx_mm, p.force, p.progress) for p in presses if p.phase == PeekPop.Phase.COMMIT][-1]"
    travel, force, progress = app.get(last)
    assert travel == pytest.approx(10, abs=1) and force > 0.8 and 0 < progress <= 1
    assert app.get("[(d.kind.value_nick, d.maximum_force) for d in client.list_devices()]") == [["touchpad", 253]]


def test_a_claim_reaches_the_daemon(app, finger):
    app.do("client.connect('begin', lambda client, press: (client.claim(press, False), client.tick(press)))")
    finger.begin()
    assert app.heard("claimed") == ["begin", "claimed"]
    assert finger.release()["claimed"]


def test_it_waits_for_the_daemon_and_outlives_it(start_puppet, start_finger):
    app = start_puppet(CLIENT + "    watch(client, 'disconnected')")
    assert "socket" in app.heard("disconnected")[0]
    for _ in range(2):
        finger = start_finger()
        app.heard("device-added")
        assert app.get("client.get_connected()")
        finger.peek()
        app.heard("peek")
        finger.daemon.kill()
        assert app.heard("disconnected")[:2] == ["end disconnected", "device-removed"]
        assert app.get("[client.props.connected, client.list_devices()]") == [False, []]


def test_raw_force_flows_only_while_it_is_asked_for(app, finger):
    def subscribers():
        return finger.daemon.call("GetStatus")["parameters"]["subscribers"]

    before = subscribers()
    app.do("client.connect('force', lambda _, sample: note('force', sample.raw_force, sample.fingers))")
    app.do("client.props.force_stream = True")
    wait_until(lambda: subscribers() > before)
    # The lighter touch that woke the daemon may still be playing.
    finger.feed.sendall(finger.pad.touch(40 / 253).wait(0.1).lift().take().encode())
    app.heard("force 40 1")
    assert all(note.endswith(" 1") for note in app.heard("force 0 0")[:-1])
    app.do("client.props.force_stream = False")
    wait_until(lambda: subscribers() == before)


def test_properties_count_when_they_are_given_to_the_constructor(finger, start_puppet, socket_path, monkeypatch):
    monkeypatch.setenv("PEEKPOP_SOCKET", f"{socket_path}.missing")
    app = start_puppet(f"client = watch(PeekPop.Client(socket_path='{socket_path}', force_stream=True), 'force')")
    wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 3, "both streams")
    finger.begin()
    app.heard("force")


def test_a_client_that_is_dropped_inside_its_own_signal_closes_its_socket(app, finger):
    def is_watching():
        return "anon_inode:[eventpoll]" in open_files(app.process.pid)

    assert is_watching()
    app.do("client.connect('peek', lambda *_: globals().pop('client') and None)")
    finger.force_click(pop=True)
    app.heard("peek")
    wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 1, "the socket to close")
    assert not is_watching()


def test_an_idle_app_has_no_thread_of_the_library_and_sleeps(app, finger):
    finger.force_click()
    app.heard("end")
    assert set(thread_status(app.process.pid)) <= {"python3", "gmain"}
    falls_asleep(app.process.pid)
