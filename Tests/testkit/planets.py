"""The list of planets that each library's example shows."""

from PIL import Image

from testkit.harness import wait_until


def pop_a_row_and_run_its_action(shell, hand, tmp_path, *, row, probe):
    """The second row is `row` pixels above the window's middle, and a preview dims the pixel `probe` below it."""
    x, y = shell.window("Planets").middle

    def brightness():
        shell.screenshot(tmp_path / "shot.png")
        return Image.open(tmp_path / "shot.png").convert("L").getpixel((x - 180, y + probe))

    def peek():
        wait_until(lambda: brightness() > 240, "the list")
        hand.peek()
        wait_until(lambda: brightness() < 125, "the preview")

    def pop(title):
        peek()
        hand.pop()
        shell.window(title)
        assert hand.release()["claimed"]

    # The second row, in a list of 400 pixels under a title bar.
    hand.point(x, y - row)
    pop("Venus")
    peek()
    shell.tap("Down")
    shell.tap("Return")
    wait_until(lambda: brightness() > 240, "the action")
    hand.release()
    pop("Earth")
