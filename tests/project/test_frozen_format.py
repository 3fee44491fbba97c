"""What a release stored must open, whole, for ever. Never rewrite these fixtures: add a folder beside them."""

import json
import shutil

import pytest
from helpers import ROOT

from tablelog.events import codec
from tablelog.replay import Logbook
from tablelog.rules.registry import RULE_SETS, rule_set

FOLDERS = sorted((ROOT / "tests/fixtures").iterdir())
GAMES = [
    pytest.param(folder, game, expected, id=f"{folder.name}-{game}")
    for folder in FOLDERS
    for game, expected in json.loads((folder / "expected.json").read_text("utf-8")).items()
]


def assert_whole(log, game, expected):
    for source in log.rule_sources(game):
        log.trust(game, source.sha256)
    report = log.audit(game, seal=expected["seal"])
    assert (report.problems, report.seal) == ((), expected["seal"])
    assert (len(report.rulings), len(report.corrections)) == (expected["rulings"], expected["corrections"])
    for ref, table in expected["tables"].items():
        shown = log.show(game + ref).json()
        assert {key: shown[key] for key in table} == table


@pytest.mark.parametrize(("folder", "game", "expected"), GAMES)
def test_a_frozen_log_opens_unchanged_and_takes_more_entries(folder, game, expected, db):
    shutil.copyfile(folder / "log.db", db)
    with Logbook(db) as log:
        assert_whole(log, game, expected)
        assert log.export(game, "jsonl").encode() == (folder / f"{game}.jsonl").read_bytes()
        assert db.read_bytes() == (folder / "log.db").read_bytes()
        log.archive(game, undo=True)
        log.record(game, "note years later")
        assert log.audit(game, seal=expected["seal"]).ok


@pytest.mark.parametrize(("folder", "game", "expected"), GAMES)
def test_a_frozen_export_imports_to_the_same_seal(folder, game, expected, log):
    log.import_file(folder / f"{game}.jsonl")
    assert_whole(log, game, expected)


def test_the_fixtures_have_every_event_and_every_version_of_every_rule_set():
    lines = [line for folder in FOLDERS for path in folder.glob("*.jsonl") for line in path.read_bytes().splitlines()]
    rows = [json.loads(line) for line in lines]
    events = {event["event"] for row in rows for event in [*row.get("consequences", []), row.get("entry")] if event}
    headers = [row["header"] for row in rows if "header" in row]
    versions = {(header["rules"], header["version"]) for header in headers if not header.get("source")}
    assert {row.get("kind") for row in rows} >= {"word-start", "source-start", "simulated-start", "intent-head"}
    assert events == set(codec.TAGS.values())
    assert versions == {(name, number + 1) for name in RULE_SETS for number in range(rule_set(name).version)}
