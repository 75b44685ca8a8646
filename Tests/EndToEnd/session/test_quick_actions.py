import configparser
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from testkit.harness import need, run, wait_until
from testkit.session import SAMPLES, has_owner, lines, write

APP = "org.example.My-Mail"
STORE = Path(f".local/state/peekpop/actions/{APP}.json")
PAYLOAD = "thread '17' $(x) %u\né"


def actions(*words, **options):
    return run("peekpopctl", "actions", *words, **options)


def listed(app=APP, **variables):
    result = actions("list", app, "--json", env=variables)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def ids():
    return [action["id"] for action in listed()]


def set_dynamic(*names, **fields):
    text = "".join(json.dumps({"id": name, "title": name.title(), **fields}) + "\n" for name in names)
    result = actions("set", APP, stdin=text)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def deliver(action):
    """Runs an action, and returns what the app noted."""
    before = len(lines(Path("got")))
    result = actions("run", APP, action)
    assert (result.returncode, result.stderr) == (0, "")
    (line,) = wait_until(lambda: lines(Path("got"))[before:], "the app")
    return json.loads(line)


def install(program="true", activatable=False, action_program=None):
    entry = f"""\
[Desktop Entry]
Type=Application
Name=Mail
Exec={program} --exec main %U
DBusActivatable={str(activatable).lower()}
Actions=compose;undescribed;

[Desktop Action unlisted]
Name=Unlisted

[Desktop Action compose]
Name=New Message
Name[de]=Neue Nachricht
Icon=mail-message-new
X-PeekPop-Subtitle=To anyone
Exec={action_program or program} --exec compose
"""
    write(Path(f".local/share/applications/{APP}.desktop"), entry)


@pytest.fixture
def program(python_with_gtk):
    return f"{python_with_gtk} {SAMPLES / 'sample_app.py'}"


@pytest.fixture
def service(home, program):
    """An app that the bus can start. Ask for it before the bus."""
    install(program, activatable=True)
    text = f"[D-BUS Service]\nName={APP}\nExec={program} --gapplication-service\n"
    write(home / f".local/share/dbus-1/services/{APP}.service", text)


def test_a_list_has_at_most_four_and_the_static_ones_first():
    install()
    set_dynamic("a", "compose", "b", "c", "d")
    static = {"id": "compose", "title": "New Message", "subtitle": "To anyone", "icon": "mail-message-new"}
    dynamic = [{"id": name, "title": name.upper(), "subtitle": None, "icon": None} for name in "abc"]
    assert listed() == [static | {"source": "static"}] + [action | {"source": "dynamic"} for action in dynamic]
    assert listed(APP + ".desktop", LANGUAGE="de")[0]["title"] == "Neue Nachricht"
    assert actions("list", APP).stdout.startswith("compose  static   New Message (To anyone)\na        dynamic  A\n")
    set_dynamic()
    assert ids() == ["compose"]


@pytest.mark.parametrize("language", ["en", "de", "ja"])
def test_the_entries_of_installed_packages_are_listed(language):
    expected = {}
    for path in Path("/usr/share/applications").glob("*.desktop"):
        entry = configparser.RawConfigParser(strict=False, delimiters="=")
        entry.read(path, encoding="utf-8")
        main = entry["Desktop Entry"]
        groups = [(name, f"Desktop Action {name}") for name in main.get("Actions", "").split(";")]
        groups = [(name, entry[group]) for name, group in groups if group in entry]
        if groups and shutil.which(main.get("TryExec", main["Exec"].split()[0])):
            expected[path.stem] = [(name, keys.get(f"Name[{language}]", keys["Name"])) for name, keys in groups[:4]]
    need(expected, "a package whose desktop entry has actions, such as mousepad")
    found = {app: [(action["id"], action["title"]) for action in listed(app, LANGUAGE=language)] for app in expected}
    assert found == expected


