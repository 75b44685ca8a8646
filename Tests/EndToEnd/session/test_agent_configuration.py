import shutil
import signal
from pathlib import Path

import pytest
from testkit.harness import run
from testkit.session import CONFIG, binding, write

BAD = "[binding a]\non = peak\nrun = true\n"
FAULT = "agent.conf:2: on: unknown value 'peak'; did you mean 'peek'?"


def bindings(count):
    return "".join(binding(f"b{index}", "peek") for index in range(count))


def in_place(text):
    CONFIG.write_text(text)


def by_rename(text):
    write(CONFIG.with_suffix(".tmp"), text).replace(CONFIG)


def with_backup(text):
    CONFIG.replace(CONFIG.with_suffix(".conf~"))
    CONFIG.write_text(text)


def with_its_folder(text):
    shutil.rmtree(".config")
    write(CONFIG, text)


def with_a_swapped_config_folder(text):
    write(Path("new/peekpop/agent.conf"), text)
    Path(".config").rename(f"old-{len(text)}")
    Path("new").rename(".config")


def relink(link, target):
    link.parent.mkdir(parents=True, exist_ok=True)
    draft = link.with_name("draft")
    draft.symlink_to(target)
    draft.replace(link)


@pytest.mark.parametrize("save", [in_place, by_rename, with_backup, with_its_folder, with_a_swapped_config_folder])
def test_every_save_is_noticed(start_agent, save):
    agent = start_agent(bindings(1))
    for count in (2, 3):
        save(bindings(count))
        agent.wait_for(f"read {count} bindings")


def test_symlinks_are_followed_as_they_change(start_agent, home):
    # Like a dotfile manager: a link to the file, through a link to the current generation.
    relink(home / "current", write(home / "first/agent.conf", bindings(1)).parent.name)
    relink(CONFIG, "../../current/agent.conf")
    agent = start_agent()
    write(home / "first/agent.conf", bindings(2))
    agent.wait_for("read 2 bindings")
    write(home / "first/new", bindings(3)).replace(home / "first/agent.conf")
    agent.wait_for("read 3 bindings")
    relink(home / "current", write(home / "second/agent.conf", bindings(4)).parent)
    agent.wait_for("read 4 bindings")
    relink(CONFIG, CONFIG.name)
    agent.wait_for("Too many levels of symbolic links")
    relink(CONFIG, home / "later/agent.conf")
    agent.wait_for("agent.conf: cannot read the file: No such file or directory")
    write(home / "later/agent.conf", bindings(5))
    agent.wait_for("read 5 bindings")


def test_the_users_file_hides_the_systems(start_agent, home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "mine"))
    agent = start_agent()
    agent.wait_for("no agent.conf, so no bindings")
    system = write(home / "etc/peekpop/agent.conf", bindings(1))
    agent.wait_for(f"read 1 binding from {system}")
    own = write(home / "mine/peekpop/agent.conf", bindings(2))
    agent.wait_for(f"read 2 bindings from {own}")
    own.unlink()
    agent.wait_for(f"read 1 binding from {system}", times=2)


def test_a_file_on_the_command_line_is_watched_and_reread_on_hangup(start_agent):
    write(Path("other.conf"), bindings(2))
    agent = start_agent(BAD, "--config", "other.conf")
    agent.process.send_signal(signal.SIGHUP)
    agent.wait_for("read 2 bindings from other.conf", times=2)
    write(Path("other.conf"), bindings(3))
    agent.wait_for("read 3 bindings from other.conf")


def test_a_bad_file_keeps_the_old_bindings_until_it_is_good(finger, start_agent):
    agent = start_agent(binding("old", "peek")).connected()
    by_rename(BAD)
    agent.wait_for(FAULT)
    finger.force_click()
    assert agent.ran(1) == ["old"]
    by_rename(binding("new", "peek"))
    agent.wait_for("read 1 binding", times=2)
    finger.force_click()
    assert agent.ran(2) == ["new", "old"]


def test_a_bad_file_at_the_start_is_fatal_except_for_the_service(start_agent, home):
    write(CONFIG, BAD)
    result = run("peekpop-agent")
    assert (result.returncode, result.stderr) == (1, f"{home / CONFIG.parent}/{FAULT}\n")
    agent = start_agent(None, "--keep-going")
    agent.wait_for(FAULT)
    in_place(bindings(2))
    agent.wait_for("read 2 bindings")


@pytest.mark.parametrize(("path", "cause"), [("absent", "No such file"), (".", "Is a directory"), ("large", "1 MiB")])
def test_a_file_that_cannot_be_read_is_named(path, cause):
    write(Path("large"), "#\n" * 600_000)
    result = run("peekpop-agent", "--config", path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{path}:")
    assert cause in result.stderr


def test_check_config_knows_the_file():
    write(CONFIG, BAD)
    result = run("peekpopctl", "check-config", CONFIG)
    assert (result.returncode, result.stderr) == (1, f"{CONFIG.parent}/{FAULT}\n")
    write(CONFIG, bindings(1) + "[feedback]\npop = no\n")
    assert run("peekpopctl", "check-config", CONFIG).returncode == 0
