import pytest
from helpers import GOBLINS, Game

from tablelog.events import Refusal

SET_UP = ["ability trap-expert", "ability preacher", "ability back-scratcher", "ability sleazy"]
ANN_BANKS = ["Ann: roll 3", "Ann: roll 5", "Ann: stop"]


def goblins(players=GOBLINS):
    """Round 1, with the first player to move and two dice each."""
    game = Game("goblin-tribe", players).play(*SET_UP, "as ks qs js")
    return game.play(*(f"table: give 1 from tribe to {player} !" for player in players))


def read(game, *lines):
    before = len(game.entries)
    return game.play(*lines).entries[before:]


@pytest.mark.parametrize(
    "line",
    [
        "Ann: 3 5 stop",
        "Ann: 35 stop",
        "Ann: roll 3 roll 5 stop",
        "3 5 stop",
        "Ann 3 5 bank",
        "Ann - 3 5 stop",
        "Ann – 3-5 st",
        "ANN:3,5,STOP",
        "\tann :\t⚂⚄  s  ",
        "Ann:\xa03\xa05\xa0stop",
        "Ann：３ ５ stop",
        "Ann: r 3, 5, stop # lucky!",
    ],
)
def test_every_way_to_type_a_turn_gives_the_same_entries(line):
    assert read(Game("kirkbuzzer"), line) == ANN_BANKS


@pytest.mark.parametrize(
    "line", ["Snag: scrap Grub 6 4", "sc gr 64", "SCRAP grub 6,4", "snag scrap grub roll 6-4", "Snag - scr G ⚅⚃"]
)
def test_every_way_to_type_a_move_gives_the_same_entries(line):
    assert read(goblins(), line) == ["Snag: scrap Grub", "Snag: roll 6 4"]


@pytest.mark.parametrize("verb", ["Talk Smack", "talk-smack", "talksmack", "talk_smack", "talk", "t"])
def test_a_verb_of_two_words(verb):
    assert read(goblins(), f"Snag: {verb} Mog") == ["Snag: talk-smack Mog"]


@pytest.mark.parametrize("card", ["10s", "TS", "10♠", "10♠️", "10 ♤", "ten of spades", "draw 10S", "10 of Spades"])
def test_every_way_to_type_a_card(card):
    assert read(Game("goblin-tribe", GOBLINS), f"Mog: {card}") == ["Mog: draw 10S"]


def test_a_line_with_no_actor_passes_from_one_to_the_next():
    assert read(Game("goblin-tribe", GOBLINS).play(*SET_UP), "qh 5d 9c jc") == [
        "Snag: draw QH",
        "Grub: draw 5D",
        "Mog: draw 9C",
        "Zit: draw JC",
    ]
    assert read(Game("kirkbuzzer"), "2 2 123 6 1 4")[2:] == [
        "priest: roll 1 2 3",
        "Ann: roll 6",
        "Ann: roll 1",
        "Bob: roll 4",
    ]


def test_the_tribe_rolls_before_the_invaders_when_nobody_is_named():
    entries = read(goblins().play(*["pass !"] * 4), "1 66666666 11111111 7 of clubs")
    assert [entry[:16] for entry in entries] == [
        "invaders: roll 1",
        "tribe: roll 6 6 ",
        "invaders: roll 1",
        "invaders: draw 7",
    ]


def test_a_line_that_names_an_actor_is_all_theirs():
    Game("kirkbuzzer").refuses("Ann: 3 3 4 5 6", "priest rolls 3 dice")
    Game("kirkbuzzer").refuses("Ann: 1 2 3 4 5", "turn ended with the fourth die")


def test_a_refused_line_leaves_nothing_behind():
    game = Game("kirkbuzzer")
    game.refuses("Ann: 3 5 7", "A d6 has no 7")
    assert read(game, "Ann: 3 5 stop") == ANN_BANKS


