import pytest
from testkit.gestures import Pad


@pytest.fixture
def held(write):
    """A recording whose finger peeks at once and then stays for minutes."""
    return write("held.evemu", Pad().touch().move(0.05, 0.76).wait(300).lift())


@pytest.fixture
def pressing(write):
    """A short recording of one whole press."""
    return write("press.evemu", Pad().touch().move(0.05, 1).wait(0.35).lift())
