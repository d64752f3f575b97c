"""What a Frontier table may change."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec import Struct

from rules.frontier.skills import CHARACTERISTIC_NAMES, FAMILIES, SKILL_NAMES, Skill, expand, find_skills
from rules.line import KEYWORDS
from rules.refusal import Refusal
from rules.sheets.entries import cells
from rules.system import Setting
from rules.words import key, one_line, quote

DIFFICULTIES = {"Easy": 9, "Medium": 11, "Hard": 13}
MAX_EXTRA_DIFFICULTIES = 7
_DIFFICULTY = re.compile(r"([^\W\d_](?:[^\W\d_]|[ -]){0,23}?)[ :=]*(\d{1,2})")


def _read_difficulties(text: str) -> str:
    named: dict[str, str] = {}
    for cell in [] if key(text) in ("none", "off") else cells(text):
        if not (match := _DIFFICULTY.fullmatch(one_line(cell))):
            raise Refusal(f"{quote(cell)} is not a short name and a number. Try `Daunting 15, Trivial 7`.")
        name = key(match[1])
        taken = {*KEYWORDS, *named, *map(key, DIFFICULTIES), *map(key, FAMILIES)}
        if name in taken or SKILL_NAMES.whole(name) or CHARACTERISTIC_NAMES.whole(name):
            raise Refusal(f"{quote(match[1])} already means something in a check. Choose another name.")
        named[name] = f"{match[1].title()} {int(match[2])}"
    if len(named) > MAX_EXTRA_DIFFICULTIES:
        raise Refusal(f"A table can name at most {MAX_EXTRA_DIFFICULTIES} more difficulties.")
    return ", ".join(named.values()) or "none"


def _read_threshold(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}|off", key(text)):
        raise Refusal("Give the highest difficulty that needs no roll, such as `9`, or `off`.")
    return key(text)


def _read_skills(text: str) -> str:
    named = [] if key(text) in ("none", "off") else cells(text)
    named = [f"{cell} (all)" if cell.title() in FAMILIES else cell for cell in named]
    return ", ".join(dict.fromkeys(skill for cell in named for skill in find_skills(cell))) or "none"


SETTINGS = {
    "difficulties": Setting("More named difficulties", "none", ("Daunting 15", "none"), _read_difficulties),
    "no-roll": Setting("The highest difficulty that a talent passes without dice", "9", ("9", "off"), _read_threshold),
    "ties": Setting("Who wins a tied contest", "initiator", ("initiator", "defender")),
    "secret": Setting("Skills that are always rolled in secret", "none", ("Perception, Insight", "none"), _read_skills),
}


class HouseRules(Struct, frozen=True):
    difficulties: Mapping[str, int]  # easiest first
    no_roll: int | None
    defender_wins_ties: bool
    always_secret: frozenset[str]

    @classmethod
    def chosen(cls, changed: Mapping[str, str]) -> HouseRules:
        value = {name: changed.get(name, setting.default) for name, setting in SETTINGS.items()}
        extra = {name: int(number) for name, number in re.findall(r"([^\s,][^,]*) (\d+)", value["difficulties"])}
        return cls(
            dict(sorted((DIFFICULTIES | extra).items(), key=lambda item: item[1])),
            None if value["no-roll"] == "off" else int(value["no-roll"]),
            value["ties"] == "defender",
            frozenset(expand(tuple(cells(value["secret"])))),
        )

    def label(self, difficulty: int) -> str:
        """``Medium 11``, or just ``12``."""
        for name, value in self.difficulties.items():
            if value == difficulty:
                return f"{name} {value}"
        return str(difficulty)

    def is_secret(self, skill: Skill, rank: int | None) -> bool:
        return skill.name in self.always_secret or (skill.secret and rank is None)
