import csv
import json
import random
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from statistics import mean, stdev

import pytest

from tablelog.replay import Refusal, add_rules, balance, chances, dice, standings, sweep
from tablelog.replay.analysis.lab.figures import Tally, with_even_shares
from tablelog.replay.analysis.lab.findings import findings_in
from tablelog.rules.analysis import Measure

SHORT = {"rounds": 2}
# Seat 1 scores 3 a round. Seat 2 scores nothing but a jackpot in round 3, so every figure can be worked by hand.
SCRIPTED = """
from tablelog.rules import Choose, Option, RuleSet

class Scripted(RuleSet):
    seats = range(2, 3)
    options = (Option("jackpot", 20, "Points."),)

    async def turn(self, play):
        answer = await play.offer(Choose(play.player, "go"), Choose(play.player, "sulk"))
        if answer.verb == "go" and play.player == self.players[0]:
            play.score(play.player, 3)
        elif answer.verb == "go" and play.table.turns.round == 3:
            play.score(play.player, self.option("jackpot"))

    def is_over(self, table):
        return self.rounds_played(table) >= 4
"""


def go(view):
    return "go"


@pytest.fixture
def scripted(tmp_path):
    (tmp_path / "scripted.py").write_text(SCRIPTED)
    return tmp_path / "scripted.py"


@pytest.fixture
def bot_file(tmp_path):
    def write(body):
        (tmp_path / "mine.py").write_text(f"def choose(view):\n    {body}\n")
        return str(tmp_path / "mine.py")

    return write


def values(found):
    return {figure.name: figure.value and figure.value.p for figure in found.figures}


