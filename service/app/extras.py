"""The large packages that the app starts without. A request that imports one is stopped, and sent again with it."""

import io
import sys
import zipfile
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ...replay.analysis.bots.cache import SHIPPED

EXTRAS = ("numpy", "python_calamine", SHIPPED)
"""The build packs each as a file of its own, called `NAME.zip`."""


class Missing(BaseException):
    """It is not an `Exception`, so that no reader or rule takes it for a fault of its own."""

    def __init__(self, name: str) -> None:
        self.name = name


class Extras:
    """A finder for the import system."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        sys.meta_path.insert(0, self)

    def add(self, name: str, archive: bytes) -> None:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(self._folder / name)

    def find_spec(self, name: str, _path: object = None, _target: object = None, /) -> ModuleSpec | None:
        if name not in EXTRAS:
            return None
        if not (self._folder / name).exists():
            raise Missing(name)
        return PathFinder.find_spec(name, [str(self._folder.joinpath(name, *name.split(".")[:-1]))])
