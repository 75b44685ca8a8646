import subprocess
from pathlib import Path

import pytest
from testkit.gestures import Pad
from testkit.harness import falls_asleep, run, steps, wait_until
from testkit.session import OWN, binding, write


@pytest.fixture
def app(finger, start_app, screen):
    """With the pointer over the window."""
    app = start_app()
    app.find("Try It Here")
    screen.move(20, 300)
    return app


def setting(finger, key):
    report = finger.daemon.call("DescribeDevices")["parameters"]["devices"][0]
    return next(entry["value"] for entry in report["settings"] if entry["key"] == key)


def feed(finger, pad):
    finger.feed.sendall(pad.take().encode())


def test_the_meter_follows_the_finger_and_each_press_is_explained(app, finger):
    meter = app.find("Force", "meter")
    feed(finger, finger.pad.touch(0.2))
    wait_until(lambda: meter.value == pytest.approx(0.2, abs=0.01))
    feed(finger, finger.pad.move(0.1, 0.35).wait(0.4).lift())
    app.find("Too light")
    feed(finger, finger.pad.wait(0.5).touch().move(0.1, 0.3).move(0.2, dx=10).move(0.2, 0.8, dx=10).lift().wait(0.5))
    app.find("The finger moved")
    finger.peek()
    app.find("That shows a preview")
    finger.pop()
    app.find("That opens")
    finger.release()
    wait_until(lambda: meter.value == 0)
    assert falls_asleep(app.program.process.pid)


def test_a_practice_press_fires_no_binding_but_one_elsewhere_does(app, finger, start_agent, screen):
    agent = start_agent(binding("fired", "release")).connected()
    finger.begin()
    assert steps(finger.events.until("claimed")) == ["claimed"]
    finger.force_click()
    screen.move(790, 750)
    root = screen.xdotool("search", "--maxdepth", 0, "")
    screen.xdotool("windowfocus", "--sync", root)
    app.find("That shows a preview")
    finger.force_click()
    assert agent.ran(1) == ["fired"]


def test_the_controls_save_to_the_users_file_and_follow_it(app, finger):
    mine = "# Mine\n[defaults]\nsensitivity = firm # heavy\n"
    write(OWN, mine)
    slider = app.find("Sensitivity", "slider")
    wait_until(lambda: slider.value == 2)
    slider.value = 0
    wait_until(lambda: setting(finger, "sensitivity") == "light")
    app.find("Tick Strength", "slider").value = 3
    wait_until(lambda: setting(finger, "haptics") == "firm")
    app.switch("Peek and Pop").activate()
    app.wait_until_gone("Sensitivity")
    assert OWN.read_text().startswith(mine + "\n[device test-trackpad")
    assert OWN.read_text().endswith("sensitivity = light\nhaptics = firm\nenabled = no\n")


def test_a_change_that_cannot_be_saved_is_explained_and_taken_back(app):
    write(OWN, "[defaults]\npeak = 1\n")
    app.find("Bad configuration", "alert")
    app.button("Open File")
    slider = app.find("Sensitivity", "slider")
    slider.value = 0
    app.find("The Change Was Not Saved")
    wait_until(lambda: slider.value == 1)
    assert OWN.read_text() == "[defaults]\npeak = 1\n"


def test_calibration_saves_better_levels_and_they_can_be_removed(app, finger):
    app.button("Calibrate").activate()
    app.find("Ordinary Use")
    for force, tally, heading in [(0.3, "3 touches", "Firm"), (0.5, "3 presses", "Hard"), (0.8, "3 presses", "Better")]:
        for _ in range(3):
            feed(finger, finger.pad.wait(0.4).touch().move(0.1, force).wait(0.35).move(0.02, force + 0.005).lift())
        app.find(tally)
        wait_until(lambda: app.all("Force", "meter")[-1].value == 0, "the finger to lift")
        app.button("Next").activate()
        app.find(heading)
    app.find("0 of 3")
    assert not OWN.exists()
    app.button("Save").activate()
    wait_until(lambda: setting(finger, "peek") != "0.66")
    assert 0.3 < float(setting(finger, "peek")) < 0.5 < float(setting(finger, "pop")) < 0.8
    app.button("Remove Calibration").activate()
    wait_until(lambda: setting(finger, "peek") == "0.66")


def test_a_calibration_ends_when_its_device_goes(app, finger):
    app.button("Calibrate").activate()
    app.find("Ordinary Use")
    finger.close()
    app.find("The device has gone")
    app.find("No Device Senses Pressure")