@pytest.mark.parametrize("line", ["brag 6 4 2", "brag 642", "Snag: brag 6 4 2"])
def test_one_die_too_many_is_a_miscount_and_not_the_next_actors_roll(line):
    goblins().refuses(line, "Snag rolls 2 dice here, not 3")


def test_a_run_of_digits_never_spills_into_the_d3():
    goblins().play(*["pass !"] * 3).refuses("brag 642", "Zit rolls 2 dice here, not 3")


def test_a_stop_goes_without_saying_when_the_next_player_is_named():
    assert read(Game("kirkbuzzer"), "Ann: 3 5", "Bob: 2") == [*ANN_BANKS, "Bob: roll 2"]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Cy: 2", "not Cy's turn"),
        ("priest: 1 2 3", "not priest's turn"),
        ("Bob: 7", "A d6 has no 7"),
        ("Bob: stop", 'Bob cannot enter "stop" now'),
    ],
)
def test_a_stop_is_not_made_up_for_a_line_that_does_not_follow(line, saying):
    game = Game("kirkbuzzer").play("Ann: 3 5")
    game.refuses(line, saying)
    assert game.next == "Ann"


def test_a_note_or_a_ruling_does_not_end_a_search():
    assert Game("kirkbuzzer").play("Ann: 3 5 / Bob: note hurry up / Bob: score 1 !").next == "Ann"


def test_giving_up_never_goes_without_saying():
    Game("kirkbuzzer-runs").play("Ann: 3 3").refuses("Bob: 4", 'Bob cannot enter "roll" now')


def test_a_place_at_the_end_goes_without_saying():
    game = goblins().play("Grub: set-traps 1 1 ! / Snag: set-traps 6 1")
    assert read(game, "Mog: brag") == ["Snag: place 2", "Mog: brag"]


def test_loot_takes_every_face_to_the_end_of_the_line():
    assert read(Game("kirkbuzzer-alternating", ["A", "B"]).play("6 1 4 1"), "loot 64") == ["A: loot 6 4"]


def test_a_note_keeps_the_rest_of_its_line():
    assert read(Game("kirkbuzzer"), "note Bob:  dropped #2 die!") == ["table: note Bob:  dropped #2 die!"]


@pytest.mark.parametrize(
    "name",
    ["Player 2", "Zoë", "Stop Thief", "J.R. Jr.", "Wait...", "Mary-Ann", "🎲", "Roll", "R2 D2", "O’Neil", "Note Taker"],
)
def test_a_name_may_hold_spaces_digits_accents_emoji_verbs_and_dots(name):
    for typed in (f"{name}: 3 5 stop", f"{name.upper()}:35 stop"):
        assert read(Game("kirkbuzzer", [name, "Bob", "Cy"]), typed) == [line.replace("Ann", name) for line in ANN_BANKS]
    assert read(goblins(["Snag", name, "Mog", "Zit"]), f"scrap {name} 6 4") == [f"Snag: scrap {name}", "Snag: roll 6 4"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("O’Neil", "o'neil"),
        ("Stop Thief", "stop  thief"),
        ("Player 2", "player 2"),
    ],
)
def test_a_name_is_matched_whatever_its_case_or_unicode_form(name, typed):
    assert read(Game("kirkbuzzer", [name, "Bob", "Cy"]), f"{typed} 3") == [f"{name}: roll 3"]


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("A:B", 'has ":" in it'),
        ("A,B", 'has "," in it'),
        ("A#", 'has "#" in it'),
        ("Hi!", 'has "!" in it'),
        ("42", "read as dice"),
        ("4 2", "read as dice"),
        ("rules", "has a meaning in the notation"),
        ("Title", "has a meaning in the notation"),
        ("priest", "has a meaning in the notation"),
        ("table", "has a meaning in the notation"),
        ("supply", "has a meaning in the notation"),
        ("", "needs a name"),
        ("a\x1bb", "cannot be printed"),
        ("bob", "Two players"),
        ("x" * 101, "over the limit"),
    ],
)
def test_a_name_that_could_not_be_read_back_is_refused(name, saying):
    with pytest.raises(Refusal, match=saying) as caught:
        Game("kirkbuzzer", [name, "Bob", "Cy"])
    assert caught.value.code in ("invalid", "limit")


