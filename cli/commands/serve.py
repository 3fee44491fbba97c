"""The command `serve`."""

import contextlib
import io

import click

from ..options import open_log
from ..output import say

_WHITE, _BLACK = 231, 16  # Of the 256 colours, which no theme changes.


def _draw_qr_code(link: str) -> None:
    """Draw the code with colours of its own, or a light terminal would show it inverted."""
    import segno

    segno.make(link).terminal(drawn := io.StringIO(), border=4, compact=True)
    for line in drawn.getvalue().splitlines():
        say(line, fg=_WHITE, bg=_BLACK)


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, metavar="P", help="Default: 8765. 0 picks a free one."
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, through a link with a token.")
@click.option("--new-links", is_flag=True, help="With --lan, change the tokens, so that the old links stop working.")
def serve(port: int, lan: bool, new_links: bool) -> None:
    """Start the web page and the HTTP API.

    \b
    Example:
      tablelog serve --lan
    """
    from ...service.http.server import Server

    if new_links and not lan:
        raise click.UsageError("--new-links goes with --lan.")
    log = open_log()
    server = Server(log.path, port, lan, new_links)
    say(f"Serving {log.path}", dim=True)
    first, *others = server.addresses
    if (tokens := server.tokens) is None:
        say(f"Open {server.link(first)}", bold=True)
        say("For phones on this network, use --lan.")
    else:
        _draw_qr_code(server.link(first, tokens.record))
        say(f"To record: {server.link(first, tokens.record)}", bold=True)
        say(f"To watch:  {server.link(first, tokens.watch)}")
        for address in others:
            say(f"If a phone cannot reach that, try {address}:", dim=True)
            say(f"  To record: {server.link(address, tokens.record)}")
            say(f"  To watch:  {server.link(address, tokens.watch)}")
    say("Ctrl-C stops it.", dim=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_until_stopped()
