"""A decider plays any real-time game by choosing among the moves that its briefing has approved."""
