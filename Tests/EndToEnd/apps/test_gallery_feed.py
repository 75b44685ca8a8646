"""Peek and pop with a real window, a real pointer and the real daemon."""

import subprocess

import pytest
from testkit.gallery import APP_ID, PHOTO, bright_part, margin_brightness, pan, set_gtk
from testkit.harness import wait_until
from testkit.session import has_owner, write

OTHER_APP = """
import gi
gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk
button = Gtk.Button(width_request=260, height_request=160)
button.connect("clicked", lambda _: print("clicked", flush=True))
Gtk.Window(title="Button", child=button).present()
GLib.MainLoop().run()
"""


@pytest.fixture
def gallery(finger, start_gallery):
    return start_gallery()


def test_a_peek_shows_and_its_release_is_no_click(gallery, finger, screen):
    assert gallery.peek(finger, PHOTO) == "photo/lake-dusk"
    screen.until(lambda shot: (box := bright_part(shot)) and box.width > 500, "the whole preview")
    gallery.let_go(finger)
    gallery.cleared()
    assert gallery.said("open") == []
    screen.click(*PHOTO)
    assert gallery.expect("open") == "open photo/lake-dusk"


def test_a_pop_opens_the_item_once(gallery, finger):
    gallery.peek(finger, PHOTO)
    finger.pop()
    wait_until(lambda: gallery.title() == "Mirror Lake, dusk", "the photo's page")
    gallery.let_go(finger)
    gallery.cleared()
    assert gallery.said("open") == ["photo/lake-dusk"]


@pytest.mark.parametrize("animations", [True, False])
def test_a_press_short_of_a_peek_hints_is_claimed_and_still_clicks(animations, finger, screen, start_gallery):
    set_gtk(f"gtk-enable-animations={int(animations)}")
    gallery = start_gallery()
    sky, beside = (60, 120), (22, 190)
    before = screen.shot().brightness(*sky)
    gallery.grip(*PHOTO)
    finger.begin()
    finger.events.until("claimed")
    finger.play(finger.pad.move(0.05, force=0.64), until="progress")
    shot = screen.until(lambda shot: margin_brightness(shot) < 0.7 and shot, "the dimming")
    assert shot.brightness(*sky) == pytest.approx(before, abs=0.04)
    # The picture is far more red than green there, and the window is grey.
    red, green, _ = shot.colour(*beside).to_bytes(3)
    assert (red - green > 30) == animations
    gallery.let_go(finger)
    assert (gallery.said("peek"), gallery.said("open")) == ([], ["photo/lake-dusk"])


def test_a_press_in_another_window_or_in_none_does_nothing(gallery, finger, screen, start, python_with_gtk):
    other = start(python_with_gtk, "-c", OTHER_APP)
    screen.xdotool("windowmove", "--sync", screen.window("Button"), 920, 100)
    screen.until(lambda shot: shot.brightness(940, 120) > 0.5, "the other window")
    # The gallery keeps the focus throughout.
    screen.grip(1000, 180)
    finger.force_click(pop=True)
    gallery.expect("press ended")
    screen.release()
    other.wait_for_line("clicked")
    screen.move(*PHOTO)
    finger.peek()
    finger.pop()
    assert not finger.release().get("claimed")
    gallery.expect("press ended")
    assert gallery.said("peek") == gallery.said("open") == []


def test_killing_the_daemon_leaves_no_preview_and_the_next_one_is_found(gallery, finger, start_finger):
    gallery.peek(finger, PHOTO)
    gallery.preview()
    finger.daemon.kill()
    gallery.expect("disconnected")
    gallery.cleared()
    gallery.let_go()
    finger = start_finger()
    gallery.expect("connected")
    assert gallery.peek(finger, PHOTO) == "photo/lake-dusk"
    assert gallery.said("open") == []


