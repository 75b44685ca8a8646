from testkit.harness import run, wait_until
from testkit.session import OWN, SAMPLES, has_owner


def test_presses_that_keep_stalling_bring_one_offer(bus, start, python_with_gtk, finger, start_agent):
    server = start(python_with_gtk, SAMPLES / "notification_server.py")
    wait_until(lambda: has_owner("org.freedesktop.Notifications"), "the server")
    start_agent("").connected()

    def stall(force):
        for _ in range(4):
            finger.play(finger.pad.touch().move(0.04, force=0.3).move(0.3, force=force).wait(0.2).lift(), until="end")

    stall(0.6)
    assert "peek = 0.55" in wait_until(lambda: OWN.exists() and OWN.read_text(), "the lower level")
    wait_until(lambda: "levels that you have set" in run("peekpopctl", "devices").stdout, "the daemon to have it")
    finger.force_click()
    stall(0.5)
    assert "peekpopctl hand lower" in run("peekpopctl", "doctor").stdout
    assert run("peekpopctl", "hand", "lower").stdout == "Test Trackpad: peek = 0.46\n"
    assert server.output() == ["Peek with a lighter press?"]
