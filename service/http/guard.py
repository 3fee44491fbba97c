"""Who may ask: the checks on Host, Origin and token, and the headers that every answer carries."""

import secrets
from collections.abc import Collection
from html import escape
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..wire import Rejected
from .responses import error_response
from .tokens import Tokens

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 365 * 24 * 3600
_NO_ENTRY = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tablelog</title>
<h1>This link does not open the table</h1>
<p>{}</p>
</html>
"""


def _is(given: str | None, token: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())


def _turned_away(request: Request, rejected: Rejected) -> Response:
    """A person who follows a link gets words, and a program JSON."""
    if request.scope["path"].startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return error_response(rejected)
    return HTMLResponse(_NO_ENTRY.format(escape(rejected.message)), rejected.status)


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
        request.state.may_record = self._may_record(request, cookie)
        if is_a_write and not request.state.may_record:
            raise Rejected(403, "watch-only", "This link can only watch. Open the link for recording.")

    def _may_record(self, request: Request, cookie: str) -> bool:
        """By the first token that is good, so that an old link in a bookmark does not spoil a newer cookie."""
        if self.tokens is None:
            return True
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        for given in (request.query_params.get("token"), bearer, request.cookies.get(cookie)):
            if _is(given, self.tokens.record) or _is(given, self.tokens.watch):
                return _is(given, self.tokens.record)
        raise Rejected(401, "token", "Scan the QR code, or open one of the links, that the server printed.")

    def _token_to_keep(self, request: Request, cookie: str) -> str | None:
        """A phone that records goes on recording after it has opened the link for watching."""
        given = (request.query_params.get("token"), request.cookies.get(cookie))
        known = (self.tokens.record, self.tokens.watch) if self.tokens and given[0] else ()
        return next((token for token in known if any(_is(each, token) for each in given)), None)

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
            return await _turned_away(request, rejected)(scope, receive, send_guarded)
        if token := self._token_to_keep(request, cookie):
            headers["Set-Cookie"] = f"{cookie}={token}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
        return await self.app(scope, receive, send_guarded)
