"""Reading talents and gear, which are written alike: a name, a signed bonus, and what it is for."""

import re
from collections.abc import Callable, Iterable

from rules.line import KEYWORDS
from rules.names import Names
from rules.refusal import Refusal
from rules.sheets.entries import cells, checked_name, split_bonus
from rules.sheets.model import Aid
from rules.words import DASHES, key, quote

_BRACKETED_BONUS = re.compile(r"\(([+−–-] ?\d[^()]*)\)")
_A_BONUS_AND_MORE = re.compile(r"\s[+-] ?\d+ +\S")  # but a +1 sword is only a name


def aid_items(value: str, skills: Names) -> list[str]:
    """Split ``Rover +1 Stealth, Survival; Tough`` where a cell cannot belong to the item before it."""
    items: list[str] = []
    for cell in cells(_BRACKETED_BONUS.sub(r"\1", value)):
        parts = split_bonus(cell)
        if items and parts and not parts[0]:
            items[-1] += f" {cell}"
        elif items and not parts and split_bonus(items[-1]) and _carries_on(items[-1], cell, skills):
            items[-1] += f", {cell}"
        else:
            items.append(cell)
    return items


def _carries_on(item: str, cell: str, skills: Names) -> bool:
    if re.search(r" (?:when|while|if|in) [^()]*$", item):  # a condition, which goes on in lower case
        return cell[0].islower()
    first = key(cell).removeprefix("and ").partition(" ")[0]
    return item.endswith(tuple("0123456789")) or bool(first and (skills.starting(first) or skills.near(first)))


def split_aid(text: str) -> tuple[str, int | None, str]:
    """The name, the bonus, and the words that say what it is for."""
    name, bonus, rest = split_bonus(text) or (text, None, "")
    if _A_BONUS_AND_MORE.search(name.translate(DASHES)):
        raise Refusal(f"{quote(text)} has two bonuses. Give each a line of its own, with the name on both.")
    return name, bonus, re.sub(r"^(?:to|on|for) ", "", rest)


class Aids:
    """Those on a sheet, as it is read."""

    def __init__(self, start: Iterable[Aid], reserved: Callable[[str], bool], once: Callable[[str, str], None]) -> None:
        self.all, self._reserved, self._once = tuple(start), reserved, once

    def add(self, aid: Aid) -> None:
        """In place of any with the same name and use."""
        name = key(checked_name(aid.name))
        if name in KEYWORDS or self._reserved(name) or name.lstrip("+-").isdecimal():
            raise Refusal(f"{quote(aid.name)} means something else in a check. Give it a longer name.")
        for skill in aid.skills:
            self._once(f"`{name}` for {skill}", aid.text())
        same = [old for old in self.all if key(old.name) == name and (not old.skills or {*old.skills} & {*aid.skills})]
        self.all = (*(old for old in self.all if old not in same), aid)

    def remove(self, name: str) -> bool:
        before, self.all = self.all, tuple(aid for aid in self.all if key(aid.name) != key(name))
        return self.all != before
