import array
import itertools
import re
import signal

import pytest
from testkit.harness import wait_until
from testkit.session import binding, has_owner, write

FEEDBACKD = "/usr/libexec/feedbackd"
PEEK_HERTZ, POP_HERTZ = 880, 440


@pytest.fixture
def speaker(home, monkeypatch):
    """Has ALSA write each sound to a file, and gives the pitches of those that are complete."""
    folder = home / "sounds"
    folder.mkdir()
    sink = f"|cat > {folder}/$$.part && mv {folder}/$$.part {folder}/$$.raw"
    device = f'pcm.default {{ type file; slave.pcm {{ type null }}; file "{sink}"; format raw }}\n'
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(write(home / "alsa.conf", device)))
    monkeypatch.setenv("CANBERRA_DRIVER", "alsa")
    return lambda: sorted(pitch(path.read_bytes()) for path in folder.glob("*.raw"))


def pitch(sound):
    samples = array.array("h", sound)
    assert max(samples) > 4000
    start = samples[: 48_000 // 40]
    rises = [index for index, (before, after) in enumerate(itertools.pairwise(start)) if before < 0 <= after]
    return round(48_000 * (len(rises) - 1) / (rises[-1] - rises[0]), -1)


@pytest.fixture
def feedbackd(bus, start, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("G_MESSAGES_DEBUG", "all")
        patch.setenv("CANBERRA_DRIVER", "null")
        daemon = start(FEEDBACKD)
    wait_until(lambda: has_owner("org.sigxcpu.Feedback"), "feedbackd")
    return daemon


def requests(feedbackd):
    return re.findall(r"Event '(.*?)' for 'io.peekpop.Agent'", "\n".join(feedbackd.output()) + feedbackd.log())


def test_without_feedbackd_peek_and_pop_have_a_sound_each(bus, speaker, finger, start_agent):
    start_agent().connected()
    finger.peek()
    assert wait_until(speaker) == [PEEK_HERTZ]
    finger.pop()
    wait_until(lambda: len(speaker()) == 2, "the second sound")
    assert speaker() == [POP_HERTZ, PEEK_HERTZ]
    # It is installed, and the bus could have started it.
    assert not has_owner("org.sigxcpu.Feedback")


@pytest.mark.parametrize(("off", "left"), [("peek", POP_HERTZ), ("pop", PEEK_HERTZ)])
def test_a_step_can_be_silent_and_a_claimed_press_is(speaker, finger, start_agent, off, left):
    agent = start_agent(f"[feedback]\n{off} = no\n").connected()
    finger.daemon.call("Claim", press=finger.begin()["press"])
    finger.force_click(pop=True)
    finger.force_click(pop=True)
    agent.catch_up()
    assert wait_until(speaker) == [left]


def test_feedbackd_is_used_while_it_runs(speaker, feedbackd, finger, start_agent):
    agent = start_agent().connected()
    agent.wait_for("feedback goes through feedbackd")
    finger.force_click(pop=True)
    wait_until(lambda: len(requests(feedbackd)) == 2, "two requests")
    assert requests(feedbackd) == ["button-pressed"] * 2
    feedbackd.stop()
    finger.force_click()
    assert wait_until(speaker) == [PEEK_HERTZ]


def test_feedbackd_can_be_passed_over(speaker, feedbackd, finger, start_agent):
    start_agent("[feedback]\nuse-feedbackd = no\n").connected()
    finger.force_click()
    assert wait_until(speaker) == [PEEK_HERTZ]
    assert requests(feedbackd) == []


def test_bindings_go_on_while_the_bus_hangs_and_after_it_has_gone(bus, speaker, finger, start_agent):
    agent = start_agent(binding("peek", "peek")).connected()
    agent.wait_for("feedback is a sound")
    bus.process.send_signal(signal.SIGSTOP)
    try:
        finger.force_click()
        assert agent.ran(1) == ["peek"]
    finally:
        bus.process.kill()
    finger.force_click()
    assert agent.ran(2) == ["peek", "peek"]


def test_missing_sound_is_reported_at_the_start(start_agent, monkeypatch):
    monkeypatch.setenv("CANBERRA_DRIVER", "absent")
    start_agent().wait_for("there is no feedback: libcanberra cannot play a sound: No such driver")


def test_a_missing_sound_card_is_reported_and_tried_again_after_a_reload(speaker, finger, start_agent, home):
    working = (home / "alsa.conf").read_text()
    write(home / "alsa.conf", "")
    agent = start_agent("").connected()
    finger.force_click()
    agent.wait_for("there is no feedback: libcanberra cannot play a sound: it found no sound device")
    write(home / "alsa.conf", working)
    agent.catch_up()
    finger.force_click()
    assert wait_until(speaker) == [PEEK_HERTZ]
