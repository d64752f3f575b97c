"""Sheets and their log."""

from collections.abc import Sequence

from bot.cards.text import mention, plain, prose, section_lines, when
from bot.replies import Card, Row, Tone
from bot.storage.changes import Change
from bot.storage.characters import Character
from rules.sheets.entries import cells
from rules.sheets.model import Sheet
from rules.system import Game, Section
from rules.words import shorten


def holder(character: Character) -> str:
    return mention(character.owner_id) if character.owner_id else "NPC" if character.npc else "unassigned"


def sheet_card(character: Character, game: Game, remarks: Sequence[str] = (), rows: Sequence[Row] = ()) -> Card:
    """With remarks, it is the card for a sheet that was just saved."""
    lines = section_lines([*game.describe(character.sheet), Section("Notes", character.sheet.notes)])
    lines = [*map(prose, remarks), "", *lines]
    footer = game.title if character.owner_id else f"{game.title} · {holder(character)}"
    return Card(plain(character.name), lines, Tone.GOOD if remarks else Tone.PLAIN, rows, footer=footer)


def _entries(sheet: Sheet) -> dict[str, None]:
    entries = []
    for line in sheet.text().split("\n"):
        label, colon, rest = line.partition(": ")
        is_list = label not in ("Name", "Note") and not any(character.isdecimal() for character in rest)
        entries += [f"{label}: {cell}" for cell in (cells(rest) if is_list else [rest])] if colon else cells(line)
    return dict.fromkeys(entries)


def difference(before: Sheet, after: Sheet) -> str:
    """What changed, in the sheet's own words. It is empty if nothing did."""
    old, new = _entries(before), _entries(after)
    parts = {"Now": [each for each in new if each not in old], "Was": [each for each in old if each not in new]}
    return " ".join(f"{word} {shorten('; '.join(entries), 400)}." for word, entries in parts.items() if entries)


def log_lines(changes: Sequence[Change]) -> list[str]:
    return [
        line
        for change in changes
        for line in (
            f"**{plain(change.now.name)}** · {plain(shorten(change.what, 200))}",
            f"{mention(change.user_id) if change.user_id else 'A former player'} · {when(change.batch)}",
            "",
        )
    ]
