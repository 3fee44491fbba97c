"""The prompt and the stepping replay, in a real pseudo-terminal."""

import os
import re

import pytest
from helpers import GOBLINS, TABLELOG

from tablelog.cli.stepper import Stepper, step_to
from tablelog.replay.prompting import completions

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def terminal(*words, **variables):
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | variables
    return pexpect.spawn(
        TABLELOG[0], [*TABLELOG[1:], *words], env=env, encoding="utf-8", timeout=120, dimensions=(30, 100)
    )


def test_the_prompt_saves_each_line_so_that_ctrl_c_loses_nothing(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    with terminal("record", "g") as prompt:
        for awaited, line, answer in [
            ("Ann rolls 1 die", "3 5 stop", "Ann banks 8"),
            ("Bob rolls 1 die", "9", "A d6 has no 9"),
            ("Bob rolls 1 die", "2 2", "The priest wakes"),
            ("priest rolls 3 dice", "undo", "- @5 Bob: roll 2"),
            ("Bob rolls 1 die", "show", "g @3 of 3"),
            ("Bob rolls 1 die", "help", "Banks the search"),
            ("Bob rolls 1 die", "6", "@4 Bob: roll 6"),
        ]:
            prompt.expect_exact(awaited)
            prompt.sendline(line)
            prompt.expect_exact(answer)
        prompt.expect_exact("or stops")
        prompt.sendintr()
        prompt.expect(pexpect.EOF)
    assert (prompt.exitstatus, log.show("g").last.entry) == (0, "Bob: roll 6")


def test_the_prompt_refuses_a_line_if_someone_else_has_written_since_it_asked(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    with terminal("record", "g") as prompt:
        prompt.expect_exact("Ann rolls 1 die")
        log.record("g", "3 stop")
        prompt.sendline("4")
        prompt.expect_exact("has changed since")
    assert log.show("g").at == 2


@pytest.mark.parametrize(
    ("typed", "tail", "found"),
    [
        ("sc", "sc", ["scrap Grub", "scrap Mog", "scrap Zit", "scrap tribe"]),
        ("Snag: scrap m", "scrap m", ["scrap Mog"]),
        ("brag 6 pre", "pre", ["preach"]),
        ("pre", "", []),
        ("Snag sc Gr", "sc Gr", ["scrap Grub"]),
        ("Sn", "Sn", ["Snag: "]),
    ],
)
def test_only_legal_entries_are_completed(log, typed, tail, found):
    log.new("g", rules="goblin-tribe", players=GOBLINS)
    log.record("g", "ability sleazy ability preacher ability connected ability trap", "as ks qs js")
    assert completions(log, "g", typed) == (tail, found)


def test_keys_step_through_a_replay(friday):
    with terminal("replay", "friday") as screen:
        screen.expect_exact("@0 of 9")
        for key, shown in (("\x1b[C", "Ann: roll 3"), ("\x1b[B", "Ann banks 8"), ("]", "Cy banks 7")):
            screen.send(key)
            screen.expect_exact(shown)
        screen.send("q")
        screen.expect(pexpect.EOF)
    assert screen.exitstatus == 0


def test_steps_go_both_ways_by_turn_and_round_and_stop_at_the_ends(friday):
    stepper = Stepper(friday.replay("friday"), None, 0)
    assert (stepper.turn_ends, stepper.round_ends) == ([0, 3, 6, 9], [0, 9])
    assert [
        step_to(stepper.turn_ends, at, forward) for at, forward in ((4, True), (4, False), (3, False), (9, True))
    ] == [6, 3, 0, 9]


@pytest.mark.parametrize("command", [["show", "friday"], ["replay", "friday", "--print"], ["audit"]])
def test_no_color_is_honoured(friday, command):
    for variables, styled in (({}, True), ({"NO_COLOR": "1"}, False)):
        with terminal(*command, **variables) as screen:
            assert bool(re.search("\x1b\\[", screen.read())) == styled


def test_a_seat_at_the_prompt_takes_hints_choices_and_undo(friday):
    friday.branch("friday@5", "b", options={"rounds": 2})
    with terminal("play", "friday/b", "--as", "Bob", "--seed", "1", "--bot", "simple") as prompt:
        for line, answer in [("hint", "bot would choose"), ("6", "rolled"), ("stop", "Bob banks 6"), ("undo", "back")]:
            prompt.expect_exact("or stops")
            prompt.sendline(line)
            prompt.expect_exact(answer)
        prompt.expect_exact("or stops")
        prompt.sendline("quit")
        prompt.expect_exact("To go on")
        prompt.expect(pexpect.EOF)
    assert (prompt.exitstatus, friday.show("friday/b").at) == (0, 5)
