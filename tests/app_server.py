"""Serves the built app for `pytest --app`, with the test's own files in place of the browser's storage.

Pyodide, the workers and the transport are real. A test can still use `log`, and two phones share one log.
"""

import json
import sqlite3
import threading
from base64 import b64decode, b64encode
from contextlib import closing, contextmanager, suppress
from hashlib import sha256

from helpers import ROOT
from hosting import Files, Host

from tablelog.replay.home import Home

LOG = "/tablelog.db"


def overwrite(path, data):
    """The file is never seen empty, as it would be if it were cut first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


class Storage:
    """The app's home folder, as the test's log and config folder. Its generation is a hash of the files."""

    def __init__(self, db):
        self._db, self._config, self._lock = db, Home.find().config, threading.Lock()

    def _path(self, name):
        return self._db if name == LOG else self._config / name.lstrip("/")

    @contextmanager
    def _alone(self):
        """Keep out the app's other workers, and the test's own connections to the log."""
        with self._lock:
            if not (self._db.exists() and self._db.stat().st_size):
                yield
                return
            with closing(sqlite3.connect(self._db, timeout=20)) as connection:
                connection.execute("BEGIN EXCLUSIVE")
                yield

    def _files(self):
        found = (path for path in sorted(self._config.rglob("*")) if path.is_file())
        names = [LOG, *(f"/{path.relative_to(self._config).as_posix()}" for path in found)]
        files = {}
        for name in names:
            with suppress(FileNotFoundError):  # There is no log yet, or the test has just renamed a scratch file.
                files[name] = self._path(name).read_bytes()
        return files

    @staticmethod
    def _generation(files):
        return int.from_bytes(sha256(b"".join(name.encode() + data for name, data in files.items())).digest()[:6])

    def read(self, since):
        with self._alone():
            files = self._files()
        if (generation := self._generation(files)) == since:
            return None
        sizes = {name: len(data) for name, data in files.items()}
        texts = {name: b64encode(data).decode() for name, data in files.items()}
        return {"generation": generation, "sizes": sizes, "files": texts}

    def write(self, after, sizes, writes):
        with self._alone():
            if self._generation(files := self._files()) != after:
                return None
            for name in files.keys() - sizes.keys():
                self._path(name).unlink()
            for name, size in sizes.items():
                data = bytearray(files.get(name, b"")[:size].ljust(size, b"\0"))
                for _, start, text in (write for write in writes if write[0] == name):
                    block = b64decode(text)
                    data[start : start + len(block)] = block
                if data != files.get(name):
                    overwrite(self._path(name), data)
            return self._generation(self._files())


class Handler(Files):
    def translate_path(self, path):
        if path == "/app/storage.js":
            return str(ROOT / "tests/app_storage.js")
        return super().translate_path("app/storage.js" if path == "/app/browser-storage.js" else path.lstrip("/"))

    def do_POST(self):
        act = {"/storage/read": self.server.storage.read, "/storage/write": self.server.storage.write}[self.path]
        body = json.dumps(act(**json.loads(self.rfile.read(int(self.headers["Content-Length"]))))).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class ServedApp(Host):
    """Its service worker is withheld, because that would refuse the swapped file for its hash."""

    def __init__(self, folder, db):
        self.storage = Storage(db)
        super().__init__(folder, Handler)
        self.withheld.add("service-worker.js")
        self.url = f"http://127.0.0.1:{self.server_port}"
