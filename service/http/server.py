"""Listening: on loopback, or on the local network behind tokens."""

import socket
from pathlib import Path
from types import FrameType

import uvicorn

from ...events import Refusal
from ...replay.logbook import Logbook, store_of
from .addresses import lan_addresses
from .app import make_app
from .tokens import tokens_for


class Server(uvicorn.Server):
    """It listens as soon as it is made, so that its links work by the time they are printed."""

    def __init__(self, log: Path, port: int, lan: bool, new_links: bool = False) -> None:
        with Logbook(log) as logbook:
            store_of(logbook).log.unused_id()  # A file that is no log is refused now, and not at the first tap.
        self.addresses = (lan_addresses() if lan else []) or ["127.0.0.1"]
        try:
            self._listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
        except OSError as error:
            why = f"Cannot listen on port {port}: {(error.strerror or '').partition(' (')[0].lower()}."
            raise Refusal("invalid", why, "Choose another port.") from error
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each answer waits 40 ms.
        self.port: int = self._listener.getsockname()[1]
        self.tokens = tokens_for(log, new_links) if lan else None
        names = [socket.gethostname(), f"{socket.gethostname()}.local"] if lan else []
        self._app = make_app(log, [*self.addresses, *names], self.tokens)
        # With no access log, no token is written anywhere.
        super().__init__(
            uvicorn.Config(
                self._app, log_level="warning", access_log=False, proxy_headers=False, timeout_graceful_shutdown=3
            )
        )

    def link(self, address: str, token: str | None = None) -> str:
        return f"http://{address}:{self.port}/" + (f"?token={token}" if token else "")

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.started:
            self._app.state.jobs.stop()
        super().handle_exit(sig, frame)

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])
