"""The pilot's place beside a player: whether it drives or advises, and its log of the present game."""

from dave.pilot.briefings import find_briefing
from dave.pilot.live import LivePilot, Mode
from dave.pilot.model_deciders import open_decider
from dave.play.messages import Pilot
from dave.play.seat import Seat
from engine_bridge import Game

_MODES: dict[str, Mode] = {"off": "off", "drive": "driving", "advise": "advising"}


class Copilot:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.orders = Pilot(type="pilot", mode="off")
        self.live: LivePilot | None = None
        """Made at the first hand-over of a game, and kept until the next game so that its log is whole."""

    def deciders(self) -> list[str]:
        calls = self._seat.runtime.calls
        return ["rules", "random", *["jev"] * calls.pilot.has_jev, *(model.id for model in calls.catalogue.models)]

    async def obey(self, orders: Pilot, game: Game | None) -> None:
        if game and orders.mode != "off":
            runtime = self._seat.runtime
            decider = await open_decider(runtime.calls, await self._seat.authenticate(), orders.decider)
            if self.live:
                self.live.use(decider)
            else:
                self.live = LivePilot(game, find_briefing(self._seat.claim.game), decider, runtime.settings)
        if self.live:
            self.live.mode = _MODES[orders.mode]
        self.orders = orders

    def step(self) -> None:
        for decision in self.live.step() if self.live else ():
            self._seat.outbox.send("decision", decision=decision)

    def dismiss(self) -> Pilot:
        """End the present log and hand the controls back. Returns the orders that stood."""
        if self.live:
            self.live.close()
        orders, self.live, self.orders = self.orders, None, self.orders.model_copy(update={"mode": "off"})
        return orders
