"""Writes the gallery's states to docs/images. pytest runs it only when it is named, as scripts/screenshots does."""

import math
import subprocess
import time
from pathlib import Path

import pytest
from testkit.gallery import ALBUM, FIRST_APP, FLOWER, PHOTO, ROW_HEIGHT, SWITCH, WINDOW, pan, set_gtk
from testkit.gestures import Pad
from testkit.harness import ROOT, need
from testkit.session import write

SAMPLE_APPS = {
    "Archives": "package-x-generic",
    "Calendar": "x-office-calendar",
    "Contacts": "x-office-address-book",
    "Files": "folder",
    "Fonts": "font-x-generic",
    "Music": "audio-x-generic",
    "Notes": "text-x-generic",
    "Pictures": "image-x-generic",
    "Printers": "printer",
    "Sheets": "x-office-spreadsheet",
    "Slides": "x-office-presentation",
    "Videos": "video-x-generic",
    "Web": "text-html",
}


@pytest.fixture
def save(screen):
    need(b"Cantarell" in subprocess.check_output(["fc-list"]), "fonts-cantarell")
    set_gtk("gtk-font-name=Cantarell 11\ngtk-decoration-layout=:close")

    def save_when_still(name):
        def is_still(shot):
            time.sleep(0.5)
            return shot.rgb == screen.shot().rgb and shot

        screen.until(is_still, "the animation to end").save(ROOT / f"docs/images/gallery-{name}.png", WINDOW)

    return save_when_still


@pytest.fixture
def finger(start_finger, monkeypatch):
    monkeypatch.setattr("session_rig.Pad", lambda: Pad("Trackpad"))
    return start_finger()


def test_feed(save, finger, start_gallery):
    gallery = start_gallery()
    gallery.grip(450, 190)
    finger.begin()
    finger.play(finger.pad.move(0.05, force=0.64), until="progress")
    save("hint")
    finger.play(finger.pad.move(0.05, dx=6), until="end")
    gallery.screen.move(450, 75)
    gallery.let_go()
    finger.pad.lift()

    gallery.peek(finger, (450, PHOTO[1] + 270))
    pan(finger, dy=-12)
    save("actions")
    gallery.let_go(finger)
    gallery.screen.type("Escape")
    gallery.cleared()

    gallery.screen.hold(*gallery.mention())
    gallery.expect("loaded")
    save("profile")


def test_pan(save, finger, start_gallery):
    start_gallery("pan").peek(finger, (ALBUM[0] + 220, ALBUM[1]))
    finger.pad.move(0.05, force=0.6)
    pan(finger, dx=26)
    save("scrub")


def test_force(save, finger, screen, start_gallery):
    gallery = start_gallery("force")
    finger.pad.touch()
    steps = 150
    for step in range(steps + 1):
        share = step / steps
        raw = round(30 + 210 * math.sin(math.pi * share) ** 2)
        if raw != round(finger.pad.force * 253):
            finger.feed.sendall(finger.pad.move(0.01, force=raw / 253, dx=(-1) ** step * 5).take().encode())
            gallery.expect(f"force {raw} ")
        angle, radius = 5.2 * math.pi * share, 15 + 165 * share
        (screen.move if step else screen.hold)(
            round(675 + radius * math.cos(angle)), round(345 + radius * math.sin(angle))
        )
    gallery.let_go()
    finger.pad.lift()
    gallery.grip(*FLOWER)
    finger.peek()
    finger.play(finger.pad.move(0.1, force=0.87), until="progress")
    save("force")


def test_quick_actions(installed, save, finger, screen, start_gallery):
    for name, icon in SAMPLE_APPS.items():
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nIcon={icon}\nExec=true\n"
        write(Path(f".local/share/applications/{name}.desktop"), entry)
    gallery = start_gallery("apps")
    screen.click(*SWITCH)
    gallery.expect("signed in")
    gallery.grip(*FIRST_APP)
    finger.peek()
    screen.move(FIRST_APP[0], gallery.preview().top + ROW_HEIGHT * 5 // 2)
    save("quick-actions")
