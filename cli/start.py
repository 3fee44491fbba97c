"""Where the `tablelog` command starts."""

import sys
from importlib import import_module
from typing import Any, cast

_SLOW_TO_IMPORT = ("numpy", "pandas")


def main() -> None:
    """sqlite-utils imports numpy and pandas if it can, only to name their types, which would double a `record`'s time.

    The command owns its process, so it may hide them for that moment. The library never does.
    """
    hidden, modules = [name for name in _SLOW_TO_IMPORT if name not in sys.modules], cast(Any, sys.modules)
    modules.update(dict.fromkeys(hidden))
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del modules[name]
    from .main import main as run
    from .signals import tidy_on_sigterm

    with tidy_on_sigterm():
        run()
