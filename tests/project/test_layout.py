import ast
import re
import subprocess
import sys
import tomllib

import pytest
from helpers import ROOT

LAYERS = ["events", "projections", "rules", "replay", "service", "cli"]
SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))]


def imports(path):
    """The layers and the outside modules that a file imports."""
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, len(path.parts)):
            yield from [node.module.split(".")[0]] if node.module else (alias.name for alias in node.names)


def test_each_folder_imports_only_from_those_below_it():
    for path in SOURCES:
        assert not set(imports(path)) & set(LAYERS[LAYERS.index(path.parts[0]) + 1 :]), path


def test_only_events_speaks_sql_and_rules_have_no_io_clock_or_luck():
    for path in SOURCES:
        banned = set() if path.parts[0] == "events" else {"sqlite3", "sqlite_utils"}
        if path.parts[0] in ("rules", "projections"):
            banned |= {"random", "secrets", "time", "datetime", "os", "pathlib", "io", "sys"}
        assert not set(imports(path)) & banned, path


def test_no_game_is_imported_outside_rules():
    games = "|".join(path.parent.name for path in (ROOT / "rules").glob("*/__init__.py"))
    for path in SOURCES:
        assert not re.search(rf"rules\.({games})\b", (ROOT / path).read_text("utf-8")), path


def test_every_folder_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {".".join(("tablelog", *path.parent.parts)) for path in SOURCES} | {"tablelog.samples"}


@pytest.mark.parametrize("heavy", ["rich", "prompt_toolkit", "starlette"])
def test_recording_a_line_loads_no_drawing_or_serving_library(friday, heavy):
    script = "import sys; from tablelog.cli.main import tablelog as t; t(standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "record", "friday", "note x"], capture_output=True, text=True)
    assert ("tablelog.replay" in done.stdout.split(), heavy in done.stdout.split()) == (True, False)
