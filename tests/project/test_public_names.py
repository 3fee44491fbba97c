"""public.txt pins each name that the user docs show, once. A line leaves it only with a step in the changelog.

A result's attributes are its JSON keys, so both are pinned under the command that prints it. The HTTP API answers with
the same results, and the examples in its own page are run by another test.
"""

import inspect
import io
import json
import re
import shlex

import attrs
import click
from helpers import ROOT, Game, documented_rules

from tablelog import replay, rules
from tablelog.cli.main import tablelog
from tablelog.replay.analysis.bots.user_bot import View
from tablelog.replay.analysis.lab.batches import Row
from tablelog.replay.analysis.study import Settings
from tablelog.rules.search.node import start_of
from tablelog.service.http.api import ROUTES
from tablelog.service.operations import OPERATIONS
from tablelog.service.operations.lab import Trial

NOT_FOR_USERS = ("architecture", "format", "performance")
INTERVAL = ("p", "low", "high")
BY_NAME = {"scores", "pools", "win", "standing", "catches", "abilities", "litters", "area", "loot", "unrolled"}
BY_NAME |= {"decks", "tracks", "options", "house_rules", "versus", "entries", "anytime", "left", "right"}
BY_NAME |= {"worth", "win_chances", "bids", "tricks", "bags", "notes", "next_rows"}
BY_NAME |= {"teams", "cells", "totals", "against", "cards", "points", "players", "values", "sweeps", "house_rules"}
SAME_RESULT = dict.fromkeys(("carry", "undo", "restore", "revert"), "amend") | {"branch": "record", "play": "record"}
COMMANDS = """rules
rules kirkbuzzer
new g --rules kirkbuzzer --players A,B,C --option rounds=1
record g '3 5 stop 2 4 stop' 'B: score 1 ! x' '6 1 stop'
show kirkbuzzer@5
show kirkbuzzer-alternating@9
show goblin-tribe@2
show goblin-tribe@8
show goblin-tribe@75
show freeform
replay g
log goblin-tribe
branch g@10 b --instead 4
diff g g/b
play g/b
chances g@3 --games 5
whatif g@9 --games 5
review g --games 200
chances yahtzee@3 --games 5
whatif yahtzee@2
whatif yahtzee@3 --wins --games 5
review yahtzee
whatif g@2 --games 5
odds kirkbuzzer
balance kirkbuzzer --players 3 --games 5
balance kirkbuzzer --players 3 --games 5 --versus debt=yes
balance kirkbuzzer --players 3 --games 100 --option rounds=1 --keep 1
balance kirkbuzzer --players 3 --games 100 --sweep rounds=1,3 --keep 1
new whist --rules freeform --players A,B,C --option wins=highest --option dice=2d6
record whist 'table: team Red = A, C' 'table: scores 1 2 3 tricks' 'A: 7'
show whist
dice
dice whist
standings
rename --everywhere --player Cy Cyril
amend g@1 2
carry g/b
undo g
restore g~1
revert g
history g
export g
games
branches g
audit g --seal 1-00000000000000000000
audit
rename g h
archive h
backup copy.db
restore-backup copy.db
show yahtzee@1
show farkle@1
show yahtzee
show yatzy
rules new mine.py
rules check mine.py
rules check broken.py
rules add mine.py
new m --rules mine --players A,B
rules trust m
rules remove mine
new farm --rules farm.py --players A,B
record farm 'cow hen fox'
dice farm"""
OUR_OWN = "stock|pack|pool|only|loose|any_kind|example"
RULES_API = """RuleSet: title about version seats options actors entries aliases deeds settled wording decks
lowest_wins ending players header option playing leaders rounds_played set_up turn is_over next_turn may_cut_in
summary badges panels pools scoring_sides sheet_note after_leaving
Play: table player ask offer roll roll_and_keep draw cards_left score count mark knock_out shuffle put take call
say show move begin_round begin_turn next_player next_in end
Table: scores counters marks tracks decks turns pools
Answer: numbers actor verb faces words word number
Panel: grid
Rolled: actor faces sides"""


