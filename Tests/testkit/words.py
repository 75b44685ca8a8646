"""Debian's dictionaries, which Tests/Words/fetch has unpacked, and `peekpopctl preview` on a choice of them."""

import json
import os
from pathlib import Path

from testkit.harness import ROOT, need, run

WORDS = ROOT / ".build/words"
SHARE = WORDS / "usr/share"


def shelf(names: list[str], analysers: bool = True) -> dict[str, str]:
    """The variables under which only these dictd dictionaries are installed. Their indexes are made once."""
    need((WORDS / "ready").exists(), "the dictionaries of `make test-programs`")
    folder = WORDS / "shelves" / ("+".join(names) + ("" if analysers else "-alone"))
    if not folder.exists():
        (folder / "dictd").mkdir(parents=True)
        for name in names:
            for path in (SHARE / "dictd").glob(name.removeprefix("dict-") + ".*"):
                (folder / "dictd" / path.name).symlink_to(path)
        for name in ["hunspell", "mecab"] if analysers else []:
            (folder / name).symlink_to(SHARE / name)
    places = {
        "XDG_DATA_HOME": folder,
        "XDG_DATA_DIRS": folder,
        "XDG_CONFIG_HOME": folder,
        "XDG_CACHE_HOME": WORDS / "cache",
    }
    return {name: os.fspath(path) for name, path in places.items()} | {"LANG": "C.UTF-8", "LANGUAGE": "", "LC_ALL": ""}


def cards(requests: list[dict[str, object]], env: dict[str, str] | None = None) -> list[dict[str, str]]:
    result = run("peekpopctl", "preview", "--json", "-", stdin="\n".join(map(json.dumps, requests)), env=env)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def press(text: str, env: dict[str, str] | None = None, **more: object) -> dict[str, str]:
    """The pointer is on what follows the bar."""
    return cards([{"text": text.replace("|", ""), "at": max(text.find("|"), 0), **more}], env)[0]


def write_dictd(stem: Path, entries: dict[str, str]) -> None:
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

    def number(value: int) -> str:
        return (number(value // 64) if value > 63 else "") + digits[value % 64]

    body, index = b"", ""
    for word, text in entries.items():
        index += f"{word}\t{number(len(body))}\t{number(len(text.encode()))}\n"
        body += text.encode()
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".dict").write_bytes(body)
    stem.with_suffix(".index").write_text(index)
