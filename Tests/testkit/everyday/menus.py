"""Presses on an app's context menu, where it lies over something that has a card."""

import time

from testkit.desktops import card_within
from testkit.everyday.presses import opened, press, wait_for_pieces


def cards_around_a_menu(app, document, desktop, hand):
    """Whether one place gives a card before the menu opens over it, while it is open, and after that."""
    with opened(desktop, app.command(document), document.folder / "app.log") as window:
        found = wait_for_pieces(desktop, document, window)
        word = min(
            (word for piece, word in found if len(piece.word) > 4 and piece.kind != "link"),
            key=lambda word: abs(word.x - window.middle[0]) + 4 * abs(word.y - window.y - window.height / 3),
        )
        place = round(word.x), round(word.y)
        before = press(desktop, hand, place)[0]
        # The veil that catches a drop outlasts so short a peek, and would catch this click.
        time.sleep(1)
        desktop.move(place[0] - 40, place[1] - 30)
        desktop.right_click()
        time.sleep(1)
        hand.point(*place).peek()
        during = card_within(desktop, 1)
        # The release would choose from the menu.
        desktop.tap("Escape")
        time.sleep(0.5)
        hand.release()
        desktop.put_card_away()
        time.sleep(0.5)
        return [bool(card) for card in (before, during, press(desktop, hand, place)[0])]
