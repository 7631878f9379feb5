"""Adds outcomes up."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from dave.evals.judge import Faults, Outcome


def summarize(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Counts of turns, faults before and after the fence, right answers by topic, and medians."""
    passed = [outcome for outcome in outcomes if outcome.code is None]
    answers = [outcome for outcome in passed if outcome.message is not None]
    remarks = [outcome for outcome in passed if outcome.message is None]
    checked = [outcome for outcome in outcomes if outcome.right is not None]
    return {
        "turns": len(outcomes),
        "valid": sum(outcome.valid for outcome in outcomes),
        "passed_fence": len(passed),
        "before_fence": _add_up([outcome.before_fence for outcome in outcomes]),
        "after_fence": _add_up([outcome.after_fence for outcome in outcomes]),
        "offers": sum(outcome.offer is not None for outcome in passed),
        "repeats": sum(outcome.repeats for outcome in passed),
        "topics": {
            topic: {
                "right": sum(outcome.right is True for outcome in checked if outcome.topic == topic),
                "asked": sum(outcome.topic == topic for outcome in checked),
            }
            for topic in sorted({outcome.topic for outcome in checked})
        },
        "median_characters": _median(len(outcome.text) for outcome in passed),
        "median_first_sentence_seconds": _median(outcome.first_sentence_seconds for outcome in answers),
        "median_answer_seconds": _median(outcome.seconds for outcome in answers),
        "median_remark_start_seconds": _median(outcome.first_sentence_seconds for outcome in remarks),
    }


def _add_up(faults: Sequence[Faults]) -> dict[str, int]:
    return {
        "invented_names": sum(len(fault.invented_names) for fault in faults),
        "invented_events": sum(fault.invented_events for fault in faults),
        "illegal_offers": sum(fault.illegal_offers for fault in faults),
    }


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(median(known), 2) if known else None
