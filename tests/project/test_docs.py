"""The docs' examples run as written, and their generated parts are current."""

import doctest
import io
import re
import runpy
import shlex
import sys

import click
import pytest
from helpers import ROOT, Game, play_randomly

import tablelog.rules.games
from tablelog.cli.main import tablelog as root
from tablelog.rules.registry import RULE_SETS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NEW_RULES = ROOT / "docs/add-a-rule-set.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def with_blocks(language):
    pages = [page for page in PAGES if blocks(page, language) and page != NEW_RULES]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def run_console(page, cli):
    """An example shows some of a command's lines, in order. Three dots stand for anything."""
    examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    for command, *shown in map(str.splitlines, examples):
        printed = iter(" ".join(line.split()) for line in cli(*shlex.split(command)[1:]).output.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
            assert any(re.fullmatch(pattern, other) for other in printed), f"{command} did not print: {line}"
    return len(examples)


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@with_blocks("console")
def test_the_commands_print_what_the_page_shows(page, cli):
    assert run_console(page, cli)


@with_blocks("pycon")
def test_the_python_examples_give_what_the_page_shows(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


@with_blocks("tlog")
def test_the_notation_examples_import(page, log):
    for number, text in enumerate(blocks(page, "tlog")):
        assert log.import_file(io.BytesIO(text.encode()), name=f"g{number}").entries


def test_the_new_rule_set_on_its_page_is_short_and_works_with_one_line_to_register_it(tmp_path, monkeypatch, cli):
    package, registration = blocks(NEW_RULES, "python")
    assert len(package.splitlines()) < 80
    (tmp_path / "pig").mkdir()
    (tmp_path / "pig/__init__.py").write_text(package)
    monkeypatch.setattr(tablelog.rules.games, "__path__", [*tablelog.rules.games.__path__, str(tmp_path)])
    monkeypatch.setitem(RULE_SETS, "pig", "")
    exec(registration)
    assert run_console(NEW_RULES, cli)
    for seed in range(10):
        game = Game("pig", goal=20)
        list(play_randomly(game, seed, rulings=0.05))
        assert game.winners is not None
    del sys.modules["tablelog.rules.games.pig"]


def test_the_generated_docs_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", root.list_commands(None))
def test_each_commands_help_has_an_example_that_parses(name, cli):
    examples = re.findall(r"^ +tablelog (.*)", cli(name, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        verb, *words = shlex.split(example)
        assert root.get_command(None, verb).make_context(verb, words, click.Context(root)).args == []
