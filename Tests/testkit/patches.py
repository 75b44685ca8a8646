"""Draws text that we did not write as a patch of the screen, and has the helper read it."""

import base64
import gettext
import io
import json
import random
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from testkit.harness import BIN

WIDTH, HEIGHT = 480, 96
FONTS = ["DejaVuSans", "DejaVuSansMono", "LiberationSans-Regular", "LiberationSerif-Regular", "LiberationMono-Regular"]
COLOURS = [("#000000", "#ffffff"), ("#e8eaed", "#202124"), ("#839496", "#002b36"), ("#0000ee", "#ffffff")]


class Trial(NamedTuple):
    word: str
    read: str | None
    milliseconds: float
    image: Image.Image


def prose(language):
    """A licence, or the translated messages of the system's own programs."""
    if language == "en":
        return Path("/usr/share/common-licenses/GPL-3").read_text().split()
    messages = gettext.translation("coreutils", languages=[language])._catalog.values()  # noqa: SLF001
    lines = [line for message in messages for line in message.splitlines() if not re.search("[-%=/_\\[]", line)]
    return list(re.sub(r"[\s!-~]", "", "".join(lines))) if language == "ja" else " ".join(lines).split()


def scenery(size, generator):
    blots = Image.frombytes("RGB", (24, 6), generator.randbytes(24 * 6 * 3)).point(lambda value: value * 0.8)
    return blots.resize(size, Image.BICUBIC).filter(ImageFilter.SHARPEN)


def draw(words, generator, language, sizes, is_subtitle):
    """Five lines, with the middle of the patch on a word of the third."""
    scale = generator.choice([1, 1, 1.5, 2])
    size = round(generator.choice(sizes) * scale)
    font = ImageFont.truetype("NotoSansCJK-Regular.ttc" if language == "ja" else generator.choice(FONTS), size)
    ink, paper = generator.choice(COLOURS)
    image = Image.new("RGB", (round(WIDTH * scale), round(HEIGHT * scale)), paper)
    style = {"fill": ink}
    if is_subtitle:
        image, style = scenery(image.size, generator), {"fill": "white", "stroke_fill": "black", "stroke_width": 2}
    space, shortest = ("", 1) if language == "ja" else (" ", 2)
    while True:
        index = generator.randrange(200, len(words) - 200)
        if match := re.fullmatch(rf"([^\W\d]{{{shortest},18}})[.,]?", words[index]):
            break
    step = size * generator.uniform(1.15, 1.5)
    left = font.getlength(space.join(words[index - 20 : index]) + space)
    x = image.width / 2 - left - font.getlength(match[1]) * generator.uniform(0.2, 0.8)
    y = image.height / 2 + size * generator.uniform(0.15, 0.35)
    for row in range(-2, 3):
        line = space.join(words[index - 20 + row * 40 : index + 20 + row * 40])
        ImageDraw.Draw(image).text((x, y + row * step), line, font=font, anchor="ls", **style)
    return match[1], image


def ask(helper, image):
    file = io.BytesIO()
    image.save(file, "PNG")
    picture = base64.b64encode(file.getvalue()).decode()
    start = time.monotonic()
    request = {"x": WIDTH / 2, "y": HEIGHT / 2, "area": [0, 0, WIDTH, HEIGHT], "picture": picture}
    print(json.dumps(request), file=helper.stdin, flush=True)
    return json.loads(helper.stdout.readline()), (time.monotonic() - start) * 1000


def trials(language, count, *, packs, folder, sizes=(12, 13, 14, 16, 18, 24), is_subtitle=False):
    """`packs` are the languages that the engine finds installed."""
    for pack in packs:
        (folder / f"{pack}.traineddata").symlink_to(f"/usr/share/tesseract-ocr/5/tessdata/{pack}.traineddata")
    generator = random.Random(language)
    words = prose(language)
    command = [BIN / "peekpop-agent", "--read-pixels"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env={"TESSDATA_PREFIX": folder}, text=True, **pipes) as helper:
        for _ in range(count):
            word, image = draw(words, generator, language, sizes, is_subtitle)
            answer, milliseconds = ask(helper, image)
            read = answer.get("after")
            if read and language != "ja":
                read = re.search(r"[^\W\d]*$", answer["before"])[0] + re.match(r"[^\W\d]*", read)[0]
            yield Trial(word, read and (read[0] if language == "ja" else read), milliseconds, image)
