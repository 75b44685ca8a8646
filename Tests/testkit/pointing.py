"""Presses on the screen, and tells what a binding was told is there."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from testkit.harness import wait_until
from testkit.samples import texts
from testkit.session import Agent, lines

NOTE_TARGET = """
[binding note]
on = peek
take-click = yes
run = echo "$PEEKPOP_WORD|$PEEKPOP_LINK|$PEEKPOP_FILE|$PEEKPOP_APP_ID" >> ran
"""


class Target(NamedTuple):
    word: str = ""
    link: str = ""
    file: str = ""


NOTHING = Target()


class Screen:
    def __init__(self, shell, hand, folder):
        self.shell = shell
        self.hand = hand
        self.shot = folder / "screen.png"
        self.app_id = None

    def press(self, point):
        count = len(lines(Path("ran")))
        self.hand.point(*point).peek()
        wait_until(lambda: len(lines(Path("ran"))) > count, "the binding")
        self.hand.release()
        # Until the click's grab has ended, keys and clicks go to the shell.
        if self.shell:
            self.shell.wait_for("rig.Main.modalCount == 0")
        *target, self.app_id = lines(Path("ran"))[count].split("|")
        return Target(*target)

    def places(self, needed="last"):
        """Where the sample's colours are, once the needed one is there and nothing moves."""
        deadline = time.monotonic() + 120
        before = None
        while needed not in (now := self.look()) or now != before:
            assert time.monotonic() < deadline, f"{needed} is not in {self.shot}"
            before = now
        return now

    def look(self):
        self.shell.screenshot(self.shot, with_pointer=False)
        image = Image.open(self.shot).convert("RGB")
        scale = image.width / self.shell.evaluate("global.stage.width")
        pixels = image.tobytes()
        found = {}
        for place in texts.PLACES:
            run = bytes.fromhex(texts.colour(place)[1:]) * 4
            spots = []
            start = 0
            while (start := pixels.find(run, start) + 1) > 0:
                spots.append(divmod(start // 3 + 2, image.width))
            if len(spots) > 20:
                y, x = (round(statistics.median(axis) / scale) for axis in zip(*spots, strict=True))
                found[place] = x, y
        return found

    def move_window(self, process, x, y):
        """Puts the largest of a process's windows there, in front and with the focus."""
        windows = f"global.display.list_all_windows().filter(w => w.get_pid() == {process.pid})"
        largest = f"{windows}.filter(w => w.get_frame_rect().width > 400)[0]"
        self.shell.wait_for(f"{largest}.get_compositor_private().mapped", seconds=120)
        steps = f"w.move_frame(true, {x}, {y}); w.make_above(); rig.Main.activateWindow(w)"
        self.shell.evaluate(f"(w => {{ {steps} }})({largest})")

    def use_force_click(self):
        Agent.save("")
        subprocess.run([Agent.PATH, "--enable", "force-click"], check=True)
        self.agent.catch_up()

    def popup_shows(self, text):
        texts = "(function all(a) { return a.mapped ? [a.text ?? '', ...a.get_children().flatMap(all)] : [] })"
        self.shell.wait_for(f"{texts}(global.stage).some(t => t.includes({json.dumps(text)}))")
