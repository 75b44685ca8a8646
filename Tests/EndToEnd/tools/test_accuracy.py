import csv
import re

import pytest
from testkit.gestures import Pad
from testkit.harness import ROOT, SCENARIOS, need_shared, of_type, replay, run

HANDS = SCENARIOS / "hands"


def rows(index):
    with index.open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


# From the peek level to the peek takes one dwell, unless the click is young or the finger moves.
LONGER_WAITS = {
    "slam-to-full-force.evemu": 200_000,
    "steady-press-sends-no-events.evemu": 70_000,
    "finger-rolls-as-it-presses.evemu": 120_000,
}


@pytest.mark.parametrize("row", rows(SCENARIOS / "index.tsv"), ids=lambda row: row["file"])
def test_scenario(row):
    events = replay(SCENARIOS / row["file"])
    peeks = of_type(events, "peek")
    assert (len(peeks), len(of_type(events, "pop"))) == (int(row["peeks"]), int(row["pops"]))
    ends = [end["reason"] for end in of_type(events, "end") if peeks and end["press"] == peeks[0]["press"]]
    assert "".join(ends) == row["first_end"]
    travel = max(abs(event.get("dx_mm", 0)) for event in events)
    assert travel == pytest.approx(float(row["largest_dx_mm"]), abs=2)
    level = (events[1]["info"].get("levels") or {}).get("peek")
    for peek in peeks:
        before = [event for event in events[: events.index(peek)] if event.get("press") == peek["press"]]
        last_weak = max((index for index, event in enumerate(before) if event["force"] < level), default=-1)
        wait = peek["time_usec"] - before[last_weak + 1]["time_usec"]
        assert 60_000 <= wait <= LONGER_WAITS.get(row["file"], 60_000)


def counts(events):
    return len(of_type(events, "peek")), len(of_type(events, "pop"))


@pytest.mark.parametrize("row", rows(HANDS / "index.tsv"), ids=lambda row: row["file"])
def test_hand(row):
    assert counts(replay(HANDS / row["file"])) == (int(row["peeks"]), int(row["pops"])), row["shows"]


@pytest.mark.parametrize("source", ["generated", "real"])
def test_only_a_press_that_peeks_reaches_full_progress(source):
    """The agent takes its picture then."""
    paths = SCENARIOS.rglob("*.evemu") if source == "generated" else need_shared("recordings").glob("magic*/*.evemu")
    for path in paths:
        events = replay(path)
        full = {event["press"] for event in events if event.get("phase") == "preview" and event["progress"] == 1}
        assert full == {peek["press"] for peek in of_type(events, "peek")}, path.name


@pytest.mark.parametrize("folder", [SCENARIOS, HANDS], ids=lambda folder: folder.name)
def test_every_scenario_is_in_the_index(folder):
    assert {path.name for path in folder.glob("*.evemu")} == {row["file"] for row in rows(folder / "index.tsv")}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("heavy-quick-clicks", "like a quick click (click-time)"),
        ("double-click-and-drag", "the second click of a double click, which must last 350ms (click-time)"),
        ("heavy-drag-that-never-stops", "(slop)"),
        ("one-frame-spike-in-a-peek", "did not pop: it was a spike"),
        ("untagged-palm-alone", "a contact as large as one"),
        ("hand-lands-on-force-surface", "more than two fingers were down"),
        ("bcm5974-point-then-click", "it peeks only by time (hold)"),
        ("pixart-range-too-small-ordinary-use", "(2.5x the pad's click)"),
    ],
)
def test_explain_names_the_rule(name, words):
    assert words in run("peekpopctl", "replay", "--explain", HANDS / f"{name}.evemu").stdout


def test_explain_names_a_slow_drag_and_a_click_that_is_let_go():
    pad = Pad().touch().move(0.1, force=0.8).move(0.22, dx=1.1).lift().wait(1)
    pad.touch().move(0.02, force=1).wait(0.16).move(0, force=0.7).wait(0.04).lift()
    drag, click, _ = (
        line
        for line in run("peekpopctl", "replay", "--explain", "-", stdin=str(pad)).stdout.splitlines()
        if "did not" in line
    )
    assert drag.endswith("the finger never stood still, as in a drag (drift)")
    assert "easing off" in click


def test_transcripts_and_plots_follow_the_estimate():
    path = HANDS / "pixart-hard-press.evemu"
    first, estimate = (event["info"]["levels"]["peek"] for event in of_type(replay(path), "device_added"))
    assert first == 0.625 and 2.5 * 139 / 2601 < estimate < 2.5 * 150 / 2601
    assert f"peek {estimate:.2f}" in run("peekpopctl", "replay", path).stdout
    picture = run("peekpopctl", "plot", path).stdout
    assert f">peek {estimate:.2f}<" in picture and picture.count("1 peek, 1 pop") == 1


