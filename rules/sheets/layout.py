"""Finding the sheets in a paste or a file: as text, down a spreadsheet's page, or one character a row."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from rules.refusal import Refusal
from rules.words import key, visible

MAX_SHEETS = 100
MAX_COLUMNS = 500

_NAME = r"(?:character[ _]name|character|name)"
_NAME_LINE = re.compile(rf'(?:^|[,;\t] *)"?{_NAME} *[:=] *[^\s,;|"]', re.IGNORECASE | re.MULTILINE)
_STARTS_A_SHEET = re.compile(rf"({_NAME})\s*[:=\t,;]\s*(?!value\s*$)\S", re.IGNORECASE)
_NAME_CELL = re.compile(rf'([,;\t|]|^)[ "*]{{0,5}}{_NAME}[ "*:]{{0,5}}([,;\t|]|$)', re.IGNORECASE | re.MULTILINE)
_FENCE_OR_RULE = re.compile(r"```\w*|[-=_*|:\s]*|sep=.", re.IGNORECASE)
_BULLET = re.compile(r"^(?:(?:[-*+]|>{1,3}|#{1,3}|-#|\d{1,2}[.)]) +|[•◦▪‣·–—] *)+")
_EMPHASIS = re.compile(r"\*\*|__|`")
_ITALICS = re.compile(r"(?<![\w*])([*_])([^\s*_](?:[^*_]{0,80}[^\s*_])?)\1(?![\w*])")
_SUMMARY = re.compile(r"totals?|sum|averages?|mean")
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|N/A|DIV/0!|NUM!|ERROR!)")
_BAR = re.compile(r"(?<![\s:])\s+\|\s+")
_EMPTY_CELLS = frozenset({"", "-", "–", "—"})
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xA0: 0x20, 0x3000: 0x20}


class Row(NamedTuple):
    number: int
    text: str


class Layout(NamedTuple):
    sheets: list[list[Row]]
    skipped: list[str]  # titles above a party's headings, and totals below
    in_a_grid: bool = False  # a character a row or a column, where any stray cell could pass for a name


Grid = list[tuple[int, list[str]]]


def clean(line: str) -> str:
    """A line without the bullets, bold and quoting that chat and spreadsheets add."""
    before = None
    while line != before:
        before = line
        line = _BULLET.sub("", _BAR.sub(", ", _unstressed(line)).strip().strip(",;"))
        if len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', ""):
            line = line[1:-1].replace('""', '"')
    return line


def _unstressed(text: str) -> str:
    return _ITALICS.sub(r"\2", _EMPHASIS.sub("", text))


def names_someone(text: str) -> bool:
    return bool(_NAME_CELL.search(text) or _NAME_LINE.search(text))


def plain_rows(text: str) -> list[Row]:
    lines = enumerate(visible(text).translate(_FULL_WIDTH).splitlines(), 1)
    return _cleaned(Row(number, line) for number, line in lines)


def _cleaned(rows: Iterable[Row]) -> list[Row]:
    kept = (Row(number, clean(text)) for number, text in rows if not _FENCE_OR_RULE.fullmatch(text.strip()))
    return [row for row in kept if row.text]


def find_sheets(text: str, is_heading: Callable[[str], bool]) -> Layout:
    """Split text into sheets, each as numbered rows of ordinary sheet text."""
    text = visible(text).translate(_FULL_WIDTH).replace("\r\n", "\n").replace("\r", "\n")
    # Whatever stands beside a cell that says just "Name" is the spreadsheet's separator.
    name_cell = next((match for match in _NAME_CELL.finditer(text) if match[1] or match[2]), None)
    if name_cell is None or _NAME_LINE.search(_unstressed(text[: f"{text}\n".index("\n", name_cell.end())])):
        return Layout(_split_at_names(plain_rows(text)), [])
    grid = _grid(text, name_cell[2] or name_cell[1])
    for at, (_, cells) in enumerate(grid):
        column = next((index for index, cell in enumerate(cells) if re.fullmatch(_NAME, key(cell))), None)
        others = [cell for index, cell in enumerate(cells) if cell and index != column]
        if column is None or not others or key(others[0]) == "value":
            continue
        below = next((row[column] for _, row in grid[at + 1 :] if any(row[column : column + 1])), "")
        headings = sum(map(is_heading, others))
        if headings > 2 or (headings and not is_heading(below)):
            totals = [row for row in grid[at + 1 :] if _SUMMARY.fullmatch(key("".join(row[1][: column + 1])))]
            skipped = [" ".join(filter(None, row)) for _, row in grid[:at] + totals]
            return Layout(_across(cells, [row for row in grid[at + 1 :] if row not in totals[:5]]), skipped, True)
        named = [index for index, cell in enumerate(cells) if cell and index > column]
        if len(named) > 1 and not headings:
            return Layout(_side_by_side(grid, column, named), [], True)
        return Layout(_split_at_names(_down(grid, column, is_heading)), [])
    return Layout(_split_at_names(_down(grid, 0, is_heading)), [])


def _grid(text: str, separator: str) -> Grid:
    grid = []
    try:
        for number, row in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
            cells = ["" if cell.strip() in _EMPTY_CELLS else cell.strip() for cell in row]
            cells = [re.sub(r"^([+-]?\d+),0+$", r"\1", cell) if "," in cell else cell for cell in cells]
            if error := next(filter(_SPREADSHEET_ERROR.fullmatch, cells), None):
                raise Refusal(f"Row {number} holds the spreadsheet error `{error}`. Mend that formula first.")
            if any(cells[MAX_COLUMNS:]):
                raise Refusal(f"Row {number} has more than {MAX_COLUMNS} columns, which is the limit.")
            if not _FENCE_OR_RULE.fullmatch("".join(cells)):
                grid.append((number, cells[:MAX_COLUMNS]))
    except csv.Error:
        raise Refusal(
            "The spreadsheet is damaged: a cell is far too long, or a quotation mark is not closed."
        ) from None
    return grid


def _entries(number: int, heading: str, cell: str) -> list[Row]:
    heading = clean(heading).rstrip(":")
    return _cleaned(Row(number, f"{heading}: {line}" if heading else line) for line in cell.splitlines() if line)


def _across(headings: list[str], grid: Grid) -> list[list[Row]]:
    headings = headings + [""] * MAX_COLUMNS
    characters = [(number, cells) for number, cells in grid if cells != headings[: len(cells)]]
    _within_limit(len(characters))
    return [
        [row for heading, cell in zip(headings, cells, strict=False) for row in _entries(number, heading, cell)]
        for number, cells in characters
    ]


def _down(grid: Grid, labels: int, is_heading: Callable[[str], bool]) -> list[Row]:
    rows: list[Row] = []
    above: list[str] = []
    for number, cells in grid:
        filled = [cell for cell in cells if cell]
        if len(filled) > 1 and all(map(_is_number, filled)) and all(map(is_heading, filter(None, above))):
            # A strip of numbers under their headings.
            rows[-1:] = [row for pair in zip_longest(above, cells, fillvalue="") for row in _entries(number, *pair)]
            above = ["-"]
            continue
        above = cells
        left_blank = filled == cells[labels : labels + 1] and is_heading(filled[0])
        text = filled[0].rstrip(":") + ":" if left_blank else "\t".join(filled).replace("\n", ", ")
        rows.append(Row(number, text))
    return _cleaned(rows)


def _is_number(cell: str) -> bool:
    return cell.lstrip("+-−").isdecimal()


def _side_by_side(grid: Grid, labels: int, columns: list[int]) -> list[list[Row]]:
    """One character a column. A value with no name above it goes to the last, to be reported there."""
    _within_limit(len(columns))
    sheets: list[list[Row]] = [[] for _ in columns]
    for number, cells in grid:
        label = cells[labels] if labels < len(cells) else ""
        for index, cell in enumerate(cells):
            if cell and index != labels:
                sheets[columns.index(index) if index in columns else -1] += _entries(number, label, cell)
    return sheets


def _split_at_names(rows: list[Row]) -> list[list[Row]]:
    labels = {at: key(match[1]) for at, row in enumerate(rows) if (match := _STARTS_A_SHEET.match(row.text))}
    # After `Name:`, a line `Character: gruff` starts no sheet.
    names = [at for at, label in labels.items() if label == labels[min(labels)]]
    _within_limit(len(names))
    starts = [_start_of_sheet(rows, *pair) for pair in pairwise(names)]
    return [rows[start:stop] for start, stop in zip([0, *starts], [*starts, len(rows)], strict=True)]


def _start_of_sheet(rows: list[Row], earlier_name: int, name: int) -> int:
    """A sheet starts at its name, or at the last blank line above that."""
    gaps = (at for at in range(name, earlier_name, -1) if rows[at].number > rows[at - 1].number + 1)
    return next(gaps, name)


def _within_limit(sheets: int) -> None:
    if sheets > MAX_SHEETS:
        raise Refusal(f"That is {sheets:,} sheets, and the limit is {MAX_SHEETS} at a time.")
