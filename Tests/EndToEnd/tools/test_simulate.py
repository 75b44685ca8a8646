import json
import sys

import pytest
from testkit.harness import BIN, ROOT, of_type, run, steps

# An app that prints the events of one press.
APP = f"""
import json, os, sys
sys.path.append({str(ROOT / "Tests")!r})
from testkit.harness import Client
print(json.dumps(Client(os.environ["PEEKPOP_SOCKET"]).send("Subscribe", more=True).until("end")))
"""


def test_a_script_presses_the_app_and_no_other_daemon(start_daemon, write, tmp_path_factory):
    other = start_daemon("--replay", ROOT / "data/demo.evemu")
    runtime = tmp_path_factory.mktemp("r")
    script = write("script", "\ufeffPeek  # firmly\r\npan 20 -5; wait 0,1\r\n\r\npop\r\nrelease")
    variables = {**other.env, "XDG_RUNTIME_DIR": str(runtime)}
    result = run("peekpopctl", "simulate", "--script", script, "--", sys.executable, "-c", APP, env=variables)
    events = json.loads(result.stdout)
    assert steps(events) == ["begin", "peek", "pop", "end:released"]
    (pop,) = of_type(events, "pop")
    assert (pop["dx_mm"], pop["dy_mm"]) == pytest.approx((20, -5), abs=0.1)
    assert (result.returncode, list(runtime.iterdir())) == (0, [])
    assert other.call("GetStatus")["parameters"]["subscribers"] == 0


def test_presses_come_from_standard_input_too():
    result = run("peekpopctl", "simulate", "--", sys.executable, "-c", APP, stdin="begin; release")
    assert steps(json.loads(result.stdout)) == ["begin", "end:released"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("peak", "did you mean 'peek'?"), ("force 80", "from 0 to 1"), ("pan 3", "'pan 20 -5'"), ("wait nan", "wait 0.5")],
)
def test_a_bad_script_is_named_before_anything_starts(write, line, cause):
    script = write("script", f"peek\n{line}\n")
    result = run("peekpopctl", "simulate", "--script", script, "--", BIN / "peekpopctl", "--version")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{script}:2: ") and cause in result.stderr


def test_an_app_that_fails_or_is_missing_is_reported():
    assert "false failed with status 1" in run("peekpopctl", "simulate", "false").stderr
    assert "no-such-app" in run("peekpopctl", "simulate", "no-such-app").stderr
