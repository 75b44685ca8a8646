import os
import re

from testkit.gestures import Pad
from testkit.harness import SCENARIOS, of_type, replay, run, steps
from testkit.terminal import Terminal


def area_pad():
    return Pad(name="Plain Pad", hardware_id="0002:0007", maximum=255, rate=200)


def presses(pad, *forces, landing=0.2):
    for force in forces:
        pad.touch(landing).wait(0.32).move(0.05, force).wait(0.3).lift()
    return pad


def ordinary(pad):
    """Clicks, and a flat thumb that is heavier than any firm press."""
    return presses(presses(pad, 0.28, 0.3), 0.6, landing=0.58)


def test_an_area_pad_whose_firm_press_reaches_only_045_is_guided_to_peek(start_daemon, write):
    pad, (reading, writing) = area_pad(), os.pipe()
    os.write(writing, (pad.take() + "E: 0.000000 0000 0000 0000\n").encode())
    daemon = start_daemon("--replay", "-", stdin=reading)
    terminal = Terminal("peekpopctl", "calibrate", env=daemon.env)
    terminal.expect("1/3  Ordinary use")
    terminal.enter()
    terminal.expect("Nothing has been measured yet")
    os.write(writing, ordinary(pad).take().encode())
    terminal.expect(r"\|peek.*\] 0\.60  touches: 3")
    terminal.expect(r"0\.00  touches: 3")
    for heading, forces in [("2/3  Firm", (0.45, 0.44, 0.45)), ("3/3  Hard", (0.6, 0.62, 0.6))]:
        terminal.enter()
        terminal.expect(heading)
        os.write(writing, presses(pad, *forces).take().encode())
        terminal.expect(r"0\.00  presses: 3")
    terminal.enter()
    section = terminal.expect(r"(?s)\[device .*hold = off")[0]
    terminal.expect(r"Firm presses that peek +0 of 3 +3 of 3")
    assert terminal.finish() == 0
    assert "Margins: peek is 0.07 above ordinary use and 0.07 below firm presses" in section

    config = write("c", section)
    assert steps(replay(presses(area_pad(), 0.45))) == []
    assert steps(replay(presses(area_pad(), 0.45), "--config", config)) == ["begin", "peek", "end:released"]
    assert "pop" in steps(replay(presses(area_pad(), 0.6), "--config", config))
    assert not of_type(replay(ordinary(area_pad()), "--config", config), "peek")


def test_practice_presses_are_claimed_so_that_no_binding_runs(start_daemon):
    pad, (reading, writing) = Pad(), os.pipe()
    os.write(writing, (pad.take() + "E: 0.000000 0000 0000 0000\n").encode())
    daemon = start_daemon("--replay", "-", stdin=reading)
    terminal = Terminal("peekpopctl", "calibrate", env=daemon.env)
    terminal.expect("1/3")
    agent = daemon.subscribe()
    agent.until("device_added")
    for _ in range(2):
        os.write(writing, pad.touch().wait(0.4).move(0.1, 0.55).take().encode())
        assert steps(agent.until("claimed")) == ["begin", "claimed"]
        os.write(writing, pad.lift().take().encode())
        agent.until("end")
    terminal.process.terminate()
    terminal.finish()


def calibrate(write, *options, **recordings):
    options += tuple(word for step, pad in recordings.items() for word in (f"--{step}", write(step, pad)))
    return run("peekpopctl", "calibrate", *options)


def test_presses_that_go_straight_in_switch_the_rise_rule_off(write):
    firm = presses(area_pad(), 0.55, 0.55, landing=0.55)
    result = calibrate(write, ordinary=presses(area_pad(), 0.3), firm=firm)
    assert "\nsensing = force\n" in result.stdout
    assert len(of_type(replay(firm, "--config", write("c", result.stdout)), "peek")) == 2


def test_overlap_is_said_and_hold_proposed(write):
    result = calibrate(write, ordinary=presses(area_pad(), 0.44), firm=presses(area_pad(), 0.45))
    assert "overlap" in result.stderr and "\nhold = 500ms\n" in result.stdout and "peek =" not in result.stdout
    held = area_pad().touch(0.3).wait(0.6).lift()
    assert steps(replay(held, "--config", write("c", result.stdout))) == ["begin", "peek", "end:released"]


