"""Prometheus metrics. With several workers, each writes to a shared folder and any of them reports the sum."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from dave.models import Catalogue
from dave.turn import Trace

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_registry = CollectorRegistry()

LIVE_GAMES = Gauge("dave_live_games", "Games being played now", multiprocess_mode="livesum", registry=_registry)
_REQUESTS = Counter("dave_http_requests", "HTTP requests", ["route", "status"], registry=_registry)
_SECONDS = Histogram(
    "dave_http_request_seconds",
    "Time to the end of the answer",
    ["route"],
    buckets=(0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 120),
    registry=_registry,
)
_TURNS = Counter("dave_turns", "Turns that reached a model", ["model", "outcome"], registry=_registry)
_TOKENS = Counter("dave_turn_tokens", "Tokens of those turns", ["model", "direction"], registry=_registry)
_COST = Counter("dave_turn_cost_credits", "What turns cost the operator", ["model"], registry=_registry)
_CHARGED = Counter("dave_turn_charged_credits", "What players were charged", ["model"], registry=_registry)


def count_request(route: str, status: int, seconds: float) -> None:
    _REQUESTS.labels(route, status).inc()
    _SECONDS.labels(route).observe(seconds)


def count_turn(catalogue: Catalogue, trace: Trace) -> None:
    if (usage := trace.usage) is None:
        return
    # Players type the names of own-key models, and a label must have few values.
    model = usage.model if catalogue.find(usage.model) else "own_key"
    _TURNS.labels(model, usage.code or usage.status).inc()
    _TOKENS.labels(model, "input").inc(usage.input_tokens)
    _TOKENS.labels(model, "output").inc(usage.output_tokens)
    _COST.labels(model).inc(usage.cost)
    _CHARGED.labels(model).inc(usage.charged)


def exposition() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(_registry)
    every_worker = CollectorRegistry()
    MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
    return generate_latest(every_worker)
