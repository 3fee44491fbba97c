"""A refusal says what to do next as data, and only a front end turns that into a command or a key."""

import ast
import re
from typing import get_args

import pytest
from helpers import ROOT

from tablelog.cli.main import JOBS
from tablelog.cli.remedies import refusal_text
from tablelog.events.remedy import WORDS, Action
from tablelog.replay import Refusal

COMMANDS = "|".join(name for names in JOBS.values() for name in names if name != "log")
NAMES_A_COMMAND = re.compile(
    rf'(?<![\w(-])--[a-z]|tablelog ({COMMANDS})\b|\b([Uu]se|[Rr]un|with) "?({COMMANDS})\b(?! of|,)|\bthe command\b'
)
# A playtest's saved report lists the games that were kept, as commands. The page makes links of them.
ALLOWED = {"tablelog replay "}


def texts_in(path):
    """All but docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str) and n not in docstrings]


def test_no_message_below_the_command_line_names_a_command_or_a_flag():
    folders = ("events", "projections", "rules", "replay", "service")
    texts = {text for folder in folders for path in (ROOT / folder).rglob("*.py") for text in texts_in(path)}
    assert {text for text in texts if NAMES_A_COMMAND.search(text)} == ALLOWED


def test_every_action_has_words_and_is_documented():
    assert tuple(WORDS) == get_args(Action)
    documented = (ROOT / "docs/python.md").read_text("utf-8")
    assert [action for action in WORDS if f"`{action}`" not in documented] == []


def test_one_remedy_is_data_in_python_and_a_command_in_a_terminal(log):
    log.new("g", rules="pig", players="Ann, Bob")
    log.archive("g")
    with pytest.raises(Refusal) as caught:
        log.record("g", "5")
    refusal = caught.value
    assert (refusal.remedy.action, refusal.remedy.argument, refusal.ruling) == ("unarchive", "g", "")
    assert str(refusal) == f"{refusal.why}\nTo change it, bring it back first."
    assert refusal_text(refusal) == f'{refusal.why}\nTo bring it back, run: tablelog archive "g" --undo'


def test_an_entry_that_was_missed_before_the_end_has_a_way_in(log):
    log.new("g", rules="yahtzee", players="Ann")
    boxes = "ones twos threes fours fives sixes three-of-a-kind four-of-a-kind full-house small-straight large-straight"
    log.record("g", *(f"fill {box} 0" for box in boxes.split()), "fill chance 5", "fill yahtzee 50")
    with pytest.raises(Refusal) as caught:
        log.record("g", "fill bonus 100")
    assert "amend --insert" in refusal_text(caught.value)
    assert log.amend("g@12", "fill bonus 100", insert=True).state.scores == {"Ann": 155}
