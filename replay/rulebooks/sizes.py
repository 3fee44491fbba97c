"""Stopping rule code before it makes a huge number, list or text.

The clock in `watch` cannot stop one operation half way, so each that can be huge is rewritten to check its size first.
"""

import ast
import operator
from collections import deque
from collections.abc import Callable, Iterator, Sized
from fractions import Fraction
from math import log10
from typing import Any, cast

from .watch import tick

DIGITS = 100_000
ITEMS = 10_000_000

_SEQUENCES = (str, list, tuple, bytes, bytearray, deque)
_EXACT = (int, Fraction)
_OPERATORS: dict[type, str] = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_READ_IT_ALL = {"list", "tuple", "set", "frozenset", "dict", "sorted", "sum", "min", "max", "Counter", "deque"}
_METHODS_THAT_READ_IT_ALL = {"extend", "join", "update", "fromkeys"}


def _check_digits(digits: float) -> None:
    if digits > DIGITS:
        raise OverflowError(f"that number would be over the limit of {DIGITS:,} digits")


def _check_items(count: int) -> None:
    if count > ITEMS:
        raise OverflowError(f"that list or text would be over the limit of {ITEMS:,} items")


def _digits(number: int | Fraction) -> float:
    return log10(max(abs(number.numerator), number.denominator))


def _check_add(left: Any, right: Any) -> None:
    if isinstance(left, _SEQUENCES) and isinstance(right, Sized):
        _check_items(len(cast(Sized, left)) + len(right))


def _check_mul(left: Any, right: Any) -> None:
    if isinstance(left, _EXACT) and isinstance(right, _EXACT):
        _check_digits(_digits(left) + _digits(right))
    elif isinstance(left, _SEQUENCES) and isinstance(right, int):
        _check_items(len(cast(Sized, left)) * right)
    elif isinstance(left, int) and isinstance(right, _SEQUENCES):
        _check_items(left * len(cast(Sized, right)))


def _check_pow(base: Any, power: Any) -> None:
    if isinstance(base, _EXACT) and isinstance(power, _EXACT) and (power > 0 or isinstance(base, Fraction)):
        _check_digits(_digits(base) * min(abs(power), 10 * DIGITS))


def _check_lshift(number: Any, places: Any) -> None:
    if isinstance(number, int) and isinstance(places, int) and number:
        _check_digits(_digits(number) + log10(2) * min(places, 10 * DIGITS))


def _checked(check: Callable[[Any, Any], None], operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: Any, right: Any) -> Any:
        check(left, right)
        return operation(left, right)

    return checked


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        _check_pow(base, exp)
    return cast(Any, pow(base, exp, mod))


def _counted(items: Iterator[Any]) -> Iterator[Any]:
    for count, item in enumerate(items, 1):
        _check_items(count)
        tick()
        yield item


def _bounded(items: Any) -> Any:
    """Check a collection's size before a call reads all of it."""
    if isinstance(items, range):
        _check_items(len(items[: ITEMS + 1]))
    elif isinstance(items, _SEQUENCES):
        _check_items(len(cast(Sized, items)))
    elif isinstance(items, Iterator):
        return _counted(cast("Iterator[Any]", items))
    return cast(Any, items)


_CHECKS = {"add": _check_add, "mul": _check_mul, "pow": _check_pow, "lshift": _check_lshift}
CHECKERS: dict[str, Callable[..., Any]] = {
    **{
        f"__checked_{prefix}{name}__": _checked(check, getattr(operator, prefix + name))
        for name, check in _CHECKS.items()
        for prefix in ("", "i")
    },
    "__checked_items__": _bounded,
    "pow": _pow,
}
"""What the rewritten code needs among its globals."""


def _call(name: str, where: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(f"__checked_{name}__", ast.Load()), list(arguments), []), where)


def _operation(operation: ast.operator, *operands: ast.expr) -> str | None:
    """Return the operation's name if it needs a size check. Adding a plain number needs none."""
    has_a_number = any(isinstance(each, ast.Constant) and not isinstance(each.value, str | bytes) for each in operands)
    return None if isinstance(operation, ast.Add) and has_a_number else _OPERATORS.get(type(operation))


class _Rewriter(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = _operation(node.op, node.left, node.right)
        return _call(name, node, node.left, node.right) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """In `a[b] *= c`, `a` and `b` must still be worked out only once, so they are given names first."""
        self.generic_visit(node)
        if not (name := _operation(node.op, node.value)):
            return [node]
        steps: list[ast.stmt] = []

        def named(value: ast.expr) -> ast.expr:
            steps.append(ast.Assign([ast.Name(part := f"__part_{len(steps)}__", ast.Store())], value))
            return ast.Name(part, ast.Load())

        match target := node.target:
            case ast.Name():
                old = ast.Name(target.id, ast.Load())
            case ast.Attribute():
                target.value = named(target.value)
                old = ast.Attribute(target.value, target.attr, ast.Load())
            case ast.Subscript():
                target.value, target.slice = named(target.value), named(target.slice)
                old = ast.Subscript(target.value, target.slice, ast.Load())
        steps.append(ast.Assign([target], _call(f"i{name}", node, old, node.value)))
        return [ast.copy_location(step, node) for step in steps]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.func, node.args:
            case _, [ast.Starred() | ast.GeneratorExp()]:
                pass  # Each has its own check.
            case ast.Name(id=name), [items] if name in _READ_IT_ALL:
                node.args = [_call("items", node, items)]
            case ast.Attribute(attr=name), [items] if name in _METHODS_THAT_READ_IT_ALL:
                node.args = [_call("items", node, items)]
            case _:
                pass
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _call("items", node, node.value)
        return node


def with_size_checks(tree: ast.Module) -> ast.Module:
    return ast.fix_missing_locations(_Rewriter().visit(tree))
