import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from harness import PATIENCE, need, run, wait_until
from session_rig import CONFIG, HERE, binding, lines, write


def enable(*words, **variables):
    return run("peekpop-agent", "--enable", *words, env=variables)


def xdotool(*words):
    subprocess.run(["xdotool", *words], timeout=PATIENCE, check=True)


@pytest.fixture
def open_window(display, bus, start, python_with_gtk, monkeypatch):
    """Opens a window with the focus, and with the pointer on its selected text."""
    need(shutil.which("xdotool") and shutil.which("xclip"), "xdotool and xclip")
    monkeypatch.setenv("GSK_RENDERER", "cairo")
    monkeypatch.setenv("GDK_DEBUG", "gl-disable")

    def open_named(name="editor", text="some words"):
        window = start(python_with_gtk, HERE / "sample_window.py", name, write(Path("text"), text))
        window.wait_for_line("ready")
        xdotool("search", "--sync", "--onlyvisible", "--name", f"^{name}$", "windowfocus", "mousemove", "12", "8")
        window.wait_for_line("active")
        return window

    return open_named


@pytest.fixture
def browser(home):
    """The user's browser, which notes the addresses that it is to open."""
    script = write(home / "browser", f'#!/bin/sh\nprintf "%s\\n" "$@" >> {home}/opened\n')
    script.chmod(0o755)
    entry = f"[Desktop Entry]\nType=Application\nName=Browser\nExec={script} %u\nMimeType=x-scheme-handler/https;\n"
    write(home / ".local/share/applications/browser.desktop", entry)
    write(home / ".config/mimeapps.list", "[Default Applications]\nx-scheme-handler/https=browser.desktop\n")
    return lambda: lines(home / "opened")


def test_look_up_takes_the_selection_as_data_while_the_click_is_held(open_window, browser, finger, start_agent):
    text = "--naïve 語 $(touch spilled) `touch spilled`; 'a' \"b\" %s &c=d#e\nnext \\ line"
    window = open_window(text=text)
    agent = start_agent().connected()
    assert enable("look-up").returncode == 0
    agent.wait_for("read 1 binding")
    xdotool("mousedown", "1")
    window.wait_for_line("button 1")
    finger.peek()
    (address,) = wait_until(browser, "the browser")
    site, _, query = address.partition("=")
    assert (site, unquote(query)) == ("https://en.wiktionary.org/w/index.php?search", text)
    assert not set(query) & set("&#;$`'\" ")
    assert not Path("spilled").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "found no selected text"), ("word\n" * 999, "more than 2000 bytes")],
    ids=["nothing", "a document"],
)
def test_look_up_says_why_it_opens_nothing(open_window, browser, text, cause):
    open_window(text=text)
    result = run("peekpop-agent", "--do", "look-up")
    assert (result.returncode, browser()) == (1, [])
    assert cause in result.stderr


def test_middle_click_follows_the_ordinary_click_once(open_window, finger, start_agent):
    window = open_window()
    enable("middle-click")
    agent = start_agent().connected()
    xdotool("mousedown", "1")
    finger.peek()
    finger.pop()
    xdotool("mouseup", "1")
    finger.release()
    window.wait_for_line("button 2")
    wait_until(lambda: not agent.children())
    xdotool("key", "F9")
    window.wait_for_line("key F9")
    assert [line for line in window.output() if line.startswith("button")] == ["button 1", "button 2"]


def test_send_key_presses_the_chord(open_window, finger, start_agent):
    window = open_window()
    enable("send-key", "Ctrl+W")
    start_agent().connected()
    finger.force_click()
    window.wait_for_line("key <Control>w")
    result = run("peekpop-agent", "--do", "send-key", "Nonesuch")
    assert result.returncode == 1
    assert "No such key name 'Nonesuch'" in result.stderr


def test_quick_look_asks_the_file_manager_and_types_into_no_other_app(open_window):
    need(Path("/usr/share/dbus-1/services/org.a11y.Bus.service").exists(), "at-spi2-core")
    files = open_window("org.gnome.Nautilus")
    assert run("peekpop-agent", "--do", "quick-look").stderr == ""
    files.wait_for_line("key space")
    editor = open_window()
    files.wait_for_line("inactive")
    assert run("peekpop-agent", "--do", "quick-look").returncode == 0
    xdotool("key", "F9")
    assert editor.wait_for_line("key") == "key F9"


def test_a_missing_program_is_named_when_enabling_at_the_start_and_on_a_press(finger, start_agent, home, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "absent")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    monkeypatch.setenv("PATH", str(home))
    cause = "send-key needs ydotool (1.0 or later) on Wayland, which is not installed"
    result = enable("send-key")
    assert (result.returncode, cause in result.stderr) == (0, True)
    agent = start_agent().connected()
    assert f"agent.conf:4: {cause}" in agent.log()
    finger.force_click()
    agent.wait_for("binding 'send-key' failed with status 1")
    assert agent.log().count(cause) == 2


def test_enabling_keeps_the_file_and_adds_a_recipe_once(home):
    old = b"\xef\xbb\xbf# caf\xe9\r\n[feedback]\r\npop = no"
    target = home / "dotfile"
    target.write_bytes(old)
    target.chmod(0o600)
    CONFIG.parent.mkdir(parents=True)
    CONFIG.symlink_to(target)
    assert "Would add" in enable("middle-click", "--dry-run").stdout
    assert target.read_bytes() == old
    added = enable("middle-click").stdout.partition("\n\n")[2]
    assert "is already enabled" in enable("middle-click").stdout
    assert "--do middle-click" in added
    assert target.read_bytes() == old + b"\n\n" + added.encode()
    assert (CONFIG.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)


def test_enabling_keeps_the_bindings_of_the_systems_file(home):
    system = write(home / "etc/peekpop/agent.conf", binding("shared", "pop"))
    enable("look-up")
    assert system.read_text() == binding("shared", "pop")
    assert CONFIG.read_text().startswith(system.read_text() + "\n[binding look-up]")


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("[binding a]\non = peek\n", "look-up", "agent.conf:1: the binding has no 'run'"),
        ("", "look-up https://example.org/", "needs an address with %s"),
        ("", "send-key ctl+w", "did you mean 'ctrl'?"),
        ("[binding a]\non = pop\nrun = peekpop-agent --do send-key F5\n", "send-key F6", "agent.conf:3: send-key is"),
    ],
)
def test_a_refusal_leaves_the_file_alone(text, words, cause):
    write(CONFIG, text)
    result = enable(*words.split())
    assert (result.returncode, CONFIG.read_text()) == (1, text)
    assert cause in result.stderr
