"""Building the app, and a web host for its files."""

import fcntl
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import ROOT

PATH = "/some/where/"


def built_app():
    """The folder of an app that is up to date with the source."""
    if not (ROOT / "node_modules/pyodide").exists():
        give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_BROWSER") else pytest.skip
        give_up("the app was not tested: `make app` has not been run")
    (ROOT / "build").mkdir(exist_ok=True)
    with (ROOT / "build/lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # The test run's workers take turns, and only the first has work to do.
        subprocess.run([sys.executable, ROOT / "app/build.py"], check=True)
    return ROOT / "dist/app"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        self.server.asked.append(name := path.partition("?")[0].removeprefix(PATH))
        if name in self.server.others:
            return str(self.server.others[name])
        return "" if name in self.server.withheld else super().translate_path(name)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """It serves `folder` under a path, notes what it is `asked` for, and answers 404 for what is `withheld`.

    `others` are files from outside the folder, by the name to serve each under.
    """

    request_queue_size = 64

    def __init__(self, folder, handler=Files):
        super().__init__(("127.0.0.1", 0), handler)
        self.folder, self.asked, self.withheld, self.others = folder, [], set(), {}
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, *_):
        """A browser that is killed drops its connections."""

    def stop(self):
        self.shutdown()
        self.server_close()
