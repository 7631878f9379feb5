"""The briefing itself: reflexes, and the ideas that make up each decision."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from dave.games.lawn.briefing.board import Board
from dave.games.lawn.briefing.foresight import Foresight
from dave.games.lawn.briefing.growth import growth
from dave.games.lawn.briefing.ideas import Idea, shortlist
from dave.games.lawn.briefing.outlook import MOVE_QUESTION, LawnOutlook
from dave.games.lawn.briefing.rescue import rescues
from dave.games.lawn.briefing.seeds import choose_seeds
from dave.games.lawn.briefing.specials import belt_spares, boss_freeze, bowling, break_vase, swing_mallet, vase_finds
from dave.games.lawn.levels import levels
from dave.pilot.briefing import Briefing, Move, Outlook, Sight
from dave.pilot.latency import Window
from dave.pilot.questions import Json

REST_TICKS = 100
HURRIED_REST_TICKS = 50
MALLET_TICKS = 20

PLANS: Mapping[str, Sequence[Callable[[Board], Iterable[Idea]]]] = {
    "normal": (growth,),
    "conveyor": (growth, belt_spares),
    "whack": (growth,),
    "vases": (vase_finds,),
    "boss": (growth, belt_spares, boss_freeze),
}


class Lawn(Briefing):
    move_question = MOVE_QUESTION
    levels = tuple(level.name for level in levels())
    looks_beside_the_tick = True

    def reflexes(self, sight: Sight) -> Iterator[Move]:
        frame = sight.frame
        if frame["phase"] == "choosing":
            yield from choose_seeds(Board(self.description, frame), sight.query("seeds"))
        if frame["suns"]:
            yield Move("collect_all")
        if frame["mode"] == "whack":
            yield from swing_mallet(Board(self.description, frame))
        if frame["mode"] == "vases":
            yield from break_vase(Board(self.description, frame))

    def rest(self, sight: Sight) -> int:
        frame = sight.frame
        if frame["mode"] == "whack":
            return MALLET_TICKS
        return HURRIED_REST_TICKS if frame["storm"] or frame["mode"] in ("bowling", "vases") else REST_TICKS

    def look(self, sight: Sight, window: Window) -> Outlook | None:
        frame = sight.frame
        if not frame["light"] or not any(packet["ready"] for packet in frame["packets"]):
            return None
        board = Board(self.description, frame)
        foresight = Foresight(sight, board, window)
        if frame["mode"] == "bowling":  # The forecast plants nuts, and cannot roll them.
            choices = shortlist(bowling(board), board.sun)
        else:
            ideas = [idea for plan in PLANS[frame["mode"]] for idea in plan(board)]
            choices = shortlist([*ideas, *rescues(board, foresight)], board.sun).simulated(foresight)
        return LawnOutlook(board, foresight.fates, choices) if choices.good or choices.poor else None

    def score(self, frame: Json) -> Mapping[str, float]:
        mowers = [row["mower"] for row in frame["rows"] if row["ground"] != "dirt"]
        return {"waves": frame["wave"], "mowers_spent": sum(mower != "parked" for mower in mowers)}
