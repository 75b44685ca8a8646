"""survey.py [--misses] LANGUAGE=FILE...: presses on every word of some running text, and prints a table.

A file is in CoNLL-U, as Universal Dependencies' treebanks are, and its lemmas are the right answers.
"""

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from testkit.words import SHARE, cards, shelf

DICTIONARIES = {
    "en": ["wn", "gcide"],
    "fr": ["freedict-fra-eng"],
    "es": ["freedict-spa-eng"],
    "de": ["freedict-deu-eng"],
    "ru": ["russian"],
    "ja": ["freedict-jpn-eng"],
}
CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}


def key(word: str) -> str:
    return "".join(
        filter(str.isalnum, unicodedata.normalize("NFKC", word).lower().replace("ё", "е").replace("œ", "oe"))
    )  # noqa: RUF001


def words(path: Path) -> Iterator[tuple[str, int, str, str, str]]:
    """The sentence, the word's place in it, the word, its lemma and its part of speech."""
    text, place = "", 0
    for line in path.read_text().splitlines():
        if line.startswith("# text = "):
            text, place = line.removeprefix("# text = "), 0
        elif len(fields := line.split("\t")) == 10 and 0 <= (found := text.find(fields[1], place)) < place + 20:
            place = found + len(fields[1])
            if fields[1].isalpha():
                yield text, found, fields[1], fields[2], fields[3]


def survey(language: str, path: Path, shows_misses: bool) -> str:
    index = (SHARE / "dictd" / f"{DICTIONARIES[language][0]}.index").read_text()
    listed = {key(line.partition("\t")[0]) for line in index.splitlines()}
    found = [word for word in words(path) if word[4] != "PROPN"]
    answers = cards([{"text": text, "at": place} for text, place, *_ in found], shelf(DICTIONARIES[language]))
    counts: Counter[str] = Counter()
    for (text, place, word, lemma, part), card in zip(found, answers, strict=True):
        counts["answered"] += card["kind"] == "word"
        if part not in CONTENT or key(lemma) not in listed:
            continue
        headwords = [key(headword) for headword in card["headwords"]]
        is_own = key(word) in headwords or any(
            word.lower() in (each if language == "ja" else each.lower().split()) for each in card["headwords"]
        )
        verdict = "right" if key(lemma) in headwords else "own" if is_own else "wrong" if headwords else "none"
        counts.update([verdict, "listed"])
        if shows_misses and verdict != "right":
            print(language, verdict, text[max(place - 15, 0) : place] + "|" + word, lemma, card["headwords"])
    shares = [counts[verdict] / counts["listed"] for verdict in ("right", "own", "none", "wrong")]
    cells = [f"{100 * share:.1f} %" for share in [*shares, counts["answered"] / len(found)]]
    return f"| {language} | {counts['listed']} | {' | '.join(cells)} |"


if __name__ == "__main__":
    pairs = [argument.split("=", 1) for argument in sys.argv[1:] if argument != "--misses"]
    rows = [survey(language, Path(path), "--misses" in sys.argv) for language, path in pairs]
    print("| Language | Listed | Lemma | Own form or phrase | Nothing | Another word | All words with a card |")
    print("|---|---|---|---|---|---|---|", *rows, sep="\n")
