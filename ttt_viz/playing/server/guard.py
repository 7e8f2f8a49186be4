"""Keep other web sites from using the server through a visitor's browser."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from tornado.web import HTTPError, RequestHandler

from ttt_viz.playing.server.lobby import Lobby

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guarded(RequestHandler):
    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.settings["lobby"]
        return lobby

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")

    def prepare(self) -> None:
        origin = self.request.headers.get("Origin")
        if origin is not None and urlsplit(origin).netloc.lower() != self.request.host.lower():
            raise HTTPError(403, "the request comes from another site")
        # Another site can point a name of its own at 127.0.0.1, and so pass the check above.
        if self.settings["private"] and not is_loopback(self.request.host_name):
            raise HTTPError(403, "the request names another host")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
