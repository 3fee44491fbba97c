"""A phone with the app on it: a Chromium whose profile is on the disk, so that it can be killed and started again."""

import os
import signal
import subprocess
import time
from contextlib import suppress

from phones import CHROMIUM, open_phone

ASK = """async ([method, path, fields]) => (await import("./base/api.js"))[method](path, fields)"""
# The layout that docs/format.md describes, written here without the app's help. It must open in every later release.
STORE = """async (url) => {
  const file = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const opening = indexedDB.open("tablelog", 1);
  opening.onupgradeneeded = ({ target: { result: db } }) => {
    db.createObjectStore("listing").put({ generation: 5, sizes: { "/tablelog.db": file.length } }, 0);
    const blocks = db.createObjectStore("blocks", { keyPath: ["path", "number"] });
    blocks.createIndex("generation", "generation");
    for (let at = 0; at < file.length; at += 16384) {
      blocks.put({ path: "/tablelog.db", number: at / 16384, bytes: file.slice(at, at + 16384), generation: 5 });
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
}"""


def started(phone):
    phone.page.wait_for_load_state("domcontentloaded")  # Until then there is no cover to wait for.
    phone.page.wait_for_selector("#cover", state="detached")
    return phone


def until_ready_for_offline(phone):
    phone.page.wait_for_selector("html[data-offline=ready]", state="attached")


def get(phone, path, **fields):
    """Ask the app as its page does."""
    return phone.page.evaluate(ASK, ["get", path, fields])


def post(phone, path, **fields):
    return phone.page.evaluate(ASK, ["post", path, fields])


class Device:
    def __init__(self, browser_type, profile, url):
        self.browser_type, self.profile, self.url, self.faults = browser_type, profile, url, []
        self.process = None

    def _launch(self):
        (port := self.profile / "DevToolsActivePort").unlink(missing_ok=True)
        flags = ["--headless", "--disable-background-networking", "--no-first-run", "--remote-debugging-port=0"]
        flags += [f"--user-data-dir={self.profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen([CHROMIUM, *flags], start_new_session=True, stderr=subprocess.DEVNULL)
        while not (port.exists() and "\n" in port.read_text()):
            assert self.process.poll() is None
            time.sleep(0.05)
        self.browser = self.browser_type.connect_over_cdp(f"http://127.0.0.1:{port.read_text().split()[0]}")
        self.context = self.browser.contexts[0]

    def open(self, place="", wait=True, width=375, height=553):
        """Open a tab, starting the browser first if need be."""
        if not self.process:
            self._launch()
        phone = open_phone(self.context, "about:blank", self.faults)
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.goto(self.url + place, wait_until="commit")
        return started(phone) if wait else phone

    def store(self, log, host):
        """Put a log's file in the browser's storage, before the app's first start."""
        page = self.open("icon.svg", wait=False).page
        host.others["old.db"] = log  # Playwright is far too slow a way in for a large file.
        page.evaluate(STORE, f"{host.url}old.db")
        page.close()

    def kill(self):
        """End all of the browser's processes at once, with no warning."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            self.browser.close()
