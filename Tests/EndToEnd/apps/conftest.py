"""The gallery on a display of its own, in the private session that the agent's tests use too."""

import sys
from pathlib import Path

import pytest
from harness import BIN, need

sys.path.append(str(Path(__file__).resolve().parents[1] / "session"))

from gallery import Gallery, install_gallery
from screen import start_screen
from session.conftest import bus, finger, home, python_with_gtk, start, start_finger  # noqa: F401


@pytest.fixture(name="screen")
def private_screen(start, home, socket_path, monkeypatch):  # noqa: F811
    screen = start_screen("1200x720", start, home, socket_path, monkeypatch)
    monkeypatch.setenv("XDG_DATA_DIRS", str(home / "system"))
    monkeypatch.setenv("GTK_A11Y", "none")
    return screen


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
