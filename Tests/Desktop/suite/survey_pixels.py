"""The reading of pixels, in more fonts, colours and languages than the apps show. It prints a table's rows."""

import statistics

import pytest
from testkit.patches import trials

COUNT = 200
CASES = {
    "English": ("en", ["eng"], {}),
    "English subtitles": ("en", ["eng"], {"sizes": (24, 32), "is_subtitle": True}),
    "English, with four more packs": ("en", ["eng", "deu", "fra", "rus", "jpn"], {}),
    "German": ("de", ["eng", "deu"], {}),
    "French": ("fr", ["eng", "fra"], {}),
    "Russian": ("ru", ["eng", "rus"], {}),
    "Japanese, by the character": ("ja", ["eng", "jpn"], {"sizes": (14, 16, 18, 24)}),
    "German, without its pack": ("de", ["eng"], {}),
    "Russian, without its pack": ("ru", ["eng"], {}),
}


@pytest.mark.parametrize("name", CASES)
def test_words_are_not_misread(name, tmp_path, capsys):
    language, packs, more = CASES[name]
    results = list(trials(language, COUNT, packs=packs, folder=tmp_path, **more))
    wrong = [trial for trial in results if trial.read and trial.read.lower() != trial.word.lower()]
    nothing = [trial for trial in results if not trial.read]
    for index, trial in enumerate(wrong + nothing):
        trial.image.save(tmp_path / f"{index}-{trial.word}-{trial.read}.png")
    delay = statistics.median(trial.milliseconds for trial in results)
    with capsys.disabled():
        print(f"\n| {name} | {COUNT - len(wrong) - len(nothing)} | {len(nothing)} | {len(wrong)} | {delay:.0f} ms |")
    # Other languages have letters that look like English ones, or that their pack lacks.
    assert len(wrong) <= (language != "en") * COUNT // 100, ", ".join(
        f"{trial.word} as {trial.read}" for trial in wrong
    )