def test_a_name_in_the_text_peeks_loads_late_and_grows(gallery, finger, screen):
    name = gallery.mention()
    screen.hold(*name)
    gallery.expect("button down")
    finger.peek()
    assert gallery.expect("peek") == "peek account/boathouse"
    gallery.expect("loaded")
    screen.until(lambda shot: (box := bright_part(shot)) and box.width > 410 and box.height > 225, "the whole profile")
    gallery.let_go(finger)
    gallery.cleared()
    assert gallery.said("open") == []
    screen.click(*name)
    assert gallery.expect("open") == "open account/boathouse"


def test_panning_up_reveals_actions_that_stay_and_ignore_a_pop(gallery, finger, screen):
    gallery.peek(finger, PHOTO)
    pan(finger, dy=-12)
    like, _, _ = gallery.photo_actions()
    finger.pop()
    gallery.let_go(finger)
    assert gallery.said("dismiss") == []
    screen.click(*like)
    assert gallery.expect("notice") == "notice Liked Mirror Lake, dusk"
    gallery.cleared()
    assert gallery.said("open") == []


@pytest.mark.parametrize("way", ["click", "escape"])
def test_a_mouse_peeks_without_a_daemon_and_its_actions_can_be_dismissed(way, screen, start_gallery):
    gallery = start_gallery()
    screen.hold(*PHOTO)
    gallery.expect("peek photo/lake-dusk")
    screen.move(PHOTO[0], PHOTO[1] - 70)
    gallery.photo_actions()
    gallery.let_go()
    if way == "click":
        screen.click(750, 190)
        gallery.expect("button up")
    else:
        screen.type("Escape")
    gallery.cleared()
    assert gallery.said("open") == gallery.said("notice") == []


def test_the_keyboard_peeks_reaches_a_group_and_opens(screen, start_gallery):
    gallery = start_gallery()
    screen.click(*PHOTO)
    gallery.expect("open")
    screen.type("Escape")
    wait_until(lambda: gallery.title() == "PeekPop Gallery", "the feed")
    screen.type("Menu")
    gallery.expect("peek photo/lake-dusk")
    screen.type("Down", "Down", "Right", "Return")
    assert gallery.expect("notice") == "notice Copied Mirror Lake, dusk"
    screen.type("Tab", "shift+space")
    gallery.expect("peek account/boathouse")
    screen.type("Return")
    assert gallery.expect("open") == "open account/boathouse"
    screen.type("ctrl+q")
    wait_until(lambda: gallery.process.poll() == 0, "the gallery to end")


def test_closing_the_window_in_mid_peek_ends_cleanly(gallery, finger, screen):
    gallery.peek(finger, PHOTO)
    pan(finger, dy=-12)
    gallery.photo_actions()
    screen.type("Down", "ctrl+q")
    wait_until(lambda: gallery.process.poll() is not None, "the gallery to end")
    assert gallery.process.returncode == 0


def test_a_peek_is_felt_through_feedbackd(bus, start, finger, start_gallery, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("G_MESSAGES_DEBUG", "all")
        patch.setenv("XDG_DATA_DIRS", "/usr/share")
        feedbackd = start("/usr/libexec/feedbackd")
    wait_until(lambda: has_owner("org.sigxcpu.Feedback"), "feedbackd")
    start_gallery().peek(finger, PHOTO)
    request = f"Event 'button-pressed' for '{APP_ID}'"
    wait_until(lambda: request in "".join(feedbackd.output()) + feedbackd.log(), request)


def test_a_feedbackd_that_is_only_installed_is_not_started(screen, finger, start_gallery, home, request):
    service = f"[D-BUS Service]\nName=org.sigxcpu.Feedback\nExec=/usr/bin/touch {home}/started\n"
    write(home / ".local/share/dbus-1/services/org.sigxcpu.Feedback.service", service)
    request.getfixturevalue("bus")
    gallery = start_gallery()
    gallery.peek(finger, PHOTO)
    gallery.preview()
    gallery.let_go(finger)
    gallery.cleared()
    assert not (home / "started").exists()
    # The bus would have started it.
    call = "gdbus call --session --timeout 1 -d org.sigxcpu.Feedback -o / -m org.freedesktop.DBus.Peer.Ping"
    subprocess.run(call.split(), capture_output=True, check=False)
    wait_until((home / "started").exists, "the stand-in for feedbackd")
