"""Which app `peekpopctl open` chooses."""

import json
from pathlib import Path

import pytest
from testkit.harness import run, wait_until
from testkit.session import lines, write


@pytest.fixture(autouse=True)
def apps(tmp_path):
    for name, kind in ("usual", "WebBrowser"), ("firefox", "WebBrowser"), ("mail", "Email"):
        script = write(tmp_path / name, f'echo {name} "$@" >> {Path.home()}/ran')
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nCategories={kind};\nExec=sh {script} %u\n"
        write(Path(f".local/share/applications/{name}.desktop"), entry)
    write(Path(".config/mimeapps.list"), "[Default Applications]\nx-scheme-handler/https=usual.desktop\n")


@pytest.mark.parametrize(
    ("options", "command"),
    [
        (["--from", "firefox"], "firefox"),
        (["--from", "mail"], "usual"),
        (["--from", "unknown"], "usual"),
        (["--from", "firefox", "--private"], "firefox --private-window"),
    ],
)
def test_a_link_opens_in_the_browser_where_it_was_pressed(options, command):
    address = "https://example.org/?a=$(b)%20'c"
    run("peekpopctl", "open", *options, address).check_returncode()
    assert wait_until(lambda: lines(Path("ran"))) == [f"{command} {address}"]


def test_an_unknown_browser_gets_no_private_link():
    assert not json.loads(run("peekpopctl", "open", "--list", "https:").stdout.splitlines()[0])["hasPrivateWindows"]
    result = run("peekpopctl", "open", "--private", "https://example.org/")
    assert result.returncode == 1 and "private window" in result.stderr and not Path("ran").exists()


def test_a_file_is_shown_in_the_file_manager(bus, start_service):
    name = "org.freedesktop.FileManager1"
    manager = start_service(name, name, "ShowItems", "ass")
    run("peekpopctl", "open", "--in-folder", "file:///a/b%20c").check_returncode()
    assert json.loads(wait_until(manager.output)[-1])[0] == ["file:///a/b%20c"]
