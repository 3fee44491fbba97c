"""What goes out comes back the same, whatever the names and words, and a rename changes only the player."""

import io
from contextlib import suppress
from itertools import count

import pytest
from attrs import evolve
from helpers import Game, new_at_version, play_randomly
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tablelog.events import MAIN, Refusal, fold, limits
from tablelog.replay.edits.draft import Draft
from tablelog.replay.logbook import store_of
from tablelog.replay.notation.text import read_text
from tablelog.replay.store.journal import Batch
from tablelog.rules.registry import make_header

AWKWARD = [
    *("Ann", "Ann Lee", "Mary Jo", "Ann/wood", "Bank", "Jack", "Jo-Jo", "Jo Jo", "O’Neil", "Zoë", "Zoe\u0308", "a;b"),
    *("to", "from", "on", "at", "and", "&", "all", "none", "Go to Jail", "note", "roll", "stop", "joker", "QH", "d20"),
    *("3 a", "-", "...", "a\\", "ß", "İ", "Ａ", "½", "⚅", "👨\u200d👩\u200d👧", "A\u200bn", "B\xadob", "\u200eCy"),
]
names = st.sampled_from(AWKWARD) | st.text("aB 1/\\-.'é\u0301\u200d\ufe0f\u0958", min_size=1, max_size=4)
words = names | st.sampled_from([r"\#3", r"C\#", r"\\#", "#3", "Jack!", "Mary Jo!", "a:b", "a,b", "＃", "！", "000"])
SHAPES = [
    *("give 2 from supply to {p}", "give 2 {w} from supply to {p}", "give 1 from {p} to {w}", "give 1 from {p} to {q}"),
    *("give 2 from supply to {p}/{w}", "give 1 {w} from {p} to {q}", "give 2 from supply to {w}", "draw {w}"),
    *("draw {p} from {w}", "put {p} on {w}", "take {p} from {w}", "deck {w} 9", "score 5 {w}", "score 5 {p}"),
    *("zap {q}", "zap {w} {v}", "{w} {v}", "turn ! {w}", "note {w} {v}", "roll 3 5"),
    *("score 2 1/2 {w}", "score 87 + 77 {w} {v}", "-0,5", "score 4 {q}: score 13", "join {w}", "leave", "roll 2d6=8"),
    *("roll d20 17 d6 3 ?", "roll 4dF + - 0 +", "11", "roll d6 5", "score 1 \\! {w}"),
]
TABLE_SHAPES = ["join {w}", "team {w} = {p}", "scores 1.5 {w}", "scores 4 - {w}", "scores - 2½ 3x8 {w}", "round"]
thorough = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
_numbers = count()


def bring_in(log, text, name):
    return log.import_file(io.BytesIO(text.encode()), name=name)


def story(log, game):
    events = [(event["at"], event["event"], event["fields"]) for event in log.events(game)]
    return log.show(game).players, events


def comes_back(log, game):
    for form in ("tlog", "jsonl"):
        text, copy = log.export(game, form), f"copy {next(_numbers)}"
        bring_in(log, text, copy)
        assert (story(log, copy), log.export(copy, form)) == (story(log, game), text)
        assert bring_in(log, text, game).outcome == "unchanged"
    assert log.audit(game).ok


def outcome(log, game):
    """The table, with seats in place of names."""
    state = log.show(game)
    seat = state.players.index
    tracks = [[(seat(item["owner"]), item["item"]) for item in items] for items in state.tracks.values()]
    decks = [(fold(name), deck) for name, deck in state.decks.items()]
    return list(state.scores.values()), list(state.pools.values()), decks, tracks, sorted(map(seat, state.winners))


