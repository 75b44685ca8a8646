"""Prints the figures of files' cards. Run it as `Tests/Desktop/rig/desktop.sh python3 Benchmarks/previews.py`."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from desktop import SOCKET, peekpop, running
from measuring import heading, row
from PIL import Image
from testkit.desktops import Gnome
from testkit.files import pdf, video
from testkit.hand import Hand
from testkit.harness import BIN, Daemon, run
from testkit.reading import find_words
from testkit.session import SAMPLES
from testkit.shell import Shell

ROUNDS = 7
FOLDER = Path("/tmp/things")
SUSHI = "gdbus call -e -d org.gnome.NautilusPreviewer -o /org/gnome/NautilusPreviewer -m org.gnome.NautilusPreviewer2."

# Notes the first frame in which another card than the present one has its picture.
WATCH_CARD = """
const overlay = rig.Main.extensionManager.lookup('peekpop@peekpop.io').stateObj._service._overlay;
const before = overlay.popup;
rig.painted = 0;
const handler = global.stage.connect('after-paint', () => {
    if (overlay.popup === before || !overlay.popup?.card.picture?.content)
        return;
    rig.painted = rig.now();
    global.stage.disconnect(handler);
});
"""
# Keeps the middle of Sushi's window in each frame. Its window comes before its page.
WATCH_WINDOW = """
rig.frames = [];
rig.watch = global.stage.connect('after-paint', () => {
    const actor = global.get_window_actors().find(each => each.mapped && each.meta_window.title !== 'Plain');
    const middle = actor && {x: actor.width / 2 - 50, y: actor.height / 2 - 50, width: 100, height: 100};
    if (actor)
        rig.frames.push([rig.now(), actor.get_image(new imports.gi.Mtk.Rectangle(middle))]);
});
"""
SAVE_FRAMES = """
global.stage.disconnect(rig.watch);
return rig.frames.map(([time, image]) => (image.writeToPNG(`/tmp/${time}.png`), time));
"""


def make_files() -> list[Path]:
    """The photo's grain makes it as large as a camera's."""
    FOLDER.mkdir()
    size = 6000, 4000
    scene = Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 60).resize(size)
    grain = [Image.blend(scene, Image.effect_noise(size, 12), 0.4) for _ in "RGB"]
    for name in "dawn", "dusk":
        Image.merge("RGB", grain).save(FOLDER / f"{name}.jpg", quality=92)
    page = Path("/usr/share/common-licenses/GPL-3").read_text()[:2400]
    return [FOLDER / "dawn.jpg", pdf(FOLDER / "report.pdf", [page] * 500)]


def since(shell: Shell, start: int) -> float:
    # Asking the shell any sooner would hold it up.
    time.sleep(0.8)
    return float(shell.wait_for("rig.painted", seconds=10) - start) / 1000


def peek_and_pan(shell: Shell, hand: Hand) -> tuple[float, float]:
    shell.evaluate(f"(() => {{ {WATCH_CARD} }})()")
    first = since(shell, hand.peek()["time_usec"])
    shell.evaluate(f"(() => {{ {WATCH_CARD} }})()")
    hand.play(hand.pad.move(0.01, dx=9))
    while (event := hand.events.until("progress")[-1])["dx_mm"] < 8:
        pass
    neighbour = since(shell, event["time_usec"])
    hand.release()
    Gnome(shell).put_card_away()
    return first, neighbour


def in_sushi(shell: Shell, path: Path, is_running: bool) -> float:
    """Until the first frame that shows what the last does."""
    if not is_running:
        subprocess.run(["pkill", "--full", "libexec/org.gnome.NautilusPreviewer"], check=False)
        time.sleep(0.3)
    shell.evaluate(f"(() => {{ {WATCH_WINDOW} }})()")
    start = time.monotonic_ns() // 1000
    subprocess.run([*(SUSHI + "ShowFile").split(), path.as_uri(), "", "false"], check=True, stdout=subprocess.DEVNULL)
    time.sleep(1.5)
    times = shell.evaluate(f"(() => {{ {SAVE_FRAMES} }})()")
    frames = {moment: Path(f"/tmp/{moment}.png").read_bytes() for moment in times}
    delay = float(next(moment for moment in times if frames[moment] == frames[times[-1]]) - start) / 1000
    subprocess.run((SUSHI + "Close").split(), check=True, stdout=subprocess.DEVNULL)
    time.sleep(0.5)
    return delay


def cost(path: Path) -> list[str]:
    """Of `peekpopctl preview`, with the memory of the largest process."""
    times, memory = [], 0
    for _ in range(ROUNDS):
        start = time.perf_counter()
        process = subprocess.Popen([BIN / "peekpopctl", "preview", path], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            memory = max(memory, *peaks())
            time.sleep(0.002)
        times.append(time.perf_counter() - start)
    return [f"{1000 * statistics.median(times):.0f} ms", f"{memory / 1024:.0f} MiB"]


def peaks() -> list[int]:
    found = [0]
    for path in Path("/proc").glob("[0-9]*/status"):
        try:
            text = path.read_text()
        except OSError:
            continue
        if text.startswith("Name:\tpeekpopctl") and "VmHWM:" in text:
            found.append(int(text.partition("VmHWM:")[2].split()[0]))
    return found


def main() -> None:
    def start_daemon(*arguments: str, **options: Any) -> Daemon:
        return Daemon(SOCKET, *arguments, **options)

    os.environ["PEEKPOP_SOCKET"] = SOCKET
    run("peekpop-agent", "--enable", "force-click").check_returncode()
    files, shell = make_files(), Shell()
    hand = Hand(start_daemon, shell)
    heading("Until the picture is painted", "Peek", "Next in a pan", "Sushi", "Sushi, still running")
    with peekpop(shell):
        for path in files:
            with running(sys.executable, SAMPLES / "plain_app.py", "gtk4", str(path)):
                shell.window("Plain")
                hand.point(*find_words(shell, Path("/tmp"), [str(path)])[str(path)])
                rounds = [
                    (*peek_and_pan(shell, hand), in_sushi(shell, path, False), in_sushi(shell, path, True))
                    for _ in range(ROUNDS)
                ]
            times = [f"{statistics.median(column):.0f} ms" for column in zip(*rounds, strict=True)]
            for rival in 2, 3:
                times[rival] += f", {statistics.median(each[rival] / each[0] for each in rounds):.1f}×"
            row(f"{path.name}, {path.stat().st_size / 1e6:.1f} MB", *times)
    shell.stop()

    heading("", "Time", "Memory")
    (many := Path("/tmp/many")).mkdir()
    for start, count in (0, 20_000), (20_000, 100_000), (100_000, 300_000):
        for number in range(start, count):
            (many / f"file {number}").touch()
        row(f"A folder of {count} files", *cost(many))
    film = video(Path("/tmp/film.mkv"), 600)
    row(f"A video of {film.stat().st_size / 1e6:.0f} MB", *cost(film))
    os.truncate(film, 10**10)
    row("The same, padded to 10 GB", *cost(film))


main()
