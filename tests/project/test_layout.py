"""Which file may use which. docs/architecture.md has the same tables in words."""

import ast
import graphlib
import os
import re
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT

LAYERS = ["events", "projections", "rules", "replay", "service", "cli"]
REPLAY_FLOORS = [
    "report notation rulebooks job workers home",
    "store",
    "views",
    "edits",
    "exchange",
    "audit rule_check setups",
    "logbook",
    "analysis",
    "prompting",
]
PAGE_FLOORS = ["base", "cards", "entry", "replay", "season", "games", "record", "play", "lab", "app"]
MOST_FILES = 20


def module_of(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))]
MODULES = {module_of(path): path for path in SOURCES}


def imports(path):
    """Every module that a file imports, late or for types too. Ours come without `tablelog.`."""
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: len(path.parts) - node.level] if node.level else ()
            base = ".".join(filter(None, [*package, node.module]))
            inside = (f"{base}.{alias.name}".lstrip(".") for alias in node.names)
            yield from (name if name in MODULES else base for name in inside)


IMPORTS = {module: set(imports(path)) for module, path in MODULES.items()}


def uses(prefix):
    """Each module under a prefix, with each module that it imports."""
    return [(user, used) for user, all_used in IMPORTS.items() if f"{user}.".startswith(prefix) for used in all_used]


def test_each_folder_imports_only_from_those_below_it():
    for user, used in uses(""):
        assert used.split(".")[0] not in LAYERS[LAYERS.index(user.split(".")[0]) + 1 :], user


def test_each_floor_of_replay_imports_only_from_those_below_it():
    floors = {name: number for number, names in enumerate(REPLAY_FLOORS) for name in names.split()}
    for user, used in uses("replay."):
        if user != "replay" and used.split(".")[0] == "replay":
            assert floors[f"{used}.".split(".")[1]] <= floors[user.split(".")[1]], (user, used)


def test_no_modules_import_each_other_in_a_circle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) > len(MODULES)


def test_only_events_speaks_sql_and_rules_have_no_io_clock_or_luck():
    for user, used in uses(""):
        banned = set() if user.startswith("events") else {"sqlite3", "sqlite_utils"}
        if user.startswith(("rules", "projections")):
            banned |= {"random", "secrets", "time", "datetime", "os", "pathlib", "io", "sys"}
        assert used.split(".")[0] not in banned, user


def test_nothing_but_a_game_imports_a_game():
    assert [user for user, used in uses("") if used.startswith("rules.games") and "games" not in user] == []


def test_only_the_games_their_registry_and_the_demo_name_freeform():
    paths = [*SOURCES, *(path.relative_to(ROOT) for path in (ROOT / "service/page").rglob("*.js"))]
    naming = {path.as_posix() for path in paths if "freeform" in (ROOT / path).read_text("utf-8").lower()}
    outside = {name for name in naming if not name.startswith("rules/games/")}
    assert outside == {"rules/registry.py", "cli/commands/demo.py"}


def test_reading_and_editing_never_ask_whether_a_game_has_a_referee():
    for path in SOURCES:
        if path.parent.name in ("notation", "edits", "store"):
            assert ".refereed" not in (ROOT / path).read_text("utf-8"), path


def test_replay_names_no_games_words_or_cards():
    for path in (ROOT / "replay").rglob("*.py"):
        found = re.findall(
            r'"(?:bank|stop|loot|priest|tribe|joker|last-round)"|\b(?:CARDS|JOKER)\b', path.read_text("utf-8")
        )
        assert found == [], path


def test_the_operations_know_no_threads_and_nothing_of_the_server():
    server = ("asyncio", "threading", "concurrent", "multiprocessing", "service.http", "service.lanes", "service.lab")
    assert [user for user, used in uses("service.operations.") if used.startswith(server)] == []


def test_only_the_services_http_folder_speaks_http():
    assert {user.split(".")[1] for user, used in uses("service.") if used.startswith("starlette")} == {"http"}


def test_only_the_home_knows_the_systems_folders():
    assert [user for user, used in uses("") if used == "platformdirs"] == ["replay.home"]


def test_commands_use_the_front_door():
    for path in SOURCES:
        if path.parts[0] == "cli":
            assert not re.search(
                r"\b(store_of|_store|Location|Journal|Timeline)\b", (ROOT / path).read_text("utf-8")
            ), path


def test_each_floor_of_the_page_imports_only_from_those_below_it():
    page, graph = ROOT / "service/page", {}
    for path in page.glob("*/*.js"):
        names = re.findall(r'^import [^;]* from "(.*)";', path.read_text("utf-8"), re.MULTILINE)
        graph[path] = [Path(os.path.normpath(path.parent / name)) for name in names]
        assert all(PAGE_FLOORS.index(used.parent.name) <= PAGE_FLOORS.index(path.parent.name) for used in graph[path])
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def test_no_folder_has_more_files_than_one_can_take_in():
    files = [
        path for folder in (*LAYERS, "tests") for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".js")
    ]
    assert [folder for folder, count in Counter(path.parent for path in files).items() if count > MOST_FILES] == []


def test_every_folder_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {".".join(("tablelog", *path.parent.parts)) for path in SOURCES} | {"tablelog.samples"}


@pytest.mark.parametrize("heavy", ["rich", "prompt_toolkit", "starlette", "numpy"])
def test_recording_a_line_loads_no_drawing_serving_or_solving_library(friday, heavy):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from tablelog.cli.start import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "record", "friday", "note x"], capture_output=True, text=True)
    assert ("tablelog.replay" in done.stdout.split(), heavy in done.stdout.split()) == (True, False)


def test_the_library_never_hides_numpy_from_sqlite_utils():
    script = "import tablelog.replay, sqlite_utils.db; print(sqlite_utils.db.np.__name__)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "numpy\n"
