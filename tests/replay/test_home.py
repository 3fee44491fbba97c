import sys

import numpy as np
from helpers import rules_file

from tablelog.replay import Logbook, add_rules
from tablelog.replay.analysis.bots.cache import keep
from tablelog.service.http.tokens import tokens_for


def use_every_folder(tmp_path):
    add_rules(rules_file(tmp_path / "mine.py", "await play.roll(player)"))
    add_rules("pig", name="ours", options={"goal": 50})
    keep(str(tmp_path), "Counting", lambda _: {"counts": np.arange(3)})
    with Logbook() as log:
        log.new("g", rules="mine", players="Ann, Bob")
        tokens_for(log.path)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_home_that_is_passed_in_holds_everything_and_needs_no_platformdirs(tmp_path, monkeypatch):
    monkeypatch.delenv("TABLELOG_DB")
    monkeypatch.setenv("TABLELOG_HOME", str(tmp_path / "home"))
    monkeypatch.setitem(sys.modules, "platformdirs", None)
    use_every_folder(tmp_path)
    assert names_in(tmp_path / "home") == ["cache", "house-rules", "links", "rules", "tablelog.db", "trusted"]


def test_the_usual_folders_are_those_that_releases_have_used(tmp_path, monkeypatch):
    monkeypatch.delenv("TABLELOG_DB")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    use_every_folder(tmp_path)
    assert names_in(tmp_path / "config/tablelog") == ["house-rules", "links", "rules", "trusted"]
    assert names_in(tmp_path / "data/tablelog") == ["tablelog.db"]
    assert [path.suffix for path in (tmp_path / "cache/tablelog").iterdir()] == [".npz"]
