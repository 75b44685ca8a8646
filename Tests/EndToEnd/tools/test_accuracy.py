import csv

import pytest
from harness import SCENARIOS, need_shared, of_type, replay, run


def rows(index):
    with index.open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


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
        assert peek["time_usec"] - before[last_weak + 1]["time_usec"] == 60_000


def test_every_scenario_is_in_the_index():
    assert {path.name for path in SCENARIOS.glob("*.evemu")} == {row["file"] for row in rows(SCENARIOS / "index.tsv")}


@pytest.mark.parametrize("levels", ["", "peek = 0.50\npop = 0.75"], ids=["defaults", "lowered"])
def test_real_fingers_peek_and_pop_only_on_purpose(write, levels):
    folder, config = need_shared("recordings"), write("c", f"[defaults]\n{levels}")
    found, expected = {}, {}
    for row in rows(folder / "index.tsv"):
        result = run("peekpopctl", "replay", "--json", "--config", config, folder / row["file"])
        counts = [str(result.stdout.count(f'"type":"{step}"')) for step in ("peek", "pop")]
        found[row["file"]] = ["error"] * 2 if result.returncode == 1 else counts
        expected[row["file"]] = [row["presses"]] * 2
    assert found == expected and len(found) > 100


@pytest.mark.parametrize("name", ["three-hard-presses.evtest", "three-hard-presses.libinput.yml"])
def test_other_recorders_from_a_file_and_from_a_pipe(name):
    path = need_shared("formats") / name
    events = replay(path)
    assert (len(of_type(events, "peek")), len(of_type(events, "pop"))) == (3, 3)
    assert replay("$ sudo record\n" + path.read_text()) == events
