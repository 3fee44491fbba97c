"""What the page is told so that it need know no game: footing, keys for when it is cut off, and words."""

import random

import pytest
from helpers import GOBLINS, ROOT, SAMPLES, play_randomly, random_game
from starlette.testclient import TestClient

from tablelog.replay.rulebooks.sampling import every_offer
from tablelog.rules import Choose, Fact
from tablelog.rules.registry import RULE_SETS
from tablelog.service.http.app import make_app


@pytest.fixture
def api(log):
    with TestClient(make_app(log.path), base_url="http://localhost") as client:
        yield client


def cut_off(api, log, rules):
    log.new(rules, rules=rules, players=GOBLINS)
    return api.get(f"/api/games/{rules}/keys").json()["cut_off"]


def test_footing_changes_with_everything_but_a_note_at_the_end(friday):
    first = friday.show("friday").footing
    assert friday.record("friday", "note one", "note two").state.footing == first
    others = [friday.show("friday@8").footing, friday.amend("friday@2", "1").state.footing]
    assert len({first, *others}) == 3
    assert friday.restore("friday~1").state.footing == first


@pytest.mark.parametrize("rules", [name for name in RULE_SETS if name != "freeform"])
def test_every_offer_is_declared_and_names_its_actors_if_it_is_ever_open_to_several(rules):
    for seed in range(8):
        game = random_game(rules, random.Random(seed))
        declared = every_offer(game.referee.rules)
        for _ in play_randomly(game, seed):
            for offer in (offer for offer in game.referee.offers if not isinstance(offer, Fact)):
                widest, actors = next(each for each in declared if each.offer.verb == offer.verb)
                rivals = [other for other in game.referee.offers if other.verb == offer.verb]
                assert type(widest) is type(offer)
                assert offer.actor in actors if actors else len(rivals) == 1
                assert not isinstance(offer, Choose) or set(offer.choices) <= set(widest.choices)


def test_cut_off_keys_say_who_to_ask_about(api, log):
    plain, sixes, *others = cut_off(api, log, "goblin-tribe")
    assert (plain["only"], plain["pool"], plain["actors"]) == (None, True, [*GOBLINS, "tribe", "invaders"])
    assert (sixes["only"], sixes["count"], sixes["actors"]) == (6, 12, ["tribe", "invaders"])
    asked = {key["verb"]: key["actors"] for key in others if key["actors"]}
    assert asked == {"ability": GOBLINS, "lend": GOBLINS, "draw": [*GOBLINS, "invaders"]}


def test_cut_off_keys_have_room_for_the_priests_dice_and_for_any_loot(api, log):
    counts = [cut_off(api, log, rules)[0]["count"] for rules in ("kirkbuzzer", "kirkbuzzer-simple", "kirkbuzzer-runs")]
    loot = cut_off(api, log, "kirkbuzzer-alternating")[1]
    assert counts == [3, 3, 1]
    assert (loot["kind"], loot["faces"], loot["choices"], loot["actor"]) == ("take", None, ["all", "none"], None)


def test_archived_branches_are_listed_when_asked_for(api, friday):
    friday.branch("friday@3", "old")
    friday.archive("friday/old")
    assert [len(api.get(f"/api/games/friday/branches{query}").json()) for query in ("", "?archived=true")] == [1, 2]


@pytest.mark.parametrize(
    ("at", "words"),
    [
        (8, "Everyone draws a card, or give the order"),
        (12, "Grub chooses to scrap, talk smack, brag, get frisky or set traps"),
        (13, "Grub rolls 1 die; Mog may lend a die"),
        (24, "The invaders roll a d3"),
        (25, "The tribe rolls 10 dice; the invaders roll 8 dice"),
    ],
)
def test_awaiting_is_a_sentence(log, at, words):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    assert log.show(f"g@{at}").awaiting == words


def test_the_terminal_names_no_round_before_the_first(log, cli):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    assert "round 0" not in (cli("show", "g@2").output + cli("replay", "g").output).lower()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_difference_is_named_for_people(log, sample):
    end = log.import_file(sample, name="g").state
    found = [each for at in range(end.at) for each in log.diff(f"g@{at}", "g").json()["differences"] if each["words"]]
    titles = {(each["what"], each["of"]): each["words"][0] for each in found}
    assert all("_" not in title for title in titles.values())
    if end.scores:
        assert titles["scores", end.players[0]] == f"{end.players[0]}'s score"
    else:
        assert (titles["pools", "tribe"], titles["pools", "invaders"]) == ("The tribe's pool", "The invaders' pool")
