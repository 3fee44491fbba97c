"""From the text of a rules file to a rule set. This runs the text, so only trusted text may come here."""

import ast
import sys
from functools import lru_cache
from types import ModuleType
from typing import Any

from ...events import Header
from ...rules import RuleSet
from .blame import Author
from .guarding import Guarded, guarded
from .sizes import CHECKERS, with_size_checks
from .trust import digest
from .vetting import vet_class
from .watch import TICK, tick, with_ticks

_EXPECTED = 'Expected one class such as "class Pig(RuleSet)".'


def module_of(author: Author, expected: str) -> ModuleType:
    try:
        tree = with_ticks(with_size_checks(ast.parse(author.source, author.file)))
        code = compile(tree, author.file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, why = getattr(error, "lineno", 0) or 0, getattr(error, "msg", str(error))
        raise author.fault(line, f"are not Python: {why}.", expected) from error
    module = ModuleType(f"tablelog_rules_{digest(author.source)[:16]}")
    vars(module).update(CHECKERS, **{TICK: tick})
    sys.modules[module.__name__] = module  # Dataclasses and typing look a class's module up.
    author.run(0, exec, code, vars(module))
    return module


def _line_of(rules: type, author: Author) -> int:
    classes = (node for node in ast.walk(ast.parse(author.source)) if isinstance(node, ast.ClassDef))
    return next((node.lineno for node in classes if node.name == rules.__name__), 0)


def load_afresh(source: str, file: str) -> type[Guarded]:
    author = Author(file, source)
    module = module_of(author, _EXPECTED)
    classes = {member for member in vars(module).values() if isinstance(member, type) and issubclass(member, RuleSet)}
    own = [rules for rules in classes if rules.__module__ == module.__name__]
    found = [rules for rules in own if not any(other is not rules and issubclass(other, rules) for other in own)]
    if len(found) != 1:
        names = " and ".join(sorted(rules.__name__ for rules in found))
        raise author.fault(0, f"have {'several rule sets: ' + names if found else 'no rule set'}.", _EXPECTED)
    author.run(_line_of(found[0], author), vet_class, found[0])

    def for_a_worker(self: RuleSet) -> tuple[Any, ...]:
        return _remade, (self.header, file)

    return guarded(found[0], author, {"__reduce__": for_a_worker})


load = lru_cache(maxsize=64)(load_afresh)


def _remade(header: Header, file: str) -> RuleSet:
    """Rebuild a rule set in a worker process. The process that sent the source has already trusted it."""
    return load(header.source, file)(header)