def test_the_manual_names_every_id_of_the_device_table():
    table = (ROOT / "Sources/Engine/Detection/devices.conf").read_text()
    manual = (ROOT / "docs/detection.md").read_text().splitlines()
    ids = re.findall(r"\b([0-9a-f]{4}):([0-9a-f]{4})\b", table)
    assert len(ids) == len(set(ids)) > 40
    assert [pair for pair in ids if not any(pair[0] in line and pair[1] in line for line in manual)] == []


def transformed(text, gain, maximum=None, ceiling=None, every=1):
    """A Magic Trackpad's recording with its pressure multiplied, and only one in `every` frames.

    With a `maximum` it passes for an unknown pressurepad that declares that range.
    """
    lines, frames = [], 0
    for line in text.splitlines():
        match line.split():
            case ["E:", time, "0003", ("003a" | "0018") as code, value, *_]:
                pressure = round(int(value) * gain)
                line = f"E: {time} 0003 {code} {min(pressure, ceiling or pressure)}"
            case ["E:", _, "0000", "0000", *_]:
                frames += 1
                if frames % every:
                    continue
            case ["A:", ("3a" | "18") as code, *_] if maximum:
                line = f"A: {code} 0 {maximum} 0 0 0"
            case ["I:", *_] if maximum:
                line = "I: 0018 1234 5678 0001"
            case ["N:", *_] if maximum:
                line = "N: Unknown Pressurepad"
            case ["P:", "05", *rest] if maximum:
                line = " ".join(["P:", "85", *rest])
        lines.append(line + "\n")
    return "".join(lines)


def magic_trackpad():
    """Each recording's name, text and number of hard presses."""
    folder = need_shared("recordings")
    found = [row for row in rows(folder / "index.tsv") if row["file"].startswith("magic-trackpad-2/")]
    assert len(found) == 20
    return [(row["file"], (folder / row["file"]).read_text(), int(row["presses"])) for row in found]


@pytest.mark.parametrize(
    "change",
    [
        {"gain": 1, "maximum": 253},
        {"gain": 3, "maximum": 4095},
        {"gain": 11, "maximum": 65535, "every": 2},
        {"gain": 2.4, "maximum": 100},
        {"gain": 0.4, "maximum": 255},
        {"gain": 1.5, "maximum": 255, "ceiling": 255},
    ],
    ids=["same-units", "range-too-large", "half-the-frames", "range-too-small", "coarse", "saturates-early"],
)
def test_real_fingers_on_an_unknown_pressurepad(change):
    for name, text, presses in magic_trackpad():
        events = replay(transformed(text, **change))
        assert events[1]["info"]["levels"]["peek"] == 0.625
        assert counts(events) == (presses, presses), name


@pytest.mark.parametrize(("gain", "false_peeks"), [(1.5, 0), (2, 1)])
def test_ordinary_use_by_a_heavier_hand(gain, false_peeks):
    ordinary = [text for _, text, presses in magic_trackpad() if not presses]
    assert sum(counts(replay(transformed(text, gain, ceiling=253)))[0] for text in ordinary) == false_peeks


@pytest.mark.parametrize(
    "levels",
    ["", "peek = 0.50\npop = 0.75", "sensitivity = light", "sensitivity = firm"],
    ids=["defaults", "lowered", "light", "firm"],
)
def test_real_fingers_peek_and_pop_only_on_purpose(write, levels):
    folder, config = need_shared("recordings"), write("c", f"[defaults]\n{levels}")
    found, expected = {}, {}
    for row in rows(folder / "index.tsv"):
        result = run("peekpopctl", "replay", "--json", "--config", config, folder / row["file"])
        steps = [str(result.stdout.count(f'"type":"{step}"')) for step in ("peek", "pop")]
        found[row["file"]] = ["error"] * 2 if result.returncode == 1 else steps
        expected[row["file"]] = [row["presses"]] * 2
    assert found == expected and len(found) > 100


@pytest.mark.parametrize("name", ["three-hard-presses.evtest", "three-hard-presses.libinput.yml"])
def test_other_recorders_from_a_file_and_from_a_pipe(name):
    path = need_shared("formats") / name
    events = replay(path)
    assert (len(of_type(events, "peek")), len(of_type(events, "pop"))) == (3, 3)
    assert replay("$ sudo record\n" + path.read_text()) == events
