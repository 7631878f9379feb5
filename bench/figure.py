from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement, beside its baseline and target in the same unit."""

    work: str
    value: float
    unit: str
    baseline: float | None = None
    target: float | str | None = None
    note: str = ""
