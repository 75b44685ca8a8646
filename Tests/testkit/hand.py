"""A hand on a force pad. The daemon gets its force from a replay, and the desktop its button from a virtual mouse."""

import socket
import time
from collections.abc import Callable
from typing import Any, Protocol

from testkit.gestures import Pad
from testkit.harness import Daemon

# The seconds that a person takes between two clicks. Apps need a moment to get the pointer and the keys back.
PAUSE = 0.3


class Mouse(Protocol):
    def move(self, x: int, y: int) -> None: ...
    def button(self, down: bool) -> None: ...


class Hand:
    """Each step returns the daemon's event for it, and goes on from wherever the hand is."""

    def __init__(self, start_daemon: Callable[..., Daemon], mouse: Mouse) -> None:
        self.mouse = mouse
        self.pad = Pad()
        self.is_down = False
        self.has_peeked = False
        self.released_at = 0.0
        reading, self.feed = socket.socketpair()
        # The daemon listens only once it has read the pad's description.
        self.feed.sendall(self.pad.touch().lift().take().encode())
        with reading:
            self.daemon = start_daemon("--replay", "-", stdin=reading)
        self.events = self.daemon.subscribe()
        self.events.until("device_added")

    def close(self) -> None:
        self.let_go_of_button()
        self.feed.close()

    def play(self, pad: Pad, until: str | None = None) -> Any:
        self.feed.sendall(pad.take().encode())
        return self.events.until(until)[-1] if until else None

    def point(self, x: int, y: int) -> "Hand":
        self.mouse.move(x, y)
        return self

    def begin(self) -> Any:
        """Clicks the pad, and holds it."""
        time.sleep(max(self.released_at + PAUSE - time.monotonic(), 0))
        self.mouse.button(down=True)
        self.is_down = True
        return self.play(self.pad.touch().move(0.1, force=0.55), until="begin")

    def peek(self) -> Any:
        if not self.is_down:
            self.begin()
        # A person takes this long, and the agent uses the time to ask what is under the pointer.
        time.sleep(0.35)
        self.has_peeked = True
        return self.play(self.pad.move(0.2, force=0.6).move(0.2, force=0.76).move(0.15, force=0.8), until="peek")

    def pop(self) -> Any:
        if not self.has_peeked:
            self.peek()
        return self.play(self.pad.move(0.2, force=1).move(0.05, force=0.99), until="pop")

    def slide(self, dx: float = 0, dy: float = 0) -> None:
        """Moves the finger by millimetres. The pointer stays, as it does when libinput holds it during a click."""
        self.play(self.pad.move(0.15, dx=dx, dy=dy))

    def let_go_of_button(self) -> None:
        if self.is_down:
            self.mouse.button(down=False)
            self.released_at = time.monotonic()
        self.is_down = False

    def release(self) -> Any:
        """A real pad gives `end` and the button's release at about the same time. Here `end` comes first."""
        event = self.play(self.pad.lift(), until="end")
        self.has_peeked = False
        self.let_go_of_button()
        return event

    def click(self) -> None:
        self.begin()
        self.release()

    def force_click(self, pop: bool = False) -> None:
        self.peek()
        if pop:
            self.pop()
        time.sleep(0.3)
        self.release()
