"""House rules, and how their typed values are read."""

import re
from typing import Literal

from attrs import Factory, field, frozen

from ..events import Refusal, fold, limits, quoted
from ..events.names import tidy, visible
from .dice import dice_kind
from .wording import listed

_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBERS = re.compile("-?[0-9]{1,9}(?: ?/ ?-?[0-9]{1,9}){0,19}")


def _usual_most(option: "Option") -> int:
    return max(limits.ROUNDS, 10 * option.default) if isinstance(option.default, int) else limits.ROUNDS


@frozen
class Option:
    """A house rule.

    Its value is yes or no, a whole number or a word, like its default. A word is one of `choices`, or fits `pattern`,
    or else names dice, as `example` does. A `tacit` option is left out of a game's header while it has its
    default.
    """

    name: str
    default: int | bool | str
    meaning: str
    least: int = 0
    most: int = Factory(_usual_most, takes_self=True)
    choices: tuple[str, ...] = field(default=(), converter=tuple[str, ...])
    example: str = ""
    tacit: bool = False
    lists: Literal["", "names", "numbers"] = ""
    pattern: str = ""


def amount(name: str, default: int, meaning: str, least: int, most: int) -> Option:
    """Make an option for one of a rulebook's numbers, which few groups will change."""
    return Option(name, default, meaning, least, most, tacit=True)


def hyphenated(name: str) -> str:
    """The form in which the names of options and rule sets are matched."""
    return re.sub("[ _]", "-", fold(name))


def _read_names(option: Option, text: str) -> str:
    """A name may be empty, so that `//Eggs` names only the third."""
    parts = visible(text).split("/")
    limits.within(len(parts), limits.PLAYERS, f"names in the option {option.name}")
    names = [tidy(part, option.name.removesuffix("s"), ",;=#/") if part.strip() else "" for part in parts]
    keys = [fold(name) for name in names]
    if twice := next((name for name in names if name and keys.count(fold(name)) > 1), None):
        raise Refusal("invalid", f"The option {option.name} has {quoted(twice)} twice.", "Expected different names.")
    return "/".join(names).rstrip("/")


def read_value(option: Option, typed: object) -> int | bool | str:
    text = fold(str(typed))
    if option.lists == "names":
        return _read_names(option, str(typed))
    if option.lists == "numbers":
        if not text or _NUMBERS.fullmatch(text):
            return text.replace(" ", "")
        expected = "up to 20 whole numbers with a slash between them, such as 26/78"
    elif isinstance(option.default, bool):
        if text in _SWITCH:
            return _SWITCH[text]
        expected = "yes or no"
    elif option.pattern:
        if re.fullmatch(option.pattern, text):
            return text
        expected = f"something like {option.example} or {option.default}"
    elif isinstance(option.default, str):
        for word in (option.default, *option.choices):
            if fold(word) == text:
                return word
        if option.example and (kind := dice_kind(text)) and 0 < kind.number <= limits.DICE and len(kind.faces) > 1:
            return str(kind)
        expected = listed(option.choices, "or") or f"dice such as {option.example}, or {option.default}"
    elif re.fullmatch("-?[0-9]{1,9}", text) and option.least <= int(text) <= option.most:
        return int(text)
    else:
        expected = f"a whole number from {option.least} to the limit of {option.most:,}"
    raise Refusal("invalid", f"The option {option.name} cannot be {quoted(text)}.", f"Expected {expected}.")
