"""Listening: on loopback, or on the local network behind tokens."""

import ipaddress
import socket
from pathlib import Path
from types import FrameType

import ifaddr
import uvicorn

from ..events import Refusal
from .app import make_app
from .guard import Tokens


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those likeliest to be a home network's first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [
        ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ipaddress.ip_address(ip).is_link_local)
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


class Server(uvicorn.Server):
    """It listens as soon as it is made, so that its links work by the time they are printed."""

    def __init__(self, log: Path, port: int, lan: bool) -> None:
        self.tokens = Tokens.random() if lan else None
        self.addresses = (lan_addresses() if lan else []) or ["127.0.0.1"]
        try:
            self._listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
        except OSError as error:
            why = f"Cannot listen on port {port}: {(error.strerror or '').partition(' (')[0].lower()}."
            raise Refusal("invalid", why, "Choose another with --port.") from error
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each answer waits 40 ms.
        self.port: int = self._listener.getsockname()[1]
        names = [socket.gethostname(), f"{socket.gethostname()}.local"] * lan
        self._app = make_app(log, [*self.addresses, *names], self.tokens)
        # With no access log, no token is written anywhere.
        super().__init__(
            uvicorn.Config(
                self._app, log_level="warning", access_log=False, proxy_headers=False, timeout_graceful_shutdown=3
            )
        )

    def link(self, token: str | None = None) -> str:
        return f"http://{self.addresses[0]}:{self.port}/" + (f"?token={token}" if token else "")

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.started:
            self._app.state.lanes.is_closing = True
        super().handle_exit(sig, frame)

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])