@pytest.mark.parametrize("version", [1, 2])
@settings(thorough, max_examples=60)
@given(st.lists(names, min_size=1, max_size=3), names, st.data())
def test_a_freeform_game_comes_back_the_same_before_and_after_a_rename(log, version, players, new, data):
    game = f"game {next(_numbers)}"
    options = {"dice": data.draw(st.sampled_from(["none", "2d6", "d20"]))} if version > 1 else {}
    try:
        players = new_at_version(log, game, version, players, options=options).players
    except Refusal:
        assume(False)
    player, lines = st.sampled_from(players), []
    for shape in data.draw(st.lists(st.sampled_from([*SHAPES, *TABLE_SHAPES * 2]), min_size=3, max_size=12)):
        blanks = {"p": data.draw(player), "q": data.draw(player), "w": data.draw(words), "v": data.draw(words)}
        lines.append(f"{'table' if shape in TABLE_SHAPES else data.draw(player)}: {shape.format(**blanks)}")
    for line in [*lines, f"table: end {', '.join(players[:2])}"]:
        with suppress(Refusal):
            log.record(game, line)
    comes_back(log, game)
    before, stored = outcome(log, game), log.export(game, "jsonl")
    try:
        log.rename(game, new, player=data.draw(st.sampled_from(log.show(game).players)))
    except Refusal:
        assert log.export(game, "jsonl") == stored
    assert outcome(log, game) == before
    comes_back(log, game)


@settings(thorough, max_examples=15)
@given(
    st.sampled_from(["kirkbuzzer", "kirkbuzzer-alternating", "goblin-tribe"]), st.lists(names, min_size=4), st.data()
)
def test_a_refereed_game_comes_back_the_same_under_any_names(log, rules, new_names, data):
    game, played = f"game {next(_numbers)}", Game(rules, ["P", "Q", "R", "S"])
    for _ in zip(range(40), play_randomly(played, data.draw(st.integers(0, 999)), 0.1), strict=False):
        pass
    bring_in(log, "\n".join([f"rules: {rules}", "players: P, Q, R, S", *played.entries]), game)
    before = outcome_of_seats(log, game)
    for old, new in zip("PQRS", new_names, strict=False):
        with suppress(Refusal):
            log.rename(game, new, player=old)
    assert outcome_of_seats(log, game) == before
    comes_back(log, game)


def outcome_of_seats(log, game):
    return [evolve(seat, name="") for seat in log.show(game).seats]


def freeform(log, *lines, players="Ann, Bob, Jack"):
    log.new("g", rules="freeform", players=players)
    log.record("g", *lines)


def entry_lines(log):
    return log.export("g").split("\n\n")[1].splitlines()


def test_a_players_pools_follow_a_rename(log):
    freeform(log, "Ann: give 3 wood from supply to Ann", "Ann: give 1 from ann/wood to Bob/wood")
    log.rename("g", "Mary Jo", player="Ann")
    assert log.show("g").pools == {"Mary Jo/wood": 2, "Bob/wood": 1}


def test_cards_items_and_labels_that_share_a_name_stay(log):
    lines = ["Bob: draw Jack", "Bob: put Jack on Jack", "Bob: score 5 Jack", "Bob: give 1 Jack from supply to Bob"]
    freeform(log, *lines, "Jack: zap Jack")
    log.rename("g", "John Doe", player="Jack")
    assert entry_lines(log) == [*lines, "John Doe: zap John Doe"]
    comes_back(log, "g")


def test_a_player_named_like_a_word_of_the_rules_is_renamed_alone(log):
    log.new("g", rules="goblin-tribe", players="to, from, Mog, Zit")
    log.record("g", "table: give 1 from supply to to !")
    log.rename("g", "Snag", player="to")
    assert "table: give 1 from supply to Snag !" in log.export("g")


@pytest.mark.parametrize(
    ("line", "new", "saying"),
    [
        ("Ann: give 5 from supply to Bank", "bank", 'The pool "Bank" would merge with what bank holds'),
        ("Ann: give 5 wood from supply to Bank", "Bank", 'The pool "Bank/wood" would merge'),
        ("Ann: give 5 wood from supply to Ann", "Ann/wood", 'The pool "Ann/wood" would merge'),
        ("Ann: draw Go Mary!", "Mary", 'would be read back as "Ann: draw Go Mary"'),
        ("Ann: turn", "A\u200bnn", "Two players are named"),
    ],
)
def test_a_rename_that_would_change_the_game_is_refused(log, line, new, saying):
    freeform(log, line)
    stored = log.export("g", "jsonl")
    with pytest.raises(Refusal, match=saying):
        log.rename("g", new, player="Bob")
    assert log.export("g", "jsonl") == stored


