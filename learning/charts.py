"""Geometry for the line and bar charts that templates/_chart.html draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

LEFT, RIGHT, TOP, BOTTOM = 44, 384, 12, 206  # in a view box of 400 by 250

Point = tuple[float, float]
Tick = tuple[float, str]
PERCENT_TICKS = [(step / 4, f"{step * 25}%") for step in range(5)]


def count_ticks(highest: float) -> list[Tick]:
    """Round, whole numbers from zero to at least `highest`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= highest)
    unit, suffix = (10**6, "M") if step >= 10**6 else (1000, "k") if step >= 1000 else (1, "")
    values = range(0, max(ceil(highest), 1) + step, step)
    return [(value, f"{value // unit}{suffix}" if value else "0") for value in values]


@dataclass
class Series:
    label: str
    points: Sequence[Point]
    style: str = "line"  # line, dots, both, guide or bars


@dataclass
class Chart:
    title: str
    x_label: str
    series: Sequence[Series]
    x_ticks: Sequence[Tick] = tuple(PERCENT_TICKS)
    y_ticks: Sequence[Tick] = tuple(PERCENT_TICKS)
    slots: int = 0  # for days or months: x counts them from 0, and each gets an equal width

    @staticmethod
    def _scale(ticks: Sequence[Tick], start: int, end: int) -> Callable[[float], int]:
        low, high = ticks[0][0], ticks[-1][0]
        return lambda value: round(start + (end - start) * (value - low) / ((high - low) or 1))

    @property
    def drawing(self) -> dict[str, object]:
        ends = [(-0.5, ""), (self.slots - 0.5, "")] if self.slots else self.x_ticks
        x, y = self._scale(ends, LEFT, RIGHT), self._scale(self.y_ticks, BOTTOM, TOP)
        half = max((x(1) - x(0)) * 3 // 8, 1)
        return {
            "columns": [(x(value), label) for value, label in self.x_ticks],
            "rows": [(y(value), label) for value, label in self.y_ticks],
            "series": [(series, [(x(a), y(b)) for a, b in series.points]) for series in self.series],
            # However small, a count above zero gets a bar that can be seen.
            "bars": [
                (x(a) - half, BOTTOM - height, 2 * half, height)
                for series in self.series
                if series.style == "bars"
                for a, height in [(a, max(BOTTOM - y(b), 2)) for a, b in series.points if b]
            ],
        }
