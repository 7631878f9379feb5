"""What the pilot is told about Dash, and the rules that it falls back on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

from dave.pilot.briefing import Briefing, Move, Observation, Option, Outlook, Sight, Standing
from dave.pilot.latency import Window
from dave.pilot.questions import Choice, Json, Question
from dave.pilot.verdicts import Verdict

# A jump cannot be taken back, so it must be clearly quicker than staying on the ground.
JUMP_DISCOUNT = 0.85
LEAST_GAIN_TILES = 0.25
STUCK_TICKS = 120

_HARMS = {
    "fell": "falls into a pit",
    "pricked": "hits the thorns",
    "bitten": "meets a snail",
    "too_slow": "runs out of time",
}


@dataclass(frozen=True)
class Arc:
    """An action at its worst, over all the moments at which it could land. `gain` is in tiles, beyond doing nothing."""

    action: str
    harm: int
    fate: str
    gain: float
    pace: float

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.harm)


class DashOutlook(Outlook):
    def __init__(self, briefing: Briefing, frame: Json, arcs: Sequence[Arc], stuck: bool) -> None:
        self._physics = briefing.description["physics"]
        self._raw = briefing.observation == "raw"
        self._frame = frame
        self._arcs = arcs
        self.options = [
            Option(arc.action, (Move("act", {"action": arc.action}),), arc.verdict)
            for arc in sorted(arcs, key=lambda arc: _preference(arc, stuck))
        ]

    def state(self) -> Json:
        frame, physics = self._frame, self._physics
        pixel, tile = physics["pixel"], physics["tile"]
        return {
            "on_ground": bool(frame["grounded"]),
            "velocity": {"right": frame["speed_x"] / pixel, "up": -frame["speed_y"] / pixel},
            "tiles_to_goal": round((frame["goal"] - frame["x"]) / tile),
            "next_hazard": self._next_hazard(),
            "jump_range_tiles": {
                jump: round(2 * physics[jump] / physics["gravity"] * physics[gait] / tile, 1)
                for jump, gait in (("jump", "walk"), ("running_jump", "run"))
            },
        }

    def questions(self) -> Mapping[str, Question]:
        options = {arc.action: self._describe(arc) for arc in self._arcs}
        return {"move": Choice("Which action keeps the gnome alive and takes him furthest to the right?", options)}

    def check(self, option: Option, sight: Sight) -> Standing:
        """The cartridge queues an action until the gnome can take it."""
        return "now"

    def _describe(self, arc: Arc) -> str:
        progress = f"{'gains' if arc.gain > 0 else 'loses'} {abs(arc.gain):.1f} tiles"
        progress = progress if abs(arc.gain) >= LEAST_GAIN_TILES else "gets no further"
        if self._raw:
            return f"{progress}, {arc.harm} ticks until harm"
        if arc.verdict is not Verdict.SAFE:
            return f"{arc.verdict.word}: {_HARMS[arc.fate]}"
        return f"safe: {'reaches the goal' if arc.fate == 'home' else progress}"

    def _next_hazard(self) -> Json | None:
        x, speed = self._frame["x"], self._frame["speed_x"]
        distance, kind = min(((at - x, kind) for at, kind in self._cast_rays() if at > x), default=(0, None))
        if kind is None:
            return None
        tiles = round(distance / self._physics["tile"], 1)
        return {"kind": kind, "tiles": tiles, "ticks_to_impact": distance // speed if speed > 0 else None}

    def _cast_rays(self) -> Iterator[tuple[int, str]]:
        """One ray goes forward at knee height. From each column on its way, one goes down and one up."""
        tile = self._physics["tile"]
        knee = max(0, (self._frame["y"] - 1) // tile)
        for column in self._frame["columns"]:
            solid, left = column["soil"] | column["crate"], column["column"] * tile
            if solid >> knee & 1:
                yield left, "barrier"
            elif not (solid | column["plank"]) >> knee:
                yield left, "pit"
            elif column["thorns"]:
                yield left, "thorns overhead"
        yield from ((snail["x"], "snail") for snail in self._frame["snails"] if not snail["stomped"])


def _preference(arc: Arc, stuck: bool) -> tuple[int, float]:
    """Of the safe actions, the quickest that gains ground; else wait, or back off for a new run-up."""
    if arc.verdict is not Verdict.SAFE:
        return 3, -arc.harm
    if arc.gain >= LEAST_GAIN_TILES or arc.fate == "home":
        return 0, -arc.pace * (JUMP_DISCOUNT if "jump" in arc.action else 1)
    return 1 if arc.action == ("left" if stuck else "nothing") else 2, -arc.harm


class Dash(Briefing):
    observations = ("verdicts", "raw")
    patience_ms = 800
    has_secrets = False

    def __init__(self, description: Json, observation: Observation = "verdicts") -> None:
        super().__init__(description, observation)
        self._place = self._here_since = 0

    def look(self, sight: Sight, window: Window) -> Outlook | None:
        frame = sight.frame
        forecast = sight.query("forecast", **asdict(window))
        if forecast["airborne_for"] > window.latest + window.step:
            return None
        if frame["x"] != self._place:
            self._place, self._here_since = frame["x"], frame["tick"]
        actions = forecast["actions"]
        arcs = [self._arc(action, outcomes, actions["nothing"], frame["x"]) for action, outcomes in actions.items()]
        # Every answer replaces the action under way, even "nothing". If that alone is safe, ask for none.
        if Verdict.of(forecast["left_alone"]["harm"]) < min(arc.verdict for arc in arcs):
            return None
        return DashOutlook(self, frame, arcs, stuck=frame["tick"] - self._here_since > STUCK_TICKS)

    def score(self, frame: Json) -> Mapping[str, float]:
        return {
            "cleared": frame["fate"] == "home",
            "seconds": frame["tick"] / self.description["ticks_per_second"],
            "tiles": frame["x"] / self.description["physics"]["tile"],
            "suns": frame["suns_taken"],
        }

    @classmethod
    def summarize(cls, scores: Sequence[Mapping[str, float]]) -> Mapping[str, float | None]:
        times = [score["seconds"] for score in scores if score["cleared"]]
        tiles, seconds = (sum(score[name] for score in scores) for name in ("tiles", "seconds"))
        return {
            "tiles_per_second": round(tiles / seconds, 2),
            "seconds_to_goal": round(fmean(times), 2) if times else None,
            "suns": sum(score["suns"] for score in scores),
        }

    def _arc(self, action: str, outcomes: Sequence[Json], idle: Sequence[Json], x: int) -> Arc:
        worst = min(outcomes, key=lambda outcome: (outcome["harm"], outcome["fate"] == "home"))
        gain = fmean(outcome["x"] - still["x"] for outcome, still in zip(outcomes, idle, strict=True))
        pace = fmean((outcome["x"] - x) / max(1, outcome["ticks"]) for outcome in outcomes)
        return Arc(action, worst["harm"], worst["fate"], gain / self.description["physics"]["tile"], pace)


BRIEFING = Dash
