"""PeekPop.Controller, driven as another toolkit would."""

import pytest
from testkit.harness import wait_until

VIEW = """
    def prepare(_controller, x, y, trigger):
        note("prepare", x, y, trigger.value_nick)
        return preview

    def add(owner, title):
        action = owner.add_action(title)
        action.connect("activate", lambda _: note("ran", title))
        return action

    def press(*keys):
        for key in keys:
            view.key_pressed(getattr(PeekPop.Key, key))

    preview = watch(PeekPop.Preview(), "open")
    view = watch(PeekPop.Controller(view_width=400, long_press_time=0), "take-over", "show", "dismiss")
    view.connect("prepare", prepare)
    view.connect("show-actions", lambda _, rows: note("rows", *(row.get_title() for row in rows)))
"""


@pytest.fixture
def app(start_puppet):
    return start_puppet(VIEW)


@pytest.fixture
def held(finger, app):
    wait_until(lambda: app.get("view.props.client.get_connected()"))
    app.do("view.pointer_down(200, 150); view.pointer_moved(200, 200)")
    return app


def test_a_firm_press_is_claimed_then_hints_peeks_and_pops(held, finger):
    held.do("view.connect('hint', lambda _, shown, progress: hints.append(shown is preview)); hints = []")
    finger.begin()
    wait_until(lambda: held.get("hints"))
    finger.force_click(pop=True)
    assert held.heard("open") == ["prepare 200 150 force", "take-over", "show False", "dismiss True", "open"]
    assert all(held.get("hints"))


def test_a_declined_press_is_not_claimed_and_shakes(held, finger):
    held.do("preview = None; watch(view, 'play-feedback')")
    finger.peek()
    assert held.heard("play-feedback")[1:] == ["play-feedback peekpop-shake"]
    assert not finger.release().get("claimed")


def test_a_pan_follows_the_finger_and_panning_up_reveals_the_actions(held, finger):
    held.do("preview.set_pan(PeekPop.PanMode.NEIGHBOURS, 20, 10); add(preview, 'Share')")
    held.do("for name in 'pan-begin', 'pan-index-changed', 'pan-end':\n"
            "    preview.connect(name, lambda _, index, value, name=name: note(name, index))")  # fmt: skip
    finger.peek()
    held.heard("show True")
    finger.feed.sendall(finger.pad.move(0.2, dx=12).take().encode())
    assert held.heard("pan-index-changed 12")[0] == "pan-begin 10"
    finger.feed.sendall(finger.pad.move(0.2, dy=-15).take().encode())
    assert held.heard("pan-end") == ["rows Share", "pan-end 12"]
    finger.release()
    held.do("view.pointer_up(); view.choose_action(0)")
    assert held.heard("ran") == ["dismiss False", "ran Share"]


def test_a_long_press_peeks_without_a_daemon(app):
    app.do("view.props.long_press_time = 50; view.pointer_down(10, 20)")
    assert app.heard("show") == ["prepare 10 20 long-press", "take-over", "show False"]
    app.do("view.pointer_up()")
    assert app.heard("dismiss") == ["dismiss False"]


def test_a_group_has_a_way_back(app):
    app.do("add(preview, 'Copy'); group = preview.add_action('Move'); add(group, 'Work')")
    app.do("view.connect('show-actions', lambda _, rows: note(*(row.get_style().value_nick for row in rows)))")
    app.do("view.keyboard_peek(1, 2); press('DOWN'); notes.clear(); view.choose_action(1); view.choose_action(1)")
    assert app.get("notes") == ["rows Work Move", "default back", "rows Copy Move", "default default"]


def test_changes_to_the_actions_and_the_source_reach_a_preview_that_shows(app):
    app.do("action = add(preview, 'Like'); view.keyboard_peek(1, 2); press('DOWN'); notes.clear()")
    app.do("action.props.title = 'Unlike'; watch(view, 'change'); preview.props.source_width = 9")
    app.do("preview.props.source_height = 9; preview.clear_actions()")
    assert app.get("notes") == ["rows Unlike", "change True", "change False", "rows"]


def test_right_to_left_mirrors_a_pan(app):
    app.do("view.props.right_to_left = True; preview.set_pan(PeekPop.PanMode.NEIGHBOURS, 20, 10)")
    app.do("watch(preview, 'pan-index-changed'); view.keyboard_peek(200, 2); press('LEFT')")
    assert app.heard("pan-index-changed")[-1].split()[1] == "11"


def test_a_long_press_on_something_draggable_leaves_the_press_to_the_toolkit(app):
    app.do("view.set_properties(long_press_time=50, may_drag=True); view.pointer_down(10, 20)")
    assert "take-over" not in app.heard("show")
    app.do("view.pointer_moved(90, 20); view.pointer_up()")
    assert app.get("notes") == ["dismiss False"]


def test_a_menu_model_gives_actions_even_if_it_contains_itself(app):
    app.do("""
        menu, section = Gio.Menu(), Gio.Menu()
        section.append("_Open a__b", "win.open::page")
        menu.append_section(None, section)
        preview.props.menu_model = menu
        view.connect("activate-action", lambda _, name, target: note("ran", name, target.unpack()))
        view.keyboard_peek(1, 2)
        press("DOWN", "OPEN")
    """)
    assert app.heard("ran")[-3:] == ["rows Open a_b", "dismiss False", "ran win.open page"]
    app.do("[menu.append_submenu('Again', menu) for _ in range(9)]; preview.props.menu_model = menu")
    assert app.get("view.keyboard_peek(1, 2)")


def test_sliding_to_a_row_of_a_menu_and_letting_go_runs_it(app):
    app.do("preview.props.actions_only = True; add(preview, 'New'); add(preview, 'Find')")
    app.do("view.connect('row-at-point', lambda _, x, y: int(y // 100)); watch(view, 'highlight')")
    app.do("view.props.long_press_time = 50; view.pointer_down(10, 20)")
    app.heard("rows New Find")
    app.do("view.pointer_moved(10, 150); view.pointer_up()")
    assert app.heard("ran") == ["highlight 1", "dismiss False", "ran Find"]


def test_feedback_cascades_from_the_preview_to_the_view_to_the_app(app):
    def played():
        app.do("notes.clear(); view.keyboard_peek(1, 2); view.cancel()")
        return [note for note in app.get("notes") if note.startswith("play")]

    app.do("view.connect('play-feedback', lambda _, kind, name: note('play', kind.value_nick, name) or True)")
    assert played() == ["play haptic button-pressed"]
    app.do("PeekPop.Feedback.get_default().set(PeekPop.Step.PEEK, 'glow', 'ding', None)")
    assert played() == ["play visual glow", "play sound ding"]
    app.do("view.props.feedback = views = PeekPop.Feedback(); views.set(PeekPop.Step.PEEK, None, None, 'bump')")
    assert played() == ["play haptic bump"]
    app.do("preview.props.feedback = own = PeekPop.Feedback(); own.set(PeekPop.Step.PEEK, None, None, None)")
    assert played() == []
    app.do("own.unset(PeekPop.Step.PEEK)")
    assert played() == ["play haptic bump"]


def test_hiding_the_view_dismisses_its_preview(app):
    app.do("view.keyboard_peek(1, 2); view.props.visible = False")
    assert app.heard("dismiss")[-1] == "dismiss False"
    assert not app.get("view.keyboard_peek(1, 2)")
