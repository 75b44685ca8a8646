"""The packages are built on Debian 12, and the desktops are Debian 13's."""

import subprocess
from pathlib import Path

import pytest


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def test_dpkg_installs_the_packages_unchanged_with_their_dependencies_satisfied():
    packages = sorted(path for path in Path("/run/packages").glob("*.deb") if "-dev_" not in path.name)
    if not packages:
        pytest.skip("PEEKPOP_BIN is set, so no package is installed")
    assert Path("/etc/debian_version").read_text().startswith("13")
    names = [output("dpkg-deb", "--field", package, "Package") for package in packages]
    assert "peekpop" in names
    for name in names:
        assert output("dpkg-query", "--show", "--showformat", "${Status}", name) == "install ok installed"
    assert output("dpkg", "--verify", *names) == ""
    subprocess.run(["apt-get", "check"], check=True)
