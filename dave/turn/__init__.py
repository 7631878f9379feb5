"""The one turn, which the live game, the HTTP endpoint and the Python API all run."""

from dave.runtime import Trace
from dave.turn.messages import Answer, Sentence, TurnRequest
from dave.turn.steps import run_turn, take_turn
from dave.turn.warming import warm_up

__all__ = ["Answer", "Sentence", "Trace", "TurnRequest", "run_turn", "take_turn", "warm_up"]
