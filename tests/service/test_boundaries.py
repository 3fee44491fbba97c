"""The commands and the service stay outside the log, and HTTP stays in its folder."""

import ast

from helpers import ROOT

INSIDE = {"store_of", "Spot", "Journal", "Timeline", "Store", "Runner"}


def imported(path):
    """Every part of every dotted name that a file imports."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module or "").split(".")
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (part for alias in node.names for part in alias.name.split("."))


def test_the_commands_and_the_service_import_nothing_of_a_logbook_s_inside():
    for path in [*(ROOT / "cli").rglob("*.py"), *(ROOT / "service").rglob("*.py")]:
        assert not set(imported(path)) & INSIDE, path


def test_only_the_http_folder_of_the_service_knows_http():
    for path in (ROOT / "service").rglob("*.py"):
        if not path.is_relative_to(ROOT / "service/http"):
            assert not set(imported(path)) & {"http", "starlette", "uvicorn"}, path
