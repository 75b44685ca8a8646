"""A Python app that runs what a test sends it, in its GLib main loop. Run as a program, this file is that app."""

import json
import subprocess
import sys


class Puppet:
    def __init__(self, python, log_path):
        self.log_path, self.taken = log_path, 0
        with log_path.open("w") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self.process = subprocess.Popen([python, __file__], text=True, **pipes)

    def _send(self, verb, code):
        print(json.dumps([verb, code]), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, self.complaints()
        return json.loads(answer)

    def do(self, statements):
        self._send("exec", statements)

    def get(self, expression):
        return self._send("eval", expression)

    def heard(self, last):
        """What the app has noted, up to a note that starts with `last`. The notes are then forgotten."""
        from testkit.harness import wait_until

        def found():
            notes = self.get("notes")
            return next((notes[: i + 1] for i, note in enumerate(notes) if note.startswith(last)), None)

        try:
            notes = wait_until(found, repr(last))
        except AssertionError as error:
            raise AssertionError(f"{error}, after {self.get('notes')}") from None
        self.do(f"del notes[:{len(notes)}]")
        return notes

    def complaints(self):
        """What it has logged since the last call."""
        text = self.log_path.read_text()[self.taken :]
        self.taken += len(text)
        return text

    def stop(self):
        self.process.stdin.close()
        return self.process.wait(30)


def serve():
    import os
    import textwrap
    import traceback

    import gi

    gi.require_versions({"PeekPop": "1", "Gdk": "4.0", "Gtk": "4.0"})
    from gi.repository import Gio, GLib, GObject, PeekPop

    notes = []

    def note(*words):
        notes.append(" ".join(f"{word:g}" if isinstance(word, float) else str(word) for word in words))

    def watch(emitter, *signals):
        """Notes these signals, with those of their arguments that are plain values."""
        for name in signals:
            emitter.connect(
                name, lambda _, *args, name=name: note(name, *(a for a in args if type(a) in (bool, int, float, str)))
            )
        return emitter

    names = {"Gio": Gio, "GLib": GLib, "GObject": GObject, "PeekPop": PeekPop, "gi": gi}
    names |= {"notes": notes, "note": note, "watch": watch}
    loop = GLib.MainLoop()

    def obey(*_):
        line = sys.stdin.readline()
        if not line:
            loop.quit()
            return False
        verb, code = json.loads(line)
        try:
            print(json.dumps({"exec": exec, "eval": eval}[verb](textwrap.dedent(code), names)), flush=True)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        return True

    GLib.unix_fd_add_full(GLib.PRIORITY_DEFAULT_IDLE, 0, GLib.IOCondition.IN | GLib.IOCondition.HUP, obey)
    loop.run()


if __name__ == "__main__":
    serve()
