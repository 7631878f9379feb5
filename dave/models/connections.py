"""The connections over which every request to a provider travels: no redirects, no cookies, no retries."""

import urllib.request
from collections.abc import AsyncIterator, Mapping
from functools import cached_property

import aiohttp
import httpx
from yarl import URL

_MOST_BYTES = 1 << 20
_MOST_STREAMED_BYTES = 32 << 20  # each token of a stream comes wrapped in some 300 bytes
_CONNECT_SECONDS = 15


class AnswerTooLarge(Exception):
    """The provider sent more than any reply can need."""


class Connections:
    def __init__(self) -> None:
        self._proxies = urllib.request.getproxies()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=httpx.create_ssl_context()),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS),
        )

    async def post(self, url: URL, headers: Mapping[str, str], body: bytes) -> aiohttp.ClientResponse:
        """The caller must release the response."""
        proxy = self._proxy_for(url)
        return await self._session.post(url, data=body, headers=headers, allow_redirects=False, proxy=proxy)

    async def aclose(self) -> None:
        if "_session" in self.__dict__:
            await self._session.close()

    def _proxy_for(self, url: URL) -> str | None:
        proxy = self._proxies.get(url.scheme)
        if not proxy or url.host in ("127.0.0.1", "::1", "localhost") or urllib.request.proxy_bypass(url.host or ""):
            return None
        return proxy


async def read_body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for data in response.content.iter_any():
        body += data
        if len(body) > _MOST_BYTES:
            raise AnswerTooLarge
    return bytes(body)


async def read_lines(response: aiohttp.ClientResponse) -> AsyncIterator[list[bytes]]:
    """The whole lines of a stream, as many at a time as have arrived."""
    rest, size = b"", 0
    async for data in response.content.iter_any():
        size += len(data)
        if size > _MOST_STREAMED_BYTES or len(rest) > _MOST_BYTES:
            raise AnswerTooLarge
        *lines, rest = (rest + data).split(b"\n")
        yield lines
    yield [rest]