def parameters(function):
    signature = inspect.signature(function).parameters.values()
    for place, parameter in enumerate(p for p in signature if p.name != "self"):
        where = {parameter.KEYWORD_ONLY: "", parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        default = "=..." if " at 0x" in default or "NOTHING" in default else default
        yield f"{where.get(parameter.kind, f'{place}:')}{parameter.name}{default}"


def has_parameters(member):
    return callable(member) and any(parameters(member))


def public_functions():
    functions = {name: getattr(replay, name) for name in replay.__all__ if name not in ("Refusal", "State")}
    return functions | {f"Logbook.{name}": member for name, member in vars(replay.Logbook).items() if name[0] != "_"}


def python_names():
    functions = public_functions()
    yield from (f"python {name}" for name in (*replay.__all__, *functions) if not has_parameters(functions.get(name)))
    yield from (f"python {name}({each})" for name, function in functions.items() for each in parameters(function))
    yield from (f"python **settings {key}" for key in Settings.__annotations__)
    yield from (
        f"python bot view.{name}" for name in dir(View(start_of(Game("pig").referee.rules), [], None)) if name[0] != "_"
    )
    yield f"csv balance {','.join(Row._fields)}"
    yield from (f"python Refusal.{name}" for name in vars(replay.Refusal("invalid", "")))


def rules_names():
    yield from (f"rules {name}" for name in rules.__all__)
    for name in ("Choose", "Draw", "Figures", "Line", "Option", "Order", "Panel", "Roll", "Take"):
        public = (each for each in parameters(getattr(rules, name)) if not re.search(f":({OUR_OWN})=", each))
        yield from (f"rules {name}({each})" for each in public)
    examples = {"RuleSet": Game("pig").referee.rules}
    for word in RULES_API.split():
        if word.endswith(":"):
            owner = word[:-1]
            continue
        member = getattr(examples.get(owner) or getattr(rules, owner), word)
        if not (inspect.isroutine(member) and has_parameters(member)):
            yield f"rules {owner}.{word}"
        else:
            yield from (f"rules {owner}.{word}({each})" for each in parameters(member))


def command_names():
    for name, command in [("", tablelog), *((n, tablelog.get_command(None, n)) for n in tablelog.list_commands(None))]:
        arguments = [p.name.upper() for p in command.params if isinstance(p, click.Argument)]
        yield " ".join(filter(None, ["command", name, *arguments]))
        flags = [flag for p in command.params if isinstance(p, click.Option) for flag in p.opts]
        yield from (" ".join(filter(None, ["command", name, flag])) for flag in flags)


def route_names():
    yield from (f"route {min(route.methods)} {route.path}" for route in ROUTES)
    requests = {name: each.request for name, each in OPERATIONS.items() if not each.app_only} | {"POST /lab": Trial}
    for name, request in requests.items():
        fields = attrs.fields_dict(request).keys() - {"branch", "head", "key"}  # The page's tests send these.
        yield from (f"request {name} {field}" for field in fields if f"{{{field}}}" not in name)


def keys(value, path=""):
    if isinstance(value, list):
        yield from (key for item in value for key in keys(item, f"{path}[]"))
    elif isinstance(value, dict):
        is_by_name = path.rpartition(".")[2] in BY_NAME and "p" not in value
        if value.keys() >= set(INTERVAL):
            yield f"{path}.{','.join(INTERVAL)}"
            value = {key: item for key, item in value.items() if key not in INTERVAL}
        for key, item in value.items():
            yield from () if is_by_name else [f"{path}.{key}"]
            yield from keys(item, f"{path}.{'*' if is_by_name else key}")


def json_names(cli):
    files = [path for kind in ("tlog", "csv", "json") for path in sorted((ROOT / "samples").glob(f"*.{kind}"))]
    lines = [f"import {shlex.quote(str(path))}" for path in files]
    printed = {}
    for words in map(shlex.split, [*lines, *COMMANDS.splitlines()]):
        value = json.loads(cli(*words, "--json", status=int("--seal" in words or "broken.py" in words)).stdout)
        name = " ".join(words[:2]) if " ".join(words[:2]) in tablelog.list_commands(None) else words[0]
        printed.setdefault(SAME_RESULT.get(name, name), set()).update(keys(value))
    # A write's answer holds a state, which is listed once, under show.
    state = printed["show"] | {f".state{key}" for key in printed["show"]}
    for command, found in printed.items():
        is_a_write = ".head" in found or ".state" in found
        yield from (f"json {command} {key}" for key in found if command == "show" or not (is_a_write and key in state))
        if is_a_write:
            yield f"json {command} has a state"


def shown_words():
    """Every word that the user docs set as code."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "".join(page.read_text("utf-8") for page in pages if page.stem not in NOT_FOR_USERS)
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", text))))


def is_shown(name, words):
    kind, _, rest = name.partition(" ")
    if kind in ("command", "route", "csv") or rest.endswith("has a state"):
        return True
    last_part = re.sub(r"=.*|\d+:", "", rest.removeprefix("**settings ").removeprefix("bot "))
    return set(re.findall(r"\w+", last_part.split()[-1])) <= words


def test_the_names_that_the_docs_show_are_pinned_and_none_has_gone(cli, log, tmp_path, monkeypatch, pytestconfig):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("if")
    documented_rules(tmp_path, "farm")
    log.import_file(io.BytesIO(b"rules: freeform\nplayers: A"), name="csv")
    columns = f"csv {log.export('csv', 'csv').strip()}"
    found = {*python_names(), *rules_names(), *command_names(), *route_names(), *json_names(cli), columns}
    words, file = shown_words(), ROOT / "tests/project/public.txt"
    listed, shown = set(file.read_text("utf-8").splitlines()), {name for name in found if is_shown(name, words)}
    # A key that holds a pinned key is promised by that one.
    holders = {
        name[: part.start()] for name in shown if name[:4] == "json" for part in re.finditer(r"(?<! )\.|\[]", name)
    }
    # So is a route, by a pinned field of its request.
    holders |= {"route {1} /api{2}".format(*name.split()) for name in shown if name.startswith("request ")}
    shown -= holders
    if pytestconfig.getoption("pin"):
        listed = (listed | shown) - holders
        file.write_text("".join(f"{name}\n" for name in sorted(listed)), "utf-8")
    assert sorted(listed - found) == [], "these were promised"
    assert sorted(shown - listed) == [], "the docs show these, so pin them: pytest tests/project --pin"
