"""Every call of the Python API. `Character` runs each through `AsyncCharacter`, so this times both."""

from collections.abc import Callable

import dave
from bench.growing.world import OWNER, Stopwatch, World

ROUNDS = 5


def time_library(world: World, watch: Stopwatch) -> None:
    for _ in range(2):
        with watch.timing("Character(), opened and closed"), dave.Character(world.mod, player=OWNER, **world.settings):
            pass
    with dave.Character(world.mod, player=OWNER, **world.settings) as marla:
        line, snapshot = "Is cave 3 safe without Lamp 2?", world.snapshot
        for _ in range(world.size.turns):
            marla.say(line, snapshot=snapshot)
        calls: dict[str, Callable[[], object]] = {
            "checkpoint": lambda: marla.checkpoint("before"),
            "say": lambda: marla.say(line, snapshot=snapshot),
            "stream": lambda: list(marla.stream(line, snapshot=snapshot)),
            "ask": lambda: marla.ask(line, snapshot=snapshot).result(),
            "report": lambda: marla.report("milestone", "Found a gnome"),
            "notebook": marla.notebook,
            "pin": lambda: marla.pin("I like tea."),
            "unpin": lambda: marla.unpin(0),
            "forget": lambda: marla.forget("milestones", 0),
            "start_over": marla.start_over,
            "restore": lambda: marla.restore("before"),
            "model_status": lambda: marla.model_status,
        }
        assert calls.keys() == {name for name in vars(dave.Character) if not name.startswith("_")}
        for _ in range(ROUNDS):
            for name, call in calls.items():
                with watch.timing(f"Character.{name}"):
                    call()
