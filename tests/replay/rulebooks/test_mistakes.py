"""A mistake in rule code is its author's: it has a file and a line, and changes nothing."""

import io
import json

import pytest
from helpers import rules_file
from starlette.testclient import TestClient

from tablelog import replay
from tablelog.replay import Refusal
from tablelog.replay.rulebooks import watch
from tablelog.service.http.app import make_app

ROLL = "(face,) = await play.roll(player)\n"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0.25)


@pytest.mark.parametrize(
    ("slip", "saying"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("play.score(player, face / 2)", "points must be a whole number, not 3.0"),
        ("play.score('Zed', 1)", "'Zed' is not a player"),
        ("await play.roll(player, face - 6)", "not 0d6"),
        ("await play.offer(Choose(player, 'pick', []))", "needs a list of 1 to"),
        ("await play.offer(Choose(player, 'Pick up'))", "cannot be a verb"),
        ("await play.offer(Choose(player, 'a'), Choose(player, 'a', [1]))", "twice"),
        ("await play.offer(Take(player, 'keep', [1], lambda dice: 1 / 0))", "ZeroDivisionError"),
        ("await play.draw(player)", 'no deck "deck"'),
        ("play.begin_turn(player)", "a turn cannot begin another"),
        ("self.option('goal')", 'no option "goal"'),
        ("while True: pass", "a loop never ends"),
        ("while True: self.is_over(play.table)", "a loop never ends"),
        ("any(False for _ in iter(int, 1))", "a loop never ends"),
        ("while True: play.score(player, 1)", "a loop never ends"),
        ("(f := lambda n: n and f(n - 1) + f(n - 1))(99)", "a loop never ends"),
        ("list(iter(int, 1))", "a loop never ends"),
        ("await play.offer(Take(player, 'keep', range(1, 41), bool))", "limit of 100,000 different handfuls"),
        ("await play.offer(Take(player, 'keep', range(10**9)))", "limit of 100,000 items"),
        ("await play.offer(Choose(player, 'bid', range(10**9)))", "1 to 10,000 choices"),
        ("await play.offer(Choose(player, 'bid', iter(int, 1)))", "1 to 10,000 choices"),
        ("play.show('Dice', faces=range(10**9))", "limit of 100,000 items"),
        ("while True: face *= face", "limit of 100,000 digits"),
        ("for box in [[face]] * 99: box[0] **= 2", "limit of 100,000 digits"),
        ("await play.roll(player, 1, 10**9)", "limit of 999,999 sides"),
        ("9**9**9", "limit of 100,000 digits"),
        ("pow(face, 10**400)", "limit of 100,000 digits"),
        ("1 << 10**12", "limit of 100,000 digits"),
        ("[0] * 10**10", "limit of 10,000,000 items"),
        ("10**10 * 'ab'", "limit of 10,000,000 items"),
        ("while True: player += player", "limit of 10,000,000 items"),
        ("sum(range(10**30))", "limit of 10,000,000 items"),
        ("[*range(10**10)]", "limit of 10,000,000 items"),
    ],
)
def test_a_mistake_names_its_line_and_its_entry_and_the_game_goes_on(slip, saying, log, tmp_path):
    file = rules_file(tmp_path / "my_game.py", f"{ROLL}if face == 6:\n    {slip}")
    log.new("g", rules=file, players="Ann, Bob")
    with pytest.raises(Refusal) as caught:
        log.record("g", "2 6")
    assert caught.value.code == "rules"
    assert all(part in str(caught.value) for part in ("my_game.py, line 11", saying, '"Bob: roll 6"', slip))
    assert (log.record("g", "3").state.at, log.audit("g").ok) == (1, True)


def test_checked_arithmetic_means_what_it_did(log, tmp_path):
    turn = """rows = same = [1, 2]
rows += [3]
rows[:1] *= 2
places = iter([0, 1])
rows[next(places)] += face
first, *rest = [*map(abs, rows)]
play.score(player, sum(same) + 100 * next(places) + 1**10**9 + pow(2, 10**9, 2) + (0 << 10**9) + 1000 * len(rest))"""
    log.new("g", rules=rules_file(tmp_path / "mine.py", ROLL + turn), players="A, B")
    assert log.record("g", "3").state.scores["A"] == 3111


def test_what_rules_print_stays_out_of_the_json(cli, tmp_path):
    file = rules_file(tmp_path / "mine.py", ROLL + "sys.stdout.write('rolled')", top="import sys; print('loaded')")
    made, recorded = cli("new", "g", "--rules", file, "--players", "A, B", "--json"), cli("record", "g", "3", "--json")
    assert all(json.loads(result.stdout) for result in (made, recorded))
    assert ("loaded" in made.stderr, "rolled" in recorded.stderr) == (True, True)


