"""serve."""

import contextlib
import sys

import click

from ...replay.logbook import shelf_of
from ..options import open_log
from ..output import say


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, metavar="P", help="Default: 8765. 0 picks a free one."
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, through a link with a token.")
def serve(port: int, lan: bool) -> None:
    """Start the web page and the HTTP API.

    \b
    Example:
      tablelog serve --lan
    """
    import segno

    from ...service.server import Server

    log = open_log()
    shelf_of(log).log.unused_id()  # A file that is no usable log is refused now, and not at the first tap.
    server = Server(log.path, port, lan)
    say(f"Serving {log.path}", dim=True)
    if server.tokens is None:
        say(f"Open {server.link()}", bold=True)
        say("For phones on this network, use --lan.")
    else:
        segno.make(server.link(server.tokens.record)).terminal(sys.stdout, border=2, compact=True)
        say(f"To record: {server.link(server.tokens.record)}", bold=True)
        say(f"To watch:  {server.link(server.tokens.watch)}")
        if len(server.addresses) > 1:
            say(f"If a phone cannot reach that address, try {', '.join(server.addresses[1:])}.")
    say("Ctrl-C stops it.", dim=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_until_stopped()
