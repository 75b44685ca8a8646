"""Presses on words, with Debian's dictionaries."""

import csv
from collections import defaultdict

import pytest
from testkit.harness import ROOT
from testkit.words import cards, press, shelf

CASES = defaultdict(list)
with (ROOT / "Tests/Words/cases.tsv").open() as table:
    for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
        CASES[row["dictionaries"]].append(row)


@pytest.mark.parametrize("dictionaries", CASES)
def test_each_case_gets_its_headword(dictionaries):
    rows = CASES[dictionaries]
    texts = [row["text"].replace("\\n", "\n") for row in rows]
    requests = [
        {"text": text, "at": int(row["at"]), "full": row["kind"] == "full entry"}
        for text, row in zip(texts, rows, strict=True)
    ]
    for row, text, card in zip(rows, texts, cards(requests, shelf(dictionaries.split("+"))), strict=True):
        if row["headword"] == "-":
            assert card["kind"] == "none", text
            continue
        assert row["headword"] in card["headwords"] and row["shows"] in card["text"], text
        assert card["title"] == row["headword"] or (" " not in card["title"] and card["title"] in text), text


@pytest.mark.parametrize(
    ("dictionary", "text", "headwords", "line"),
    [
        ("freedict-fra-eng", "Ils |étaient là.", ["être"], "étaient → être   /ɛtʀ/"),
        ("freedict-fra-eng", "Il va à l'|est.", ["est", "être"], "east, East"),
        ("freedict-fra-eng", "Il |est là.", ["être", "est"], "be"),
        ("freedict-deu-eng", "Er |steht früh auf.", ["aufstehen", "stehen"], "3 stand up"),
        ("freedict-jpn-eng", "パンを|食べました。", ["食べる"], "食べました → 食べる   たべる"),
        ("freedict-jpn-eng", "勉強を|した。", ["する"], "1 to do"),
        ("freedict-jpn-eng", "このウェブ|インターフェースで", ["インターフェース"], "(computer terminology) interface"),
        ("wn", "Some ice |cream, please.", ["ice cream", "cream"], "cream · noun"),
        ("wn", "The way |goes up.", ["go up", "go"], "goes up → go up"),
        ("wn", "Part of the |work in a book.", ["work", "work in", "work-in"], "noun"),
        (
            "gcide",
            "The |dog barks.",
            ["dog"],
            "1 (Zool.) A quadruped of the genus Canis, esp. the domestic dog (Canis familiaris).",
        ),
        ("wn+gcide", "Are |you there?", ["you"], "pron."),
        ("wn", "We |recieve it.", [], "Similar spellings: receive · relieve"),
        (
            "wn",
            "Das |Gift wirkt schnell.",
            [],
            "No dictionary is installed for this language: German. Install the package dict-freedict-deu-eng.",
        ),
    ],
)
def test_a_card(dictionary, text, headwords, line):
    card = press(text, shelf(dictionary.split("+")))
    assert card["headwords"] == headwords and line in card["text"].splitlines()


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Copy the Derivative |Works in Source form.", "work"),
        ("Then she |works in a joke.", "work in"),
        ("Why It |Goes Up", "go up"),
        ("The two Supreme |Courts in turn.", "Supreme Court"),
    ],
)
def test_a_name_before_a_preposition_is_no_verb(text, title):
    assert press(text, shelf(["wn"]))["title"].lower().replace("-", " ") == title.lower()


def test_the_apps_tag_decides_unless_the_sentence_is_sure():
    both = shelf(["wn", "freedict-deu-eng"])
    assert "poison" in press("|Gift", both, language="de-CH")["text"]
    assert "poison" not in press("|Gift", both)["text"]
    assert "poison" in press("|Gift", both | {"LANGUAGE": "de"})["text"]
    assert "poison" in press("Das ist ein |Gift, und es wirkt auch bei mir.", both, language="en")["text"]


def test_the_pop_has_every_entry():
    text = press("We |run daily.", shelf(["freedict-eng-deu"]), full=True)["text"]
    assert "Verlauf" in text and "Ansturm" in text and not set(text) & set("<>{}")


def test_without_hunspell_and_mecab_common_forms_are_found():
    for dictionary, text, title in [
        ("fra", "Les |chevaux courent.", "cheval"),
        ("deu", "Du |hattest recht.", "haben"),
        ("spa", "Ellos |hablan despacio.", "hablar"),
        ("jpn", "この山は|高かった。", "高い"),
    ]:
        assert press(text, shelf([f"freedict-{dictionary}-eng"], analysers=False))["title"] == title
