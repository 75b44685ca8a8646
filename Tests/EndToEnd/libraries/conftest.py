"""The libraries as a developer gets them: out of the packages in dist/, or from the folder PEEKPOP_LIBRARIES."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from testkit.harness import ROOT, need, need_plain_build
from testkit.puppet import Puppet
from testkit.session_fixtures import (  # noqa: F401
    bus,
    finger,
    home,
    private_screen,  # noqa: F401
    python_with_gtk,
    start,
    start_finger,
)


@pytest.fixture(scope="session")
def libdir(tmp_path_factory):
    need_plain_build()
    if "PEEKPOP_LIBRARIES" in os.environ:
        return Path(os.environ["PEEKPOP_LIBRARIES"]).resolve()
    packages = [*ROOT.glob("dist/libpeekpop*.deb"), *ROOT.glob("dist/*-peekpop*.deb")]
    need(packages, "make deb")
    root = tmp_path_factory.mktemp("packages")
    for package in packages:
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    for file in root.glob("usr/lib/*/pkgconfig/*.pc"):
        file.write_text(file.read_text().replace("prefix=/usr\n", f"prefix={root}/usr\n"))
    return next(root.glob("usr/lib/*/libpeekpop.so.1")).parent


@pytest.fixture(autouse=True)
def libraries(libdir, socket_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libdir))
    monkeypatch.setenv("PKG_CONFIG_PATH", f"{libdir}:{libdir}/pkgconfig")
    monkeypatch.setenv("GI_TYPELIB_PATH", f"{libdir}:{libdir}/girepository-1.0")
    monkeypatch.setenv("PEEKPOP_SOCKET", str(socket_path))


@pytest.fixture
def compile_c(home):  # noqa: F811
    need(shutil.which("cc"), "a C compiler")

    def build(source, package):
        flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", package], text=True).split()
        subprocess.run(
            ["cc", "-g", "-Wall", "-Wextra", "-Werror", "-o", home / source.stem, source, *flags], check=True
        )
        return home / source.stem

    return build


@pytest.fixture
def start_puppet(python_with_gtk, home):  # noqa: F811
    """Starts a Python app. It must end well, and without a complaint that the test has not taken."""
    puppets = []

    def start_with(code):
        puppets.append(Puppet(python_with_gtk, home / f"puppet-{len(puppets)}.log"))
        puppets[-1].do(code)
        return puppets[-1]

    yield start_with
    for puppet in puppets:
        assert (puppet.stop(), puppet.complaints()) == (0, "")
