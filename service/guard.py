"""Who may ask: the checks on Host, Origin and token, and the headers that every answer carries."""

import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from attrs import frozen
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .errors import Rejected, error_response

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@frozen
class Tokens:
    record: str
    watch: str

    @classmethod
    def random(cls) -> "Tokens":
        return cls(secrets.token_urlsafe(16), secrets.token_urlsafe(16))


def _host_name(request: Request) -> str | None:
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}")
    except ValueError:
        return None
    return None if host.username is not None else host.hostname


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], tokens: Tokens | None) -> None:
        self.app = app
        self.hosts = {host.lower() for host in (*LOOPBACK, *hosts)}
        self.tokens = tokens

    def _check(self, request: Request, cookie: str) -> None:
        headers, is_a_write = request.headers, request.method not in ("GET", "HEAD")
        if _host_name(request) not in self.hosts:  # Or another site's name could be pointed at this address.
            raise Rejected(403, "foreign-host", "This server does not answer to that host name.")
        is_foreign = headers.get("origin") not in (None, f"http://{headers['host']}")
        is_called_by_a_page = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if (is_a_write and is_foreign) or (is_called_by_a_page and request.scope["path"].startswith("/api/")):
            raise Rejected(403, "foreign-origin", "Another site may not use this log.")
        request.state.may_record = True
        if self.tokens:
            bearer = headers.get("authorization", "").removeprefix("Bearer ")
            given = (request.query_params.get("token") or bearer or request.cookies.get(cookie, "")).encode()
            request.state.may_record = secrets.compare_digest(given, self.tokens.record.encode())
            if not (request.state.may_record or secrets.compare_digest(given, self.tokens.watch.encode())):
                raise Rejected(401, "token", "Open the link that tablelog serve printed. It changes at each start.")
            if is_a_write and not request.state.may_record:
                raise Rejected(403, "watch-only", "This link can only watch.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request, headers = Request(scope), dict(_HEADERS)
        cookie = f"tablelog-{(scope.get('server') or ('', ''))[1]}"  # Cookies ignore ports, so the name has it.

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        try:
            self._check(request, cookie)
        except Rejected as rejected:
            return await error_response(rejected)(scope, receive, send_guarded)
        if self.tokens and (token := request.query_params.get("token")):
            headers["Set-Cookie"] = f"{cookie}={token}; Path=/; Max-Age=86400; HttpOnly; SameSite=Lax"
        return await self.app(scope, receive, send_guarded)