def rows_in(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_race_is_measured_at_the_ends_of_rounds(scripted):
    found = values(balance(scripted, 2, games=10, bot=go))
    wanted = {"Seat 2": 1, "Rounds": 4, "Winning margin": 8, "The winner was behind by": 6, "Lead changes": 1}
    assert found.items() >= (wanted | {"The halfway leader wins": 0, "go": 1, "sulk": 0}).items()
    found = values(balance(scripted, 2, options={"jackpot": 0}, games=10, bot=go))
    assert (found["Lead changes"], found["The halfway leader wins"], found["Winning margin"]) == (0, 1, 12)


def test_findings_name_the_seats_and_the_choices_never_and_always_taken(scripted):
    texts = [finding.text for finding in balance(scripted, 2, games=200, bot=go).findings]
    assert texts[0] == "The seats are uneven: Seat 2 wins 100.0% and Seat 1 0.0%, where 50.0% is even."
    assert texts[-2:] == ['The go bot never takes "sulk" when on offer.', 'The go bot always takes "go" when on offer.']


def test_beside_a_house_rule_each_finding_says_which_side_it_is_of(scripted):
    texts = [finding.text for finding in balance(scripted, 2, versus={"jackpot": 12}, games=50, bot=go).findings]
    assert "With jackpot=12, the seats are not clearly uneven." in texts
    assert any(text.startswith("As it stands, the seats are uneven: Seat 2 wins") for text in texts)


@pytest.mark.parametrize(("rules", "players", "shorthand"), [("yahtzee", 1, "shows"), ("goblin-tribe", 4, "order")])
def test_a_quicker_way_to_record_is_not_a_choice_that_is_never_taken(rules, players, shorthand):
    assert shorthand not in values(balance(rules, players, games=5, bot="random"))


def test_a_fair_game_has_a_false_finding_at_most_about_one_time_in_twenty():
    def has_one(rng):
        winners = rng.choices(range(6), k=300)
        games = [[[Measure("Wins by seat", str(seat), seat == winner) for seat in range(6)]] for winner in winners]
        return bool(findings_in(with_even_shares(Tally(games).figures()), "It"))

    assert 0 < sum(has_one(random.Random(seed)) for seed in range(200)) <= 15


def test_skill_is_the_bot_against_random_players_in_every_seat():
    found = balance("kirkbuzzer", 3, options={"rounds": 4}, games=150)
    [skill] = [figure for figure in found.figures if figure.section == "Skill against luck"]
    assert (skill.even, skill.value.low > 0.45) == (pytest.approx(1 / 3, abs=1e-5), True)
    assert any(finding.text.startswith("Skill counts") for finding in found.findings)


def test_the_rows_come_to_the_figures_and_their_intervals(tmp_path):
    found = balance("goblin-tribe", 4, games=120, rows=tmp_path / "rows.csv", bot="random")
    rows, figures = rows_in(tmp_path / "rows.csv"), {figure.name: figure for figure in found.figures}
    assert (len(rows), list(rows[0])[:6]) == (480, ["game", "seat", "bot", "score", "win", "rounds"])
    assert mean(float(row["win"]) for row in rows[2::4]) == pytest.approx(figures["Seat 3"].value.p, abs=1e-6)
    lengths, rounds = [int(row["rounds"]) for row in rows[::4]], figures["Rounds"]
    assert (rounds.value.p, rounds.spread.sd) == pytest.approx((mean(lengths), stdev(lengths)), abs=1e-6)
    assert (rounds.spread.least, rounds.most) == (min(lengths), max(lengths))
    assert rounds.value.margin == pytest.approx(1.98 * stdev(lengths) / 120**0.5, rel=0.005)


def test_a_difference_is_paired_game_by_game(tmp_path):
    found = balance(
        "kirkbuzzer", 3, options=SHORT, versus={"rounds": 3}, games=100, rows=tmp_path / "r.csv", bot="simple"
    )
    first = [row for row in rows_in(tmp_path / "r.csv") if row["seat"] == "1"]
    ours, theirs = ([int(row["entries"]) for row in first if row["side"] == side] for side in ("first", "versus"))
    gaps = [other - one for one, other in zip(ours, theirs, strict=True)]
    [moved] = [figure.difference for figure in found.figures if figure.name == "Entries"]
    assert (moved.p, moved.margin) == pytest.approx((mean(gaps), 1.984 * stdev(gaps) / 10), rel=0.005)


def test_each_bot_sits_in_each_seat_equally_often(tmp_path):
    bots = ["default", "random", "random"]
    found = balance("kirkbuzzer", 3, options={"rounds": 4}, bots=bots, games=150, rows=tmp_path / "rows.csv")
    rows = rows_in(tmp_path / "rows.csv")
    assert Counter(row["seat"] for row in rows if row["bot"] == "default") == {"1": 50, "2": 50, "3": 50}
    wins = {figure.name: figure.value for figure in found.figures if figure.section == "Wins by bot"}
    assert wins["default"].p == pytest.approx(mean(float(r["win"]) for r in rows if r["bot"] == "default"), abs=1e-6)
    assert wins["default"].low > 1 / 3 > wins["random"].high


def test_a_bot_from_a_file_plays_as_the_built_in_one_that_it_copies(bot_file, log):
    mine = bot_file(
        'return "stop" if view.key >= min(20, view.option("goal") - view.table.scores[view.me]) else "roll"'
    )
    own, built_in = (balance("pig", 2, games=60, bot=bot) for bot in (mine, "simple"))
    assert (own.figures, own.bot) == (built_in.figures, mine)
    log.new("g", rules="pig", players="Ann, Bob")
    assert chances(log, "g", bot=mine, games=30).win == chances(log, "g", bot="simple", games=30).win


def test_a_bot_may_be_a_lambda_and_has_seeded_luck():
    def run():
        return balance("pig", 2, games=300, bot=lambda view: view.choices[view.random() < 0.2])

    assert (run() == run(), values(run())["stop"]) == (True, pytest.approx(0.2, abs=0.02))


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        ("return 1 / 0", "mine.py, line 2, failed with ZeroDivisionError"),
        ("return 'hold'", """chose 'hold' for Seat 1, which is not on offer.\nExpected "roll" or "stop"."""),
        ("pass", "chose None"),
        ("return (", "are not Python"),
        ("pass\ndel choose", "no function named choose"),
    ],
)
def test_a_mistake_in_a_bot_is_named(bot_file, body, saying):
    with pytest.raises(Refusal, match=saying):
        balance("pig", 2, games=1, bot=bot_file(body))


def test_any_rule_set_stands_against_any_other_with_the_options_that_they_share():
    found = balance("kirkbuzzer", 3, options={"rounds": 2, "debt": True}, against="kirkbuzzer-runs", games=50)
    alone = values(balance("kirkbuzzer-runs", 3, options=SHORT, games=50))
    assert (found.against, found.versus["rounds"], "debt" in found.versus) == ("kirkbuzzer-runs", 2, False)
    assert {figure.name: figure.versus and figure.versus.p for figure in found.figures} == alone


