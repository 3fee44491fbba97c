"""Finding misspellings that Python accepts in silence: a setting, a hook or a counter whose name nothing looks for."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from ...projections.marks import Counters
from ...rules import RuleSet
from ...rules.faults import RuleFault
from .blame import running_line
from .guarding import Guarded

_OTHER_WORDS = {"game_over": "is_over", "is_finished": "is_over", "is_terminal": "is_over", "players": "seats"}
_NEAR = 0.8


def _members(tree: ast.Module, name: str) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        for member in node.body if isinstance(node, ast.ClassDef) and node.name == name else ():
            if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
                yield member.name, member.lineno
            elif isinstance(member, ast.Assign) and isinstance(member.targets[0], ast.Name):
                yield member.targets[0].id, member.lineno


def misspelt_member(rules: type[Guarded]) -> RuleFault | None:
    """Find a member that the file never uses, and whose name is nearly that of a member of `RuleSet`."""
    tree = ast.parse(rules.author.source)
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    used |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    known = [name for name in dir(RuleSet) if not name.startswith("_")]
    for name, line in _members(tree, rules.__name__):
        near = [_OTHER_WORDS[name]] if name in _OTHER_WORDS else get_close_matches(name, known, 1, _NEAR)
        if near and name not in used and name not in known:
            return rules.author.fault(line, f'have "{name}", which nothing uses.', f'Did you mean "{near[0]}"?')
    return None


class NotedCounters(Counters):
    """Counters that remember which line first read a counter that had never been counted."""

    def __init__(self, counted: Counters) -> None:
        super().__init__(counted)
        self.missed: dict[tuple[str, str], int] = {}

    def __missing__(self, key: tuple[str, str]) -> int:
        if key not in self.missed:
            self.missed[key] = running_line()
        return 0

    def misspelt(self, rules: Guarded) -> RuleFault | None:
        counted = sorted({counter for counter, _ in self})
        for key, line in self.missed.items():
            is_swapped = isinstance(key, str) or (key[0] in rules.everyone and key[1] not in rules.everyone)
            near = [
                name for name in counted if key[0] not in counted and key[0] in (f"{name}s", name.removesuffix("s"))
            ]
            if is_swapped or near:
                advice = f'Did you mean "{near[0]}"?' if near else "Expected table.counters[counter, who]."
                return rules.author.fault(line, f"read the counter {key!r}, which is never counted.", advice)
        return None
