"""What X11 and sway tell about a press."""

import contextlib
import shutil
import subprocess

import pytest
from PIL import ImageGrab
from testkit.hand import Hand
from testkit.harness import wait_until
from testkit.pointing import NOTE_TARGET, NOTHING, Screen, Target
from testkit.session import SAMPLES, Agent, lines, write


class Still:
    """A mouse that the test has put in place."""

    def move(self, x, y):
        pass

    def button(self, down):
        pass


@pytest.fixture
def plain_desktop(start, start_daemon, monkeypatch, tmp_path):
    """A login of its own, without GNOME. Gives a function that starts the agent once the display is there."""
    # The accessibility bus has a fixed name in this folder.
    (tmp_path / "run").mkdir(mode=0o700)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path / "run"))
    bus = start("dbus-daemon", "--session", "--print-address", "--nofork")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.wait_for_line("unix:"))
    for name in "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE":
        monkeypatch.delenv(name)
    with contextlib.closing(Hand(start_daemon, Still())) as hand:

        def start_agent():
            Agent.save(NOTE_TARGET.replace("take-click = yes", ""))
            screen = Screen(None, hand, tmp_path)
            screen.agent = start(Agent.PATH, kind=Agent).connected()
            return screen

        yield start_agent


def test_x11_without_a_window_manager(start, monkeypatch, plain_desktop):
    server = start("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-noreset")
    monkeypatch.setenv("DISPLAY", ":" + server.wait_for_line(""))
    start("python3", SAMPLES / "gtk.py", "3.0")
    screen = plain_desktop()
    # Both windows open in the corner, the larger one on top. Its first word is in its own corner.
    wait_until(lambda: subprocess.getoutput("xdotool search --onlyvisible --name Sample").count("\n") == 1, "windows")
    subprocess.run(["xdotool", "mousemove", "22", "21"], check=True)
    assert screen.press((22, 21)) == Target("The")
    assert screen.app_id == "Gtk.py"


def test_on_x11_quick_look_previews_a_file_that_is_not_selected(start, monkeypatch, plain_desktop, tmp_path):
    server = start("Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", "-noreset")
    monkeypatch.setenv("DISPLAY", ":" + server.wait_for_line(""))
    previewer = "org.gnome.NautilusPreviewer"
    service = start("python3", SAMPLES / "sample_service.py", previewer, previewer + "2", "ShowFile", "ssb")
    file = write(tmp_path / "Docs/notes.txt", "A note")
    start("nautilus", file.parent)
    screen = plain_desktop()
    wait_until(lambda: subprocess.getoutput("xdotool search --onlyvisible --name ^Docs$"), "the window")
    wait_until(lambda: len(set(ImageGrab.grab((255, 95, 315, 155)).getdata())) > 8, "the file's icon")
    subprocess.run(["xdotool", "mousemove", "285", "125"], check=True)
    assert screen.press((285, 125)) == Target(file=str(file))
    subprocess.run([Agent.PATH, "--enable", "quick-look"], check=True)
    screen.agent.catch_up()
    screen.press((285, 125))
    assert file.as_uri() in wait_until(service.output, "the previewer")[0]


def test_sway_tells_only_the_app_and_whether_it_is_locked(start, monkeypatch, plain_desktop, tmp_path):
    monkeypatch.setenv("SWAYSOCK", "/run/user/sway.socket")
    config = write(tmp_path / "config", f"xwayland disable\nexec echo $WAYLAND_DISPLAY > {tmp_path}/display\n")
    start("env", "WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "sway", "--config", config)
    monkeypatch.setenv("WAYLAND_DISPLAY", wait_until(lambda: lines(tmp_path / "display"), "sway")[0])
    start("python3", SAMPLES / "gtk.py", "3.0")
    wait_until(lambda: subprocess.getoutput("swaymsg -t get_tree").count('"app_id": "gtk.py"') == 2, "windows")
    screen = plain_desktop()
    assert screen.press((0, 0)) == NOTHING
    assert screen.app_id == "gtk.py"

    # Under a name that the agent does not know, so that only sway can tell of it.
    start(shutil.copy("/usr/bin/swaylock", tmp_path / "locker"))
    wait_until(lambda: '"focused": true' not in subprocess.getoutput("swaymsg -t get_tree"), "the lock")
    screen.hand.force_click()
    screen.agent.catch_up()
    assert len(screen.agent.ran(1)) == 1
