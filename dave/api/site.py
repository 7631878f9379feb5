"""Which hosts and origins count as this server."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from dave.errors import Problem
from dave.settings import Settings


@dataclass(frozen=True)
class Site:
    host_names: frozenset[str]
    public_origin: str | None
    loopback_only: bool

    @classmethod
    def of(cls, settings: Settings, *, local: bool) -> Self:
        if local:
            return cls(frozenset({"localhost"}), None, loopback_only=True)
        origin = settings.public_url
        hosts = ["localhost", *settings.allowed_hosts, urlsplit(origin).netloc if origin else ""]
        return cls(frozenset(filter(None, map(_host_name, hosts))), origin, loopback_only=False)

    def check_host(self, connection: HTTPConnection) -> None:
        """Refuse a name that someone else has pointed at this server. A bare address cannot be rebound so."""
        name = _host_name(_host_of(connection))
        if name in self.host_names or self._is_own_address(name):
            return
        if self.loopback_only:
            raise Problem(
                "forbidden", "This game answers only on this computer. Open the link that `dave play` printed."
            )
        raise Problem(
            "forbidden",
            "This server does not answer to that host name. Its operator can name it in DAVE_PUBLIC_URL or "
            "DAVE_ALLOWED_HOSTS.",
        )

    def check_origin(self, connection: HTTPConnection) -> None:
        """Refuse another site's page, to which the browser would lend the player's cookie."""
        headers = connection.headers
        if origin := headers.get("origin"):
            is_own = origin == self.public_origin or origin == self._origin_of(connection)
        else:
            is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        if not is_own:
            raise Problem("forbidden", "A session works only from this server's own page. Elsewhere, use a token.")

    def is_secure(self, connection: HTTPConnection) -> bool:
        return (self.public_origin or "").startswith("https:") or connection.scope["scheme"] in ("https", "wss")

    def _origin_of(self, connection: HTTPConnection) -> str:
        return f"{'https' if self.is_secure(connection) else 'http'}://{_host_of(connection)}"

    def _is_own_address(self, name: str) -> bool:
        try:
            return ip_address(name).is_loopback or not self.loopback_only
        except ValueError:
            return False


def _host_of(connection: HTTPConnection) -> str:
    """A browser always names the host. A balancer's health check may not."""
    return connection.headers.get("host", "localhost")


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