def test_without_a_daemon_it_says_so_plays_the_demo_and_waits(start_app, start_finger):
    app = start_app()
    app.find("The Service Is Not Running")
    app.button("Watch the Demo").activate()
    app.find("Too light")
    start_finger()
    app.find("Test Trackpad")
    assert not OWN.exists()


def idle_daemon(start_daemon, pad, *options):
    return start_daemon("--replay", write(Path("r"), str(pad.touch().lift().wait(500).touch())), *options)


def test_a_pad_without_pressure_is_offered_hold_and_its_name_stays_text(start_app, start_daemon):
    idle_daemon(start_daemon, Pad(name="<b>Plain & Co", hardware_id="0002:0007", maximum=0))
    app = start_app()
    app.find("<b>Plain & Co")
    app.find("No Device Senses Pressure")
    app.find("cannot tell a firm press", "alert").button("Turn On").activate()
    app.find("Press and keep still")
    assert "hold = 500ms" in OWN.read_text()


def test_it_says_what_the_administrator_forbids(start_app, start_daemon):
    idle_daemon(start_daemon, Pad(), "--config", write(Path("c"), "[daemon]\nown-settings = no\nforce-stream = no"))
    app = start_app()
    app.find("does not allow users their own settings")
    app.find("force of light touches")
    assert not app.button("Calibrate").has("sensitive")


def test_a_finding_is_a_banner_whose_button_mends_it(finger, start_agent, start_app):
    start_agent(binding("a", "peek"))
    run("peekpop-agent", "--pause")
    app = start_app()
    app.find("The agent is paused", "alert").button("Resume").activate()
    app.wait_until_gone("The agent is paused")
    assert "is running" in run("peekpop-agent", "--status").stdout


def test_it_sets_up_only_when_asked_and_then_asks_about_accessibility(finger, start_app):
    try:
        app = start_app()
        app.find("You have no bindings")
        assert "nothing to undo" in run("peekpopctl", "setup", "--undo").stdout
        app.button("Set Up").activate()
        app.find("Turn Accessibility On?")
        app.button("Not Now").activate()
        assert "force-click   on" in run("peekpop-agent", "--list").stdout
        assert "is running" in run("peekpop-agent", "--status").stdout
        app.program.stop()
    finally:
        assert "Stopped the agent" in run("peekpopctl", "setup", "--undo").stdout


def test_it_fits_360_pixels_and_follows_the_dark_style(finger, start_app, screen, monkeypatch):
    monkeypatch.setenv("ADW_DEBUG_COLOR_SCHEME", "prefer-dark")
    app = start_app()
    app.find("You have no bindings")
    app.button("Calibrate").activate()
    app.show_page("Actions")
    app.button("Add").activate()
    for title in ("PeekPop Settings", "Calibration", "New Action"):
        window = screen.window(title)
        screen.xdotool("windowsize", window, 100, 700)
        hints = subprocess.check_output(["xprop", "-id", window, "WM_NORMAL_HINTS"], text=True)
        # Without a compositor, GTK draws a frame of 5 pixels around the window.
        assert int(hints.split("minimum size: ")[1].split()[0]) <= 360 + 10
    screen.until(lambda shot: 0.05 < shot.brightness(10, 200) < 0.3, "a dark window")


def test_the_keyboard_reaches_every_control_and_each_has_a_name(app, finger, screen):
    roles = "button", "push button", "switch", "check box", "slider"
    slider = app.find("Sensitivity", "slider")
    app.find("You have no bindings")
    screen.xdotool("windowfocus", screen.window("PeekPop Settings"))
    wanted, reached = {"Set Up", "Dismiss", "Peek and Pop", "Sensitivity", "Tick Strength", "Calibrate"}, set()

    def has_reached_all():
        screen.type("Tab")
        focused = [node.name for node in app.all("", *roles) if node.has("focused")]
        reached.update(name for name in wanted for found in focused if name in found)
        return reached == wanted

    wait_until(has_reached_all, "Tab to reach them all")
    wait_until(lambda: app.all("Sensitivity", "slider")[0].has("focused") or screen.type("Tab"))
    screen.type("Right")
    wait_until(lambda: slider.value == 2 and setting(finger, "sensitivity") == "firm")
    assert [name for _, role, name in app.walk() if role in roles and name[:3] in ("", "Gtk", "Adw")] == []


def test_it_shows_what_was_learned_of_the_hand_and_forgets_it(app, finger):
    app.find("The levels are still learning your hand.")
    feed(finger, finger.pad.clicks(0.6))
    app.find("You click and drag at up to 0.6, so the peek has risen to 0.81.")
    app.button("Forget").activate()
    app.find("The levels are still learning your hand.")
