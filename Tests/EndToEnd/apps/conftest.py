"""The gallery on a display of its own, in the private session that the agent's tests use too."""

import pytest
from testkit.gallery import Gallery, install_gallery
from testkit.harness import BIN, need
from testkit.session_fixtures import bus, finger, home, private_screen, python_with_gtk, start, start_finger  # noqa: F401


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
