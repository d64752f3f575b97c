"""The ways in: whole sheets from a form or a file, a change to one, and an NPC in a line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.refusal import Refusal
from rules.sheets.entries import cells, split_bonus
from rules.sheets.layout import Row, find_sheets, plain_rows
from rules.sheets.model import MAX_SHEET, Sheet
from rules.sheets.reader import Mistake, SheetReader
from rules.system import Game
from rules.words import key, quote, within_line_limit

MAX_MISTAKES = 200
_SIZES = ("long", "short", "heavy", "light", "great", "large", "small")


class Read(NamedTuple):
    sheets: list[Sheet]
    remarks: list[str]


class Mistakes(Refusal):
    """Everything that is wrong with some sheet text, a line each."""

    def __init__(self, mistakes: Sequence[Mistake], numbered: bool = True) -> None:
        ordered = sorted(dict.fromkeys(mistakes), key=lambda mistake: (not mistake.line, mistake.line))
        super().__init__("\n".join(f"Line {line}: {text}" if line and numbered else text for line, text in ordered))


def within_sheet_limit(sheet: Sheet) -> None:
    if (size := len(sheet.text())) > MAX_SHEET:
        raise Refusal(f"{sheet.name}'s sheet would be {size:,} characters as text, and the limit is {MAX_SHEET:,}.")


def _read(reader: SheetReader[Any], rows: Sequence[Row], game: Game) -> Sheet:
    # Typed text can be looser than the stored form, which is what the limit applies to.
    if sum(len(row.text) for row in rows) > 2 * MAX_SHEET:
        raise Refusal(f"The sheet that starts on line {rows[0].number} is over the limit of {MAX_SHEET:,} characters.")
    sheet: Sheet = reader.read(rows)
    with reader.noting_mistakes():
        within_sheet_limit(sheet)
        if not reader.mistakes:
            _require_reading_back(sheet, game)
    return sheet


def _require_reading_back(sheet: Sheet, game: Game) -> None:
    """An edit or an export goes through the sheet's text, so none is kept that its text would change."""
    reader, text = game.reader(None), sheet.text()
    again = reader.read(find_sheets(text, reader.is_heading).sheets[0])
    if reader.mistakes or again != sheet:
        kept = again.text().split("\n")
        line = next((line for line in text.split("\n") if line not in kept), text)
        raise Refusal(f"{quote(line)} could be read in two ways. Write it with less punctuation.")


def read_sheets(text: str, game: Game) -> Read:
    """Every sheet in the text, or every mistake."""
    layout = find_sheets(text, game.reader(None).is_heading)
    if not any(layout.sheets):
        raise Refusal("There is no character in that: it is empty, or has only headings.")
    sheets: dict[str, Sheet] = {}
    remarks = [f"Skipped {quote(row)} as a title or a total." for row in layout.skipped[:10]]
    mistakes: list[Mistake] = []
    several, guesses = len(layout.sheets) > 1, set[str]()
    for rows in filter(None, layout.sheets):
        reader = game.reader(None)
        sheet = _read(reader, rows, game)
        if not (several or reader.understood):
            raise Refusal(
                f"That does not look like a {game.title} sheet. One has a line such as `Name: Ruth`, or a Name "
                f"column, and entries such as {reader.example}."
            )
        if sheet.name and sheets.setdefault(key(sheet.name), sheet) is not sheet:
            reader.mistakes.append(Mistake(0, f"There are two sheets called {sheet.name}."))
        if layout.in_a_grid and sheet.name and sheet == game.sheet_type(sheet.name) and not reader.mistakes:
            reader.mistakes.append(Mistake(0, f"{quote(sheet.name)} stands where a name goes, but has no entries."))
        if reader.guess and len(guesses := guesses | {reader.guess}) > 1:
            doubt = f"{sheet.name}'s sheet reads as {reader.guess}, unlike one before it. Write its stats with signs."
            reader.mistakes.append(Mistake(0, doubt))
        mistakes += [Mistake(line or several * rows[0].number, sentence) for line, sentence in reader.mistakes]
        remarks += [f"{sheet.name}: {remark}" if several else remark for remark in reader.remarks]
        if len(mistakes) > MAX_MISTAKES:
            mistakes.append(Mistake(0, f"Reading stopped after {MAX_MISTAKES} mistakes."))
            break
    if mistakes:
        raise Mistakes(mistakes)
    return Read(list(sheets.values()), remarks)


def change_sheet(sheet: Sheet | None, text: str, game: Game) -> Read:
    """The sheet with some entries added or replaced."""
    reader = game.reader(sheet)
    rows = plain_rows(text)
    changed = _read(reader, rows, game)
    if reader.mistakes:
        raise Mistakes(reader.mistakes, numbered=len(rows) > 1 and sheet is not None)
    return Read([changed], reader.remarks)


def npc_line(line: str, game: Game) -> tuple[str, str]:
    """Split ``Old Fence con +4, spot +1`` into the name and, as sheet text, the rest."""
    first, *others = cells(within_line_limit(line)) or [""]
    name, colon, rest = first.partition(":")
    if colon:
        return name, "Total: " + ", ".join([_commas(rest.split()), *others])
    reader, parts = game.reader(None), first.split()
    for stop in range(3, len(parts) + 1):
        head, _, rest = split_bonus(" ".join(parts[:stop])) or ("", 0, "")
        named = head.split()
        for at in range(1, len(named)):
            if not rest and reader.rollable(" ".join(named[at:])):
                if at > 1 and key(parts[at - 1]) in _SIZES:
                    raise Refusal(f"Is {quote(parts[at - 1])} part of the name or the skill? Put `:` after the name.")
                return " ".join(parts[:at]), "Total: " + ", ".join([_commas(parts[at:]), *others])
    raise Refusal(
        "Give a name, then each skill's full name, with any group, and its total bonus with a sign: "
        f"`Guard {game.example.split()[0]} +4`. For a whole sheet, use `/gm npc` with nothing after it."
    )


def _commas(parts: Sequence[str]) -> str:
    """``con +4 spot +1`` as a list."""
    return " ".join(f"{part}," if split_bonus(part) else part for part in parts)
