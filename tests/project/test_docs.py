"""The docs' examples run as written, and their generated parts are current."""

import doctest
import io
import re
import runpy
import shlex
from pathlib import Path

import click
import pytest
from helpers import ROOT

from tablelog.cli.main import tablelog as root
from tablelog.replay import check_rules

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIAL = ROOT / "docs/add-a-rule-set.md"
FILE = re.compile(r"# ([\w-]+\.py)\n")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def with_blocks(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def run_console(block, cli):
    """An example shows some of a command's lines, in order. Three dots stand for anything."""
    examples = re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
    for command, *shown in map(str.splitlines, examples):
        typed = command.removesuffix("# refused")
        output = cli(*shlex.split(typed)[1:], status=int(typed != command)).output
        printed = iter(" ".join(line.split()) for line in output.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
            assert any(re.fullmatch(pattern, other) for other in printed), f"{command} did not print: {line}\n{output}"
    return len(examples)


def follow(page, cli):
    """Run the commands and save the files, in page order. A file is a Python block that starts with its name."""
    commands = 0
    for language, block in re.findall(r"```(console|python)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if language == "console":
            commands += run_console(block, cli)
        elif named := FILE.match(block):
            Path(named[1]).write_text(block, "utf-8")
    return commands


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@with_blocks("console")
def test_the_commands_print_what_the_page_shows(page, cli):
    assert follow(page, cli)


@with_blocks("pycon")
def test_the_python_examples_give_what_the_page_shows(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


@with_blocks("tlog")
def test_the_notation_examples_import(page, log):
    for number, text in enumerate(blocks(page, "tlog")):
        assert log.import_file(io.BytesIO(text.encode()), name=f"g{number}").entries


FILES = [block for page in PAGES for block in blocks(page, "python") if FILE.match(block) and "RuleSet" in block]


@pytest.mark.parametrize("text", FILES, ids=lambda text: FILE.match(text)[1])
def test_each_file_of_rules_passes_its_check(text):
    path = Path(FILE.match(text)[1])
    path.write_text(text, "utf-8")
    assert check_rules(path).problems == ()


def test_a_friend_can_follow_the_tutorials_steps_for_a_shared_game(tmp_path, monkeypatch, cli):
    follow(TUTORIAL, cli)
    monkeypatch.setenv("TABLELOG_DB", str(tmp_path / "friend.db"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "friend"))
    (steps,) = blocks(TUTORIAL, "sh")
    _, replayed, asked, audited = (cli(*shlex.split(step)[1:], input="y\n").output for step in steps.splitlines())
    assert "Ann wins" in replayed
    assert "class Boston(RuleSet)" in asked
    assert "monday: ok" in audited


def test_the_generated_docs_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", root.list_commands(None))
def test_each_commands_help_has_an_example_that_parses(name, cli):
    examples = re.findall(r"^ +tablelog (.*)", cli(*name.split(), "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        context = click.Context(root)
        verb, command, words = root.resolve_command(context, shlex.split(example.partition(" > ")[0]))
        assert command.make_context(verb, words, context).args == []
