"""A `#` starts a comment, which `record` owns up to. `\\#` is a plain `#`."""

import io
import json

import pytest

TYPED = "Ann: buy lot #3 for 20"


@pytest.fixture
def game(log):
    log.new("g", rules="freeform", players="Ann, Bob")
    return log


def test_record_names_each_comment_that_it_left_out(game):
    answer = game.record("g", TYPED, "# aside", "Bob: play C#", "note #1").json()
    assert [told["entry"] for told in answer["entries"]] == ["Ann: buy lot", "Bob: play C", "table: note #1"]
    assert answer["left_out"] == ["#3 for 20", "#"]


def test_a_repeated_key_names_the_same_comments(game):
    assert [game.record("g", TYPED, key="k").left_out for _ in range(2)] == [("#3 for 20",)] * 2
    assert [game.branch("g@1", "b", instead=TYPED, key="b").left_out for _ in range(2)] == [("#3 for 20",)] * 2


@pytest.mark.parametrize(("words", "piped"), [([TYPED], None), ([], f"{TYPED}\nBob: turn\n")])
def test_the_command_says_what_it_left_out(game, cli, words, piped):
    assert 'Left out as a comment: "#3 for 20"' in cli("record", "g", *words, input=piped).stderr
    assert json.loads(cli("record", "g", *words, "--json", input=piped).stdout)["left_out"] == ["#3 for 20"]


@pytest.mark.parametrize(
    ("line", "field", "stored"),
    [
        (r"Ann: buy lot \#3 for 20", "words", ["lot", "#3", "for", "20"]),
        (r"Ann: draw C\#", "words", ["C#"]),
        (r"Ann: say a\\#b c\d e\ ! x", "words", [r"a\#b", r"c\d", "e\\"]),
        (r"Ann: turn ! bus \#12 home", "ruling", "bus #12 home"),
        (r"Ann: note # and \# stay", "text", r"# and \# stay"),
    ],
)
def test_a_plain_hash_is_stored_and_comes_back_from_an_export(game, line, field, stored):
    recorded = game.record("g", line)
    assert (recorded.entries[0].entry, recorded.left_out) == (line, ())
    game.import_file(io.BytesIO(game.export("g").encode()), name="copy")
    assert json.dumps(game.events("copy")[0]["fields"][field]) == json.dumps(stored)


def test_a_refereed_ruling_keeps_its_plain_hash_and_drops_its_comment(log):
    log.new("k", rules="kirkbuzzer", players="Ann, Bob, Cy")
    recorded = log.record("k", r"Ann: leave ! bus \#12 home # she says")
    assert (recorded.entries[0].ruling, recorded.left_out) == ("bus #12 home", ("# she says",))
