"""The app in Chromium, beside a bare Pyodide in the same browser. It needs `make app`, and Linux for the memory."""

import gzip
import re
import shutil
import statistics
import sys
from io import BytesIO
from pathlib import Path

from measure import ms, played, row, table, tlog
from playwright.sync_api import sync_playwright

from tablelog.replay import Logbook
from tablelog.replay.edits.saving_results import all_results
from tablelog.replay.logbook import store_of

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "tests/service/page/app")]

from devices import Device, post, until_ready_for_offline  # noqa: E402
from hosting import Host  # noqa: E402

STARTS, TAPS, GAMES, UNLIKE_GAMES = 5, 150, 2000, 20
BARE_PAGE = """<script>new Worker("bare.js", { type: "module" }).onmessage = () => performance.mark("ready")</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));"""
MARKS = "Object.fromEntries(performance.getEntriesByType('mark').map((mark) => [mark.name, mark.startTime / 1000]))"
# From the click on a key until the screen says Saved again.
TAP = """async (name) => {
  const saved = document.querySelector(".saved");
  const keys = [...document.querySelectorAll("button")];
  const key = keys.find((each) => (each.ariaLabel ?? each.textContent).startsWith(name));
  const began = performance.now();
  key.click();
  await new Promise((resolve) => {
    const watcher = new MutationObserver(() => saved.textContent === "✓ Saved" && resolve(watcher.disconnect()));
    watcher.observe(saved, { childList: true });
  });
  return (performance.now() - began) / 1000;
}"""


def sizes(app: Path) -> None:
    table("The app's download, gzipped", "Part", "Size", "Target")
    files = {path: len(gzip.compress(path.read_bytes(), 6)) / 1e6 for path in app.rglob("*") if path.is_file()}
    row("Before the extras", f"{sum(size for path, size in files.items() if path.suffix != '.zip'):.2f} MB", "8 MB")
    row("All of it", f"{sum(files.values()):.2f} MB", "20 MB")


def many_games(path: Path) -> None:
    """A few games are imported and the rest are copies of their rows, since each import looks over the whole log."""
    with Logbook(path) as book, (log := store_of(book).log).writing():
        for seed in range(UNLIKE_GAMES):
            book.import_file(BytesIO(tlog(played("kirkbuzzer", 3, {}, lambda _: False, seed))), name=f"g{seed}")
        journals = [log.rows(each.game) for each in log.games()]
        for number in range(UNLIKE_GAMES, GAMES):
            log.append(game := log.unused_id(), journals[number % UNLIKE_GAMES])
            log.name(game, f"g{number}")
        all_results(log)


def marks_of(device: Device, place: str) -> dict[str, float]:
    page = device.open(place, wait=False).page
    page.wait_for_function("() => performance.getEntriesByName('ready').length", polling=500)
    marks = page.evaluate(MARKS)
    page.close()
    return marks


def memory_of(device: Device) -> float:
    """In MB, the private memory of the process that runs the page and its worker."""
    session = device.browser.new_browser_cdp_session()
    renderers = [
        each["id"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"] if each["type"] == "renderer"
    ]
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in renderers)
    return max(int(re.findall(r"Private_Dirty: +(\d+)", rollup)[0]) for rollup in rollups) / 1000


def measure(device: Device, title: str) -> None:
    place = "#game=timed&view=record"
    device.kill()
    scribe, taps = device.open(place), list[float]()
    for number in range(TAPS):
        scribe.page.wait_for_timeout(100 if number else 1000)
        taps.append(scribe.page.evaluate(TAP, ("Die 3", "Die 5", "Stop")[number % 3]))
    memory = memory_of(device)
    scribe.page.wait_for_timeout(1000)
    scribe.page.close()
    starts = [(marks_of(device, place), marks_of(device, "../bare/")["ready"]) for _ in range(STARTS)]
    drawn, ready = ([marks[name] for marks, _ in starts] for name in ("last screen", "ready"))
    bare = statistics.median(taken for _, taken in starts)

    def usual_and_worst(times: list[float]) -> str:
        return f"{ms(statistics.median(times))} ({ms(max(times))})"

    ratio = f"{statistics.median(ready) / bare:.2f}"
    row(
        title,
        usual_and_worst(drawn),
        usual_and_worst(ready),
        ms(bare),
        ratio,
        usual_and_worst(taps),
        f"{memory:.0f} MB",
    )


def main(folder: Path) -> None:
    sizes(ROOT / "dist/app")
    shutil.copytree(ROOT / "dist/app", folder / "site/app")
    shutil.copytree(ROOT / "node_modules/pyodide", bare := folder / "site/bare")
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "bare.js").write_text(BARE_WORKER)
    headings = ("Last screen drawn", "Ready to record", "Bare Pyodide", "Ratio", "A tap until Saved", "Memory")
    table("The app, from the cache: the median, and the worst", "Log", *headings)
    host = Host(folder / "site")
    with sync_playwright() as playwright:
        for title, profile in (("One game", "one"), (f"{GAMES:,} games", "many")):
            device = Device(playwright.chromium, folder / profile, f"{host.url}app/")
            try:
                if profile == "many":
                    many_games(folder / "many.db")
                    device.store(folder / "many.db", host)
                phone = device.open()
                until_ready_for_offline(phone)
                post(
                    phone,
                    "games",
                    name="timed",
                    rules="kirkbuzzer",
                    players=["Ann", "Bob", "Cy"],
                    options={"rounds": 30},
                )
                measure(device, title)
            finally:
                device.kill()
    host.stop()
