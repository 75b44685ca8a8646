"""Quick actions through the GObject API."""

import pytest
from testkit.harness import run, wait_until
from testkit.session import lines, write

ENTRY = """[Desktop Entry]
Type=Application
Name=Notes
Exec=true
Actions=new;

[Desktop Action new]
Name=New note
Exec=sh -c "echo new >>ran"
"""


@pytest.fixture
def app(home, start_puppet):
    write(home / ".local/share/applications/org.example.Notes.desktop", ENTRY)
    return start_puppet("""
        APP = "org.example.Notes"

        def failure(call, *arguments):
            try:
                call(*arguments)
            except GLib.Error as error:
                return error.domain, PeekPop.Error(error.code).value_nick, error.message
    """)


def test_dynamic_actions_follow_the_static_ones_and_the_tool_sees_them(app):
    app.do("PeekPop.quick_actions_set(APP, [PeekPop.QuickAction(id='open', title='Café', payload='7', icon='x')])")
    listed = app.get("[a.get_properties('id', 'title', 'payload', 'dynamic') for a in PeekPop.quick_actions_list(APP)]")
    assert listed == [["new", "New note", None, False], ["open", "Café", "7", True]]
    assert "Café" in run("peekpopctl", "actions", "list", "org.example.Notes").stdout
    app.do("PeekPop.quick_actions_set(APP, [])")
    assert app.get("len(PeekPop.quick_actions_list(APP))") == 1


def test_two_entries_may_share_an_action(app):
    app.do("recent = [PeekPop.QuickAction(id=n, title=n, action_name='open', payload=n) for n in ('a', 'b')]")
    app.do("PeekPop.quick_actions_set(APP, recent)")
    assert app.get("[a.props.action_name for a in PeekPop.quick_actions_list(APP)]") == [None, "open", "open"]


def test_an_action_runs_with_and_without_waiting(app, home):
    app.do("PeekPop.quick_actions_run(APP, 'new', None)")
    app.do("finish = lambda _, result: note(PeekPop.quick_actions_run_finish(result))")
    app.do("PeekPop.quick_actions_run_async(APP, 'new', None, None, finish)")
    app.heard("True")
    wait_until(lambda: lines(home / "ran") == ["new", "new"])


@pytest.mark.parametrize(
    ("call", "code", "cause"),
    [
        ("PeekPop.quick_actions_list, 'org.example.Gone'", "unknown-app", "org.example.Gone"),
        ("PeekPop.quick_actions_run, APP, 'old', None", "unknown-action", "old"),
        ("PeekPop.quick_actions_set, APP, [PeekPop.QuickAction()]", "invalid-action", "id"),
    ],
)
def test_a_failure_is_a_gerror_that_names_the_cause(app, call, code, cause):
    domain, nick, message = app.get(f"failure({call})")
    assert (domain, nick) == ("peekpop-error-quark", code) and cause in message
