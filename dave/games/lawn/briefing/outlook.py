"""One decision on the lawn, put into words. Rows and columns count from 1 here, since a model reads them."""

from collections import Counter
from collections.abc import Mapping

from dave.games.lawn.briefing.board import Board, Planting
from dave.games.lawn.briefing.foresight import Fate, Fates
from dave.games.lawn.briefing.ideas import Idea, Shortlist
from dave.games.lawn.briefing.roles import BASES, USES, Role
from dave.pilot.briefing import Option, Outlook, Sight, Standing
from dave.pilot.questions import Answers, Choice, Json, Question, Score

WAIT = "wait"
MOVE_QUESTION = "placement"
SEVERITIES = ("low", "moderate", "high", "critical")
MOST_RANKED = 3
TILE_KEY = "house on the left; $ sun, > shooter, # wall, ! trap, + other, . free, ? unseen, x blocked"

_SIGNS = {Role.PRODUCER: "$", Role.SHOOTER: ">", Role.WALL: "#", Role.TRAP: "!"}


class LawnOutlook(Outlook):
    def __init__(self, board: Board, fates: Fates, shortlist: Shortlist) -> None:
        self._board = board
        self._fates = fates
        self._goal = shortlist.goal
        self._ideas = {_name(idea.planting): idea for idea in (*shortlist.good, *shortlist.poor)}
        options = [Option(name, idea.planting.moves, self._verdict(idea.fates)) for name, idea in self._ideas.items()]
        options.insert(len(shortlist.good), Option(WAIT, (), self._verdict({})))
        self.options = options

    def state(self) -> Json:
        board, frame = self._board, self._board.frame
        return {
            "sun": board.sun,
            "wave": f"{frame['wave']}/{frame['waves']}",
            "seeds_ready": self._seeds(ready=True),
            "seeds_not_ready": self._seeds(ready=False),
            "threats": [self._threat(row) for row in board.rows if board.zombies_in(row)],
            "tiles": [self._tiles(row) for row in range(len(board.grounds))],
            "key": TILE_KEY,
            "ranked": [option.id for option in self.options[:MOST_RANKED]],
        }

    def questions(self) -> Mapping[str, Question]:
        lanes = {str(row + 1): fate.verdict for row, fate in self._fates.items()}
        placements = {
            option.id: self._describe_waiting() if option.id == WAIT else self._describe(self._ideas[option.id])
            for option in self.options
        }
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
        possible = (board.replanting if planned.uproots else board.planting)(planned.kind, planned.row, planned.col)
        unchanged = possible and (possible.moves, possible.uproots) == (planned.moves, planned.uproots)
        return "now" if unchanged and planned.cost <= board.sun else "never"

    def override(self, answers: Answers) -> str | None:
        """A model that calls a row critical, and then does nothing for it, gets the best rescue of that row."""
        lane, chosen = answers["lane"].choice, self._ideas.get(answers[MOVE_QUESTION].choice)
        if lane == "none" or SEVERITIES[int(answers["severity"].choice)] != "critical":
            return None
        row = int(lane) - 1
        helps = [name for name, idea in self._ideas.items() if self._helps(idea, row)]
        return helps[0] if helps and not (chosen and self._helps(chosen, row)) else None

    def _helps(self, idea: Idea, row: int) -> bool:
        return row in idea.fates and idea.fates[row].severity < self._fates[row].severity

    def _verdict(self, after: Fates) -> int:
        """That of the worst row."""
        return max(fate.severity for fate in {**self._fates, **after}.values())

    def _describe_waiting(self) -> str:
        worst = max(self._fates, key=lambda row: self._fates[row].badness())
        saving = f"saves for {self._goal.planting.kind}" if self._goal else "keeps sun"
        return f"{saving}; {self._result(worst, self._fates[worst]) if self._fates[worst].severity else 'all safe'}"

    def _describe(self, idea: Idea) -> str:
        planting, after = idea.planting, idea.fates
        if self._board.frame["mode"] == "bowling":
            return f"rolls into {self._threat(planting.row)}"
        price = f"{planting.cost} sun" if planting.cost else "free"
        if planting.uproots:
            price += f" and a {planting.uproots}"
        most_helped = max(after, key=lambda row: (self._fates[row].harm - after[row].harm, row == planting.row))
        return f"{price}, {planting.use.gives}; {self._result(most_helped, after[most_helped])}"

    def _result(self, row: int, fate: Fate) -> str:
        if fate.breach is not None:
            loss = "its mower" if self._board.has_mower(row) else "the house"
            return f"row {row + 1} loses {loss} in {fate.breach // self._board.description['ticks_per_second']} s"
        if fate.plants_lost:
            return f"row {row + 1} loses {fate.plants_lost} plant{'s' * (fate.plants_lost > 1)}"
        if fate.severity:
            return f"row {row + 1} still fights"
        return f"holds row {row + 1}" if self._fates[row].severity else "row is safe"

    def _threat(self, row: int) -> str:
        zombies = self._board.zombies_in(row)
        kinds = Counter(zombie["kind"] for zombie in sorted(zombies, key=self._board.health_of, reverse=True))
        crowd = " and ".join(kind if count == 1 else f"{count} {kind}" for kind, count in list(kinds.items())[:2])
        first, board = zombies[0], self._board
        speed = board.description["zombies"][first["kind"]]["speed"] * board.description["ticks_per_second"]
        arrival = f", {max(0, first['x']) * 1000 // speed} s away" if speed else ""
        return f"{crowd} at {row + 1},{board.column_of(first) + 1}{arrival}"

    def _seeds(self, *, ready: bool) -> str:
        packets = [packet for packet in self._board.frame["packets"] if packet["ready"] == ready]
        return ", ".join(dict.fromkeys(f"{packet['kind']} {packet['cost']}" for packet in packets))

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


def _name(planting: Planting) -> str:
    return f"{planting.kind} {planting.row + 1},{planting.col + 1}"
