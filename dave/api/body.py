"""Reading a JSON body within its limits of size and nesting."""

from codecs import BOM_UTF8
from typing import Any

import orjson
from fastapi import Request

from dave.errors import Problem

MAX_BYTES = 24 * 1024
MAX_DEPTH = 32


class JsonRequest(Request):
    """A request whose body has passed the limits by the time FastAPI validates it."""

    _content = b""
    _document: Any = None

    async def load(self) -> None:
        self._content = await self._read()
        if not self._content:
            return
        if "json" not in self.headers.get("content-type", "").lower():
            raise Problem("invalid_request", "Send the body as JSON, with Content-Type: application/json.")
        self._document = _parse(self._content)

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._document

    async def _read(self) -> bytes:
        _check_size(int(self.headers.get("content-length", 0)))
        content = bytearray()
        async for chunk in self.stream():
            content += chunk
            _check_size(len(content))
        return bytes(content)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem("too_large", f"The request's body is over {MAX_BYTES // 1024} KiB. Send less.")


def _parse(content: bytes) -> Any:
    try:
        document = orjson.loads(content.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise Problem("invalid_request", f"The body is not JSON in UTF-8: {error}.") from None
    # PostgreSQL stores no NUL. Escaped backslashes go first, so that only a real escape is found.
    if rb"\u0000" in content.replace(rb"\\", b""):
        raise Problem("invalid_request", "The body holds a NUL character.")
    if _is_too_deep(document):
        raise Problem("invalid_request", f"The body is nested more than {MAX_DEPTH} levels deep.")
    return document


def _is_too_deep(document: Any) -> bool:
    level = [document] if isinstance(document, (dict, list)) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return False
    return True