def test_input_may_have_a_bom_crlf_and_blank_lines_and_be_a_listing():
    install()
    text = '\ufeff{"id": "a", "title": "Ä", "payload": "p"}\r\n\r\n  {"id": "b", "title": "B", "icon": null}'
    assert actions("set", APP, stdin=text).returncode == 0
    before = listed()
    assert [action["title"] for action in before[1:]] == ["Ä", "B"]
    assert actions("set", APP, stdin="\n".join(map(json.dumps, before[1:]))).returncode == 0
    assert listed() == before
    assert (json.loads(STORE.read_text())["version"], STORE.stat().st_mode & 0o777) == (2, 0o600)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "b", "title": "B"', "stdin:2: invalid JSON"),
        ('{"id": "b"}', "stdin:2: the action 'b' has no 'title'"),
        ('{"id": "b", "titel": "B"}', "stdin:2: unknown key 'titel'; did you mean 'title'?"),
        ('{"id": "b", "title": "B", "payload": 7}', "stdin:2: 'payload' must be a string"),
        ('{"id": "a", "title": "Again"}', "two actions have the id 'a'"),
    ],
)
def test_a_bad_line_changes_nothing(line, cause):
    install()
    set_dynamic("old")
    result = actions("set", APP, stdin='{"id": "a", "title": "A"}\n' + line)
    assert (result.returncode, ids()) == (1, ["compose", "old"])
    assert cause in result.stderr


def test_a_reader_sees_one_whole_set_while_others_write():
    install()
    sets = [["a", "b"], ["c", "d", "e"]]
    set_dynamic(*sets[0])
    with ThreadPoolExecutor(3) as pool:
        writes = [pool.submit(set_dynamic, *names, payload="x" * 20_000) for names in sets * 6]
        seen = [ids()[1:] for _ in range(8)]
    assert [write.exception() for write in writes] == [None] * 12
    assert all(names in sets for names in seen)
    assert list(STORE.parent.iterdir()) == [STORE]


def test_a_damaged_file_costs_only_the_dynamic_actions(program):
    install(program)
    set_dynamic("reply")
    STORE.write_text(STORE.read_text()[:20])
    result = actions("list", APP, "--json")
    assert (result.returncode, json.loads(result.stdout)["id"]) == (0, "compose")
    assert f"{STORE} are damaged" in result.stderr
    assert deliver("compose")["way"] == "compose"
    assert "are damaged" in actions("run", APP, "reply").stderr


@pytest.mark.parametrize("words", ["list {}", "set {}", "run {} compose"])
@pytest.mark.parametrize(("app", "cause"), [("org.example.None", "unknown app"), (f"../{APP}", "is not an app id")])
def test_an_unknown_app_or_a_path_is_refused(words, app, cause):
    install()
    result = actions(*words.format(app).split(), stdin='{"id": "a", "title": "A"}')
    assert (result.returncode, Path(".local/state").exists()) == (1, False)
    assert cause in result.stderr


def test_run_starts_a_stopped_app_and_then_reaches_it(service, bus):
    set_dynamic("reply", payload=PAYLOAD)
    assert not has_owner(APP)
    first = deliver("reply")
    assert (first["way"], first["action"], first["payload"]) == ("bus", "reply", PAYLOAD)
    assert deliver("compose") == first | {"action": "compose", "payload": None}
    set_dynamic("page", payload="7")
    assert deliver("page") == first | {"action": "page", "payload": 7}


def test_stale_actions_fail_gently(service, bus):
    set_dynamic("gone", "off", "page", payload="seven")
    causes = {
        "gone": "'gone' is stale: the app no longer has it",
        "off": "'off' is switched off in the app",
        "page": "'page' needs a payload of type 'i'",
        "compse": "unknown action 'compse'; did you mean 'compose'?",
    }
    for action, cause in causes.items():
        result = actions("run", APP, action)
        assert (result.returncode, cause in result.stderr) == (1, True), result.stderr
    deliver("compose")
    assert len(lines(Path("got"))) == 1


def test_an_app_that_the_bus_cannot_start_gets_exec_until_it_runs(bus, start, program):
    install(program)
    set_dynamic("reply", payload=PAYLOAD)
    assert deliver("compose")["way"] == "compose"
    got = deliver("reply")
    assert (got["way"], got["action"], got["payload"]) == ("main", "reply", PAYLOAD)
    app = start(*program.split(), "--gapplication-service")
    wait_until(lambda: has_owner(APP), "the app")
    assert deliver("reply") == {"way": "bus", "action": "reply", "payload": PAYLOAD, "pid": app.process.pid}


def test_exec_stands_in_for_a_missing_service_file(bus, program):
    install(program, activatable=True)
    assert deliver("compose")["way"] == "compose"


def test_an_action_whose_program_is_gone_says_so():
    install(action_program="no-such-program")
    result = actions("run", APP, "compose")
    assert result.returncode == 1
    assert "'no-such-program --exec compose' is not installed" in result.stderr
