"""What the pilot is told about Crossing, and the rules that it falls back on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from dave.games.crossing.routes import MOST_MOVES, Routes
from dave.pilot.briefing import Briefing, Move, Option, Outlook, Sight, Standing
from dave.pilot.latency import Window
from dave.pilot.questions import Answers, Choice, Json, Question, YesNo
from dave.pilot.verdicts import Verdict

WAIT = "wait"
DANGER_THAT_OVERRIDES = 0.7

# The cascade counts in moves to a pad. Latency upsets plans, so ground gained is worth a little by itself, and
# a place costs extra if it must be left within EASE_TICKS.
ROW_WORTH = 0.5
UNEASE_COST = 1.0
EASE_TICKS = 60

_WAYS = {"up": "forward", "down": "back", "left": "left", "right": "right"}
_HARMS = {
    "squashed": "hit by traffic",
    "drowned": "in the water",
    "swept_away": "swept off the edge",
    "missed": "misses the pad",
}


@dataclass(frozen=True)
class Prospect:
    """A move at its worst, over all the moments at which it could land."""

    move: str
    harm: int
    fate: str
    row: int
    x: int

    @classmethod
    def worst(cls, move: str, outcomes: Sequence[Json]) -> "Prospect":
        worst = min(outcomes, key=lambda outcome: outcome["harm"])
        return cls(
            move, worst["harm"], worst["fate"], worst["row"], sum(outcome["x"] for outcome in outcomes) // len(outcomes)
        )

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.harm)


class CrossingOutlook(Outlook):
    def __init__(self, briefing: Briefing, frame: Json, prospects: Sequence[Prospect], window: Window) -> None:
        self._description = briefing.description
        self._raw = briefing.observation == "raw"
        self._frame = frame
        self._board = board = briefing.description["board"]
        self._open_pads = [x for pad, x in enumerate(board["pads"]) if not frame["filled"] >> pad & 1]
        routes = Routes(briefing.description, frame, self._open_pads, window)
        self._moves_to_pad = {
            each.move: 0 if each.fate == "home" else routes.moves_to_pad(each.row, each.x)
            for each in prospects
            if each.verdict is Verdict.SAFE
        }
        self._prospects = {prospect.move: prospect for prospect in prospects}
        self.options = [
            Option(each.move, () if each.move == WAIT else (Move("hop", {"direction": each.move}),), each.verdict)
            for each in sorted(prospects, key=self._preference)
        ]

    def state(self) -> Json:
        frame, cell = self._frame, self._board["cell"]
        return {
            "frog_on": self._board["rows"][frame["row"]],
            "rows_to_the_pads": len(self._board["rows"]) - 1 - frame["row"],
            "column": frame["x"] // cell + 1,
            "open_pad_columns": [x // cell + 1 for x in self._open_pads],
            "lives": self._description["lives"] - frame["deaths"],
            "ticks_until_harm" if self._raw else "moves": {
                move: prospect.harm if self._raw else prospect.verdict.word
                for move, prospect in self._prospects.items()
            },
        }

    def questions(self) -> Mapping[str, Question]:
        options = {move: self._describe(prospect) for move, prospect in self._prospects.items()}
        return {
            "move": Choice("Which move keeps the frog alive and takes it towards an open lily pad?", options),
            "in_danger": YesNo("Is the frog in danger if it stays where it is?"),
            "near_pad": YesNo("Is the frog one hop from an open lily pad?"),
        }

    def check(self, option: Option, sight: Sight) -> Standing:
        now, then = sight.frame, self._frame
        same_frog = (now["pads"], now["deaths"]) == (then["pads"], then["deaths"])
        directions = self._description["enums"]["direction"]
        return "now" if same_frog and (option.id == WAIT or now["hops"] >> directions.index(option.id) & 1) else "never"

    def override(self, answers: Answers) -> str | None:
        first, *others = answers["move"].ranking
        in_danger = answers["in_danger"].probabilities["yes"] > DANGER_THAT_OVERRIDES
        return others[0] if first == WAIT and in_danger and others else None

    def _describe(self, prospect: Prospect) -> str:
        ground = self._board["rows"][prospect.row]
        place = "the lily pads" if ground == "pads" else f"the {ground}"
        doing = f"stay on {place}" if prospect.move == WAIT else f"hop {_WAYS[prospect.move]} to {place}"
        if self._raw:
            return f"{doing}, {prospect.harm} ticks until harm"
        if prospect.verdict is not Verdict.SAFE:
            return f"{prospect.verdict.word}: {doing}, {_HARMS[prospect.fate]}"
        moves = self._moves_to_pad[prospect.move]
        if moves == MOST_MOVES:
            return f"safe: {doing}"
        way = "the quickest way to a pad" if moves == min(self._moves_to_pad.values()) else "a slower way"
        return f"safe: {doing}, {way if moves else 'and score'}"

    def _preference(self, prospect: Prospect) -> tuple[int, float]:
        """Safe before risky before deadly. Among the safe, the best place; among the rest, the longest life."""
        if prospect.verdict is not Verdict.SAFE:
            return prospect.verdict, -prospect.harm
        unease = max(0, 1 - prospect.harm / EASE_TICKS)
        cost = self._moves_to_pad[prospect.move] + UNEASE_COST * unease - ROW_WORTH * prospect.row
        return prospect.verdict, cost - 0.01 * (prospect.move == WAIT)


class Crossing(Briefing):
    observations = ("verdicts", "raw")
    patience_ms = 800
    has_secrets = False

    def look(self, sight: Sight, window: Window) -> Outlook | None:
        if sight.frame["fate"] != "alive" or sight.frame["busy"] > window.latest:
            return None
        forecast = sight.query("forecast", **asdict(window))
        if forecast[WAIT][0]["fate"] == "home":
            return None
        prospects = [
            Prospect.worst(move, outcomes)
            for move, outcomes in forecast.items()
            if not any(outcome["blocked"] for outcome in outcomes)
        ]
        return CrossingOutlook(self, sight.frame, prospects, window)

    def score(self, frame: Json) -> Mapping[str, float]:
        """A game that is lost early counts as its whole length, so that dying does not raise the rate of pads."""
        ticks = self.description["game_ticks"] if frame["status"] else frame["tick"]
        minutes = ticks / self.description["ticks_per_second"] / 60
        return {"pads": frame["pads"], "deaths": frame["deaths"], "minutes": minutes}

    @classmethod
    def summarize(cls, scores: Sequence[Mapping[str, float]]) -> Mapping[str, float | None]:
        totals = dict(super().summarize(scores))
        minutes = totals.pop("minutes") or 1
        return totals | {f"{name}_per_minute": round((total or 0) / minutes, 3) for name, total in totals.items()}


BRIEFING = Crossing
