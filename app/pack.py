"""Packs the app's Python into zip files. It runs in Pyodide, since bytecode is made by the Python that will run it.

Most of a plain Pyodide's start goes on compiling. So the modules that the app starts with are packed as bytecode.
Bytecode is larger than source, so the libraries' other modules are packed as source without comments or docstrings.
"""

import ast
import gzip
import importlib
import io
import marshal
import sys
import tomllib
import warnings
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath
from types import ModuleType
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is never compared with a source."""
SHIPPED = "tablelog.replay.analysis.bots.shipped"
UNUSED = {"tests", "f2py", "cli", "_pyrepl", "unittest", "multiprocessing", "xmlrpc", "wsgiref", "pdb", "pydoc"}
USED_SOON = ("tablelog.service.app.worker", "numpy.random", "python_calamine", "importlib.metadata", "statistics")


def read(archive: Path) -> Files:
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    """The same files always make the same bytes. Folders are listed too, as `tablelog` has no `__init__.py`."""
    folders = {f"{folder}/": b"" for name in files for folder in PurePosixPath(name).parents[:-1]}
    with ZipFile(archive := io.BytesIO(), "w") as opened:
        for name, data in sorted((folders | files).items(), key=lambda file: (file[0].endswith(".pyc"), file[0])):
            opened.writestr(ZipInfo(name), data, method, 9)
    return archive.getvalue()


def squeezed(files: Files) -> bytes:
    """A zip that is gzipped whole, which is a fifth smaller than one whose files are each compressed."""
    return gzip.compress(zipped(files, ZIP_STORED), mtime=0)


def compiled(name: str, source: bytes, keeps_docstrings: bool) -> tuple[str, bytes]:
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return f"{name}c", UNCHECKED + marshal.dumps(code)


def shortened(source: bytes) -> bytes:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
    return ast.unparse(tree).replace("pass\nfrom __future__", "from __future__", 1).encode()


def is_needed(name: str) -> bool:
    path = PurePosixPath(name)
    if path.parts[0].endswith(".dist-info"):
        return "LICEN" in name.upper() or "COPYING" in name.upper()
    return path.suffix in (".py", ".so") and UNUSED.isdisjoint(path.with_suffix("").parts) and "_tests." not in name


def packed(files: Files, loaded: set[str], keeps_docstrings: bool = False) -> Iterator[tuple[str, bytes]]:
    for name, data in files.items():
        if not name.endswith(".py"):
            yield name, data
        elif name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in loaded:
            yield compiled(name, data, keeps_docstrings)
        else:
            yield name, data if keeps_docstrings else shortened(data)


def loaded_modules(wheels: list[Path]) -> set[str]:
    """The modules that the app imports as it starts, and for its first study or workbook."""
    for wheel in wheels:
        ZipFile(wheel).extractall("/tmp/wheels")
    sys.path.append("/tmp/wheels")
    sys.dont_write_bytecode = True
    sys.modules["tablelog"] = ModuleType("tablelog")
    sys.modules["tablelog"].__path__ = [str(Path.cwd())]
    for name in USED_SOON:
        importlib.import_module(name)
    return {spec.name for module in list(sys.modules.values()) if (spec := getattr(module, "__spec__", None))}


def pack_libraries(wheel_folder: Path, target: Path) -> None:
    """The standard library's zip takes the wheels too, apart from the extras."""
    wheels = sorted(wheel_folder.glob("*.whl"))
    loaded = loaded_modules(wheels)
    extras = sys.modules["tablelog.service.app.extras"].EXTRAS
    standard = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    core = {name: data for name, data in read(standard).items() if is_needed(name)}
    for wheel in wheels:
        files = {name: data for name, data in read(wheel).items() if is_needed(name)}
        if (package := wheel.name.partition("-")[0]) in extras:
            (target / f"{package}.zip").write_bytes(zipped(dict(packed(files, loaded, keeps_docstrings=True))))
        else:  # A zip can hold no compiled module. charset-normalizer's have Python beside them.
            core |= {name: data for name, data in files.items() if not name.endswith(".so")}
    (target / "libraries.bin").write_bytes(squeezed(dict(packed(core, loaded))))


def pack_tablelog(listing: Path, target: Path) -> None:
    """A rule set's docstring is its description, so tablelog keeps its docstrings."""
    version = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["version"]
    files = {f"tablelog-{version}.dist-info/METADATA": f"Name: tablelog\nVersion: {version}\n".encode()}
    tables: Files = {}
    for path in listing.read_text("utf-8").splitlines():
        name, data = f"tablelog/{path}", Path(path).read_bytes()
        into = tables if name.replace("/", ".").startswith(f"{SHIPPED}.") else files
        into.update([compiled(name, data, keeps_docstrings=True) if name.endswith(".py") else (name, data)])
    (target / "tablelog.bin").write_bytes(squeezed(files))
    (target / f"{SHIPPED}.zip").write_bytes(zipped(tables))


if __name__ == "__main__":
    warnings.simplefilter("ignore", SyntaxWarning)
    {"libraries": pack_libraries, "tablelog": pack_tablelog}[sys.argv[1]](*map(Path, sys.argv[2:]))
