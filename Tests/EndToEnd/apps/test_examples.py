"""Every example, built as a user would and run against the real daemon."""

import shutil
import subprocess
import sys

import pytest
from testkit.gestures import Pad
from testkit.harness import ROOT, need

EXAMPLES = ROOT / "Examples"


def build_swift(package, product):
    need(shutil.which("swift"), "swift")
    scratch = ROOT / ".build/examples" / package
    command = ["swift", "build", "--package-path", EXAMPLES / package, "--scratch-path", scratch]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return scratch / "debug" / product


# These have the module's scope so that they run before the test's private home replaces the toolchain's.
@pytest.fixture(scope="module")
def swift_subscriber():
    return build_swift("swift", "subscribe")


@pytest.fixture(scope="module")
def swift_gtk_app():
    need(subprocess.run(["pkg-config", "--exists", "gtk4"], check=False).returncode == 0, "libgtk-4-dev")
    return build_swift("swift-gtk", "peek")


@pytest.fixture
def check_subscriber(start, start_daemon, home, monkeypatch):
    def check(*command):
        recording = home / "presses.evemu"
        recording.write_text(str(Pad().peek().lift().peek().pop().lift()))
        monkeypatch.setenv("PEEKPOP_SOCKET", str(start_daemon("--replay", recording).path))
        subscriber = start(*command)
        subscriber.wait_for_line("pop")
        assert [line.split()[0] for line in subscriber.output()] == ["peek", "peek", "pop"]

    return check


def test_swift(swift_subscriber, check_subscriber):
    check_subscriber(swift_subscriber)
    libraries = subprocess.check_output(["ldd", swift_subscriber], text=True)
    assert [name for name in ("evdev", "gtk", "glib", "Foundation") if name in libraries] == []


def test_python(check_subscriber):
    check_subscriber(sys.executable, "-I", "-S", EXAMPLES / "python/subscribe.py")


def test_c(check_subscriber, home):
    need(shutil.which("cc"), "a C compiler")
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "-o", home / "subscribe", EXAMPLES / "c/subscribe.c"], check=True)
    check_subscriber(home / "subscribe")


def test_shell(check_subscriber):
    need(shutil.which("socat") and shutil.which("jq"), "socat and jq")
    check_subscriber(EXAMPLES / "shell/subscribe.sh")


def test_swift_gtk(swift_gtk_app, finger, screen, start):
    start(swift_gtk_app)
    screen.until(lambda shot: shot.brightness(20, 20) > 0.5, "the window")
    screen.hold(200, 150)
    finger.peek()
    screen.until(lambda shot: shot.brightness(20, 20) < 0.5, "the dimming")
    finger.pop()
    assert screen.window("Opened")


@pytest.mark.parametrize("example", ["swift/Sources/subscribe/main.swift", "swift-gtk/Sources/peek/main.swift"])
def test_the_guide_quotes_code_that_compiles(example):
    guide, source = (ROOT / "docs/apps.md").read_text(), (EXAMPLES / example).read_text()
    blocks = [block.partition("```")[0] for block in guide.split("```swift\n")[1:]]
    assert any(block in source for block in blocks)
