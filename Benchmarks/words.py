"""Look-ups beside sdcv and dict, on the same ten dictionaries. It prints a table for docs/performance.md."""

import gzip
import json
import os
import random
import socket
import statistics
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from testkit.harness import BIN, wait_until
from testkit.words import SHARE, WORDS, shelf

NAMES = [
    "wn",
    "gcide",
    "foldoc",
    *(f"freedict-{pair}" for pair in ("deu-eng", "eng-deu", "jpn-eng", "ara-eng", "ell-eng", "deu-rus", "fra-rus")),
]
DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
RIVALS = WORDS / "rivals"
COUNT = 1000


def rows(name: str) -> list[tuple[str, int, int]]:
    def number(text: str) -> int:
        return sum(DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(text)))

    lines = (line.split("\t") for line in (SHARE / "dictd" / f"{name}.index").read_text(errors="replace").splitlines())
    return [(fields[0], number(fields[1]), number(fields[2])) for fields in lines if 0 < len(fields[0].encode()) < 256]


def prepare_rivals() -> None:
    """Unpacks their packages, and gives StarDict's kind of index to the same texts."""
    (RIVALS / "dic").mkdir(parents=True)
    subprocess.run(
        ["apt-get", "download", "-qq", "sdcv", "dict", "dictd", "libmaa4", "librecode0"], cwd=RIVALS, check=True
    )
    for package in RIVALS.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", package, RIVALS], check=True)
    for name in NAMES:
        entries = sorted(rows(name), key=lambda row: (row[0].encode().lower(), row[0].encode()))
        index = b"".join(word.encode() + b"\0" + struct.pack(">II", *place) for word, *place in entries)
        (RIVALS / "dic" / f"{name}.idx").write_bytes(index)
        (RIVALS / "dic" / f"{name}.dict.dz").symlink_to(SHARE / "dictd" / f"{name}.dict.dz")
        facts = (
            f"version=2.4.2\nbookname={name}\nwordcount={len(entries)}\nidxfilesize={len(index)}\nsametypesequence=m\n"
        )
        (RIVALS / "dic" / f"{name}.ifo").write_text("StarDict's dict ifo file\n" + facts)


def sample() -> list[str]:
    """Words as often as they come in running English: that of the examples in WordNet."""
    text = gzip.decompress((SHARE / "dictd/wn.dict.dz").read_bytes()).decode()
    words = [word for part in text.split('"')[1::2] for word in part.split() if word.isalpha() and len(word) > 3]
    return random.Random(1).sample(words, 2 * COUNT)


def milliseconds(run: Callable[[list[str]], object], words: list[str]) -> float:
    start = time.perf_counter()
    run(words)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    if not RIVALS.exists():
        prepare_rivals()
    libraries = os.pathsep.join(str(path) for path in (RIVALS / "usr/lib").glob("*-linux-gnu"))
    env = os.environ | shelf(NAMES) | {"LD_LIBRARY_PATH": libraries, "HOME": str(RIVALS)}
    databases = [
        f'database {name} {{ data "{SHARE}/dictd/{name}.dict.dz" index "{SHARE}/dictd/{name}.index" }}'
        for name in NAMES
    ]
    (RIVALS / "dictd.conf").write_text("global { limit_queries 0 }\n" + "\n".join(databases) + "\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])

    def call(*command: str | Path, stdin: str = "") -> bytes:
        return subprocess.run(command, input=stdin.encode(), env=env, capture_output=True, check=False).stdout

    def ours(words: list[str], full: bool = False) -> bytes:
        requests = "\n".join(json.dumps({"text": word, "full": full}) for word in words)
        return call(BIN / "peekpopctl", "preview", "--json", "-", stdin=requests)

    programs: dict[str, Callable[[list[str]], bytes]] = {
        "peekpop, a peek": ours,
        "peekpop, a pop": lambda words: ours(words, full=True),
        "sdcv": lambda words: call(RIVALS / "usr/bin/sdcv", "-n", "-e", "-x", "-2", RIVALS / "dic", *words),
        "dict": lambda words: call(RIVALS / "usr/bin/dict", "-C", "-h", "127.0.0.1", "-p", port, *words),
    }
    options = [
        "-c",
        str(RIVALS / "dictd.conf"),
        "-p",
        port,
        "--listen-to",
        "127.0.0.1",
        "--locale",
        "C.UTF-8",
        "-d",
        "nodetach",
    ]
    with subprocess.Popen(
        [RIVALS / "usr/sbin/dictd", *options], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            for name, run in programs.items():
                wait_until(lambda run=run: b"rodent" in run(["mouse"]), name)
            words = sample()
            firsts: dict[str, list[float]] = {name: [] for name in programs}
            warm: dict[str, list[float]] = {name: [] for name in programs}
            for word in words[:5]:
                for name, run in programs.items():
                    firsts[name].append(milliseconds(run, [word]))
                    warm[name].append((milliseconds(run, words) - milliseconds(run, words[:COUNT])) / COUNT)
            print(
                f"{sum(len(rows(name)) for name in NAMES)} headwords\n\n| | First | Warm | To sdcv |\n|---|---|---|---|"
            )
            for name in programs:
                ratio = statistics.median(own / rival for own, rival in zip(warm[name], warm["sdcv"], strict=True))
                first, further = statistics.median(firsts[name]), statistics.median(warm[name])
                print(f"| {name} | {first:.1f} ms | {further:.2f} ms | {ratio:.2f}× |")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
