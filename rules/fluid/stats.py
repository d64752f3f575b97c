"""Reading stats, which people write as scores or as bonuses."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.fluid.skills import STAT_NAMES, STAT_SPELLINGS
from rules.refusal import Refusal
from rules.sheets.reader import SheetReader
from rules.words import key, signed

SCORES = range(3, 19)
BONUSES = range(-7, 9)

_NAME = "|".join(spelling for short, others in STAT_SPELLINGS.items() for spelling in (*others, short))
_STAT = re.compile(
    rf"""(?P<name>{_NAME})\b(?:\ ?\((?:{_NAME})\))?(?P<dash>\ -\ )?\ ?[:=]?\ ?
    (?:\[?(?P<sign>[+-]?)\ ?(?P<digits>\d{{1,9}})(?:\.0+)?\]?(?:\ ?\(?(?P<beside>[+-]\d{{1,9}})\)?)?)?(?:\ |$)""",
    re.IGNORECASE | re.VERBOSE,
)


def is_stats(text: str) -> bool:
    return not _STAT.sub("", text)


class _Unsigned(NamedTuple):
    line: int
    stat: str
    value: int


class Stats:
    """The bonuses on a sheet, as it is read."""

    def __init__(self, start: Mapping[str, int], reader: SheetReader[Any]) -> None:
        self.bonuses, self._reader = dict(start), reader
        self._unsigned: list[_Unsigned] = []
        self._has_a_score = False

    def take(self, text: str) -> None:
        for match in _STAT.finditer(text):
            if match["digits"]:  # or else it was left blank on the form
                self._take(STAT_NAMES.whole(key(match["name"]))[0], match)

    def _take(self, stat: str, match: re.Match[str]) -> None:
        sign, value, beside = match["sign"], int(match["digits"]), match["beside"]
        if beside and (sign or int(beside) != value - 10):
            raise Refusal(f"{stat} {sign}{value} and ({beside}) disagree: a bonus is the score less 10.")
        if match["dash"] and not (sign or beside) and value and -value in BONUSES:
            raise Refusal(f"Is that dash a minus sign? Write `{stat} -{value}`, or `{stat} {value}` without it.")
        if sign or beside:
            self._has_a_score |= bool(beside)
            self.set(stat, int(beside or f"{sign}{value}"))
        elif value > SCORES[-1]:
            raise Refusal(f"{stat} {value} is too high: a score is 3 to 18.")
        else:
            self._unsigned.append(_Unsigned(self._reader.line, stat, value))

    def set(self, stat: str, bonus: int) -> None:
        if bonus not in BONUSES:
            raise Refusal(f"{stat} {signed(bonus)} is out of range: a bonus is −7 to +8, for a score of 3 to 18.")
        self._reader.once(stat, signed(bonus))
        self.bonuses[stat] = bonus

    def settle(self) -> None:
        """Unsigned stats are scores or bonuses by their company. In a change they have none."""
        reader, values = self._reader, [each.value for each in self._unsigned]
        low = any(value not in SCORES for value in values)
        high = (self._has_a_score and not low) or any(value not in BONUSES for value in values)
        for reader.line, stat, value in self._unsigned:
            with reader.noting_mistakes():
                if value in SCORES and value in BONUSES if reader.base else high and low:
                    raise Refusal(f"Is {stat} {value} a score or a bonus? {_both_readings(stat, value)}")
                self.set(stat, value - 10 if (value not in BONUSES if reader.base else high) else value)
        if values and not (reader.base or (high and low)):
            reader.guess = "scores" if high else "bonuses"
            reader.remarks.append(f"Stats without a sign were read as {reader.guess}.")


def _both_readings(stat: str, value: int) -> str:
    as_score = f"As a score, write `{stat} {value - 10:+}`." if value in SCORES else "It is too low for a score."
    as_bonus = f"As a bonus, write `{stat} {value:+}`." if value in BONUSES else "It is too high for a bonus."
    return f"{as_score} {as_bonus}"
