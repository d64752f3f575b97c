"""Reading a Fluid sheet."""

import re
from collections.abc import Mapping
from string import capwords
from typing import NamedTuple

from rules.fluid.sheet import FluidSheet, Known
from rules.fluid.skills import (
    LISTED,
    MAX_RANK,
    STAT_NAMES,
    STAT_SPELLINGS,
    STATS,
    Skill,
    Written,
    is_notation,
    look_up,
    new_skill,
    parse_skill,
    stats_text,
)
from rules.fluid.words import is_reserved
from rules.names import Names, names_of
from rules.refusal import Refusal
from rules.sheets.model import Aid
from rules.sheets.reader import LABELS, SheetReader, aid_items, cells, checked_name, drop_aids, split_bonus
from rules.words import DASHES, key, listing, one_line, quote, signed

SCORES = range(3, 19)
BONUSES = range(-7, 9)
MAX_STYLE = 2
BLANK = "\n".join(f"{label}: " for label in ("Name", *STATS, "Skills", "Gear"))

_ANY_STAT = "|".join(spelling for short, others in STAT_SPELLINGS.items() for spelling in (*others, short))
_STAT = re.compile(
    rf"({_ANY_STAT})\b ?[:=]? ?(?:([+-]?) ?(\d{{1,9}})(?:\.0+)?(?: ?\(([+-]\d+)\))?)?(?: |$)", re.IGNORECASE
)
# The end of the rulebook's line: ": Bonus [+6] (rusty longsword-1)". Its totals are worked out again.
_BOOK_TOTAL = re.compile(r":? ?(?:skill )?bonus ?\[?[+-]?\d+\]?", re.IGNORECASE)
_BOOK_GEAR = re.compile(r"\(([^()]*[^\W\d_][^()]*[+-] ?\d+)\)")


class _Unsigned(NamedTuple):
    line: int
    stat: str
    value: int