def test_a_heavy_drag_does_not_count_and_a_press_beside_a_resting_thumb_does():
    ordinary, firm = SCENARIOS / "heavy-click-drag.evemu", SCENARIOS / "press-beside-a-resting-thumb.evemu"
    assert "\npeek = 0." in run("peekpopctl", "calibrate", "--ordinary", ordinary, "--firm", firm).stdout


def test_a_pad_that_reports_grams_is_calibrated_in_grams(write):
    def in_grams(force):
        return str(presses(Pad(maximum=1000), force)).replace("3a 0 1000 0 0 0", "3a 0 1000 0 0 1")

    result = calibrate(write, ordinary=in_grams(0.3), firm=in_grams(0.5), hard=in_grams(0.9))
    assert "\npeek = 400g\npop = 700g\n" in result.stdout


def test_recordings_that_cannot_give_a_result_are_refused(write):
    assert "found no firm press" in calibrate(write, ordinary=ordinary(area_pad()), firm=area_pad()).stderr
    assert "not of 'Plain Pad'" in calibrate(write, ordinary=area_pad(), firm=Pad()).stderr
    assert "both --ordinary and --firm" in calibrate(write, firm=Pad()).stderr


def test_old_and_new_levels_are_both_shown(write):
    result = calibrate(write, ordinary=presses(Pad(), 0.3), firm=presses(Pad(), 0.5, 0.5), hard=presses(Pad(), 0.8))
    assert re.search(r"that peek +0 of 2 +2 of 2\n.*\nHard presses that pop +0 of 1 +1 of 1\n", result.stderr)
    assert "To keep this" in result.stderr


def test_levels_that_work_are_left_alone(write):
    result = calibrate(write, ordinary=presses(Pad(), 0.3), firm=presses(Pad(), 0.8), hard=presses(Pad(), 1))
    assert "nothing to save" in result.stderr and "To keep this" not in result.stderr


def test_levels_that_do_no_better_are_not_offered_and_pop_is_never_the_end_of_the_range(write):
    result = calibrate(write, ordinary=presses(Pad(), 0.3), firm=presses(Pad(), 1))
    assert "\npop = 0.980\n" in result.stdout and "no better" in result.stderr and "To keep this" not in result.stderr


def test_levels_that_do_worse_than_the_built_in_ones_are_not_offered(write):
    config = write("c", "[defaults]\npeek = 0.97\npop = 0.99")
    firm = presses(Pad(), 0.7, 0.85, 0.85, 0.85)
    result = calibrate(write, "--config", config, ordinary=presses(Pad(), 0.62), firm=firm)
    assert (
        re.search("that peek +0 of 4 +3 of 4 +4 of 4", result.stderr) and "built-in levels do better" in result.stderr
    )


def test_an_edit_that_the_calibration_would_hide_is_named(write):
    config = write("c", "[defaults]\ndwell = 80ms\npeek = 0.7")
    result = calibrate(write, "--config", config, ordinary=presses(Pad(), 0.3), firm=presses(Pad(), 0.5))
    assert re.findall(r"90-calibrated.*\.conf:\d+ hides (.*)", result.stderr) == [f"'peek = 0.7' at {config}:3."]


def test_a_pad_whose_levels_follow_its_click_is_calibrated_in_clicks(write):
    def gradual(force):
        pad = Pad(hardware_id="04f3:323b", maximum=4000)
        return pad.touch().wait(0.4).move(0.5, force).wait(0.3).lift()

    result = calibrate(write, ordinary=gradual(0.3), firm=gradual(0.5), hard=gradual(0.7))
    levels = re.search(r"\npeek = (.*)x\npop = (.*)x\n", result.stdout)
    assert [round(float(level), 1) for level in levels.groups()] == [1.6, 2.4]
    config = write("c", result.stdout)
    assert steps(replay(gradual(0.5), "--config", config)) == ["begin", "peek", "end:released"]
