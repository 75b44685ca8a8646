"""Draws the README's animation: `Tests/Desktop/run-suite gesture_picture.py`."""

import time

from PIL import Image, ImageOps
from testkit.desktops import Gnome
from testkit.files import pdf
from testkit.gnome import enable_recipe
from testkit.harness import ROOT
from testkit.reading import find_words
from testkit.session import write

CROP = 0, 32, 980, 800
PLANETS = "Planet,Moons,Day in hours,Year in days\nMercury,0,4223,88\nVenus,0,2802,225\nEarth,1,24,365\nMars,2,25,687\n"


def test_draw(shell, hand, start, start_agent, home, tmp_path):
    folder = home / "Documents"
    write(folder / "planets.csv", PLANETS)
    write(folder / "preview.py", (ROOT / "Examples/python/peek_list.py").read_text())
    spiral = Image.effect_mandelbrot((2400, 1600), (-0.7520, 0.0985, -0.7370, 0.1085), 400)
    ImageOps.colorize(ImageOps.equalize(spiral), "#14213d", "#fff3d6", "#e76f51").save(folder / "fractal.jpg")
    with open("/usr/share/common-licenses/GPL-3") as text:
        pdf(folder / "licence.pdf", [text.read(2400) for _ in range(12)])
    desktop = Gnome(shell)
    enable_recipe("force-click")
    start_agent()
    desktop.wait_for_agent()
    start("nautilus", folder)
    shell.window("Documents")
    shell.evaluate("global.display.focus_window.move_resize_frame(true, 0, 32, 980, 768)")
    places = find_words(shell, tmp_path, ["licence.pdf", "planets.csv"])
    (second, y), (third, _) = places["licence.pdf"], places["planets.csv"]
    frames = []

    def capture():
        time.sleep(1.2)
        shell.screenshot(tmp_path / "frame.png")
        frames.append(Image.open(tmp_path / "frame.png").convert("RGB").crop(CROP))

    hand.point(2 * second - third, y)
    capture()
    hand.peek()
    capture()
    for slide in {"dx": 12}, {"dx": 12}, {"dx": 12}, {"dy": -12}:
        hand.slide(**slide)
        capture()
    assert "Show in Folder" in desktop.card()
    hand.release()
    desktop.put_card_away()
    path = ROOT / "docs/images/gesture.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=[900, *[1400] * 4, 2200], quality=85)
