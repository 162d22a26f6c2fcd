"""Draws the two charts of an evaluation, as text for a terminal and as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase

from device_agent._cli.output import plain
from device_agent._tools.evaluation.summary import EvaluationSummary

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_LEFT, _TOP, _WIDTH, _HEIGHT = 80, 50, 600, 320
_COLUMNS, _ROWS = 51, 11
_TICKS = 5
_UPRIGHT = 'text-anchor="middle" transform="rotate(-90)"'


@dataclass(frozen=True)
class Point:
    """One point of a chart's series."""

    x: float
    y: float
    interval: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class LineChart:
    """A chart of named series. The y axis is a share, and both axes start at 0."""

    title: str
    x_label: str
    y_label: str
    x_format: str
    x_max: float
    y_max: float
    series: Mapping[str, Sequence[Point]]

    def to_text(self) -> str:
        """Draw the chart with characters."""
        grid = [[" "] * _COLUMNS for _ in range(_ROWS)]
        letters = dict(zip(self.series, ascii_uppercase, strict=False))
        for name, letter in letters.items():
            for point in self.series[name]:
                row = grid[round((1 - point.y / self.y_max) * (_ROWS - 1))]
                column = round(point.x / self.x_max * (_COLUMNS - 1))
                row[column] = letter if row[column] in (" ", letter) else "*"
        rows = [
            f"{self.y_max * (1 - number / (_ROWS - 1)):>5.0%} |{''.join(row)}".rstrip()
            for number, row in enumerate(grid)
        ]
        axis = f"{'0':>8}{self.x_label:^{_COLUMNS - 4}}{self.x_max:{self.x_format}}"
        legend = [f"       {letter}  {plain(name)}" for name, letter in letters.items()]
        if any("*" in row for row in grid):
            legend.append("       *  several")
        return "\n".join([self.title, *rows, f"      +{'-' * _COLUMNS}", axis, *legend])

    def to_svg(self) -> str:
        """Draw the chart as an SVG document."""
        height = _TOP + _HEIGHT + 70 + 20 * len(self.series)
        shapes = [
            '<rect width="100%" height="100%" fill="white"/>',
            _text(_LEFT, 28, f"{self.title}, with 95% intervals", 'font-size="17"'),
            _text(_LEFT + _WIDTH / 2, _TOP + _HEIGHT + 44, self.x_label, 'text-anchor="middle"'),
            _text(-_TOP - _HEIGHT / 2, 24, self.y_label, _UPRIGHT),
            *self._axes(),
        ]
        for number, (name, points) in enumerate(self.series.items()):
            colour = _COLOURS[number % len(_COLOURS)]
            shapes += self._marks(points, colour)
            legend_y = _TOP + _HEIGHT + 70 + 20 * number
            shapes.append(_text(_LEFT, legend_y, f"● {name}", f'fill="{colour}"'))
        size = f'width="{_LEFT + _WIDTH + 40}" height="{height}"'
        style = 'font-family="sans-serif" font-size="13"'
        return "\n".join(
            [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *shapes, "</svg>\n"]
        )

    def _axes(self) -> list[str]:
        shapes = []
        for tick in range(_TICKS + 1):
            x_value, y_value = self.x_max * tick / _TICKS, self.y_max * tick / _TICKS
            x, y = self._place(x_value, y_value)
            shapes += [
                f'<path d="M{_LEFT} {y}h{_WIDTH}M{x} {_TOP}v{_HEIGHT}" stroke="#ddd"/>',
                _text(_LEFT - 10, y + 4, f"{y_value * 100:.3g}%", 'text-anchor="end"'),
                _text(x, _TOP + _HEIGHT + 20, f"{x_value:{self.x_format}}", 'text-anchor="middle"'),
            ]
        return shapes

    def _marks(self, points: Sequence[Point], colour: str) -> list[str]:
        places = [self._place(point.x, point.y) for point in points]
        line = " ".join(f"{x},{y}" for x, y in places)
        shapes = [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>']
        for point, (x, y) in zip(points, places, strict=True):
            low, high = (self._place(point.x, end)[1] for end in point.interval)
            shapes.append(f'<path d="M{x} {low}V{high}" stroke="{colour}" opacity="0.5"/>')
            shapes.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>')
        return shapes

    def _place(self, x: float, y: float) -> tuple[float, float]:
        across, up = x / self.x_max * _WIDTH, y / self.y_max * _HEIGHT
        return round(_LEFT + across, 1), round(_TOP + _HEIGHT - up, 1)


def risk_against_coverage(summary: EvaluationSummary) -> LineChart | None:
    """Chart the error rate against the share of cases decided, if there is data."""
    series = {
        name: [Point(point.coverage, point.risk, point.risk_interval) for point in curve]
        for name, curve in summary.named_curves.items()
    }
    if not series:
        return None
    highest = max(point.interval[1] for points in series.values() for point in points)
    return LineChart(
        title="Risk against coverage",
        x_label="share of cases answered",
        y_label="wrong among those answered",
        x_format=".0%",
        x_max=1.0,
        y_max=_round_up(highest),
        series=series,
    )


def accuracy_against_cost(summary: EvaluationSummary) -> LineChart | None:
    """Chart each model's accuracy against its cost, if there is data."""
    series = {
        model.model: [Point(model.cost_per_1000, model.score.accuracy, model.accuracy_interval)]
        for model in summary.models
        if model.score.accuracy is not None and model.accuracy_interval
    }
    if not series:
        return None
    return LineChart(
        title="Accuracy against cost",
        x_label="cost of 1,000 cases",
        y_label="right among labelled cases",
        x_format=".3g",
        x_max=_round_up(max(points[0].x for points in series.values()) or 1.0),
        y_max=1.0,
        series=series,
    )


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value)


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(plain(text))}</text>'
