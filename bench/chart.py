"""Draws grouped bars as an SVG file."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from pathlib import Path

COLOURS = ["#9aa3ad", "#1f6feb", "#d9822b"]
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 720, 150, 70, 60, 13, 12


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR - 2}" fill="{colour}"/>'


def draw(path: Path, title: str, groups: Mapping[str, Mapping[str, float]]) -> None:
    """Each group has one bar for each series. Bars are times, drawn relative to the group's first."""
    series = list(next(iter(groups.values())))
    longest = max(max(bars.values()) / bars[series[0]] for bars in groups.values())
    shapes = [_text(LEFT, 22, title)]
    for index, name in enumerate(series):
        x = LEFT + 170 * index
        shapes += [_bar(x, 34, BAR, COLOURS[index]), _text(x + 18, 44, name)]

    y = TOP
    for group, bars in groups.items():
        shapes.append(_text(LEFT - 10, y + BAR * len(series) / 2 + 3, group, "end"))
        for colour, milliseconds in zip(COLOURS, bars.values()):
            width = milliseconds / bars[series[0]] / longest * (WIDTH - LEFT - RIGHT)
            shapes += [
                _bar(LEFT, y, width, colour),
                _text(LEFT + width + 5, y + 10, f"{milliseconds:.0f} ms"),
            ]
            y += BAR
        y += GAP

    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" font-family="sans-serif" font-size="12">'
    background = f'<rect width="{WIDTH}" height="{y}" fill="white"/>'
    path.write_text("\n".join([opening, background, *shapes, "</svg>\n"]))
