"""How each app is started. None gets an option that bears on what it tells."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from testkit.everyday.documents import TITLE, Document
from testkit.firefox import firefox_command
from testkit.session import write
from testkit.shell import gsettings

THUNDERBIRD = """
user_pref("mail.provider.suppress_dialog_on_startup", true);
user_pref("mail.shell.checkDefaultClient", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"""
OFFICE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item>
</oor:items>"""


class App(NamedTuple):
    command: Callable[[Document], list]
    # Kinds for which no card is right too: the app shows them only as pixels.
    hides: tuple[str, ...] = ()
    zoom: tuple[str, ...] = ("Control_L", "plus")
    # Those that it hides once it is scrolled.
    hides_in_history: tuple[str, ...] = ()
    # Steps of the wheel.
    scroll: int = 3


def chromium(document, address=None):
    options = "--no-first-run", "--password-store=basic", f"--user-data-dir={document.folder}/profile"
    # It refuses to run for root with its sandbox.
    unboxed = ["--no-sandbox", "--test-type"] if document.folder.stat().st_uid == 0 else []
    return ["chromium", *options, *unboxed, address or document.page()]


def thunderbird(document):
    write(document.folder / "profile/user.js", THUNDERBIRD)
    return ["thunderbird", "--profile", document.folder / "profile", "-file", document.mail()]


def epiphany(document, address=None):
    gsettings("set", "org.gnome.Epiphany", "ask-for-default", "false")
    shutil.rmtree(Path.home() / ".local/share/epiphany", ignore_errors=True)
    return ["epiphany", address or document.page()]


def office(document, file):
    write(document.folder / "profile/user/registrymodifications.xcu", OFFICE)
    return ["soffice", f"-env:UserInstallation=file://{document.folder}/profile", "--nologo", file]


def ptyxis(document):
    """It keeps its own background, whatever a program asks for."""
    gsettings("set", "org.gnome.Ptyxis", "interface-style", "dark" if document.is_dark else "light")
    return ["ptyxis", "--standalone", "--", "sh", document.script(sets_colours=False)]


def qt_quick(document):
    """Debian's desktop has no reader that is written in it."""
    ink, paper = ("#e8eaed", "#202124") if document.is_dark else ("#202124", "white")
    text = json.dumps(document.text().read_text())
    page = f'TextEdit {{ id: page; padding: 40; font.pixelSize: 16; readOnly: true; color: "{ink}"; text: {text} }}'
    view = f"Flickable {{ anchors.fill: parent; contentHeight: page.height; {page} }}"
    window = f'Window {{ visible: true; width: 800; height: 600; title: "{TITLE}"; color: "{paper}"; {view} }}'
    return ["/usr/lib/qt6/bin/qml", write(document.folder / "page.qml", f"import QtQuick\n{window}\n")]


def terminal(*command, hides=()):
    return App(lambda document: [*command, "sh", document.script()], hides, scroll=-3)


def viewer(program, make, **more):
    return App(lambda document: [program, make(document)], **more)


PIXELS = ("link", "file")
NO_LINKS = ("link",)
APPS = {
    "Firefox": App(lambda document: firefox_command(document.folder, document.page())),
    "Thunderbird": App(thunderbird),
    "Chromium": App(chromium),
    "Chromium's PDF viewer": App(lambda document: chromium(document, document.pdf()), NO_LINKS),
    "Epiphany": App(epiphany),
    "Foliate": viewer("foliate", Document.book, scroll=1),
    "LibreOffice Writer": App(lambda document: office(document, document.letter()), zoom=("Control_L", "wheel")),
    "LibreOffice Calc": App(lambda document: office(document, document.sheet()), zoom=("Control_L", "wheel")),
    "GNOME Text Editor": viewer("gnome-text-editor", Document.text),
    "Kate": viewer("kate", Document.text),
    "Qt Quick": App(qt_quick, NO_LINKS),
    "Papers": viewer("papers", Document.pdf, hides=NO_LINKS),
    "Evince": viewer("evince", Document.pdf),
    "Okular": viewer("okular", Document.pdf, hides=NO_LINKS),
    "Loupe": viewer("loupe", Document.picture, scroll=0),
    "GNOME Console": terminal("kgx", "--")._replace(hides_in_history=PIXELS),
    "Ptyxis": App(ptyxis, hides_in_history=PIXELS, scroll=-3),
    "GNOME Terminal": terminal("gnome-terminal", "--wait", "--"),
    "Konsole": terminal("konsole", "-p", f"LocalTabTitleFormat={TITLE}", "-e"),
    "foot": terminal("foot", hides=PIXELS),
    "kitty": terminal("kitty", hides=PIXELS)._replace(zoom=("Control_L", "Shift_L", "equal")),
    "Alacritty": terminal("alacritty", "-e", hides=PIXELS),
    "GNOME Files": viewer("nautilus", Document.files, zoom=("Control_L", "minus")),
    "Dolphin": viewer("dolphin", Document.files),
    "Nemo": viewer("nemo", Document.files),
    "Thunar": viewer("thunar", Document.files),
}