@pytest.mark.parametrize("mark", "\u200b\u2060\ufeff\xad\u200e\u200d\u3164")
def test_a_new_name_loses_its_invisible_characters(log, mark):
    assert log.new("g", rules="freeform", players=[f"A{mark}nn", "Bob"]).players == ("Ann", "Bob")
    assert log.record("g", f"A{mark}nn: give 1 from supply to A{mark}nn").state.pools == {"Ann": 1}
    assert log.branch("g", f"b{mark}").state.branch == "b"
    with pytest.raises(Refusal, match="needs a name"):
        log.rename("g", mark, player="Bob")


def test_a_pool_that_ends_in_an_invisible_word_comes_back(log):
    freeform(log, "Ann: give 2 from supply to Ann/ \u200d", "Ann: give 2 from supply to B\xadob/ \u200d")
    comes_back(log, "g")


def test_a_joiner_that_shapes_an_emoji_is_kept(log):
    assert log.new("g", rules="freeform", players=["👩\u200d🚀"]).players == ("👩\u200d🚀",)


@pytest.mark.parametrize("mark", "\u200b\xad")
def test_a_stored_name_with_an_invisible_character_can_be_typed_exported_and_renamed(log, mark):
    name, batch = f"A{mark}nn", Batch(0, "")
    header = evolve(make_header("kirkbuzzer", ["Ann", "Bob", "Cy"], {}), players=(name, "Bob", "Cy"))
    Draft.fresh(header).write(batch, MAIN, "new")
    store_of(log).add("g", batch)
    assert log.record("g", "Ann: 3 5 stop", "table: end Ann !").state.winners == (name,)
    assert bring_in(log, log.export("g"), "plain").state.scores["Ann"] == 8
    assert bring_in(log, log.export("g", "jsonl"), "whole").state.scores[name] == 8
    log.rename("g", "Rob", player="Bob")
    log.rename("g", "Ann", player="Ann")
    assert (log.show("g").players, log.audit("g").ok) == (("Ann", "Rob", "Cy"), True)


def test_the_most_players_with_the_longest_names_come_back(log):
    players = [f"P{seat:02}".ljust(limits.NAME_CHARACTERS, "x") for seat in range(limits.PLAYERS)]
    freeform(log, f"table: end {', '.join(player[:3] for player in players)}", players=players)
    comes_back(log, "g")


def test_an_export_imports_however_large_its_entries_make_it(log):
    text = "rules: freeform\nplayers: Ann\n\n" + f"Ann: note {'x' * 9000}\n" * 1000
    assert (len(text) > limits.FILE_BYTES, log.import_file(io.BytesIO(text.encode()), name="g").entries) == (True, 1000)


def test_a_games_name_loses_its_invisible_characters(log):
    assert log.new("fri\u200bday", rules="freeform", players="Ann").game == "friday"


def test_an_export_is_read_however_large_its_entries_make_it():
    text = "rules: freeform\nplayers: Ann\n\n" + f"Ann: roll {' '.join('6' * limits.DICE)}\n" * 4300
    assert (len(text) > limits.FILE_BYTES, read_text(io.BytesIO(text.encode())) == text) == (True, True)


@pytest.mark.parametrize(
    ("filler", "saying"), [("x", "8 MB"), ("# x: y\n", "8 MB"), ("Ann: turn\n", "50,000 entries"), ("Ann: x", "8 MB")]
)
def test_any_other_large_file_is_refused_early(filler, saying):
    stream = io.BytesIO(f"rules: freeform\n{filler * (20_000_000 // len(filler))}".encode())
    with pytest.raises(Refusal, match=saying):
        read_text(stream)
    assert stream.tell() < limits.FILE_BYTES + 100_000
