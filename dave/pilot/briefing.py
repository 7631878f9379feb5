"""What a game gives the pilot. The loop knows games only through these classes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from dave.pilot.latency import AT_ONCE, Window
from dave.pilot.questions import Answers, Json, Question

Observation = Literal["verdicts", "raw"]
Standing = Literal["now", "later", "never"]


@dataclass(frozen=True)
class Sight:
    """What a player sees at one moment: the decoded frame, and the cartridge's queries, which change nothing."""

    frame: Json
    query: Callable[..., Any]


@dataclass(frozen=True)
class Move:
    """One input to the cartridge."""

    command: str
    args: Mapping[str, int | str] = field(default_factory=dict)

    def to_json(self) -> Json:
        return {"command": self.command, "args": dict(self.args)}


@dataclass(frozen=True)
class Option:
    """A legal thing to do. With no `moves` it is waiting. A higher `verdict` is worse."""

    id: str
    moves: Sequence[Move] = ()
    verdict: int = 0


class Outlook(ABC):
    """One decision, worked out by code. `state` and `questions` are built only for a model or a log."""

    options: Sequence[Option]
    """Every option on offer, in the order in which the rule cascade prefers them. Never empty."""

    @abstractmethod
    def state(self) -> Json: ...

    @abstractmethod
    def questions(self) -> Mapping[str, Question]:
        """They include a choice among the ids of `options`, named by the briefing's `move_question`."""

    @abstractmethod
    def check(self, option: Option, sight: Sight) -> Standing:
        """When an option of this outlook can be played, seen from a later moment. Runs in the tick: keep it cheap."""

    def override(self, answers: Answers) -> str | None:
        """The option to play in place of the model's choice, where its other answers speak against that."""
        return None


class Briefing(ABC):
    """One game's side of the pilot. An instance serves one level, and may remember what it has seen."""

    move_question: ClassVar[str] = "move"
    levels: ClassVar[Sequence[str]] = ()
    """What `--level` accepts. The first is the default."""
    observations: ClassVar[Sequence[Observation]] = ("verdicts",)
    patience_ms: ClassVar[int] = 1500
    """Game time after which an answer is of no use."""
    looks_beside_the_tick: ClassVar[bool] = False
    """Whether `look` is too slow for a live tick. It then runs in a thread, on a copy of the game, one at a time."""
    has_secrets: ClassVar[bool] = True
    """Whether a save holds anything that a player must not learn. A live log then carries it sealed."""

    def __init__(self, description: Json, observation: Observation = "verdicts") -> None:
        self.description = description
        self.observation = observation

    @classmethod
    def start_arguments(cls, level: str | None, seed: int) -> Mapping[str, int | str]:
        """How the cartridge starts a game that nobody watches."""
        return {"seed": seed} if level is None else {"level": level, "seed": seed}

    def reflexes(self, sight: Sight) -> Iterable[Move]:
        """Legal moves that need no decision. Runs in the tick: keep it cheap."""
        return ()

    def rest(self, sight: Sight) -> int:
        """Ticks from one look to the next, at least. A game that nobody watches skips them in one call."""
        return 1

    @abstractmethod
    def look(self, sight: Sight, window: Window) -> Outlook | None:
        """The decision to take, judged for an answer that lands within `window`; None if there is none."""

    def fall_back(self, sight: Sight, outlook: Outlook, answers: Answers) -> Option | None:
        """The rule cascade's move for this moment, when the answer to `outlook` is of no use."""
        latest = outlook if self.looks_beside_the_tick else self.look(sight, AT_ONCE)
        if latest is None:
            return None
        return next((option for option in latest.options if latest.check(option, sight) == "now"), None)

    @abstractmethod
    def score(self, frame: Json) -> Mapping[str, float]:
        """The game's own figures, from its last frame."""

    @classmethod
    def summarize(cls, scores: Sequence[Mapping[str, float]]) -> Mapping[str, float | None]:
        """The figures of many games in one. Totals, unless the game knows better."""
        return {name: sum(score[name] for score in scores) for name in scores[0]}
