"""The Qt layer and the QML type, built as a developer would and pressed through the real daemon."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from testkit.harness import ROOT, need, wait_until

HERE = Path(__file__).parent
QML = "/usr/lib/qt6/bin/qml"


@pytest.fixture(autouse=True)
def qt(libdir, monkeypatch):
    need(shutil.which("cmake") and Path(QML).exists(), "cmake and Qt 6")
    monkeypatch.setenv("QML_IMPORT_PATH", f"{libdir}/qt6/qml")
    monkeypatch.setenv("QT_QUICK_BACKEND", "software")
    monkeypatch.setenv("QT_XCB_GL_INTEGRATION", "none")


def is_dim(shot):
    return shot.brightness(5, 390) < 0.6


@pytest.fixture
def open_app(finger, screen, bus, start):
    def open_with(title, *command):
        app = start(*command)
        screen.xdotool("windowmove", screen.window(title), 0, 0, "windowfocus", "--sync", screen.window(title))
        wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the app to connect")
        return app

    return open_with


@pytest.fixture
def peek(finger, screen):
    def peek_at(x, y):
        screen.until(lambda shot: shot.brightness(5, 390) > 0.9, "the window")
        screen.hold(x, y)
        finger.peek()
        screen.until(is_dim, "the preview")

    return peek_at


@pytest.mark.parametrize("language", ["c++", "qml"])
def test_a_row_peeks_pops_and_runs_its_action(language, libdir, open_app, peek, finger, screen):
    def pop(title):
        peek(200, 90)
        finger.pop()
        assert screen.window(title)
        assert finger.release()["claimed"]
        screen.release()

    if language == "c++":
        subprocess.run(
            ["cmake", "-B", "build", f"-DPeekPopQt6_DIR={libdir}/cmake/PeekPopQt6", ROOT / "Examples/qt"], check=True
        )
        subprocess.run(["cmake", "--build", "build"], check=True)
    app = open_app(
        "Planets", *(["build/peek-list"] if language == "c++" else [QML, ROOT / "Examples/qml/peek-list.qml"])
    )
    pop("Venus")
    peek(200, 90)
    screen.type("Down", "Return")
    screen.until(lambda shot: not is_dim(shot), "the action")
    finger.release()
    screen.release()
    pop("Earth")
    assert [line for line in app.log().splitlines() if "OpenGL" not in line] == []


@pytest.mark.parametrize("language", ["c++", "qml"])
def test_a_peek_takes_the_click_and_the_keys_until_it_is_removed(language, open_app, peek, finger, screen, monkeypatch):
    # Also without GLib's main loop.
    monkeypatch.setenv("QT_NO_GLIB", "1")
    if language == "c++":
        flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "peekpop-qt6"], text=True).split()
        subprocess.run(
            [os.environ.get("CXX", "c++"), "-std=c++17", "-fPIC", "-o", "app", HERE / "button.cpp", *flags], check=True
        )
    app = open_app("Button", *(["./app"] if language == "c++" else [QML, HERE / "button.qml"]))

    def said(count):
        def lines():
            return [line.rpartition("said ")[2] for line in app.log().splitlines() if "said " in line]

        wait_until(lambda: len(lines()) >= count, f"{count} lines")
        return lines()

    peek(200, 100)
    screen.type("x")
    screen.release()
    finger.release()
    screen.until(lambda shot: not is_dim(shot), "the preview to go")
    screen.click(200, 100)
    screen.type("y")
    assert said(2) == ["clicked", "key y"]
    # Into the group, back out by its last row, and then to the action that deletes the peeks.
    screen.type("ctrl+shift+space")
    screen.until(is_dim, "the keyboard's preview")
    screen.type("Down", "Return", "Down", "Return", "Down", "Return")
    assert said(3)[2] == "removed"
    screen.until(lambda shot: not is_dim(shot), "the preview to go")
    screen.hold(200, 100)
    assert "claimed" not in finger.peek()
    screen.release()
    finger.release()
    assert said(4)[3:] == ["clicked"]
