"""One decision on the lawn, put into words. Rows and columns count from 1 here, since a model reads them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from dave.games.lawn.briefing.board import Board, Planting
from dave.games.lawn.briefing.foresight import Fate, Fates
from dave.games.lawn.briefing.ideas import Idea
from dave.games.lawn.briefing.roles import BASES, USES, Role
from dave.pilot.briefing import Option, Outlook, Sight, Standing
from dave.pilot.questions import Answers, Choice, Json, Question, Score

WAIT = "wait"
MOVE_QUESTION = "placement"
SEVERITIES = ("low", "moderate", "high", "critical")


class LawnOutlook(Outlook):
    """`good` ideas come before waiting and `poor` ones after it. `goal` is what waiting saves for."""

    def __init__(
        self, board: Board, fates: Fates, good: Sequence[Idea], goal: Idea | None, poor: Sequence[Idea]
    ) -> None:
        self._board = board
        self._fates = fates
        self._goal = goal
        self._ideas = {_name(idea.planting): idea for idea in (*good, *poor)}
        options = [Option(name, idea.planting.moves, self._verdict(idea.fates)) for name, idea in self._ideas.items()]
        self.options = [*options[: len(good)], Option(WAIT, (), self._verdict(None)), *options[len(good) :]]

    def state(self) -> Json:
        board, frame = self._board, self._board.frame
        return {
            "sun": board.sun,
            "wave": f"{frame['wave']}/{frame['waves']}",
            "ready": " ".join(
                dict.fromkeys(f"{each['kind']}:{each['cost']}" for each in frame["packets"] if each["ready"])
            ),
            "not_ready": " ".join(f"{each['kind']}:{each['cost']}" for each in frame["packets"] if not each["ready"]),
            "tiles": [self._tiles(row) for row in range(len(board.grounds))],
            "key": "a row each, house on the left: $ sun, > shooter, # wall, ! trap, + other, . free, ? unseen, x blocked",
        }

    def questions(self) -> Mapping[str, Question]:
        lanes = {str(row + 1): self._threat(row) for row in self._board.rows if self._board.zombies_in(row)}
        placements = {option.id: self._describe(self._ideas.get(option.id)) for option in self.options}
        return {
            "priority": Choice("What matters now?", {"economy": "more sun", "defence": "stop zombies"}),
            "lane": Choice("Which row is most threatened?", lanes | {"none": "no row"}),
            "severity": Score("How bad is the threat?", SEVERITIES),
            MOVE_QUESTION: Choice("Which move (plant row,column) best protects the house?", placements),
        }

    def check(self, option: Option, sight: Sight) -> Standing:
        if option.id == WAIT:
            return "now"
        planned, board = self._ideas[option.id].planting, Board(self._board.description, sight.frame)
        if not board.sees(planned.row, planned.col):
            return "later"
        possible = board.planting(planned.kind, planned.row, planned.col)
        return "now" if possible and possible.moves == planned.moves and possible.cost <= board.sun else "never"

    def override(self, answers: Answers) -> str | None:
        """A model that calls a row critical, and then does nothing for it, gets the best rescue of that row."""
        lane, chosen = answers["lane"].choice, self._ideas.get(answers[MOVE_QUESTION].choice)
        if lane == "none" or SEVERITIES[int(answers["severity"].choice)] != "critical":
            return None
        row = int(lane) - 1
        helps = [name for name, idea in self._ideas.items() if self._helps(idea, row)]
        return helps[0] if helps and not (chosen and self._helps(chosen, row)) else None

    def _helps(self, idea: Idea, row: int) -> bool:
        return bool(idea.fates and row in idea.fates and idea.fates[row].severity < self._fates[row].severity)

    def _verdict(self, after: Fates | None) -> int:
        return max(fate.severity for fate in {**self._fates, **(after or {})}.values())

    def _describe(self, idea: Idea | None) -> str:
        if idea is None:
            worst = max(self._fates, key=lambda row: self._fates[row].harm)
            saving = f"saves for {self._goal.planting.kind}" if self._goal else "keeps sun"
            return f"{saving}; {self._result(worst, self._fates[worst]) if self._fates[worst].harm else 'all safe'}"
        planting, row = idea.planting, idea.planting.row
        after = idea.fates or {row: self._fates[row]}
        row = max(after, key=lambda each: (self._fates[each].harm - after[each].harm, each == planting.row))
        price = f"{planting.cost} sun" if planting.cost else "free"
        if self._board.frame["mode"] == "bowling":
            return f"rolls into {self._threat(row)}"
        return f"{price}, {planting.use.gives}; {self._result(row, after[row])}"

    def _result(self, row: int, fate: Fate) -> str:
        if fate.breach is not None:
            loss = "its mower" if self._board.has_mower(row) else "the house"
            return f"row {row + 1} loses {loss} in {fate.breach // self._board.description['ticks_per_second']} s"
        if fate.plants_lost:
            return f"row {row + 1} loses {fate.plants_lost} plant{'s' * (fate.plants_lost > 1)}"
        if fate.harm:
            return f"row {row + 1} still fights"
        return f"holds row {row + 1}" if self._fates[row].harm else "row is safe"

    def _threat(self, row: int) -> str:
        zombies = self._board.zombies_in(row)
        kinds = Counter(zombie["kind"] for zombie in sorted(zombies, key=self._board.health_of, reverse=True))
        crowd = " ".join(kind if count == 1 else f"{count} {kind}" for kind, count in list(kinds.items())[:2])
        first, board = zombies[0], self._board
        speed = board.description["zombies"][first["kind"]]["speed"] * board.description["ticks_per_second"]
        arrival = f", {max(0, first['x']) * 1000 // speed} s away" if speed else ""
        return f"{crowd} at column {board.column_of(first) + 1}{arrival}: {self._fates[row].verdict}"

    def _tiles(self, row: int) -> str:
        board = self._board
        bare = "x" if board.grounds[row] == "dirt" else "."
        tiles = [bare if board.sees(row, col) else "?" for col in range(board.columns)]
        for obstacle in board.frame["obstacles"]:
            if obstacle["row"] == row:
                tiles[obstacle["col"]] = "x"
        for plant in board.plants[row]:
            if plant["kind"] not in BASES.values():
                tiles[plant["col"]] = _SIGNS.get(USES[plant["kind"]].role, "+")
        return "".join(tiles)


_SIGNS = {Role.PRODUCER: "$", Role.SHOOTER: ">", Role.WALL: "#", Role.TRAP: "!"}


def _name(planting: Planting) -> str:
    return f"{planting.kind} {planting.row + 1},{planting.col + 1}"
