"""Stopping rule code that never returns. Each of its loops and functions is made to look at a clock."""

import ast
import threading
from time import monotonic

SECONDS = 2
TICK = "__tick__"
# No one step counts for more seconds than this, so a laptop that slept is not taken for an endless loop.
_LONGEST_STEP = 0.1


class Runaway(BaseException):
    """Raised in rule code that has run too long.

    `except Exception` does not catch it, and a loop that does catch it gets it again.
    """


class Watch(threading.local):
    """One thread's clock. `is_on` is true while rule code runs on the thread."""

    is_on = False
    spent = 0.0
    last = 0.0


watch = Watch()


def tick() -> bool:
    own = watch.__dict__
    if own.get("is_on"):
        now = monotonic()
        if own["last"]:
            step = now - own["last"]
            own["spent"] += step if step < _LONGEST_STEP else _LONGEST_STEP
            if own["spent"] > SECONDS:
                raise Runaway
        own["last"] = now
    return True


def _call(where: ast.AST) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(TICK, ast.Load()), [], []), where)


def with_ticks(tree: ast.Module) -> ast.Module:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.AsyncFor):
            node.body.insert(0, ast.copy_location(ast.Expr(_call(node)), node))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.body.insert(int(ast.get_docstring(node) is not None), ast.copy_location(ast.Expr(_call(node)), node))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_call(node), node.body]), node.body)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call(node.iter))
    return ast.fix_missing_locations(tree)