@pytest.mark.parametrize(
    ("offers", "prompt"),
    [
        ("Choose(player, 'again'), Choose(player, 'stop')", 'Ann chooses "again" or "stop"'),
        ("Roll(player), Choose(player, 'tidy')", "Ann rolls 1 die or chooses to tidy up"),
        ("Roll(player), Choose(player, 'more', optional=True)", 'Ann rolls 1 die; Ann may choose "more"'),
    ],
)
def test_a_designers_verbs_are_never_conjugated(offers, prompt, log, tmp_path):
    file = rules_file(tmp_path / "mine.py", f"await play.offer({offers})", "deeds = {'tidy': 'tidy up'}")
    log.new("g", rules=file, players="Ann, Bob")
    assert log.show("g").awaiting == prompt


def test_a_loop_that_catches_everything_is_stopped_and_the_service_goes_on(db, tmp_path):
    loop = "while face == 6:\n    try:\n        while True: pass\n    except BaseException: pass"
    replay.add_rules(rules_file(tmp_path / "mine.py", ROLL + loop))
    with TestClient(make_app(db), base_url="http://localhost") as api:
        api.post("/api/games", json={"name": "g", "rules": "mine", "players": ["A", "B"]})
        stopped, taken = (api.post("/api/games/g/entries", json={"line": line}) for line in "65")
    assert (stopped.status_code, stopped.json()["code"], taken.json()["at"]) == (422, "rules", 1)


def test_a_panel_that_fails_is_a_warning_and_recording_goes_on(log, tmp_path):
    file = rules_file(tmp_path / "mine.py", ROLL, "def panels(self, table): return table.nothing")
    log.new("g", rules=file, players="A, B")
    state = log.record("g", "3").state
    assert ("mine.py, line 10" in state.warning, len(state.offers)) == (True, 1)


@pytest.mark.parametrize(
    ("turn", "members", "top", "line", "saying"),
    [
        (ROLL + "1 / (face - 6)", "", "", 10, "ZeroDivisionError"),
        (ROLL + "while face == 6: pass", "", "", 10, "a loop never ends"),
        ("pass", "def is_over(self, table): return False", "", 7, "with no entry awaited"),
        (ROLL + "play.score(player, random.randint(1, 9))", "", "import random", 10, "luck or state of their own"),
        (ROLL + "self.n += 1\nplay.score(player, self.n)", "n = 0", "", 11, "luck or state of their own"),
        (ROLL + "seen.append(1)\nplay.score(player, len(seen))", "", "seen = []", 11, "luck or state of their own"),
        (ROLL + "play.table.scores[player] += 1", "", "", 7, "change the table directly"),
        (ROLL + "play.call(player, 'bust')", "", "", 10, 'no wording for the rule "bust"'),
        (ROLL + "play.score(player, 1, 'won')", "wording = {'won': '{pts}'}", "", 10, "cannot fill in the wording"),
        ("await play.offer(Choose(player, 'pick', ['a', 'A']))", "", "", 9, "cannot be typed back"),
        (ROLL, "def next_turn(self, play): pass", "", 10, "must end the game there"),
        (ROLL, "lowest_win = True", "", 10, 'Did you mean "lowest_wins"'),
        (ROLL, "def setup(self, play): pass", "", 10, 'Did you mean "set_up"'),
        (ROLL + "play.table.counters[player, 'chips']", "", "", 10, "table.counters[counter, who]"),
        (ROLL + "play.count(player, 'chips')\nplay.table.counters['chip', player]", "", "", 11, 'mean "chips"'),
        ("while await play.roll(player) != 6: pass", "", "", 9, "a turn that may never end"),
        (ROLL + "if", "", "", 10, "are not Python"),
        (ROLL, "seats = 4", "", 3, "seats must be a range"),
        (ROLL, "", "import nothing_at_all", 2, "ModuleNotFoundError"),
    ],
)
def test_check_finds_each_kind_of_mistake_with_its_line(turn, members, top, line, saying, cli, tmp_path):
    file = rules_file(tmp_path / "mine.py", turn, members, top)
    (problem,) = json.loads(cli("rules", "check", file, "--json", status=1).stdout)["problems"]
    assert (problem["line"], saying in problem["why"], "Traceback" in problem["why"]) == (line, True, False)


def test_the_game_that_check_gives_is_short_and_shows_the_mistake(log, tmp_path):
    (problem,) = replay.check_rules(rules_file(tmp_path / "mine.py", ROLL + "1 / (face - 6)")).problems
    assert problem.game.splitlines()[2:] == ["Ann: roll 6"]
    (tmp_path / "shown.tlog").write_text(problem.game)
    with pytest.raises(Refusal, match="ZeroDivisionError"):
        log.import_file(tmp_path / "shown.tlog")
    with pytest.raises(Refusal, match="is a file"):
        log.import_file(io.BytesIO(problem.game.encode()), name="piped")


def test_check_judges_what_a_game_does_and_not_its_source(cli, tmp_path):
    file = rules_file(tmp_path / "mine.py", ROLL + "while True: break", top="import random, time")
    assert "Table sizes: 2, 3." in cli("rules", "check", file).stdout
