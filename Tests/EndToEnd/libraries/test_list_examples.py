"""The examples, built as a developer would and pressed through the real daemon."""

import shutil
import subprocess

import pytest
from testkit.harness import ROOT, need, wait_until

EXAMPLES = ROOT / "Examples"
SECOND_ROW = (200, 90)


@pytest.fixture(params=["c", "python", "gjs"])
def command(request, compile_c, python_with_gtk):
    if request.param == "c":
        return [compile_c(EXAMPLES / "c/peek-list.c", "peekpop-gtk4")]
    if request.param == "python":
        return [python_with_gtk, EXAMPLES / "python/peek_list.py"]
    return ["gjs", "-m", EXAMPLES / "gjs/peek-list.js"]


def test_a_row_peeks_pops_and_runs_its_action(command, finger, screen, bus, start):
    def is_dim(shot):
        return shot.brightness(5, 390) < 0.6

    def peek():
        screen.until(lambda shot: shot.brightness(5, 390) > 0.95, "the list")
        screen.grip(*SECOND_ROW)
        finger.peek()
        screen.until(is_dim, "the preview")

    def pop(title):
        peek()
        finger.pop()
        assert screen.window(title)
        assert finger.release()["claimed"]
        screen.release()

    app = start(*command)
    wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the app to connect")
    pop("Venus")
    peek()
    screen.type("Down", "Return")
    screen.until(lambda shot: not is_dim(shot), "the action")
    finger.release()
    screen.release()
    pop("Earth")
    assert app.log() == ""


def test_the_pop_gets_the_row_that_was_panned_to(python_with_gtk, libdir, finger, screen, bus, start):
    app = start(python_with_gtk, EXAMPLES / "python/peek_pan.py")
    wait_until(lambda: finger.daemon.call("GetStatus")["parameters"]["subscribers"] == 2, "the app to connect")
    screen.until(lambda shot: shot.brightness(5, 390) > 0.95, "the list")
    screen.grip(*SECOND_ROW)
    finger.peek()
    screen.until(lambda shot: shot.brightness(5, 390) < 0.6, "the preview")
    finger.pan(dx=12)
    finger.pop()
    assert screen.window("Earth")
    finger.release()
    screen.release()
    assert app.log() == ""


def test_vala_compiles_against_the_bindings(libdir, home):
    need(shutil.which("valac"), "valac")
    (home / "app.vala").write_text("""
        void main () {
            var client = new PeekPop.Client ();
            client.disconnected.connect (() => { print ("no daemon\\n"); Process.exit (0); });
            client.peek.connect ((press) => print ("%s\\n", press.device.name));
            new PeekPopGtk.Controller (null).prepare_item.connect ((item, position) => {
                var preview = new PeekPop.Preview () { content = new Gtk.Label ("Hello") };
                preview.add_action ("Remove").activate.connect (() => {});
                return preview;
            });
            new MainLoop ().run ();
        }
    """)
    folders = [f"--vapidir={folder}" for folder in (libdir, libdir.parents[1] / "share/vala/vapi")]
    subprocess.run(["valac", *folders, "--pkg=peekpop-gtk4", "app.vala"], check=True)
    assert subprocess.check_output([home / "app"], text=True, timeout=30) == "no daemon\n"


def test_the_guide_quotes_the_example():
    blocks = [block.partition("```")[0] for block in (ROOT / "docs/libraries.md").read_text().split("```python\n")[1:]]
    assert blocks[0] in (EXAMPLES / "python/peek_list.py").read_text()
    assert blocks[2] in (EXAMPLES / "python/peek_pan.py").read_text()
