"""How far the embedded model has got, and the file through which its process tells every worker."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

State = Literal["idle", "downloading", "converting", "starting", "ready", "failed"]


class ModelStatus(BaseModel):
    model_config = ConfigDict(frozen=True)

    state: State = "idle"
    name: str
    done_bytes: int = 0
    total_bytes: int = 0
    reason: str | None = None
    remedy: str | None = None

    def sentence(self) -> str:
        """The same, for a person to read."""
        if self.state == "failed":
            return f"{self.reason} {self.remedy}"
        if not self.total_bytes:
            return f"{self.name} is {self.state}."
        percent = 100 * self.done_bytes // self.total_bytes
        return f"{self.name} is {self.state}: {percent}% of {self.total_bytes / 1e9:.1f} GB."


class Bulletin(BaseModel):
    """The status, and once it is ready the way to the server."""

    status: ModelStatus
    url: str = ""
    key: str = Field("", repr=False)

    def post(self, path: Path) -> None:
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(self.model_dump_json(), encoding="utf-8")
        draft.replace(path)

    @classmethod
    def read(cls, path: Path) -> "Bulletin | None":
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return None


class Unobtainable(Exception):
    """The model cannot be had, with why and what to do about it."""

    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.remedy = remedy
