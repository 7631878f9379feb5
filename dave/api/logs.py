"""Logs as one JSON object a line, with the request's id and without anything a player wrote."""

import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

import orjson

from dave.errors import DaveError

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "color_message"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            # Libraries put the values that they were handling below the first line.
            "event": record.getMessage().partition("\n")[0],
            "pid": record.process,
            "request_id": request_id.get(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS},
        }
        if record.exc_info and record.exc_info[1]:
            line |= _describe(record.exc_info[1])
        return orjson.dumps({name: value for name, value in line.items() if value is not None}, default=str).decode()


def _describe(error: BaseException) -> dict[str, object]:
    """Where it happened and of what kind. A foreign exception's text may quote a prompt, a row or a key."""
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "error": type(error).__qualname__,
        "detail": str(error) if isinstance(error, DaveError) else None,
        "traceback": [f"{'/'.join(Path(frame.f_code.co_filename).parts[-3:])}:{line}" for frame, line in frames],
    }


def configure_logs(level: str) -> None:
    """Send Dave's logs at `level`, and only warnings from libraries (their debug logs hold prompts), to stderr."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("dave").setLevel(level.upper())
