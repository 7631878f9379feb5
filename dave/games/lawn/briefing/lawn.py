"""The briefing itself: reflexes, and the ideas that make up each decision."""

from collections.abc import Iterable, Iterator, Mapping

from dave.games.lawn.briefing.board import Board
from dave.games.lawn.briefing.foresight import Fate, foresee
from dave.games.lawn.briefing.growth import growth
from dave.games.lawn.briefing.ideas import Idea, rank
from dave.games.lawn.briefing.outlook import MOVE_QUESTION, LawnOutlook
from dave.games.lawn.briefing.rescue import rescues
from dave.games.lawn.briefing.seeds import choose_seeds
from dave.games.lawn.briefing.specials import bowling, break_vase, spares, swing_mallet
from dave.games.lawn.levels import levels
from dave.pilot.briefing import Briefing, Move, Outlook, Sight
from dave.pilot.latency import Window
from dave.pilot.questions import Json

MOST_PLANTINGS = 8
MOST_OF_A_KIND = 3
REST_TICKS = 150
HURRIED_REST_TICKS = 50
MALLET_TICKS = 20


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
        quiet = not board.zombies and not frame["boss"]
        fates = dict.fromkeys(board.rows, Fate()) if quiet else foresee(sight, board, board.rows)
        if frame["mode"] == "bowling":
            ideas = [*bowling(board)]
        else:
            ideas = [*growth(board), *spares(board), *rescues(sight, board, fates)]
        good, goal, poor = rank(ideas, board.sun)
        good = _varied(good, MOST_PLANTINGS)
        poor = _varied(poor, MOST_PLANTINGS - len(good))
        if not good and not poor:
            return None
        return LawnOutlook(board, fates, good, goal, poor)

    def score(self, frame: Json) -> Mapping[str, float]:
        mowers = [row["mower"] for row in frame["rows"] if row["ground"] != "dirt"]
        return {"waves": frame["wave"], "mowers_spent": sum(mower != "parked" for mower in mowers)}


def _varied(ideas: Iterable[Idea], most: int) -> list[Idea]:
    kept: list[Idea] = []
    for idea in ideas:
        if len(kept) < most and sum(each.planting.kind == idea.planting.kind for each in kept) < MOST_OF_A_KIND:
            kept.append(idea)
    return kept
