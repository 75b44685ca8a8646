"""Taking the click, and sending keys and buttons, from the pad through the real programs to an app."""

import pytest
from testkit.gnome import (
    IS_GRABBING,
    TAKE_CLICK,
    Firefox,
    PlainApp,
    enable_recipe,
    locked,
    wait_for_agent,
    wait_until_clear,
)
from testkit.harness import wait_until
from testkit.shell import gsettings


@pytest.fixture
def agent_with(shell, start_agent):
    def start_with(text=None, recipe=()):
        if recipe:
            enable_recipe(*recipe)
        agent = start_agent(text)
        wait_for_agent(shell)
        return agent

    return start_with


@pytest.fixture
def use_layout(shell):
    def use(layout):
        gsettings("set", "org.gnome.desktop.input-sources", "sources", f"[('xkb', '{layout}')]")
        shell.wait_for(f"rig.inputSources.currentSource.xkbId == '{layout}'")

    yield use
    use("us")


def test_a_force_click_does_not_click_but_the_next_click_does_and_a_drag_is_not_disturbed(
    shell, hand, start, agent_with
):
    agent = agent_with(TAKE_CLICK)
    app = PlainApp(shell, start)
    hand.peek()
    shell.wait_for(IS_GRABBING)
    hand.release()
    assert app.news() == []
    assert agent.ran(1) == ["org.example.Plain"]

    hand.click()
    assert app.news() == ["clicked"]

    x, y = app.window.middle
    hand.begin()
    for step in range(1, 5):
        hand.play(hand.pad.move(0.2, dx=8, force=0.55 + step / 10))
        shell.move(x + 40 * step, y)
        assert not shell.evaluate(IS_GRABBING)
    hand.play(hand.pad.lift())
    hand.let_go_of_button()
    assert "dragged 160" in app.news()
    assert agent.ran(1) == ["org.example.Plain"]


def test_without_take_click_the_app_gets_its_click(shell, hand, start, agent_with):
    agent = agent_with(TAKE_CLICK.replace("yes", "no"))
    app = PlainApp(shell, start)
    hand.peek()
    agent.ran(1)
    hand.release()
    assert app.news() == ["clicked"]


@pytest.mark.parametrize("mishap", ["agent dies", "daemon dies", "screen locks"])
def test_the_grab_ends_at_once_in_mid_press(shell, hand, start, agent_with, mishap):
    agent = agent_with(TAKE_CLICK)
    app = PlainApp(shell, start)
    hand.peek()
    shell.wait_for(IS_GRABBING)
    if mishap == "screen locks":
        with locked(shell):
            wait_until_clear(shell)
            hand.release()
    else:
        (agent if mishap == "agent dies" else hand.daemon).process.kill()
        wait_until_clear(shell)
        hand.let_go_of_button()
    assert app.news() == []
    shell.click()
    assert app.news() == ["clicked"]


def test_right_click_gives_only_the_right_button(shell, hand, start, agent_with):
    agent_with(recipe=["right-click"])
    app = PlainApp(shell, start)
    hand.force_click()
    assert app.wait_for_news() == ["button 3"]


def test_keys_arrive_on_any_layout(shell, hand, start, agent_with, use_layout):
    keys = ["ctrl+w", "ctrl+plus", "F5"]
    command = " && ".join(f"peekpop-agent --do send-key {key}" for key in keys)
    agent = agent_with(f"[binding keys]\non = release\ntake-click = yes\nrun = {command}\n")
    app = PlainApp(shell, start)
    # W and plus are elsewhere in France, and Russia has no W.
    for layout in "fr", "ru", "us":
        use_layout(layout)
        hand.force_click()
        wait_until(lambda: "key F5" in app.lines()[app.seen :], f"the keys on {layout}")
        assert app.news() == ["shortcut ctrl+w", "key ctrl+plus", "key F5"], layout
        agent.ran(0)


def test_middle_click_opens_a_link_once_in_a_new_tab(shell, hand, start, agent_with, tmp_path):
    agent_with(recipe=["middle-click"])
    (tmp_path / "next.html").write_text("<title>Next</title><script>new BroadcastChannel('c').postMessage(0)</script>")
    listen = "<script>(channel = new BroadcastChannel('c')).onmessage = () => say('opened')</script>"
    start("python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", tmp_path, "8000").wait_for_line("Serving")
    link = "<a href=next.html onclick=\"say('clicked')\">next</a>"
    firefox = Firefox(shell, start, tmp_path, link + listen, site="http://127.0.0.1:8000")
    hand.force_click()
    assert firefox.wait_for_news() == ["opened"]
    # The first page is still in front. Behind it is the new one, and no other.
    for title in "Next", "Page":
        shell.key("Control_L", down=True)
        shell.tap("Tab")
        shell.key("Control_L", down=False)
        shell.window(title)
    assert firefox.news() == ["key Control"]
