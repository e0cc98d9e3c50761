#!/usr/bin/env python3
"""Draws hullbench's game rows as an SVG chart: chart.py RESULT.json... > chart.svg"""

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

COLOURS = ["#2a6fb0", "#e08a1e", "#3f9b57", "#8a5fb3", "#c8443c", "#555555"]
WIDTH, LEFT, PLOT_WIDTH, ROW_HEIGHT = 720, 190, 500, 24
LEGEND_TOP, LEGEND_COLUMNS, LEGEND_HEIGHT = 44, 3, 18


@dataclass(frozen=True)
class Row:
    workload: str
    peer: str


@dataclass(frozen=True)
class Run:
    name: str
    ratios: dict[Row, float]


def read_run(path: Path) -> Run:
    result = json.loads(path.read_text())
    rows = result.get("game", {})
    ratios = {Row(name, row["peer"]): row["ratio"] for name, row in rows.items() if "peer" in row}
    if not ratios:
        sys.exit(f"{path}: no game row was timed beside a peer")
    copies = f' x {result["copies"]}' if result["copies"] > 1 else ""
    return Run(Path(result["map"]).stem + copies, ratios)


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 13) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"'
    return f"<text {place}>{escape(words)}</text>"


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width}" height="{height}" fill="{colour}"/>'


def mark(x: float, y: float, number: int) -> str:
    """Each map has a shape of its own, for readers who cannot tell the colours apart."""
    sides, half_turns = [(16, 0), (4, 0), (3, 0), (3, 1), (5, 0), (4, 0.25)][number % 6]
    angles = [math.pi * (2 * i / sides + half_turns) for i in range(sides)]
    radius = 3 + 9 / sides
    points = " ".join(
        f"{x + radius * math.sin(angle):.1f},{y - radius * math.cos(angle):.1f}" for angle in angles
    )
    return f'<polygon points="{points}" fill="{COLOURS[number % len(COLOURS)]}" opacity="0.85"/>'


def draw(runs: list[Run]) -> Iterator[str]:
    rows = list(dict.fromkeys(row for run in runs for row in run.ratios))
    greatest = max(1.0, *(ratio for run in runs for ratio in run.ratios.values()))
    step = 0.25 * 2 ** math.floor(math.log2(greatest))
    steps = math.floor(greatest / step) + 1
    scale = PLOT_WIDTH / (steps * step)
    top = LEGEND_TOP + LEGEND_HEIGHT * math.ceil(len(runs) / LEGEND_COLUMNS)
    bottom = top + ROW_HEIGHT * len(rows)

    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}" '
        'font-family="sans-serif" fill="#222">'
    )
    yield box(0, 0, WIDTH, bottom + 28, "#fff")
    yield text(LEFT, 22, "Our time over the peer's (left of the line is faster)", size=15)
    for number, run in enumerate(runs):
        line, column = divmod(number, LEGEND_COLUMNS)
        x, y = LEFT + PLOT_WIDTH / LEGEND_COLUMNS * column, LEGEND_TOP + LEGEND_HEIGHT * line
        yield mark(x + 6, y, number)
        yield text(x + 18, y + 4, run.name)
    for index in range(0, len(rows), 2):
        yield box(0, top + ROW_HEIGHT * index, WIDTH, ROW_HEIGHT, "#f4f4f4")
    for ratio in (step * index for index in range(steps + 1)):
        yield box(LEFT + scale * ratio - 0.5, top, 1, bottom - top, "#ddd")
        yield text(LEFT + scale * ratio, bottom + 18, f"{ratio:g}", "middle")
    yield box(LEFT + scale - 1, top, 2, bottom - top, "#222")
    for index, row in enumerate(rows):
        y = top + ROW_HEIGHT * index + ROW_HEIGHT // 2
        yield text(8, y + 4, row.workload)
        yield text(LEFT - 10, y + 4, row.peer, "end", size=11)
        for number, run in enumerate(runs):
            if row in run.ratios:
                yield mark(LEFT + scale * run.ratios[row], y, number)
    yield "</svg>"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("\n".join(draw([read_run(Path(path)) for path in sys.argv[1:]])))
