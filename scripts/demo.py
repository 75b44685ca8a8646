"""Prints data/demo.evemu: a click, a heavy drag, a peek with a pan, and a peek with a pop."""

import math
import random

from testkit.gestures import Pad


class Finger:
    """Eases in and out, and trembles a little."""

    def __init__(self) -> None:
        self.pad = Pad(name="Demo Trackpad")
        self.random = random.Random(1)

    def go(self, seconds: float, force: float, dx: float = 0, dy: float = 0) -> None:
        start, count = self.pad.force, round(seconds * self.pad.rate)
        for frame in range(1, count + 1):
            eased = (1 - math.cos(math.pi * frame / count)) / 2
            tremor = self.random.gauss(0, 0.003)
            self.pad.move(0, min(max(start + (force - start) * eased + tremor, 0), 1), dx / count, dy / count)

    def gesture(self, *moves: tuple[float, ...]) -> None:
        self.pad.wait(0.4).touch(0.02)
        for move in [(0.25, 0.08), *moves, (0.2, 0.05)]:
            self.go(*move)
        self.pad.lift()


finger = Finger()
finger.gesture((0.12, 0.38), (0.1, 0.36))
finger.gesture((0.15, 0.35), (0.4, 0.55, -15, 0), (0.3, 0.8, -15, 4), (0.3, 0.78, -10, 2))
finger.gesture((0.55, 0.75), (0.4, 0.74), (0.3, 0.55), (0.7, 0.52, 25, 0))
finger.gesture((0.5, 0.73), (0.6, 0.75), (0.4, 0.98), (0.4, 0.97))
print(finger.pad, end="")
