import re

import pytest
from testkit.harness import ROOT, of_type, replay, run

PASTES = ROOT / "Tests/Scenarios/pastes"


@pytest.mark.parametrize(
    ("name", "kinds", "peeking"),
    [
        ("device-list-above.txt", ["touchpad"], ["d1"]),
        ("quoted-in-a-mail.txt", ["touchpad"], ["d1"]),
        ("inside-a-comment.txt", ["touchpad"], ["d1"]),
        ("wrapped-lines.txt", ["touchpad"], ["d1"]),
        ("two-devices.md", ["pen", "touchpad"], ["d2"]),
        ("no-properties.txt", ["touchscreen"], []),
        ("udev-value-ends-in-colon.yml", ["touchpad"], []),
    ],
)
def test_a_paste_reads_alike_from_a_file_and_from_a_pipe(name, kinds, peeking):
    events = replay(PASTES / name)
    devices = {event["device"]: event["info"]["kind"] for event in of_type(events, "device_added")}
    assert list(devices.values()) == kinds
    assert [event["device"] for event in of_type(events, "peek")] == peeking
    assert replay((PASTES / name).read_text()) == events


@pytest.mark.parametrize(("name", "format"), [("hid-recorder.hid", "hid-recorder"), ("chromiumos.log", "ChromiumOS")])
def test_another_format_is_named_with_the_way_out(name, format):
    result = run("peekpopctl", "replay", PASTES / name)
    assert result.returncode == 1 and re.search(rf":\d+: this is .*{format}.*peekpopctl record", result.stderr)


def test_a_second_log_in_a_pipe_is_not_passed_over():
    text = (PASTES / "quoted-in-a-mail.txt").read_text()
    result = run("peekpopctl", "replay", "-", stdin=text + text)
    assert result.returncode == 1 and "several logs are read only from a file" in result.stderr
