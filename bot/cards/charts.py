"""Small PNG charts. Each brings its own background, so it reads the same in a light theme and a dark one."""

import io
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH, MARGIN = 800, 28
_BACKGROUND, _TRACK, _INK, _FAINT = "#23252b", "#383b44", "#f2f3f5", "#b5bac1"
_COLOURS = {True: "#3fbf7f", False: "#f0776c", None: "#7c8cff"}


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    success: bool | None


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()


def bars(rows: Sequence[Bar]) -> bytes:
    """One bar a row, each a share of the full width."""
    step, font = 92, _font(32)
    image = Image.new("RGB", (WIDTH, step * len(rows) + MARGIN + 8), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    for at, bar in enumerate(rows):
        top = MARGIN + at * step
        draw.text((MARGIN, top), bar.label, _INK, font, "lt")
        draw.text((WIDTH - MARGIN, top), bar.figure, _INK, font, "rt")
        draw.rectangle((MARGIN, top + 38, WIDTH - MARGIN, top + 66), _TRACK)
        if bar.value:
            draw.rectangle(
                (MARGIN, top + 38, MARGIN + bar.value * (WIDTH - 2 * MARGIN), top + 66), _COLOURS[bar.success]
            )
    return _png(image)


def columns(items: Sequence[Bar], caption: str) -> bytes:
    """Columns on a common scale. Where they are too narrow for figures, a line marks the tallest."""
    top, floor, font = 110, 390, _font(26)
    image = Image.new("RGB", (WIDTH, floor + 56), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN), caption, _FAINT, font, "lt")
    step, tallest = (WIDTH - 2 * MARGIN) / len(items), max(item.value for item in items)
    widest = max(font.getlength(item.label) for item in (items[0], items[-1])) + 12
    label_every = int(widest // step) + 1
    if step < 34:
        draw.line((MARGIN, top, WIDTH - MARGIN, top), _TRACK, 2)
        draw.text((MARGIN, top - 6), f"{tallest * 100:.1f}", _INK, font, "lb")
    for at, item in enumerate(items):
        left, height = MARGIN + at * step, item.value / tallest * (floor - top)
        middle, gap = left + step / 2, min(step / 8, 6)
        if item.value:
            draw.rectangle((left + gap, floor - height, left + step - gap, floor), _COLOURS[item.success])
        if step >= 34 and item.value:
            draw.text((middle, floor - height - 6), item.figure if item.figure != "0" else "<1", _INK, font, "mb")
        if at % label_every == 0 and widest / 2 - 6 < middle < WIDTH - widest / 2 + 6:
            draw.text((middle, floor + 12), item.label, _FAINT, font, "mt")
    return _png(image)
