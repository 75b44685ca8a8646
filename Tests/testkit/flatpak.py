"""A Flatpak app that is built here. Its runtime is empty, and the system's /usr stands in for it."""

import shutil
import subprocess

from testkit.session import write

APP, RUNTIME = "org.example.Reader", "org.example.Platform"


def flatpak(*arguments):
    return subprocess.run(["flatpak", *arguments], capture_output=True, text=True, check=True).stdout.strip()


def install(folder, script):
    """Returns the command that runs the Python script in the sandbox."""
    runtime = f"{RUNTIME}/{flatpak('--default-arch')}/master"
    write(folder / "runtime/metadata", f"[Runtime]\nname={RUNTIME}\n")
    write(folder / "runtime/usr/empty", "")
    (folder / "runtime/files").mkdir()
    write(folder / "app/metadata", f"[Application]\nname={APP}\nruntime={runtime}\n[Context]\nsockets=wayland;\n")
    (folder / "app/export").mkdir()
    shutil.copytree(script.parent, folder / "app/files")
    flatpak("build-export", "--runtime", folder / "repository", folder / "runtime")
    flatpak("build-export", folder / "repository", folder / "app")
    flatpak("remote-add", "--user", "--if-not-exists", "--no-gpg-verify", "here", folder / "repository")
    flatpak("install", "--user", "--noninteractive", "here", APP)
    return ["flatpak", "run", "--usr-path=/usr", "--command=python3", APP, f"/app/{script.name}"]