def test_a_line_that_could_mean_two_things_is_refused_with_both():
    game = Game("kirkbuzzer", ["Player", "Player 2", "Cy"]).play("Player: 1")
    refusal = game.refuses("Player 2 3", "can be read in more than one way")
    assert refusal.code == "ambiguous"
    assert "Player: roll 2 / Player: roll 3" in str(refusal)
    assert "Player: stop / Player 2: roll 3" in str(refusal)


def test_only_the_legal_reading_of_a_line_counts():
    assert read(Game("kirkbuzzer", ["Player", "Player 2", "Cy"]), "Player 2 3") == ["Player: roll 2", "Player: roll 3"]
    game = goblins(["Snag", "Orc", "Orc 2", "Zit"])
    assert read(game, "scrap Orc 2 6 4") == ["Snag: scrap Orc 2", "Snag: roll 6 4"]


def test_a_start_that_two_words_share_is_refused_with_both():
    goblins().refuses("s Grub", "could be scrap or set-traps")
    goblins(["Snag", "Grub", "Grok", "Zit"]).refuses("scrap gr", "could be Grub or Grok")


def test_a_whole_name_is_never_taken_as_the_start_of_another():
    goblins(["Ann", "Anna", "Mog", "Zit"]).refuses("Ann: scrap Ann", 'Ann cannot enter "scrap Ann" now')


@pytest.mark.parametrize(
    ("line", "code", "saying"),
    [
        ("Ann: jump", "unreadable", "Expected: Ann rolls 1 die"),
        ("Dan: 3", "unreadable", "Expected Ann, Bob, Cy, priest or table"),
        ("Ann:", "unreadable", "no entry"),
        ("Ann: roll -3", "unreadable", "not a die's face"),
        ("Ann: roll 3.5", "unreadable", "not a die's face"),
        ("Ann: roll", "illegal", "no faces"),
        ("Ann: roll 0", "illegal", "from 1 to 6"),
        ("Ann: roll d20 3", "illegal", "rolls 1 die"),
        ("Bob: 3", "illegal", "Bob: 3 ! out of turn"),
        ("options: debt=yes", "unreadable", "belongs in the header"),
        ("Ann: " + "1" * 1001, "limit", "1,000 dice"),
        ("note " + "x" * 12_000, "limit", "12,000 characters"),
        ("note " + "x" * 11_994, "limit", "12,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_says_why_and_what_was_expected(line, code, saying):
    assert Game("kirkbuzzer").refuses(line, saying).code == code


@pytest.mark.parametrize("line", ["11111111 66...", "11111111 6-6-...", "11111111 661 ! miscounted"])
def test_a_short_or_miscounted_roll_can_follow_a_whole_one_that_is_written_together(line):
    tribe, invaders = read(goblins().play(*["pass !"] * 4, "1"), line)
    assert (tribe, invaders[:18]) == ("tribe: roll" + " 1" * 8, "invaders: roll 6 6")


def test_a_negative_number_after_a_name_is_not_a_roll():
    Game("kirkbuzzer").refuses("Ann -3 ! added up wrong", 'Cannot read "-3"')


def test_a_refusal_in_mid_line_says_what_the_line_had_done_by_then():
    Game("kirkbuzzer").refuses("Ann: 1 2 3 4 stop", 'after "Ann: roll 4": Ann banks 10.')


def test_colour_codes_are_named_as_the_cause():
    Game("kirkbuzzer").refuses("\x1b[1mAnn: 3\x1b[0m", "colour codes")


def test_a_ruling_after_the_end_is_told_where_it_belongs():
    Game("kirkbuzzer", rounds=1).play("1 stop 1 stop 1 stop").refuses("Bob: score 9 !", "If this entry was missed")
