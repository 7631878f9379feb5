"""An arcade game with its pilot's briefing."""

from dave.pilot.briefing import Sight
from dave.pilot.latency import AT_ONCE


class Arcade:
    def __init__(self, game, briefing):
        self.game = game
        self.briefing = briefing

    def after(self, ticks=0):
        return self.game.cartridge.decode(self.game.frame(ticks))

    def look(self):
        return self.briefing.look(Sight(self.after(), self.game.query), AT_ONCE)