class FluidReader(SheetReader[FluidSheet]):
    example = "`STR +2`, `Climb 1` and, for your own skill, `Starship (T) 2 FIN/MEN`"
    labels = Names({**LABELS, "Gear": ["Equipment", "Items"], "Style": ["Manoeuvres", "Maneuvers"]})

    def __init__(self, base: FluidSheet | None, shared: Mapping[str, Skill]) -> None:
        super().__init__(base)
        start = base or FluidSheet("")
        self._shared = shared
        self._stats, self._skills = dict(start.stats), list(start.skills)
        self._gear, self._style = list(start.gear), list(start.style)
        self._unsigned: list[_Unsigned] = []
        self._waiting_gear: list[tuple[int, str]] = []  # it may name a skill from further down

    def _spelling(self, name: str) -> str | None:
        """How a skill that is already defined spells its name."""
        found = names_of(*self._shared).whole(key(name))
        exact = (each for each in (*found, *(known.name for known in self._skills)) if key(each) == key(name))
        return next(exact, name if name.startswith("Animal (") else None)

    def rollable(self, text: str) -> str | None:
        written = parse_skill(text)
        if stat := STAT_NAMES.whole(key(text)):
            return stat[0]
        return self._spelling(written.name) if written.rank is None else None

    def is_heading(self, cell: str) -> bool:
        written = parse_skill(cell)
        return super().is_heading(cell) or bool(written.type and written.stats)

    def stands_alone(self, cell: str) -> bool:
        cell = one_line(cell).translate(DASHES)
        written = parse_skill(_BOOK_TOTAL.split(cell)[0])
        # After `Gear:` or `Total:`, `pistol +1` is one more item, and not a rank.
        has_rank = written.rank is not None and (written.type or not split_bonus(cell))
        is_skill = has_rank and (self._spelling(written.name) or (written.type and written.stats))
        return bool(is_skill or (_is_stats(cell) and not cell.isalpha()))

    def continues(self, entry: str, cell: str) -> bool:
        cell, entry = one_line(cell).translate(DASHES), one_line(entry).translate(DASHES)
        if _is_stats(entry):
            return not entry[-1].isdecimal() and bool(re.fullmatch(r"[+-]?[\d.]+", cell))
        return is_notation(_BOOK_TOTAL.split(cell)[0]) and not (_is_stats(cell) and not cell.isalpha())

    def take(self, label: str, value: str) -> None:
        text = one_line(value).translate(DASHES)
        if label == "Gear":
            self._waiting_gear += [(self.line, item) for item in aid_items(value)]
        elif label == "Style":
            self.each(cells(value), self._take_style)
        elif _is_stats(text):
            for match in _STAT.finditer(text):
                self._take_stat(STAT_NAMES.whole(key(match[1]))[0], *match.groups()[1:])
        else:
            self._take_skill(text)

    def set_total(self, skill: str, bonus: int) -> None:
        if skill in STATS:
            self._set_stat(skill, bonus)
        else:
            super().set_total(skill, bonus)

    def _take_stat(self, stat: str, sign: str | None, digits: str | None, beside: str | None) -> None:
        if digits is None:
            return  # left blank on the form
        if beside and (sign or int(beside) != int(digits) - 10):
            raise Refusal(f"{stat} {digits} and ({beside}) disagree: a bonus is the score less 10.")
        if sign or beside:
            self._set_stat(stat, int(beside or f"{sign}{digits}"))
        elif int(digits) > SCORES[-1]:
            raise Refusal(f"{stat} {digits} is too high: a score is 3 to 18.")
        else:
            self._unsigned.append(_Unsigned(self.line, stat, int(digits)))

    def _set_stat(self, stat: str, bonus: int) -> None:
        if bonus not in BONUSES:
            raise Refusal(f"{stat} {signed(bonus)} is out of range: a bonus is −7 to +8, for a score of 3 to 18.")
        self.once(stat, signed(bonus))
        self._stats[stat] = bonus

    def _settle_unsigned(self) -> None:
        """Unsigned stats are scores or bonuses by their company. In a change they have none."""
        values = [each.value for each in self._unsigned]
        high, low = any(value > BONUSES[-1] for value in values), any(value < SCORES[0] for value in values)
        for line, stat, value in self._unsigned:
            self.line = line
            with self.noting_mistakes():
                if value in SCORES and value in BONUSES if self.base else high and low:
                    raise Refusal(f"Is {stat} {value} a score or a bonus? {_both_readings(stat, value)}")
                self._set_stat(stat, value - 10 if (value > BONUSES[-1] if self.base else high) else value)
        if values and not (self.base or (high and low)):
            self.remarks.append(f"Stats without a sign were read as {'scores' if high else 'bonuses'}.")

    def _take_skill(self, text: str) -> None:
        gear = [item for group in _BOOK_GEAR.findall(text) for item in cells(group)]
        written = parse_skill(_BOOK_TOTAL.sub("", _BOOK_GEAR.sub("", text)))
        if STAT_NAMES.whole(key(text.split()[0])) and not written.type:
            raise Refusal(f"{quote(text)} needs a whole number: a bonus such as +2, or a score such as 12.")
        name = self._spelling(written.name)
        if name is None and not (written.type or written.stats):
            raise self.unread(text, written.name, names_of(*self._shared, *STATS))
        if written.rank is None and text.endswith(":"):
            return  # left blank on the form
        name = name or (capwords(written.name) if written.name.islower() else written.name)
        known = self._known(written._replace(name=name))
        self.once(known.title, known.text())
        self._skills = [*(old for old in self._skills if old.title != known.title), known]
        self._waiting_gear += [(self.line, f"{item} {known.name}") for item in gear]

    def _known(self, written: Written) -> Known:
        name, type, rank, stats, attack = written
        if rank is None or not 0 <= rank <= MAX_RANK:
            raise Refusal(f"{name} needs a rank from 0 to {MAX_RANK}, as in `{name} 1`.")
        # A change need not repeat the type and stats that the sheet has.
        earlier = [
            old for old in (self.base.skills if self.base else ()) if old.name == name and type in ("", old.type)
        ]
        if earlier:
            old = max(earlier, key=lambda each: "CTS".find(each.type))
            type, stats, attack = old.type, stats or old.stats, attack or old.attack
        skill = look_up(name, self._shared)
        if skill is None or (name not in LISTED and type and stats):
            if is_reserved(key(name)) or self._label(name.split()[0]):
                raise Refusal(f"{quote(name)} already means something else. Give the skill another name.")
            new_skill(Written(name, type, rank, stats, attack))
            return Known(name, rank, type, stats, attack)
        if type not in skill.types:
            raise Refusal(f"{name} is {listing((f'({each})' for each in skill.types), 'or')}, not ({type}).")
        if not {*map(frozenset, stats)} <= {*map(frozenset, skill.stats)}:
            raise Refusal(f"{name} rolls {stats_text(skill.stats)}. For another stat in one check, add `with MEN`.")
        if len(skill.types) > 1 and not type:
            self.remarks.append(f"{name} was read as {name} ({skill.types[0]}).")
        return Known(name, rank, (type or skill.types[0]) if len(skill.types) > 1 else "", stats)

    def _take_gear(self, text: str) -> None:
        name, bonus, rest = split_bonus(text) or (text, None, "")
        if bonus is not None and not rest:
            raise Refusal(f"Say which skill {quote(name)} is for, after its bonus: `shield +1 Block`.")
        named = [part for cell in cells(re.sub(r"^(?:to|on|for) ", "", rest)) for part in re.split(r" and |/", cell)]
        if unknown := [part for part in named if not self.rollable(part)]:
            raise Refusal(f"{quote(unknown[0])} is not a listed skill or one on this sheet.")
        skills = tuple(dict.fromkeys(self.rollable(part) or "" for part in named))
        if not skills and re.search(r"\d", name):
            self.remarks.append(f"{name} has no signed bonus, so it is kept but changes no roll.")
        self.add_aid(self._gear, Aid(checked_name(name, "A name for gear"), bonus or 0, skills), is_reserved)

    def _take_style(self, text: str) -> None:
        name, bonus, rest = split_bonus(text) or (text, 0, "")
        if rest or bonus < 1:
            raise Refusal(f"{quote(text)} should be a manoeuvre and its bonus, such as `trip +1`.")
        self.add_aid(self._style, Aid(checked_name(name), bonus, ("Martial Arts",)), is_reserved)
        if sum(move.bonus for move in self._style) > MAX_STYLE:
            raise Refusal(f"A style gives at most +{MAX_STYLE} in all.")

    def remove(self, name: str) -> bool:
        if stat := STAT_NAMES.whole(key(name)):
            return self._stats.pop(stat[0], None) is not None
        if drop_aids(self._gear, name) or drop_aids(self._style, name):
            return True
        count = len(self._skills)
        self._skills = [known for known in self._skills if key(name) not in (key(known.name), key(known.title))]
        return len(self._skills) < count

    def finish(self) -> FluidSheet:
        self._settle_unsigned()
        for line, item in self._waiting_gear:
            self.line = line
            self.each([item], self._take_gear)
        self.line = 0
        for item_left in self._gear:
            with self.noting_mistakes():
                if gone := [skill for skill in item_left.skills if not self.rollable(skill)]:
                    raise Refusal(f"{item_left.name} is for {gone[0]}. Remove the gear as well.")
        skills, gear, style = tuple(self._skills), tuple(self._gear), tuple(self._style)
        return FluidSheet(self.name, self.totals, tuple(self.notes), self._stats, skills, gear, style)


def _is_stats(text: str) -> bool:
    return not _STAT.sub("", text)


def _both_readings(stat: str, value: int) -> str:
    as_score = f"As a score, write `{stat} {value - 10:+}`." if value in SCORES else "It is too low for a score."
    as_bonus = f"As a bonus, write `{stat} {value:+}`." if value in BONUSES else "It is too high for a bonus."
    return f"{as_score} {as_bonus}"
