"""Later versions of the app."""

import runpy
import shutil

from helpers import ROOT

write_service_worker = runpy.run_path(ROOT / "app/build.py")["write_service_worker"]


def another_version(folder, target):
    """A copy that is named after its folder. Two files differ: the page, and an extra."""
    shutil.copytree(folder, target)
    page = (target / "index.html").read_text("utf-8")
    (target / "index.html").write_text(page.replace("<head>", f'<head><meta name="version" content="{target.name}">'))
    with (target / "python/python_calamine.zip").open("ab") as extra:
        extra.write(target.name.encode())
    write_service_worker(target)
    return target


def version_of(phone):
    return phone.page.evaluate("document.querySelector('meta[name=version]')?.content ?? 'first'")
