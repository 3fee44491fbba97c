"""Builds the app in dist/app. `make app` runs this, once npm has installed Pyodide.

The slow steps are kept in build/app under a hash of what went into them, so a second build is quick.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

APP, PAGE, PYODIDE, STEPS = Path("app"), Path("service/page"), Path("node_modules/pyodide"), Path("build/app")
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
LAYERS = ("events", "projections", "replay", "rules", "samples", "service")
NOT_PACKED = ("service/http/", "service/page/app/", "service/page/types/")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def step(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs. It is made again only if one of them has changed."""
    digest = sha256(b"".join(path.as_posix().encode() + path.read_bytes() for path in inputs)).hexdigest()[:16]
    done = STEPS / name / digest
    if not done.exists():
        shutil.rmtree(done.parent, ignore_errors=True)
        (scratch := done.with_name("unfinished")).mkdir(parents=True)
        make(scratch)
        scratch.rename(done)
    return done


def pack(*arguments: object) -> None:
    subprocess.run(["node", "app/in_pyodide.mjs", "app/pack.py", *map(str, arguments)], check=True)


def fetch_wheels(folder: Path) -> None:
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *PLATFORM]
    subprocess.run([*download, "--requirement", APP / "requirements.txt", "--dest", folder], check=True)


def copy_python(target: Path) -> None:
    tools = [APP / "pack.py", APP / "in_pyodide.mjs", APP / "requirements.txt", PYODIDE / "package.json"]
    found = (path for layer in LAYERS for path in files_in(Path(layer)))
    sources = [path for path in found if not path.as_posix().startswith(NOT_PACKED)]

    def pack_tablelog(folder: Path) -> None:
        (listing := STEPS / "sources.txt").write_text("\n".join(path.as_posix() for path in sources), "utf-8")
        pack("tablelog", listing.as_posix(), folder.as_posix())

    wheels = step("wheels", [APP / "requirements.txt"], fetch_wheels)
    shutil.copytree(step("libraries", tools, lambda to: pack("libraries", wheels.as_posix(), to.as_posix())), target)
    ours = step("tablelog", [*tools, Path("pyproject.toml"), *sources], pack_tablelog)
    shutil.copytree(ours, target, dirs_exist_ok=True)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(PYODIDE / name, target)
    # Pyodide's own list would let it fetch packages. The app has all that it needs.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))
    (target / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}), "utf-8")


def copy_page(target: Path) -> None:
    shutil.copytree(PAGE, target, ignore=shutil.ignore_patterns("types"))
    shutil.copy(APP / "manifest.webmanifest", target)
    shutil.copy("replay/analysis/lab/report.css", target / "styles")
    page = (PAGE / "index.html").read_text("utf-8")
    # The page's modules load while Python starts, though they run only after it.
    modules = (path.relative_to(PAGE).as_posix() for path in files_in(PAGE) if path.suffix == ".js")
    preloads = "".join(f'    <link rel="modulepreload" href="{name}" />\n' for name in modules)
    head = (APP / "head.html").read_text("utf-8") + preloads
    page = page.replace('    <script type="module" src="main.js"></script>\n', head)
    page = page.replace("  </body>", (APP / "cover.html").read_text("utf-8") + "  </body>")
    (target / "index.html").write_text(page, "utf-8")


def hashes(target: Path) -> dict[str, str]:
    return {
        path.relative_to(target).as_posix(): f"sha256-{b64encode(sha256(path.read_bytes()).digest()).decode()}"
        for path in files_in(target)
        if path.name != "service-worker.js"
    }


def name_the_build(target: Path) -> None:
    """The page holds one hash of all the files, by which it can tell whether it is the build in use."""
    page, name = target / "index.html", sha256(json.dumps(hashes(target)).encode()).hexdigest()
    page.write_text(re.sub(r'(?<=name="build" content=")\w*', name, page.read_text("utf-8")), "utf-8")


def write_service_worker(target: Path) -> None:
    """It lists the hash of every other file, so that it changes whenever the app does."""
    name_the_build(target)
    files = hashes(target)
    extras = [path for path in files if path.endswith(".zip")]
    lists = f"const FILES = {json.dumps(files, indent=2)};\nconst EXTRAS = {json.dumps(extras)};\n"
    (target / "service-worker.js").write_text(lists + (APP / "service-worker.js").read_text("utf-8"), "utf-8")


def build(target: Path) -> None:
    """An app that is up to date is left alone, since it may be being served."""
    shutil.rmtree(fresh := STEPS / "site", ignore_errors=True)
    copy_page(fresh)
    copy_python(fresh / "python")
    write_service_worker(fresh)
    old = target / "service-worker.js"
    if not old.exists() or old.read_bytes() != (fresh / old.name).read_bytes():
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(fresh, target)


if __name__ == "__main__":
    os.chdir(Path(__file__).parents[1])
    build(Path("dist/app"))
    print("The app is in dist/app.")