def test_saved_house_rules_carry_over_to_the_other_rule_set_as_typed_ones_do(cli):
    add_rules("kirkbuzzer", name="ours", options=SHORT)
    printed = cli("balance", "ours", "--against", "kirkbuzzer-runs", "--games", 2).stdout
    assert "against kirkbuzzer-runs: rounds=2," in " ".join(printed.split())


def test_what_a_bot_prints_stays_out_of_the_json(cli, bot_file):
    done = cli("balance", "pig", "--bot", bot_file('print("hm"); return "stop"'), "--games", 1, "--json")
    assert (json.loads(done.stdout)["players"], "hm" in done.stderr) == (2, True)


def test_each_run_of_a_sweep_is_the_playtest_of_its_value():
    found = sweep("kirkbuzzer", 3, {"rounds": "1..2,4"}, games=60, seed=5)
    assert [(run.players, run.options["rounds"]) for run in found.runs] == [(3, 1), (3, 2), (3, 4)]
    assert found.runs[1].figures == balance("kirkbuzzer", 3, options=SHORT, games=60, seed=5).figures[:-1]


def test_each_run_of_a_sweep_has_a_bot_that_learned_under_its_own_options():
    [_, far] = sweep("pig", 2, {"goal": "20,200"}, bot="learned", games=40).runs
    assert far.figures == balance("pig", 2, options={"goal": 200}, bot="learned", games=40).figures[:-1]


def test_two_sweeps_make_a_grid_and_one_may_be_the_players(cli, tmp_path):
    words = "balance kirkbuzzer --option rounds=1 --sweep players=3..4 --sweep debt=no,yes --games 5 --json --rows"
    runs = json.loads(cli(*words.split(), tmp_path / "rows.csv").stdout)["runs"]
    assert [(run["players"], run["options"]["debt"]) for run in runs] == [(3, False), (3, True), (4, False), (4, True)]
    rows = Counter((row["players"], row["debt"]) for row in rows_in(tmp_path / "rows.csv"))
    assert rows == {("3", "no"): 15, ("3", "yes"): 15, ("4", "no"): 20, ("4", "yes"): 20}


def test_a_sweep_says_where_the_seats_are_uneven(scripted):
    [first, *_] = sweep(scripted, 2, {"jackpot": [0, 12, 20]}, games=50, bot=go).findings
    assert first.text == "The seats are uneven with jackpot=0 or 20, and not clearly so with jackpot=12."


def test_memory_does_not_grow_with_the_number_of_games(tmp_path):
    def peak(games):
        tracemalloc.start()
        with ThreadPoolExecutor(1) as here:
            balance(
                "kirkbuzzer", 3, options={"rounds": 1}, games=games, bot="random", executor=here, rows=tmp_path / "r"
            )
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(50)
    assert peak(2000) < 1.5 * peak(500)


def test_the_most_telling_games_are_kept_and_stay_out_of_the_season(friday, tmp_path, cli):
    real = standings(friday), dice(friday)
    found = balance("kirkbuzzer", 3, options={"rounds": 4}, games=100, keep=4, log=friday, rows=tmp_path / "rows.csv")
    rows, names = rows_in(tmp_path / "rows.csv"), [game.name for game in found.kept]
    assert names == ["kirkbuzzer-closest", "kirkbuzzer-longest", "kirkbuzzer-comeback", "kirkbuzzer-closest-2"]
    assert {game.name: game.simulated for game in friday.games()} == {"friday": False} | dict.fromkeys(names, True)
    assert friday.show(names[1]).length == max(int(row["entries"]) for row in rows)
    for game in found.kept:
        scores = [int(row["score"]) for row in rows if int(row["game"]) == game.game]
        assert (list(friday.show(game.name).scores.values()), friday.audit(game.name).ok) == (scores, True)
    assert (standings(friday), dice(friday)) == real
    assert "[simulated]" in cli("replay", names[0]).stdout
    assert "no real dice" in cli("dice", names[0], status=1).stderr


