"""Measures how well a model plays a character, on scenarios with checks. It touches no campaign and no account."""

from dave.evals.judge import Outcome
from dave.evals.report import summarize
from dave.evals.runner import NotRun, run_suites
from dave.evals.scenarios import Scenario, Suite, load_suites

__all__ = ["NotRun", "Outcome", "Scenario", "Suite", "load_suites", "run_suites", "summarize"]
