"""Reading a Fluid sheet."""

import re
from collections.abc import Mapping
from string import capwords

from rules.fluid.sheet import FluidSheet, Known
from rules.fluid.skills import (
    LISTED,
    MAX_RANK,
    STAT_NAMES,
    STATS,
    Skill,
    Written,
    is_notation,
    look_up,
    new_skill,
    parse_skill,
    stats_text,
)
from rules.fluid.stats import Stats, is_stats
from rules.fluid.words import is_reserved
from rules.names import Names, names_of
from rules.refusal import Refusal
from rules.sheets.aids import Aids, aid_items, split_aid
from rules.sheets.entries import cells, checked_name, split_bonus
from rules.sheets.model import Aid
from rules.sheets.reader import LABELS, SheetReader
from rules.words import DASHES, key, listing, one_line, quote

MAX_STYLE = 2
BLANK = "\n".join(f"{label}: " for label in ("Name", *STATS, "Skills", "Gear"))

# The end of the rulebook's line: ": Bonus [+6] (rusty longsword-1)". Its totals are worked out again.
_BOOK_TOTAL = re.compile(r":? ?(?:skill )?bonus ?\[?[+-]?\d+\]?", re.IGNORECASE)
_BOOK_GEAR = re.compile(r"\(([^()]*[^\W\d_][^()]*[+-] ?\d+)\)")


class FluidReader(SheetReader[FluidSheet]):
    example = "`STR +2`, `Climb 1` and, for your own skill, `Starship (T) 2 FIN/MEN`"
    labels = Names({**LABELS, "Gear": ["Equipment", "Items"], "Style": ["Manoeuvres", "Maneuvers"]})

    def __init__(self, base: FluidSheet | None, shared: Mapping[str, Skill]) -> None:
        super().__init__(base)
        start = base or FluidSheet("")
        self._shared = shared
        self._stats, self._skills = Stats(start.stats, self), list(start.skills)
        self._gear, self._style = Aids(start.gear, is_reserved, self.once), Aids(start.style, is_reserved, self.once)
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

    def total_title(self, text: str) -> str | None:
        name, type = self.rollable(text), parse_skill(text).type
        skill = self._shared.get(name or "")
        if skill and type not in skill.types:
            return None
        return f"{name} ({type})" if skill and type and len(skill.types) > 1 else name

    def is_heading(self, cell: str) -> bool:
        written = parse_skill(cell)
        return super().is_heading(cell) or bool(written.type and written.stats)

    def stands_alone(self, cell: str) -> bool:
        cell = one_line(cell).translate(DASHES)
        written = parse_skill(_BOOK_TOTAL.split(cell)[0])
        # After `Gear:` or `Total:`, `pistol +1` is one more item, and not a rank.
        has_rank = written.rank is not None and (written.type or not split_bonus(cell))
        is_skill = has_rank and (self._spelling(written.name) or (written.type and written.stats))
        return bool(is_skill or (is_stats(cell) and not cell.isalpha()))

    def continues(self, entry: str, cell: str) -> bool:
        cell, entry = one_line(cell).translate(DASHES), one_line(entry).translate(DASHES)
        if is_stats(entry):
            # After a score may come its bonus, in a column of its own.
            return bool(re.fullmatch(r"[+-]\d+" if entry[-1].isdecimal() else r"[+-]?[\d.]+", cell))
        return is_notation(_BOOK_TOTAL.split(cell)[0]) and not (is_stats(cell) and not cell.isalpha())

    def take(self, label: str, value: str) -> None:
        text = one_line(value).translate(DASHES)
        if label == "Gear":
            self._waiting_gear += [(self.line, value)]
        elif label == "Style":
            self.each(cells(value), self._take_style)
        elif is_stats(text):
            self._stats.take(text)
        else:
            self._take_skill(text)

    def set_total(self, skill: str, bonus: int) -> None:
        if skill in STATS:
            self._stats.set(skill, bonus)
        else:
            super().set_total(skill, bonus)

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
        if re.fullmatch(r"[^\[(]* \+\d+", text) and not written.stats:
            if self.base:
                raise Refusal(f"Give the new rank without a sign, as in `{name} 2`, or a whole bonus after `Total:`.")
            self.remarks.append(f"{quote(text)} was read as rank {known.rank}. A whole bonus goes after `Total:`.")
        self.once(known.title, known.text())
        self._skills = [*(old for old in self._skills if old.title != known.title), known]
        if name == "Martial Arts":
            self.each(gear, self._take_style)
        else:
            self._waiting_gear += [(self.line, f"{item} {name}") for item in gear]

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
            if is_reserved(key(name)) or self._label(name.partition(" ")[0]):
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
        name, bonus, rest = split_aid(text)
        if bonus is not None and not rest:
            raise Refusal(f"Say which skill {quote(name)} is for, after its bonus: `shield +1 Block`.")
        named = [part for cell in cells(rest) for part in re.split(r" and |/", cell)]
        if unknown := [part for part in named if not self.rollable(part)]:
            raise Refusal(f"{quote(unknown[0])} is not a listed skill or one on this sheet.")
        skills = tuple(dict.fromkeys(self.rollable(part) or "" for part in named))
        if not skills and re.search(r"\d", name):
            if (written := parse_skill(name)).rank is not None and names_of(*self._shared).near(key(written.name)):
                raise self.unread(name, written.name, names_of(*self._shared))
            self.remarks.append(f"{name} has no signed bonus, so it is kept but changes no roll.")
        self._gear.add(Aid(checked_name(name, "A name for gear"), bonus or 0, skills))

    def _take_style(self, text: str) -> None:
        name, bonus, rest = split_bonus(text) or (text, 0, "")
        if rest or bonus < 1:
            raise Refusal(f"{quote(text)} should be a manoeuvre and its bonus, such as `trip +1`.")
        self._style.add(Aid(checked_name(name), bonus, ("Martial Arts",)))
        if sum(move.bonus for move in self._style.all) > MAX_STYLE:
            raise Refusal(f"A style gives at most +{MAX_STYLE} in all.")

    def remove(self, name: str) -> bool:
        if stat := STAT_NAMES.whole(key(name)):
            return self._stats.bonuses.pop(stat[0], None) is not None
        if self._gear.remove(name) or self._style.remove(name):
            return True
        count = len(self._skills)
        self._skills = [known for known in self._skills if key(name) not in (key(known.name), key(known.title))]
        return len(self._skills) < count

    def finish(self) -> FluidSheet:
        self._stats.settle()
        names = names_of(*self._shared, *STATS, *(known.name for known in self._skills))
        for line, text in self._waiting_gear:
            self.line = line
            with self.noting_mistakes():
                self.each(aid_items(text, names), self._take_gear)
        self.line = 0
        for item in self._gear.all:
            with self.noting_mistakes():
                if gone := [skill for skill in item.skills if not self.rollable(skill)]:
                    raise Refusal(f"{item.name} is for {gone[0]}. Remove the gear as well.")
        own = self._stats.bonuses, tuple(self._skills), self._gear.all, self._style.all
        return FluidSheet(self.name, self.totals, tuple(self.notes), *own)
