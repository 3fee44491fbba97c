"""The lab's last finished playtest, in the home folder. A server runs on, but a phone closes the app at any time."""

import json
from pathlib import Path

from ...replay.home import Home
from ..lab import Lab


def _file() -> Path:
    return Home.find().data / "last-playtest.json"


def _version() -> str:
    from importlib.metadata import version  # It is slow to import, and the app starts without it.

    return version("tablelog")


def save_playtest(lab: Lab) -> None:
    if run := lab.last_finished():
        _file().write_text(json.dumps({"version": _version(), "run": run}), "utf-8")


def restore_playtest(lab: Lab) -> None:
    """Give it to a lab that has had none. One that another release drew is left, since it can be played again."""
    if lab.is_new and _file().exists():
        saved = json.loads(_file().read_text("utf-8"))
        if saved["version"] == _version():
            lab.restore(saved["run"])
