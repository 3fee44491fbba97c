"""Backups, links and trust: what only the device that holds the log may do."""

import io
import json
import random
import zlib
from base64 import urlsafe_b64encode
from hashlib import sha256

import pytest
from helpers import ROOT, SAMPLES
from starlette.testclient import TestClient

from tablelog.replay import Logbook, Refusal, rule_sets
from tablelog.replay.exchange.limits import LINK_CHARACTERS, LINKED_BYTES
from tablelog.replay.home import Home
from tablelog.replay.rulebooks import loading
from tablelog.service.http.app import make_app
from tablelog.service.operations import OPERATIONS
from tablelog.service.operations.table import read_request


def ask(log, name, /, **fields):
    return OPERATIONS[name].answer(log, read_request(OPERATIONS[name].request, fields))


def link_to(log, game):
    return ask(log, "GET /games/{game}/link", game=game)["packed"]


def keep(log, packed):
    kept = ask(log, "POST /link/keep", packed=packed)
    return kept["game"], kept["outcome"]


def seals(log):
    return {game.name: log.audit(game.name).seal for game in log.games(archived=True)}


@pytest.fixture
def other(tmp_path):
    with Logbook(tmp_path / "other.db") as logbook:
        yield logbook


def test_a_server_has_no_route_for_an_operation_that_is_the_apps_alone(friday):
    names = [name for name, operation in OPERATIONS.items() if operation.app_only]
    assert {"GET /backup", "POST /games/{game}/trust", "POST /rules/add"} <= set(names)
    with TestClient(make_app(friday.path), base_url="http://localhost") as client:
        for method, path in map(str.split, names):
            assert client.request(method, f"/api{path.format(game='friday')}", json={}).status_code in (404, 405), path


def test_the_command_opens_and_merges_a_backup_and_the_app_merges_the_commands_log(friday, other, cli, tmp_path):
    other.new("phone", rules="pig", players="Ann, Bob")
    other.record("phone", "5 3")
    file = ask(other, "GET /backup")
    (backup := tmp_path / file.name).write_bytes(file.data)
    assert json.loads(cli("--db", backup, "audit", "phone", "--json").stdout)["seal"] == seals(other)["phone"]
    cli("import", backup)
    merged = ask(other, "POST /import", file=friday.path.read_bytes())
    assert (merged["new"], merged["updated"], merged["unchanged"]) == (1, 0, 1)
    assert seals(other) == seals(friday)


def test_the_logs_version_changes_with_every_write_and_with_nothing_else(friday):
    versions = [ask(friday, "GET /contents")["version"]]
    ask(friday, "GET /backup")
    friday.audit("friday")
    assert ask(friday, "GET /contents") == {"games": 1, "version": versions[0]}
    for write in (friday.undo, friday.rematch, friday.archive, lambda game: friday.rename(game, "old")):
        write("friday")
        versions.append(ask(friday, "GET /contents")["version"])
    assert len(set(versions)) == 5


@pytest.mark.parametrize("sample", SAMPLES[::4], ids=lambda path: path.stem)
def test_a_link_opens_without_a_write_and_is_kept_once_with_its_seal(log, other, sample):
    log.import_file(sample, name="Zoë's game")
    packed = link_to(log, "zoë's game")
    opened = ask(other, "POST /link/open", packed=packed)
    assert (opened["game"], opened["audit"]["seal"], other.path.exists()) == (*seals(log).popitem(), False)
    assert [keep(other, packed), keep(other, packed)] == [("Zoë's game", "new"), ("Zoë's game", "unchanged")]
    assert seals(other) == seals(log)


def test_a_longer_link_extends_the_game_whatever_it_is_called_and_a_shorter_one_changes_nothing(friday, other):
    keep(other, shorter := link_to(friday, "friday"))
    other.rename("friday", "ours")
    friday.record("friday", "note well played")
    assert [keep(other, link_to(friday, "friday")), keep(other, shorter)] == [
        ("ours", "updated"),
        ("ours", "unchanged"),
    ]
    assert seals(other) == {"ours": seals(friday)["friday"]}


def test_a_kept_game_takes_another_name_if_its_own_is_taken(friday, other):
    other.new("friday", rules="pig", players="Ann, Bob")
    packed = link_to(friday, "friday")
    assert [keep(other, packed), keep(other, packed)] == [("friday 2", "new"), ("friday 2", "unchanged")]
    assert (other.show("friday").rules, seals(other)["friday 2"]) == ("pig", seals(friday)["friday"])


