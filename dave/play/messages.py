"""What a page may send to any live game."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, StrictStr, ValidationError

from dave.errors import Problem, explain

Name = Annotated[str, Field(max_length=200)]
Arguments = Annotated[dict[Name, StrictInt | StrictStr], Field(max_length=8)]


class Message(BaseModel, frozen=True, extra="forbid"):
    pass


class Start(Message, frozen=True):
    type: Literal["start"]
    level: Name | None = None


class Input(Message, frozen=True):
    type: Literal["input"]
    command: Name
    args: Arguments = {}


class Query(Message, frozen=True):
    type: Literal["query"]
    name: Name
    args: Arguments = {}


class Pause(Message, frozen=True):
    type: Literal["pause", "resume"]


class Speed(Message, frozen=True):
    type: Literal["speed"]
    speed: Literal[1, 2]


class Pilot(Message, frozen=True):
    type: Literal["pilot"]
    mode: Literal["off", "drive", "advise"]
    decider: Name = "rules"


class PilotLog(Message, frozen=True):
    type: Literal["pilot_log"]


PlayMessage = Start | Input | Query | Pause | Speed | Pilot | PilotLog


class Preferences(Message, frozen=True):
    type: Literal["preferences"] = "preferences"
    language: Name = "en"
    model: Name | None = None
    proactive: bool = False


class BeginVisit(Message, frozen=True):
    type: Literal["visit"]
    remark: bool = True


class EndVisit(Message, frozen=True):
    type: Literal["end_visit"]


class Say(Message, frozen=True):
    type: Literal["say"]
    request_id: Name
    message: str


class AnswerOffer(Message, frozen=True):
    type: Literal["accept", "decline"]


VisitMessage = Preferences | BeginVisit | EndVisit | Say | AnswerOffer


def invalid(error: ValidationError) -> Problem:
    return Problem("invalid_request", explain(error.errors()[0]))
