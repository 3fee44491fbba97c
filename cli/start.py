"""Where the `tablelog` command starts."""

import sys
from importlib import import_module
from typing import Any, cast

_SLOW_TO_IMPORT = ("numpy", "pandas")


def main() -> None:
    """Run the command, with numpy and pandas hidden while sqlite-utils is imported. sqlite-utils imports them only to
    name their types, which would double the time that `record` takes.

    The command owns its process, so it may hide them. The library never does.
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