@pytest.mark.parametrize("rules", ["goblin-tribe", "yahtzee"])
def test_a_kept_game_travels_as_simulated(log, tmp_path, rules):
    [game] = balance(rules, 4, games=5, keep=1, log=log, bot="random").kept
    for form in ("jsonl", "tlog"):
        (tmp_path / f"{form}.{form}").write_text(log.export(game.name, form), "utf-8")
    log.import_file(tmp_path / "tlog.tlog")
    assert (log.show("tlog").length, log.show("tlog/simulated").winners) == (0, log.show(game.name).winners)
    with type(log)(tmp_path / "other.db") as other:
        other.import_file(tmp_path / "jsonl.jsonl")
        assert [info.simulated for info in other.games()] == [True]


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.seen, self.text = Counter(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.seen.update([tag, *(f"{name}={value}" if name == "class" else name for name, value in attrs)])

    def handle_data(self, data):
        self.text += data


def test_a_report_is_one_file_with_intervals_curves_or_grids(tmp_path):
    report = tmp_path / "report.html"
    found = balance("kirkbuzzer", 3, options=SHORT, games=20, report=report)
    assert Tags(report).seen["class=interval"] == sum(figure.value is not None for figure in found.figures)
    sweep("kirkbuzzer", 3, {"rounds": "1..3"}, games=20, report=report)
    assert Tags(report).seen["polyline"] > 10
    sweep("kirkbuzzer", 3, {"rounds": "1,2", "debt": "no,yes"}, games=20, report=report)
    tags = Tags(report).seen
    assert (tags["table"] > 10, tags["script"], tags["src"], tags["href"]) == (True, 0, 0, 0)


def test_a_bots_name_stays_text_in_the_report_and_the_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=<img>.py").write_text("def choose(view): return view.choices[-1]")
    balance("pig", 2, bots=["simple", "=<img>.py"], games=2, report="r.html", rows="r.csv")
    assert (Tags(tmp_path / "r.html").seen["img"], "=<img>.py" in Tags(tmp_path / "r.html").text) == (0, True)
    assert rows_in(tmp_path / "r.csv")[1]["bot"] == "'=<img>.py"


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("--players 3 --sweep rounds", "not one name and its values"),
        ("--players 3 --sweep rounds=", "has no values"),
        ("--players 3 --sweep rouns=1,2", 'no option "rouns"'),
        ("--players 3 --sweep rounds=0..2", 'rounds cannot be "0"'),
        ("--players 3 --sweep rounds=1..999", "limit of 200 runs"),
        ("--players 3 --sweep rounds=1 --sweep Rounds=2", "swept twice"),
        ("--players 3 --sweep rounds=1 --sweep debt=no --sweep forgiven=1", "not of 3"),
        ("--players 3 --sweep rounds=1 --versus debt=yes", "cannot have --versus"),
        ("--sweep players=2..4", "3 or more players, not 2"),
        ("--sweep rounds=1-3", "neither a list nor a range"),
        ("--players 4 --bots default,simple,random", "3 bots for 4 players"),
        ("--bots default,simple,clever", 'no bot "clever"'),
        ("--bots default,simple,gone.py", "The bot in gone.py cannot be read"),
        ("--bots default,simple,random --bot simple", "either one bot"),
        ("--players 3 --against goblin-tribe", "4 to 6 players"),
        ("--players 3 --rows no/such/folder.csv", "no/such"),
        ("--players 3 --report log.db", "Choose another file"),
    ],
)
def test_a_playtest_that_makes_no_sense_is_refused_and_writes_nothing(
    friday, cli, tmp_path, monkeypatch, words, saying
):
    monkeypatch.chdir(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert saying in cli("balance", "kirkbuzzer", "--keep", 1, *words.split(), status=1).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_interval_reaches_past_what_a_game_can_have():
    def game(*changes):
        return [[Measure("The race", "Lead changes", each, kind="number")] for each in changes]

    (figure,) = Tally([game(0, 1), game(0, 5), game(5, 0)]).figures()
    assert (figure.value.low, figure.value.high, figure.versus.low) == (0, 5, 0)
    assert (figure.difference.low, figure.difference.high) == (-5, 5)


def test_goblin_tribes_margin_is_in_the_sixes_that_name_the_chief(log):
    found = balance("goblin-tribe", 4, games=1, seed=2, keep=1, log=log)
    rolls = [line.split("#")[0].split() for line in log.export(found.kept[0].name).splitlines()[-4:]]
    best, second, *_ = sorted((words[words.index("roll") :].count("6") for words in rolls), reverse=True)
    assert values(found)["Winning margin"] == best - second > 0


def test_each_side_of_a_comparison_is_named_by_its_options(cli, tmp_path):
    words = ("balance", "kirkbuzzer", "--players", 3, "--games", 4, "--option", "rounds=2", "--versus", "rounds=3")
    printed = cli(*words, "--report", tmp_path / "lab.html").stdout
    assert ["rounds=2", "rounds=3", "change"] in [line.split() for line in printed.splitlines()]
    assert "as above" not in (tmp_path / "lab.html").read_text()
