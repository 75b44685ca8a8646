"""The card of each kind of file, through the real sandbox and the system's libraries."""

import csv
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from PIL import Image
from testkit.files import BLUE, RED, card, pdf, photo, recorded, video, zipped
from testkit.harness import ROOT, run

SAMPLES = ROOT / "Tests/Previews"
ROWS = list(csv.DictReader((SAMPLES / "index.tsv").read_text().splitlines(), delimiter="\t"))
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def body(path, *options):
    return card(path, *options)["text"].partition("\n")[2]


def picture(path, *options):
    output = Path(f"picture-{len(list(Path().glob('picture-*')))}.png")
    details = card(path, "--picture", output, *options)["text"].splitlines()[0]
    return Image.open(output).convert("RGB"), details


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("row", ROWS, ids=[row["file"] for row in ROWS])
def test_text_as_people_have_it(row):
    text = body(SAMPLES / row["file"])
    assert text.startswith(row["shows"]) and "\ufffd" not in text


@pytest.mark.parametrize("text", ["a\r\n\tb\r\n", "\ufeffa\n\tb", "\n \na\r    b\n\n", "\x1b]0;title\x07a\n\x1b[1m\tb"])
def test_line_ends_marks_and_escapes_do_not_show(text, tmp_path):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert body(tmp_path / "a.txt") == "a\n    b"


@pytest.mark.parametrize(
    "text",
    [
        'name,note\nAda,"one, ""two""\nthree"\n',
        'name;note\r\n\r\nAda;one, "two" three',
        'sep=|\nname|note\nAda|one, "two" three',
    ],
)
def test_a_csv_file_is_a_table(text, tmp_path):
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert body(tmp_path / "a.csv") == 'name\tnote\nAda\tone, "two" three'


@pytest.mark.parametrize("text", ["It’s a plain English sentence with one apostrophe.", "mañana vamos a la playa"])
@pytest.mark.parametrize("padding", [0, 1, 2])
def test_utf8_with_few_accents_is_no_code_page_wherever_it_is_cut(text, padding, tmp_path):
    (tmp_path / "a.txt").write_text(text + "\n" * (20 + padding) + "春" * 30_000 * bool(padding))
    assert body(tmp_path / "a.txt") == text


def test_a_text_is_not_cut_at_a_nul(tmp_path):
    (tmp_path / "a.txt").write_text("Hello", encoding="utf-16-le")
    assert body(tmp_path / "a.txt") == "Its encoding is not known."


def test_a_photo_is_large_and_upright(tmp_path):
    shown, details = picture(photo(tmp_path / "a.jpg", (3000, 2000), orientation=6))
    assert shown.size == (373, 560) and "2000 × 3000" in details  # noqa: RUF001
    assert is_near(shown.getpixel((146, 50)), RED) and is_near(shown.getpixel((146, 390)), BLUE)
    assert picture(photo(tmp_path / "-small é.png", (31, 20)))[0].size == (31, 20)
    assert not list(Path(os.environ["XDG_RUNTIME_DIR"], "peekpop-cards").iterdir())


def test_the_pages_of_a_pdf(tmp_path):
    path = pdf(tmp_path / "a.pdf", ["One", "Two", "Three"])
    shown, details = picture(path)
    assert shown.height in (559, 560) and "3 pages" in details and shown.convert("L").getextrema()[0] < 150
    assert [body(path, "--page", page) for page in "029"] == ["One", "Three", "Three"]


def test_a_video_has_frames_and_a_length_and_a_sound_its_tags(tmp_path):
    path = video(tmp_path / "a.mkv", 80)
    (first, length), (later, place) = picture(path), picture(path, "--page", "4")
    assert first.size == (560, 315) and first != later
    assert " 1:20 " in length and " 0:45 / 1:20 " in place
    tone = "audiotestsrc num-buffers=30 samplesperbuffer=4410 ! taginject tags=title=Tone,artist=Nobody"
    assert card(recorded(tmp_path / "a.flac", f"{tone} ! flacenc"))["text"].endswith("\nTone\nNobody")
    assert " 0:03 " in card(tmp_path / "a.flac")["text"]


