"""What the tests of GNOME share: apps to press on, and a look at the extension."""

import contextlib
import time

from testkit.firefox import firefox_command
from testkit.hand import PAUSE
from testkit.harness import run, wait_until
from testkit.session import SAMPLES, has_owner
from testkit.shell import EXTENSION

OVERLAY = "rig.Main.uiGroup.get_children().find(actor => actor.name == 'peekpop')"
CARD = f"rig.showing({OVERLAY}).find(actor => actor.has_style_class_name?.('peekpop-card'))"
ROWS = f"rig.showing({CARD}).filter(actor => actor.has_style_class_name?.('peekpop-row'))"
IS_HELD = "(global.get_pointer()[2] & rig.Clutter.ModifierType.BUTTON1_MASK)"
IS_GRABBING = "global.stage.get_grab_actor()?.name == 'peekpop'"

TAKE_CLICK = "[binding take]\non = peek\ntake-click = yes\nrun = echo $PEEKPOP_APP_ID >> ran\n"


def enable_recipe(*words):
    result = run("peekpop-agent", "--enable", *words)
    assert result.returncode == 0, result.stderr


def wait_for_extension(shell, is_active=True):
    shell.wait_for(f"rig.Main.extensionManager.lookup('{EXTENSION}').state == {1 if is_active else 2}")
    wait_until(lambda: has_owner("io.peekpop.GNOMEShell") == is_active)


def wait_for_agent(shell):
    """Until it has the name by which the extension knows it."""
    service = f"rig.Main.extensionManager.lookup('{EXTENSION}').stateObj._service"
    shell.wait_for(f"{service}._agent && !{service}._canceller._resume")


def popup_texts(shell):
    """Waits for a popup, and returns its labels."""
    return shell.wait_for(f"rig.showing({CARD} ?? null).filter(a => a instanceof rig.St.Label).map(a => a.text)")


def wait_until_clear(shell):
    """No grab and no popup, and once the button is up no actor at all."""
    shell.wait_for(f"!({IS_GRABBING}) && !({OVERLAY} && ({IS_HELD} ? {CARD} : {OVERLAY}.get_n_children()))")


@contextlib.contextmanager
def locked(shell):
    """The real lock screen. The shell makes one by itself only under GDM."""
    shell.evaluate("(rig.shield ??= new rig.ScreenShield()).lock(false)")
    shell.wait_for("rig.Main.sessionMode.isLocked")
    try:
        yield
    finally:
        shell.evaluate("rig.shield.deactivate(false)")
        shell.wait_for("!rig.shield.active")
        wait_for_extension(shell)


def show_icon(shell, app_id, place="dash"):
    """Opens the overview or the app grid, and returns the middle of the app's icon there."""
    is_dash = place == "dash"
    shell.evaluate("rig.Main.overview.show()" if is_dash else "rig.Main.overview.showApps()")
    shell.wait_for("rig.Main.overview.visible && !rig.Main.overview.animationInProgress")
    root = "rig.Main.overview.dash" if is_dash else "rig.Main.overview._overview.controls.appDisplay"
    icon = f"rig.showing({root}).find(actor => actor.app?.id == '{app_id}.desktop' && actor.has_allocation())"
    if not is_dash:
        shell.wait_for(f"(icon => icon && ({root}.goToPage({root}._grid.getItemPage(icon), false), true))({icon})")
    return middle(shell.wait_for(f"(box => box[0] < global.stage.width && box)(rig.box({icon}))"))


def middle(box):
    x, y, width, height = box
    return x + width // 2, y + height // 2


class App:
    """An app that tells what it gets."""

    def __init__(self, shell, title):
        self.shell = shell
        self.window = shell.window(title)
        self.seen = 0
        shell.move(*self.window.middle)

    def lines(self):
        raise NotImplementedError

    def news(self):
        """All that it got since the last call. A key marks the end, so nothing can still be on its way."""
        self.shell.wait_for("!global.stage.get_grab_actor()")
        time.sleep(PAUSE)
        self.shell.tap("F9")
        wait_until(lambda: "key F9" in self.lines()[self.seen :], "the app to get a key")
        lines = self.lines()[self.seen :]
        self.seen += len(lines)
        return [line for line in lines if line != "key F9"]

    def wait_for_news(self):
        wait_until(lambda: self.lines()[self.seen :], "the app to get something")
        return self.news()


class PlainApp(App):
    def __init__(self, shell, start, toolkit="gtk4", text=""):
        x11 = {**shell.x11_environment(), "GDK_BACKEND": "x11"} if toolkit == "xwayland" else {}
        variables = [f"{name}={value}" for name, value in x11.items()]
        script = SAMPLES / "plain_app.py"
        shell.wait_for("!global.display.list_all_windows().some(window => window.title == 'Plain')")
        self.program = start("env", *variables, "python3", script, "gtk3" if x11 else toolkit, text)
        super().__init__(shell, "Plain")

    def spot_of_text(self):
        """The label is in the middle of what the title bar leaves."""
        x, y = self.window.middle
        return x, y + 18

    def lines(self):
        return self.program.output()


class Firefox(App):
    """Shows a page that fills the window with `body`, and keeps a list of what it gets in its title."""

    PAGE = """<!doctype html><meta charset=utf-8><title>Page</title>
        <style>body > * {{ position: fixed; inset: 0; width: 100%; height: 100% }}</style><body>{}
        <script>say = text => document.title += '|' + text; onkeydown = event => say('key ' + event.key)</script>"""

    def __init__(self, shell, start, folder, body, site=None):
        (folder / "page.html").write_text(self.PAGE.format(body))
        start(*firefox_command(folder, f"{site or folder}/page.html"))
        super().__init__(shell, "Page")

    def lines(self):
        return self.shell.evaluate("global.display.focus_window.title").split(" — ")[0].split("|")[1:]
