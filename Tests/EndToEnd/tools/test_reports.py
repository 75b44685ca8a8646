"""Every file in Tests/Scenarios/reports comes from `peekpopctl report`, and carries its own labels."""

import re

import pytest
from testkit.harness import SCENARIOS, of_type, replay


@pytest.mark.parametrize("path", sorted((SCENARIOS / "reports").iterdir()), ids=lambda path: path.name)
def test_a_report_peeks_where_its_owner_meant_to(path):
    labels = re.findall(r"(?m)^# expect: (\S+) from=(\S+) to=(\S+) peeks=(\d+)", path.read_text())
    times = [peek["time_usec"] / 1e6 for peek in of_type(replay(path), "peek")]
    found = {name: sum(float(start) <= time < float(end) for time in times) for name, start, end, _ in labels}
    assert labels and found == {name: int(peeks) for name, _, _, peeks in labels}
