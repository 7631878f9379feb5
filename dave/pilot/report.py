"""Counts decisions, and sums games up."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from dave.pilot.briefing import Briefing
from dave.pilot.deciders import Spend
from dave.pilot.decisions import Decision, Stray
from dave.pilot.questions import Json


@dataclass
class Tally:
    by: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    details: dict[str, str] = field(default_factory=dict)
    latencies: list[float] = field(default_factory=list)
    timings: list[tuple[float, float]] = field(default_factory=list)
    """Network and inference time, of the replies whose server tells them apart."""
    spend: Spend = field(default_factory=Spend)
    illegal_moves: int = 0
    strays: int = 0

    def add(self, event: Decision | Stray) -> None:
        request, reply = event.request, event.reply
        if isinstance(event, Stray):
            self.strays += 1
        else:
            self.by[event.by] += 1
            if event.cause:
                self.causes[event.cause.code] += 1
                self.details[event.cause.code] = event.cause.detail or ""
        if request.decider.is_model:
            self.spend += reply.spend
        if reply.answers and request.latency_ms is not None and not request.standing_in_for:
            self.latencies.append(request.latency_ms)
            if reply.inference_ms is not None:
                self.timings.append((max(0, request.latency_ms - reply.inference_ms), reply.inference_ms))


@dataclass(frozen=True)
class Result:
    """One game, played to its end."""

    level: str | None
    seed: int
    outcome: str
    seconds: float
    score: Mapping[str, float]
    state_hash: str
    tally: Tally


def summarize(decider: str, briefing: type[Briefing], results: Sequence[Result]) -> Json:
    tallies = [result.tally for result in results]
    by = sum((tally.by for tally in tallies), Counter[str]())
    causes = sum((tally.causes for tally in tallies), Counter[str]())
    details = {code: detail for tally in tallies for code, detail in tally.details.items()}
    timings = [timing for tally in tallies for timing in tally.timings]
    seconds = sum(result.seconds for result in results)
    return {
        "decider": decider,
        **_wins(results),
        "illegal_moves": sum(tally.illegal_moves for tally in tallies),
        **briefing.summarize([result.score for result in results]),
        "game_seconds": round(seconds, 2),
        "decisions": by.total(),
        "decisions_per_second": round(by.total() / seconds, 2) if seconds else 0,
        "decided_by": {who: round(count / by.total(), 4) for who, count in by.most_common()},
        "fallbacks": {code: {"count": count, "detail": details[code]} for code, count in causes.most_common()},
        "stray_answers": sum(tally.strays for tally in tallies),
        "latency_ms": percentiles([latency for tally in tallies for latency in tally.latencies]),
        "network_ms": percentiles([network for network, _ in timings]),
        "inference_ms": percentiles([inference for _, inference in timings]),
        **asdict(sum((tally.spend for tally in tallies), Spend())),
        "levels": _by_level(results),
    }


def percentiles(values: Sequence[float]) -> dict[str, float] | None:
    ordered = sorted(values)
    return {f"p{rank}": round(ordered[len(ordered) * rank // 100], 1) for rank in (50, 90, 99)} if ordered else None


def _wins(results: Sequence[Result]) -> Json:
    wins = sum(result.outcome == "won" for result in results)
    return {"games": len(results), "wins": wins, "win_rate": round(wins / len(results), 4)}


def _by_level(results: Sequence[Result]) -> Json:
    levels = defaultdict(list)
    for result in results:
        if result.level:
            levels[result.level].append(result)
    return {level: _wins(games) for level, games in levels.items()}
