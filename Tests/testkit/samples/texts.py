"""What the sample apps show. Each place to press has a colour of its own, by which a screenshot gives it away.

So a test finds its way without the accessibility tree and its coordinates, which are what it checks.
"""

import re

WORDS = {
    "plain": "brown",
    "accent": "café",
    "combining": "re\u0301sume\u0301",
    "emoji": "otter",
    "cjk": "日本語",
    "view": "running",
    "last": "end",
}
PLACES = [*WORDS, "link", "button", "tab", "entry", "password", "second"]
ADDRESS = "https://example.org/a%20b?c=d#e"

LABELS = [
    "The quick [plain:brown] fox",
    "Un [accent:café], mon [combining:re\u0301sume\u0301].",
    "😀👍🏽🎉🎉🎉🎉 an [emoji:otter] is 東京 [cjk:日本語] too",
]
VIEW = "😀😀😀 First line\nof [view:running] text, the [last:end]"
SECOND_WINDOW = "Quite [second:another] window"


def colour(place: str) -> str:
    return f"#fe{0x80 + 8 * PLACES.index(place):02x}01"


def pieces(text: str) -> list[tuple[str, str | None]]:
    """The text in pieces, each with its colour if it has one."""
    return [
        (marked or plain, colour(place) if place else None)
        for place, marked, plain in re.findall(r"\[(\w+):(.*?)\]|([^[]+)", text)
    ]


def pango(text: str) -> str:
    return "".join(f'<span background="{tint}">{part}</span>' if tint else part for part, tint in pieces(text))


def html(text: str) -> str:
    parts = (f'<span style="background-color: {tint}">{part}</span>' if tint else part for part, tint in pieces(text))
    return "".join(parts).replace("\n", "<br>")


def page() -> str:
    """The same for a browser. The link's address is relative."""
    return f"""<!doctype html><meta charset="utf-8"><title>Sample</title><base href="https://example.org/x/">
        {"".join(f"<p>{html(label)}</p>" for label in LABELS)}
        <p>See <a href="../a%20b?c=d#e">the <b>{html("[link:manual]")}</b></a> first.</p>
        <button>{html("[button:Delete]")}</button> <span role="tab">{html("[tab:General]")}</span>
        <input size="6" value="counterweight" style="background: {colour("entry")}">
        <input size="6" value="swordfishswordfish" type="password" style="background: {colour("password")}">
        <p>{html(VIEW)}</p>"""
