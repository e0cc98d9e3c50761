#!/usr/bin/env python3
"""Draws hullbench's results as an SVG chart: chart.py RESULT.json... > chart.svg"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

ROWS = [
    ("rays", "rays"),
    ("moves", "box moves"),
    ("sweeps", "box sweeps"),
    ("sphere_moves", "sphere moves"),
    ("sphere_sweeps", "sphere sweeps"),
    ("capsule_moves", "capsule moves"),
    ("capsule_sweeps", "capsule sweeps"),
    ("moves_portable", "box moves, portable"),
]
COLOURS = ["#2a6fb0", "#e08a1e", "#3f9b57", "#8a5fb3"]
WIDTH, LEFT, TOP, BAR, GAP, PLOT_WIDTH = 720, 150, 64, 12, 12, 510


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 13) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"'
    return f"<text {place}>{escape(words)}</text>"


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def draw(results: list[dict[str, Any]]) -> Iterator[str]:
    longest = max([1.0] + [run["in_e"].get(key, 0) for run in results for key, _ in ROWS])
    row_height = BAR * len(results) + GAP
    bottom = TOP + row_height * len(ROWS)
    embree = LEFT + PLOT_WIDTH / longest
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}" '
        'font-family="sans-serif" fill="#222">'
    )
    yield box(0, 0, WIDTH, bottom + 28, "#fff")
    yield text(LEFT, 22, "Time for one query, in Embree rays (shorter is faster)", size=15)
    yield box(round(embree, 1), TOP - 6, 1, bottom - TOP + 6, "#999")
    yield text(embree, bottom + 16, "one Embree ray", "middle")
    for row, (_, label) in enumerate(ROWS):
        yield text(LEFT - 8, TOP + row * row_height + (row_height - GAP) / 2 + 4, label, "end")
    for number, run in enumerate(results):
        colour = COLOURS[number % len(COLOURS)]
        yield box(LEFT + 120 * number, 36, BAR, BAR, colour)
        yield text(LEFT + 120 * number + 18, 47, Path(run["map"]).stem)
        for row, (key, _) in enumerate(ROWS):
            if key in run["in_e"]:
                y = TOP + row * row_height + number * BAR
                length = run["in_e"][key] / longest * PLOT_WIDTH
                yield box(LEFT, y, length, BAR - 1, colour)
                yield text(LEFT + length + 4, y + BAR - 2, f'{run["in_e"][key]:.2f}', size=11)
    yield "</svg>"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("\n".join(draw([json.loads(Path(path).read_text()) for path in sys.argv[1:]])))
