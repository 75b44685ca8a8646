"""What the shared libraries export and need, and how they bear misuse and long use."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from testkit.harness import ROOT, need

HERE = Path(__file__).resolve().parent


def output(*command, **variables):
    result = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | variables, timeout=300, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("name", "folder", "version"), [("peekpop", "CAPI", "PEEKPOP_1"), ("peekpop-gtk4", "GObjectGTK", "PEEKPOP_GTK_1")]
)
def test_a_library_exports_its_headers_functions_alone_and_needs_no_swift(libdir, name, folder, version):
    headers = "".join(path.read_text() for path in ROOT.glob(f"Sources/Libraries/{folder}/include/*.h"))
    declared = {f"{function}@@{version}" for function in re.findall(r"\b(peekpop_\w+)\(", headers)}
    exported = set(output("nm", "-D", "--defined-only", "-j", libdir / f"lib{name}.so.1").split())
    assert exported - {version} == declared
    dynamic = output("readelf", "--dynamic", libdir / f"lib{name}.so.1")
    assert re.findall("swift|dispatch|Blocks|stdc|R(?:UN)?PATH", dynamic) == []
    assert ("gtk" in dynamic) == ("gtk" in name)


def test_loading_starts_no_thread_and_takes_no_signal(libdir):
    script = f"""if True:
        import ctypes, re
        def state(): return re.findall("(?:Threads|SigCgt|SigIgn).*", open("/proc/self/status").read())
        before = state()
        library = ctypes.CDLL("{libdir}/libpeekpop.so.1")
        library.peekpop_client_new.restype = ctypes.c_void_p
        library.peekpop_client_dispatch(ctypes.c_void_p(library.peekpop_client_new()))
        assert state() == before, (before, state())
    """
    output(sys.executable, "-c", script)


def test_misuse_gets_a_complaint_and_touches_no_freed_memory(compile_c):
    need(shutil.which("valgrind"), "valgrind")
    program = compile_c(HERE / "misuse.c", "peekpop")
    checker = ["valgrind", "--quiet", "--error-exitcode=1", "--undef-value-errors=no"]
    assert output(*checker, program, G_SLICE="always-malloc") == "done\n"


def test_ten_thousand_presses_leak_nothing(compile_c, finger, home):
    def message(event):
        return json.dumps({"parameters": {"event": event}, "continues": True}).replace('"@"', "@")

    listener = finger.daemon.subscribe()
    greeting = [message(event) for event in listener.until("device_added")]
    finger.force_click(pop=True)
    # The last event of each type and phase.
    events = {(event["type"], event.get("phase")): event for event in listener.until("end")}
    press = [message(event | {"press": "@"}) for event in events.values()]
    command = [compile_c(HERE / "presses.c", "peekpop"), "10000", *greeting, "--", *press]
    # The allocators' caches would count as memory in use.
    exact = {"G_SLICE": "always-malloc", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    result = output(*command, PEEKPOP_SOCKET=str(home / "mock"), **exact)
    claims, pops, actions, growth = map(int, result.split())
    assert (claims, pops, actions) == (10000, 5000, 5000)
    # The smallest leak, in every other press, would be 160,000 bytes.
    assert growth < 16000
