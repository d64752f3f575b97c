"""The small parts of sheet text: lists, bonuses and names."""

import re

from rules.refusal import Refusal
from rules.words import DASHES, MAX_NAME, key, one_line, quote

MAX_BONUS = 99
# Phones end a line with a full stop, so after a number or a bracket one is a separator too.
CELL = re.compile(r"(?:\([^()]{0,200}\)|(?!(?<=[\d)])\.(?: |$))[^,;\t·])+")
_BONUS = re.compile(r"([+-]) ?(\d{1,9})(?![\d.])")


def cells(text: str) -> list[str]:
    """The items of a list, split at commas, semicolons and tabs outside brackets."""
    return [cell for match in CELL.finditer(text) if (cell := match[0].strip())]


def split_bonus(text: str) -> tuple[str, int, str] | None:
    """What stands before the last signed number outside brackets, the number, and what follows it."""
    masked = re.sub(r"\([^()]*\)", lambda match: " " * len(match[0]), text.translate(DASHES))
    if not (found := list(_BONUS.finditer(masked))):
        return None
    bonus = int(found[-1][1] + found[-1][2])
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"The bonus in {quote(text)} is beyond the limit of {MAX_BONUS}.")
    return text[: found[-1].start()].strip(" \t:,;"), bonus, text[found[-1].end() :].strip(" \t:,;")


def checked_name(text: str, what: str = "A name") -> str:
    name = one_line(text).strip("|,;· ")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} can have at most {MAX_NAME} characters.")
    if not key(name):
        raise Refusal(f"{what} needs a letter in it.")
    return name
