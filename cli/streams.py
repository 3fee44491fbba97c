"""Fitting standard output to a console or pipe that lacks some characters, or escape codes."""

import codecs
import io
import sys

_HANDLER = "tablelog-stand-ins"
_STAND_INS = {
    **dict(zip("■□·│─…", "#o.|-~", strict=True)),
    **dict(zip("▁▂▃▄▅▆▇█", "_.:-=+*#", strict=True)),
    **dict(zip("▏▎▍▌▋▊▉", "...####", strict=True)),
    **dict(zip("←→↑↓", "<>^v", strict=True)),
    "±": "+-",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Replace a character that the stream cannot encode.

    Drawing characters get a plain look-alike. Anything else, such as a letter of a name, is written as its code.
    """
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _STAND_INS.get(character) or ascii(character)[1:-1], error.start + 1


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # The classic console obeys escape codes only when it is asked to.
