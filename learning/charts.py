"""Geometry for the line charts that templates/_chart.html draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 44, 384, 12, 206  # in a view box of 400 by 250

Point = tuple[float, float]
Tick = tuple[float, str]
PERCENT_TICKS = [(step / 4, f"{step * 25}%") for step in range(5)]


@dataclass
class Series:
    label: str
    points: Sequence[Point]
    style: str = "line"  # line, dots, both or guide


@dataclass
class Chart:
    title: str
    x_label: str
    series: Sequence[Series]
    x_ticks: Sequence[Tick] = tuple(PERCENT_TICKS)
    y_ticks: Sequence[Tick] = tuple(PERCENT_TICKS)

    @staticmethod
    def _scale(ticks: Sequence[Tick], start: int, end: int) -> Callable[[float], int]:
        low, high = ticks[0][0], ticks[-1][0]
        return lambda value: round(start + (end - start) * (value - low) / ((high - low) or 1))

    @property
    def drawing(self) -> dict[str, object]:
        x, y = self._scale(self.x_ticks, LEFT, RIGHT), self._scale(self.y_ticks, BOTTOM, TOP)
        return {
            "columns": [(x(value), label) for value, label in self.x_ticks],
            "rows": [(y(value), label) for value, label in self.y_ticks],
            "series": [(series, [(x(a), y(b)) for a, b in series.points]) for series in self.series],
        }
