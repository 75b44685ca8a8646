"""Pictures, documents and videos to peek at."""

import json
import subprocess
import zipfile
from pathlib import Path

from PIL import Image

from testkit.harness import run

RED, BLUE = (220, 30, 30), (30, 30, 220)


def card(path: Path | str, *options: str | Path) -> dict[str, str]:
    result = run("peekpopctl", "preview", "--json", *options, path)
    assert (result.returncode, result.stderr) == (0, "")
    answer: dict[str, str] = json.loads(result.stdout)
    return answer


def photo(path: Path, size: tuple[int, int], orientation: int = 1) -> Path:
    """As it is stored, its left half is red and its right half blue."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x112] = orientation
    picture.save(path, exif=exif)
    return path


def pdf(path: Path, pages: list[str]) -> Path:
    """Each page has its lines in Helvetica."""
    numbers = range(4, 4 + 2 * len(pages), 2)
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{number} 0 R' for number in numbers)}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for number, page in zip(numbers, pages, strict=True):
        lines = "".join(f"({line.replace('(', '[').replace(')', ']')}) ' " for line in page.splitlines())
        stream = f"BT /F 13 Tf 16 TL 50 800 Td {lines}ET"
        shape = "/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
        objects += [
            f"<< {shape} /Contents {number + 1} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    path.write_text(
        f"{text}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    )
    return path


def zipped(path: Path, members: dict[str, str]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def recorded(path: Path, pipeline: str) -> Path:
    subprocess.run(["gst-launch-1.0", "-q", *pipeline.split(), "!", "filesink", f"location={path}"], check=True)
    return path


def video(path: Path, seconds: int, pattern: str = "ball") -> Path:
    shape = "video/x-raw,width=640,height=360,framerate=2/1"
    return recorded(path, f"videotestsrc pattern={pattern} num-buffers={2 * seconds} ! {shape} ! jpegenc ! matroskamux")
