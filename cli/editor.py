"""Running the user's editor on a file.

`click.edit` is not used: it drops a Windows path's backslashes, and cannot take an apostrophe.
"""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ..events import Refusal, quoted

# These editors return while the file is still open in a window, unless they are told to wait.
_WAIT = ("--wait", "-w")
_WAIT_FLAGS = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor", "subl", "zed", "mate", "bbedit"), _WAIT),
    **dict.fromkeys(("gvim", "mvim"), ("--nofork", "-f")),
}
_ADVICE = "Set $VISUAL or $EDITOR to a program and its flags, with double quotes round a path that has spaces."


def _chosen() -> str:
    for variable in ("VISUAL", "EDITOR"):
        if editor := os.environ.get(variable, "").strip():
            return editor
    if sys.platform == "win32":
        return "notepad"
    return next(filter(shutil.which, ("sensible-editor", "vim", "nano")), "vi")


def _split(editor: str, quotes: str, escape: str) -> list[str]:
    lexer = shlex.shlex(editor, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes, lexer.escape = True, "", quotes, escape
    return list(lexer)


def _words(editor: str, on_windows: bool) -> list[str]:
    if shutil.which(editor):
        return [editor]
    if not on_windows:
        with suppress(ValueError):  # An apostrophe with no partner is part of a name.
            return _split(editor, "'\"", "\\")
    try:
        return _split(editor, '"', "")
    except ValueError:
        raise Refusal("invalid", f"The editor {quoted(editor)} has a quote that is not closed.", _ADVICE) from None


def command_of(editor: str, on_windows: bool) -> list[str]:
    """Return the command that runs an editor and waits until its file is closed."""
    program, *flags = _words(editor, on_windows)
    waits = _WAIT_FLAGS.get(PureWindowsPath(program).stem.lower())
    if waits and not set(waits) & set(flags):
        flags.append(waits[0])
    return [program, *flags]


def edit_file(file: Path) -> None:
    editor = _chosen()
    program, *flags = command_of(editor, sys.platform == "win32")
    try:
        # Without `which`, Windows would not find `code`, which is code.cmd.
        status = subprocess.call([shutil.which(program) or program, *flags, str(file)])
    except OSError as error:
        why = f"Cannot run the editor {quoted(editor)}: {(error.strerror or str(error)).lower()}."
        raise Refusal("invalid", why, _ADVICE) from error
    if status:
        raise Refusal("invalid", f"The editor {quoted(editor)} ended with status {status}, so nothing was changed.")
