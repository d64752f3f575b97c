"""Past rolls, as lines and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from bot.cards.rolls import heading, outcome, run_text, sum_text, summary
from bot.cards.text import plain, quoted, when
from bot.storage.codec import time_of
from bot.storage.secrets import Position
from rules.dice.roller import DiceResult
from rules.results import Result
from rules.words import shorten

COLUMNS = ("Time (UTC)", "Who", "Roll", "Against", "Dice", "Total", "Outcome", "Note", "Seen by", "Amended", "Answer")


class Past(NamedTuple):
    """A roll with only what its reader may see."""

    position: Position
    result: Result | DiceResult
    seen_by: str
    answer: str = ""


def _working(result: Result | DiceResult, room: int) -> str:
    if isinstance(result, DiceResult):
        return "; ".join(run_text(result, run, room // len(result.runs)) for run in result.runs)
    return "; ".join(sum_text(each, str) for each in (*result.sums, result.rival) if each)


def past_lines(past: Past) -> list[str]:
    result = past.result
    marks = [when(past.position[0]), past.seen_by * (past.seen_by != "everyone")]
    if isinstance(result, Result):
        marks += [f"amended from {summary(result.first)}" if result.first else ""]
        working = sum_text(result.sums[0]) if len(result.sums) == 1 and len(result.sums[0].terms) < 7 else ""
    else:
        working = _working(result, 100) if len(result.runs) == 1 else ""
    lines = [f"**{plain(shorten(heading(result), 100))}**", summary(result), *quoted(shorten(result.note, 80))]
    return [*lines, " · ".join(filter(None, [working, *marks])), ""]


def _row(past: Past) -> list[object]:
    result = past.result
    if isinstance(result, DiceResult):
        asked, against, amended = result.notation, result.target, ""
        total: int | None = sum(run.total for run in result.runs)
        verdict = summary(result).partition(" (")[0] if result.target else ""
    else:
        asked, against = result.skill, result.against
        amended = f"At first {summary(result.first)}" if result.first else ""
        total = result.sums[0].total if len(result.sums) == 1 else None
        verdict = outcome(result.verdict) if result.verdict else ""
    time = f"{time_of(past.position[0]):%Y-%m-%d %H:%M:%S}"
    return [
        time,
        result.who,
        asked,
        against,
        _working(result, 30_000),
        total,
        verdict,
        result.note,
        past.seen_by,
        amended,
        past.answer,
    ]


def _as_text(cell: object) -> object:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits at semicolons cannot start a cell in mid-note.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return out.getvalue().encode()


def csv_heading(columns: Iterable[str]) -> bytes:
    return "\ufeff".encode() + csv_rows([columns])  # without the mark, Excel garbles accents


def past_csv(page: Iterable[Past]) -> bytes:
    return csv_rows(map(_row, page))
