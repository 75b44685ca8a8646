import os

from gestures import Pad
from harness import SCENARIOS, of_type, replay, run, steps
from terminal import Terminal


def area_pad():
    return Pad(name="Plain Pad", hardware_id="0002:0007", maximum=255, rate=200)


def presses(pad, *forces, landing=0.2):
    for force in forces:
        pad.touch(landing).wait(0.32).move(0.05, force).wait(0.2).lift()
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
    assert terminal.finish() == 0
    assert "Margins: peek is 0.07 above ordinary use and 0.07 below firm presses" in section

    config = write("c", section)
    assert steps(replay(presses(area_pad(), 0.45))) == []
    assert steps(replay(presses(area_pad(), 0.45), "--config", config)) == ["begin", "peek", "end:released"]
    assert "pop" in steps(replay(presses(area_pad(), 0.6), "--config", config))
    assert not of_type(replay(ordinary(area_pad()), "--config", config), "peek")


def calibrate(write, **recordings):
    options = [word for step, pad in recordings.items() for word in (f"--{step}", write(step, pad))]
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