def test_the_text_of_office_files_and_books(tmp_path):
    runs = "<w:r><w:t>Dear </w:t></w:r><w:del><w:r><w:t>old</w:t></w:r></w:del><w:r><w:t>Ada</w:t></w:r>"
    letter = f"<w:document {WORD}><w:body><w:p>{runs}</w:p></w:body></w:document>"
    assert body(zipped(tmp_path / "a.docx", {"word/document.xml": letter})) == "Dear Ada"
    slides = {f"ppt/slides/slide{number}.xml": f"<sld><p><t>Slide {number}</t></p></sld>" for number in (10, 2, 1)}
    assert body(zipped(tmp_path / "a.pptx", slides), "--page", "1") == "Slide 2"
    text = "<document><body><h>Head</h><p>one<s/>two<note><p>aside</p></note></p></body></document>"
    assert body(zipped(tmp_path / "a.odt", {"content.xml": text})) == "Head\none two"
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="in/a.opf"/></container>',
        "in/a.opf": '<package><item id="a" href="one%20.xhtml"/><item id="b" href="../b.xhtml"/>'
        '<itemref idref="b"/><itemref idref="a"/></package>',
        "in/one .xhtml": "<html><body><p>Later</p></body></html>",
        "b.xhtml": "<html><body><p>Zu&nbsp;Anfang&hellip; ä</p></body></html>",
    }
    assert [body(zipped(tmp_path / "a.epub", book), "--page", page) for page in "01"] == ["Zu Anfang… ä", "Later"]


def test_a_spreadsheet_shows_its_dates_as_dates(tmp_path):
    cells = '<c r="A1" t="s"><v>1</v></c><c r="C1" s="1"><v>45000</v></c><c r="D1"><v>0.30000000000000004</v></c>'
    parts = {
        "xl/sharedStrings.xml": "<sst><si><t>no</t></si><si><t>Rent</t></si></sst>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
        "xl/worksheets/sheet1.xml": f'<worksheet><row>{cells}<c r="E1"><v>100</v></c></row></worksheet>',
    }
    assert body(zipped(tmp_path / "a.xlsx", parts)) == "Rent\t\t2023-03-15\t0.3\t100"


def test_folders_and_archives_are_sorted_as_in_a_file_manager(tmp_path):
    names = ["file10", "Zebra", "file2", ".hidden", "ä/inner", "apple"]
    for name in names:
        (tmp_path / "all" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "all" / name).touch()
    listing = "ä/\napple\nfile2\nfile10\nZebra"
    assert card(tmp_path / "all")["text"] == "5 items\n" + listing
    assert body(zipped(tmp_path / "a.zip", dict.fromkeys(names, ""))) == listing
    with tarfile.open(tmp_path / "a.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "all", "all")
    assert body(tmp_path / "a.tar.xz") == "all/\n" + listing


@pytest.mark.parametrize("name", ["a.jpg", "a.pdf", "a.mkv", "a.zip", "a.docx", "a.flac"])
def test_a_damaged_file_gets_the_plain_card_and_the_reason(name, tmp_path):
    (tmp_path / name).write_bytes(bytes(range(1, 256)) * 8)
    assert body(tmp_path / name).startswith(("It is damaged", "No decoder"))


def test_a_huge_picture_is_refused(tmp_path):
    Image.new("1", (30_000, 30_000)).save(tmp_path / "a.png")
    assert body(tmp_path / "a.png") == "It is damaged, or too large for a preview."


def test_without_the_sandbox_nothing_is_decoded(tmp_path):
    result = run("peekpopctl", "preview", SAMPLES / "indent.py", env={"PATH": str(tmp_path)})
    assert result.stdout.endswith("\nA preview needs bubblewrap.\n")


def test_a_decoder_has_its_one_file_and_no_network(tmp_path, monkeypatch):
    """A stand-in for bubblewrap runs a script in the same sandbox, in the decoder's place."""
    (secret := tmp_path / "secret").touch()
    (path := tmp_path / "a.txt").write_text("mine\n")
    probe = f"cat /file.txt; ls {secret}; touch /file.txt /usr/a /a; grep -c : /proc/net/dev; env | grep -c XDG_"
    (stand_in := tmp_path / "bin/bwrap").parent.mkdir()
    stand_in.write_text(
        f"#!/bin/bash\n{shutil.which('bwrap')} \"${{@:1:$#-2}}\" sh -c '{probe}' >{tmp_path}/seen 2>&1\n"
    )
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", f"{stand_in.parent}:{os.environ['PATH']}")
    assert body(path) == "The sandbox for previews does not start."
    mine, listing, *writes, links, variables = (tmp_path / "seen").read_text().splitlines()
    alone = subprocess.check_output(["unshare", "-rn", "grep", "-c", ":", "/proc/net/dev"], text=True).strip()
    assert (mine, links, variables) == ("mine", alone, "0") and "No such file" in listing
    assert ["Read-only" in line for line in writes] == [True] * 3
