"""A stand-in for logind on a bus of its own, for a daemon that has its own /run/systemd. It takes root."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

NAME, SESSION = "org.freedesktop.login1", "org.freedesktop.login1.Session"
BUS = """<busconfig><listen>unix:path={}/bus</listen><policy context="default">
<allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Logind:
    def __init__(self, folder: Path, service: subprocess.Popen[str]) -> None:
        self.folder, self.service = folder, service
        self.env = {**os.environ, "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/bus"}
        # What goes before the daemon's command.
        self.launcher = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /run/systemd && exec "$@"', str(folder)]

    def activate(self, user: int) -> None:
        (self.folder / "seats").mkdir(exist_ok=True)
        (self.folder / "draft").write_text(f"ACTIVE=s{user}\nACTIVE_UID={user}\n")
        (self.folder / "draft").rename(self.folder / "seats/seat0")

    def tell(self, command: str) -> None:
        """One of lock, unlock, lock-slowly, which returns once the daemon has asked, and answer, which ends that."""
        print(command, file=self.service.stdin, flush=True)
        assert self.service.stdout and self.service.stdout.readline() == "done\n"


@contextlib.contextmanager
def running() -> Iterator[Logind]:
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:

        def start(*command: str) -> subprocess.Popen[str]:
            process = stack.enter_context(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            assert process.stdout and process.stdout.readline()
            return process

        folder = Path(name)
        (folder / "bus.conf").write_text(BUS.format(folder))
        start("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        yield Logind(folder, start(sys.executable, __file__, f"unix:path={folder}/bus"))


def serve(address: str) -> None:
    from gi.repository import Gio, GLib

    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    bus = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)
    is_locked = is_slow = False
    questions: list[Any] = []

    def own_name() -> None:
        """Also returns only when the bus has passed on all that was sent before."""
        driver = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
        bus.call_sync(*driver, "RequestName", GLib.Variant("(su)", (NAME, 0)), None, 0, -1, None)

    def answer() -> None:
        while questions:
            reply = Gio.DBusMessage.new_method_reply(questions.pop())
            reply.set_body(GLib.Variant("(v)", (GLib.Variant("b", is_locked),)))
            bus.send_message(reply, 0)

    def receive(_: Any, message: Any, is_incoming: bool) -> Any:
        if not is_incoming or message.get_member() != "Get":
            return message
        questions.append(message)
        if is_slow:
            print("done", flush=True)
        else:
            answer()
        return None

    bus.add_filter(receive)
    own_name()
    print("ready", flush=True)
    for command in map(str.strip, sys.stdin):
        is_slow = command == "lock-slowly"
        if command == "answer":
            answer()
        else:
            is_locked = command != "unlock"
            change = GLib.Variant("(sa{sv}as)", (SESSION, {}, ["LockedHint"]))
            bus.emit_signal(None, "/", "org.freedesktop.DBus.Properties", "PropertiesChanged", change)
        if not is_slow:
            own_name()
            print("done", flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
