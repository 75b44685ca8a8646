"""dying_folder.py FOLDER FLAG: mounts a folder with a few files, which stops answering while the file FLAG exists."""

import errno
import stat
import sys
import time
from pathlib import Path

import fuse

NAMES = ["anchor.txt", "barrel.txt"]
TEXT = b"From afar\n"
FLAG = Path(sys.argv[2])
fuse.fuse_python_api = (0, 2)


class Folder(fuse.Fuse):
    def getattr(self, path):
        while FLAG.exists():
            time.sleep(0.1)
        if path != "/" and path[1:] not in NAMES:
            return -errno.ENOENT
        return fuse.Stat(st_mode=(stat.S_IFDIR if path == "/" else stat.S_IFREG) | 0o755, st_nlink=1, st_size=len(TEXT))

    def read(self, _path, size, offset):
        return TEXT[offset : offset + size]

    def readdir(self, _path, _offset):
        return map(fuse.Direntry, [".", "..", *NAMES])


server = Folder()
server.parse([sys.argv[1], "-f", "-o", "attr_timeout=0,entry_timeout=0"])
server.main()
