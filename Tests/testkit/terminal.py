"""A program on a pseudo-terminal."""

import os
import pty
import re
import select
import subprocess

from testkit.harness import BIN, PATIENCE


class Terminal:
    def __init__(self, program, *arguments, env=None):
        self.fd, inner = pty.openpty()
        self.process = subprocess.Popen(
            [BIN / program, *map(str, arguments)],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            env={**os.environ, **(env or {})},
        )
        os.close(inner)
        self.raw, self.seen = b"", 0

    @property
    def text(self):
        """What has been written, without colours."""
        return re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", self.raw.decode(errors="ignore"))

    def expect(self, pattern):
        """Reads until the pattern appears after the last match."""
        while not (match := re.compile(pattern).search(self.text, self.seen)):
            assert self._read(), f"the program ended before {pattern!r}:\n{self.text[-2000:]}"
        self.seen = match.end()
        return match

    def enter(self):
        os.write(self.fd, b"\n")

    def finish(self):
        while self._read():
            pass
        os.close(self.fd)
        return self.process.wait(PATIENCE)

    def _read(self):
        assert select.select([self.fd], [], [], PATIENCE)[0], f"the program fell silent:\n{self.text[-2000:]}"
        try:
            chunk = os.read(self.fd, 65536)
        except OSError:
            return False
        self.raw += chunk
        return bool(chunk)