def test_a_game_that_went_two_ways_keeps_both(log, other):
    log.new("g", rules="pig", players="Ann, Bob")
    keep(other, link_to(log, "g"))
    log.record("g", "5")
    other.record("g", "6")
    assert "changed in both logs" in ask(other, "POST /link/keep", packed=link_to(log, "g"))["adapted"][0]
    assert [other.export(ref).split()[-1] for ref in ("g", "g/merged")] == ["6", "5"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_that_is_tapped_in_makes_a_link_of_the_length_that_the_docs_give(log, sample):
    log.import_file(sample, name="whole")
    header = log.export("whole@0")
    log.import_file(io.BytesIO(header.encode()), name="g")
    luck = random.Random(1)
    for line in log.export("whole").removeprefix(header).splitlines():
        if line.strip() and not line.startswith("#"):
            log.record("g", line, key="-".join(str(luck.getrandbits(32)) for _ in range(4)))
    assert 2_000 < len(link_to(log, "g")) < 10_000


def test_a_link_in_the_first_format_still_opens(log):
    assert keep(log, (ROOT / "tests/service/frozen_link.txt").read_text("utf-8").strip()) == ("Zoë's pig", "new")
    assert seals(log) == {"Zoë's pig": "29-93bfd42ce077baeba723"}


def packing(raw):
    return "1" + urlsafe_b64encode(zlib.compress(raw)).decode().rstrip("=")


def refusal_of(log, packed):
    with pytest.raises(Refusal) as caught:
        keep(log, packed)
    assert not log.path.exists()
    return caught.value


def test_a_link_that_is_cut_short_or_changed_says_so(friday, other):
    packed = link_to(friday, "friday")
    for end in (*range(9), *range(9, len(packed) - 2, 37)):
        assert "cut short" in refusal_of(other, packed[:end]).why
    for at in range(1, len(packed) - 4, 29):
        changed = packed[:at] + ("B" if packed[at] == "x" else "x") + packed[at + 1 :]
        assert refusal_of(other, changed).code == "unreadable"
    assert "was changed" in refusal_of(other, f"{packed[:50]} {packed[50:]}").why
    assert refusal_of(other, f"2{packed[1:]}").code == "upgrade"
    rows = friday.export("friday", "jsonl")
    assert "seal does not match" in refusal_of(other, packing(f"g\n{rows.replace('Ann', 'Eve')}".encode())).why
    assert refusal_of(other, packing(f"a/b\n{rows}".encode())).code == "invalid"
    assert "not UTF-8" in refusal_of(other, packing(b"g\n\xff")).why


def test_a_link_past_a_limit_is_neither_made_nor_read(log, other):
    assert refusal_of(other, "1" + "A" * LINK_CHARACTERS).code == "limit"
    assert refusal_of(other, packing(bytes(30 * LINKED_BYTES))).code == "limit"
    luck = random.Random(1)
    for game, note, count in (("noisy", lambda: luck.randbytes(5000).hex(), 10), ("long", lambda: "a" * 10_000, 110)):
        log.new(game, rules="pig", players="Ann, Bob")
        log.record(game, *(f"note {note()}" for _ in range(count)))
        with pytest.raises(Refusal, match="too large for a link"):
            link_to(log, game)


@pytest.fixture
def ran(tmp_path):
    """This file appears when `source` runs."""
    return tmp_path / "ran"


@pytest.fixture
def source(ran):
    return f"open({str(ran)!r}, 'w').close()\n" + (ROOT / "replay/rulebooks/starter.txt").read_text("utf-8")


@pytest.fixture
def stranger(other, source, ran, tmp_path, monkeypatch):
    """Someone else's log, with a game under rules that only they trust."""
    (path := tmp_path / "theirs.py").write_text(source, "utf-8")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("TABLELOG_HOME", str(tmp_path / "their-home"))
        other.new("g", rules=path, players="Ann, Bob")
        other.record("g", "5 stop")
    ran.unlink()
    loading.load.cache_clear()
    return other


ARRIVALS = {
    "link": lambda log, stranger: keep(log, link_to(stranger, "g")),
    "log": lambda log, stranger: ask(log, "POST /import", file=stranger.path.read_bytes()),
    "jsonl": lambda log, stranger: ask(log, "POST /import", file=stranger.export("g", "jsonl").encode(), name="g"),
}


@pytest.mark.parametrize("way", ARRIVALS)
def test_a_games_rules_run_only_once_the_digest_that_was_shown_is_trusted(log, stranger, source, ran, way):
    assert ask(log, "POST /link/open", packed=link_to(stranger, "g"))["audit"]["rules_checked"] is False
    ARRIVALS[way](log, stranger)
    for part in ("state", "story", "audit", "rules"):
        ask(log, f"GET /games/{{game}}/{part}", game="g")
    for name, fields in (("entries", {"line": "3"}), ("trust", {"sha256": "0" * 64})):
        with pytest.raises(Refusal):
            ask(log, f"POST /games/{{game}}/{name}", game="g", **fields)
    (shown,) = ask(log, "GET /games/{game}/sources", game="g")
    assert (shown["source"], shown["trusted"], ran.exists()) == (source, False, False)
    ask(log, "POST /games/{game}/trust", game="g", sha256=shown["sha256"])
    assert (ask(log, "POST /games/{game}/entries", game="g", line="3")["at"], ran.exists()) == (3, True)


def add(log, text, file_name, name):
    file = {"file": text.encode(), "file_name": file_name}
    return ask(
        log, "POST /rules/add", **file, name=name, sha256=ask(log, "POST /rules/read", **file)["rules"]["sha256"]
    )


def test_a_rules_file_runs_only_when_it_is_added_as_it_was_shown(log, source, ran):
    file = {"file": source.replace("\n", "\r\n").encode(), "file_name": "My Game.py"}
    shown = ask(log, "POST /rules/read", **file)["rules"]
    assert (shown["name"], shown["source"], shown["is_code"]) == ("my-game", source, True)
    with pytest.raises(Refusal, match="not the text that was shown"):
        ask(log, "POST /rules/add", **file | {"file": file["file"] + b"#"}, sha256=shown["sha256"], name="mine")
    with pytest.raises(Refusal, match="tablelog's own"):
        ask(log, "POST /rules/add", **file, sha256=shown["sha256"], name="pig")
    with pytest.raises(Refusal, match="file of rules"):
        ask(log, "POST /import", file=file["file"], name="mine")
    assert (ran.exists(), Home.find().trusted_sources.exists()) == (False, False)
    ask(log, "POST /rules/add", **file, sha256=shown["sha256"], name="mine")
    assert ask(log, "POST /games", name="g", rules="mine", players=["Ann", "Bob"])["rules"] == "mine"
    assert ask(log, "POST /rules/read", **file)["rules"]["taken"] == ["mine"]


def test_rules_that_do_not_load_are_neither_trusted_nor_added(log):
    with pytest.raises(Refusal, match="are not Python"):
        add(log, "class (", "mine.py", "mine")
    assert not Home.find().trusted_sources.exists()


def test_house_rules_are_added_from_their_file_and_other_json_is_left_for_import(log):
    add(log, '{"rules": "kirkbuzzer", "options": {"rounds": 8}}', "ours.json", "ours")
    assert ask(log, "POST /games", name="g", rules="ours", players=["Ann", "Bob", "Cy"])["options"]["rounds"] == 8
    with pytest.raises(Refusal, match="rounds"):
        add(log, '{"rules": "kirkbuzzer", "options": {"rounds": [1]}}', "bad.json", "bad")
    for raw in ((ROOT / "samples/bgstats.json").read_bytes(), b"[", b'{"rules": "\\ud800", "options": {}}'):
        assert ask(log, "POST /rules/read", file=raw, file_name="plays.json") == {"rules": None}


def test_house_rules_cannot_make_other_rules_run(log, source, ran, tmp_path):
    (path := tmp_path / "theirs.py").write_text(source, "utf-8")
    by_digest = {"rules": "theirs", "sha256": sha256(source.encode()).hexdigest(), "options": {"limit": 9}}
    for fields in (by_digest, {"rules": str(path), "options": {}}):
        with pytest.raises(Refusal):
            add(log, json.dumps(fields), "ours.json", "ours")
    assert not ran.exists()
    add(log, source, "theirs.py", "theirs")
    add(log, json.dumps(by_digest), "ours.json", "ours")
    assert {each.name: each.house_rules for each in rule_sets()}["ours"] == {"limit": 9}
