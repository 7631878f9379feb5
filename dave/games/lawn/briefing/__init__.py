"""What the pilot is told about the lawn, and the rules that it falls back on."""

from dave.games.lawn.briefing.lawn import Lawn

BRIEFING = Lawn
