"""House rules that have been saved under a name, a file each in the user's config folder."""

import json
from pathlib import Path
from typing import Any, NamedTuple, cast

from ...events import Options, Refusal, quoted
from ..home import Home
from .trust import changing, write_whole


class Saved(NamedTuple):
    """Saved house rules, for the rule set that `rules` names.

    If that came from a file, `sha256` is its source's digest, and the source must still be trusted.
    """

    rules: str
    sha256: str
    options: Options


def _path(name: str) -> Path:
    return Home.find().house_rules / f"{name}.json"


def names() -> list[str]:
    return sorted(path.stem for path in Home.find().house_rules.glob("*.json"))


def damaged(name: str, why: str) -> Refusal:
    why = f"The house rules {quoted(name)} in {_path(name)} cannot be used. {why}"
    return Refusal("unreadable", why).suggest("remove-rules", name)


def _saved(found: Any) -> Saved | None:
    fields = cast("dict[str, Any]", found) if isinstance(found, dict) else {}
    rules, sha256, options = fields.get("rules"), fields.get("sha256", ""), fields.get("options")
    is_whole = isinstance(rules, str) and isinstance(sha256, str) and isinstance(options, dict)
    return Saved(cast(str, rules), sha256, cast(Options, options)) if is_whole else None


def saved_in(raw: bytes) -> Saved | None:
    """The house rules in a file from elsewhere, if that is what it holds."""
    try:
        found = json.loads(raw)
        json.dumps(found, ensure_ascii=False).encode()  # An escape may stand for half a character.
    except (ValueError, RecursionError):
        return None
    return _saved(found)


def read(name: str) -> Saved:
    try:
        saved = _saved(json.loads(_path(name).read_bytes()))
    except OSError as error:
        raise damaged(name, f"{error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise damaged(name, "The file is not JSON.") from error
    if not saved:
        raise damaged(name, 'The file does not have "rules" and "options".')
    return saved


def save(name: str, saved: Saved) -> None:
    write_whole(_path(name), json.dumps(saved._asdict(), indent=2) + "\n")


def remove(name: str) -> None:
    with changing():
        _path(name).unlink(missing_ok=True)
