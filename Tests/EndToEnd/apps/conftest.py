"""The gallery on a display of its own, in the private session that the agent's tests use too."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from harness import BIN, need

sys.path.append(str(Path(__file__).resolve().parents[1] / "session"))

from gallery import Gallery, install_gallery
from screen import Screen
from session.conftest import bus, finger, home, python_with_gtk, start, start_finger  # noqa: F401


@pytest.fixture(name="screen")
def private_screen(start, home, socket_path, monkeypatch):  # noqa: F811
    need(shutil.which("xdotool"), "xdotool")
    options = "-displayfd 1 -screen 0 1200x720x24 -nolisten tcp -noreset -nocursor -fbdir"
    server = start("Xvfb", *options.split(), home)
    # The system's icons and settings, but none of its apps.
    (home / "system").mkdir()
    for name in ("glib-2.0", "icons", "mime"):
        (home / "system" / name).symlink_to(f"/usr/share/{name}")
    variables = {
        "DISPLAY": ":" + server.wait_for_line(""),
        "XDG_DATA_DIRS": str(home / "system"),
        "GSK_RENDERER": os.environ.get("GSK_RENDERER", "cairo"),
        "GTK_A11Y": "none",
        "PEEKPOP_SOCKET": str(socket_path),
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return Screen(home / "Xvfb_screen0")


@pytest.fixture
def start_gallery(screen, start):  # noqa: F811
    """Starts the gallery at a place. It must end without a complaint from GTK."""
    need((BIN / "peekpop-gallery").exists(), "peekpop-gallery, which is built only with GTK")
    galleries = []

    def start_at(place="feed"):
        galleries.append(start(Gallery.PATH, "--trace", "--open", place, kind=Gallery))
        return galleries[-1].shown_on(screen)

    yield start_at
    for gallery in galleries:
        assert gallery.stop() in (0, -15), gallery.log()
        assert "WARNING" not in gallery.log() and "CRITICAL" not in gallery.log(), gallery.log()


@pytest.fixture
def installed(screen, request):
    """Installs the gallery for the user, and starts a session bus that can start it."""
    install_gallery()
    request.getfixturevalue("bus")
