"""The formats, and what becomes of a file that is added, changed or damaged."""

import gzip
import json
import os
import shutil
import struct
import subprocess
import zipfile

import pytest
from mdict_utils.base.writemdict import MDictWriter
from testkit.harness import BIN, run
from testkit.words import SHARE, press, shelf, write_dictd

HTML = """<link href="https://example.org/a.css"><script>alert(1)</script><h1>walnut</h1>
<span class="pron">/ˈwɔːlnʌt/</span>
<span class="pos">noun</span><ol><li>a nut &amp; its tree<div class="example">a walnut cake</div><li>its \x1b wood, like
<a href="entry://oak">oak</a><img src="https://example.org/a.png"></ol>"""  # noqa: RUF001
CARD = "/ˈwɔːlnʌt/\nnoun\n1 a nut & its tree\na walnut cake\n2 its wood, like oak\n"  # noqa: RUF001


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in "DATA_HOME", "DATA_DIRS", "CONFIG_HOME", "CACHE_HOME":
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name))
    (path := tmp_path / "DATA_HOME/peekpop/dictionaries/deep/er").mkdir(parents=True)
    return path


def stardict(folder, entries, types="h", forms=(), pack=lambda data: data, ending=".idx"):
    index, body = b"", b""
    for word, text in entries.items():
        index += word.encode() + b"\0" + struct.pack(">II", len(body), len(text.encode()))
        body += text.encode()
    facts = f"\ufeffStarDict's dict ifo file\r\nversion=3.0.0\r\nbookname=Nuts\r\nsametypesequence={types}\r\n"
    (folder / "nuts.ifo").write_text(facts)
    (folder / f"nuts{ending}").write_bytes(pack(index))
    (folder / "nuts.dict").write_bytes(body)
    (folder / "nuts.syn").write_bytes(b"".join(form.encode() + b"\0" + struct.pack(">I", 0) for form in forms))


def mdict(folder, entries, **options):
    with (folder / "nuts.mdx").open("wb") as file:
        MDictWriter(entries, "Nuts", "", block_size=200, **options).write(file)


def yomitan(folder, terms):
    with zipfile.ZipFile(folder / "nuts.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("term_bank_1.json", json.dumps(terms))
        archive.writestr("index.json", json.dumps({"title": "Nuts", "format": 3, "sourceLanguage": "ja"}))


def test_stardict(folder):
    stardict(folder, {"walnut": HTML}, forms=["juglans"], pack=gzip.compress, ending=".idx.gz")
    assert press("walnut")["text"] == CARD + "Nuts"
    assert press("juglans")["text"].startswith("juglans → walnut")
    assert press("walnut", full=True)["text"].endswith("See also: oak")
    stardict(folder, {"walnut": "<k>walnut</k>\n<tr>wo</tr>\n1. nut\n<ex>a cake</ex>\n2. <kref>oak</kref>"}, "x")
    assert press("walnuts")["text"] == "walnuts → walnut   wo\n1 nut\na cake\n2 oak\nNuts"


def test_a_stardict_of_debians(folder):
    shelf(["wn"])
    for path in (SHARE / "stardict/dic").iterdir():
        (folder / path.name).symlink_to(path)
    assert "v protikladu; protiva" in press("a |contrario", language="cs")["text"]


@pytest.mark.parametrize("options", [{}, {"version": "1.2"}, {"encoding": "utf16"}, {"compression_type": 0}], ids=str)
def test_mdict(folder, options):
    mdict(
        folder,
        {"walnut": HTML, "juglans": "@@@LINK=walnut\r\n", "loop": "@@@LINK=loop"}
        | {f"w{n}": f"<b>{n}</b>" for n in range(99)},
        **options,
    )
    assert press("walnut")["text"] == CARD + "Nuts"
    assert [press(word)["title"] for word in ("juglans", "w98")] == ["walnut", "w98"]
    assert press("loop")["kind"] == "none"


def test_yomitan(folder):
    senses = [
        {
            "tag": "li",
            "content": ["walnut", {"tag": "div", "data": {"content": "example-sentence"}, "content": "胡桃を割る"}],
        },
        {"tag": "li", "content": "its tree"},
    ]
    content = {"type": "structured-content", "content": {"tag": "ol", "content": senses}}
    yomitan(folder, [["胡桃", "くるみ", "n", "", 1, ["rare"], 1, ""], ["胡桃", "くるみ", "n", "", 9, [content], 2, ""]])
    assert press("|胡桃を")["text"] == "くるみ\nnoun\n1 walnut\n胡桃を割る\n2 its tree\nrare\nNuts"
    assert press("|くるみ")["kind"] == "word"


def cut(path):
    os.truncate(path, path.stat().st_size * 2 // 3)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda folder: (stardict(folder, {"walnut": HTML}), cut(folder / "nuts.dict")),
            "its index points beyond its text",
        ),
        (
            lambda folder: (stardict(folder, {"walnut": HTML}), os.truncate(folder / "nuts.idx", 1 << 30)),
            "over the limit of 256 MiB",
        ),
        (lambda folder: (mdict(folder, {"walnut": HTML}), cut(folder / "nuts.mdx")), "it is cut short"),
        (lambda folder: mdict(folder, {"walnut": HTML}, encrypt_index=True), "it is encrypted"),
        (lambda folder: yomitan(folder, []), "it has no headwords"),
        (lambda folder: (folder / "nuts.zip").write_text("<html>"), "it cannot be unpacked as a zip file"),
        (lambda folder: os.mkfifo(folder / "nuts.mdx"), "is no plain file"),
    ],
)
def test_a_damaged_file_is_named_and_costs_only_itself(folder, make, cause):
    write_dictd(folder / "spare", {"walnut": "walnut\na spare meaning\n"})
    make(folder)
    assert press("walnut")["text"] == "a spare meaning\nspare"
    (line,) = [line for line in run("peekpopctl", "doctor").stdout.splitlines() if "nuts." in line]
    assert cause in line


def test_dictionaries_are_added_and_ordered_under_a_running_helper(folder, tmp_path):
    with subprocess.Popen(
        [BIN / "peekpopctl", "dictionaries", "--serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as helper:

        def meaning():
            helper.stdin.write(b'{"term": {"word": "walnut", "after": "walnut"}}\n')
            helper.stdin.flush()
            return json.loads(helper.stdout.readline())["paragraphs"][0]["text"]

        assert meaning().startswith("No dictionary is installed")
        write_dictd(folder / "first", {"walnut": "walnut\none\n"})
        assert meaning() == "one"
        stardict(tmp_path, {"walnut": "two"}, "m")
        assert run(
            "peekpopctl", "dictionaries", "--add", tmp_path / "nuts.ifo", "--first", "nuts.ifo"
        ).stdout.startswith("nuts.ifo")
        assert "is there already" in run("peekpopctl", "dictionaries", "--add", tmp_path / "nuts.ifo").stderr
        assert meaning() == "two"


def test_an_index_is_made_once_mended_and_removed(folder, tmp_path):
    write_dictd(folder / "first", {"walnut": "walnut\none\n"})
    assert press("walnut")["kind"] == "word"
    (index,) = (tmp_path / "CACHE_HOME").rglob("*.sqlite")
    made = index.stat()
    assert press("walnut")["kind"] == "word" and index.stat().st_mtime_ns == made.st_mtime_ns
    index.write_text("damaged")
    assert press("walnut")["kind"] == "word"
    assert press("walnut", {"XDG_CACHE_HOME": "/proc/none"})["kind"] == "word"
    shutil.rmtree(folder)
    run("peekpopctl", "dictionaries")
    assert not index.exists()
