"""Fluid's stats and skills, and the notation for a skill: ``Long Blade (T) 2 STR/FIN``."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from msgspec import Struct

from rules.names import Names
from rules.refusal import Refusal
from rules.words import DASHES, key, one_line, quote

STATS = ("STR", "FIN", "BOD", "MEN", "INS", "NER", "ALL")
STAT_SPELLINGS = {
    "STR": ["Strength"],
    "FIN": ["Finesse"],
    "BOD": ["Body"],
    "MEN": ["Mentality"],
    "INS": ["Instinct"],
    "NER": ["Nerve"],
    "ALL": ["Allure"],
}
STAT_NAMES = Names({short: [name, f"{name} ({short})"] for short, (name,) in STAT_SPELLINGS.items()})
TYPES = {"C": "Common", "T": "Trained", "S": "Specialty"}  # lowest first
DEFENCES = ("Block", "Dodge", "Parry")
BASE_TARGET = 10
MAX_RANK = 20
MAX_SKILL_NAME = 40

StatSets = tuple[tuple[str, ...], ...]  # a choice between sets, each of which is averaged


class Skill(Struct, frozen=True):
    name: str
    types: str  # lowest first
    stats: StatSets
    attack: bool = False
    about: str = ""

    def text(self) -> str:
        return f"{self.name} ({self.types[0]}) {stats_text(self.stats)}" + " attack" * self.attack


def stats_text(stats: StatSets) -> str:
    return " or ".join("/".join(each) for each in stats)


def _stat_sets(text: str) -> StatSets:
    sets = (re.split(r"\s*[/\\]\s*", each) for each in re.split(r" OR ", text.upper()))
    return tuple(dict.fromkeys(tuple(dict.fromkeys(each)) for each in sets))


LISTED = {
    name: Skill(name, **table | {"stats": _stat_sets(table["stats"])})
    for name, table in tomllib.loads((files(__package__) / "skills.toml").read_text("utf-8")).items()
}


class Written(NamedTuple):
    """The parts of a skill's notation. Each may be missing."""

    name: str
    type: str
    rank: int | None
    stats: StatSets
    attack: bool


_STAT = "|".join(STATS)
_SET = rf"(?:{_STAT})(?:\s?[/\\]\s?(?:{_STAT}))*"
_TYPE = r"[CTS]|common|trained|speciali?ty"
_PART = re.compile(
    rf"""(?:(?P<type>\((?:{_TYPE})\)|\b(?:{_TYPE})\b)
    |\(?\b(?P<stats>{_SET}(?:\ or\ {_SET})*)\b\)?(?:\ ?\[[+-]?\d+\])?
    |(?:\b(?:skill|rank)\ ?)?[\[(]?(?P<rank>[+-]?\d{{1,9}})(?:\.0+)?[\])]?(?![\d.])
    |(?P<attack>\battack\b))[\s:=,]*""",
    re.IGNORECASE | re.VERBOSE,
)
_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '’&-])*(?:\((?:[^\W\d_]|[ -])+\))?")


def is_notation(text: str) -> bool:
    """Whether the text is nothing but a skill's type, rank or stats."""
    return _parts(one_line(text).translate(DASHES)) is not None


def _parts(text: str) -> dict[str, str] | None:
    parts: dict[str, str] = {}
    at = 0
    while at < len(text):
        if not (match := _PART.match(text, at)) or match.lastgroup is None or match.lastgroup in parts:
            return None
        parts[match.lastgroup], at = match[match.lastgroup], match.end()
    return parts


def parse_skill(text: str) -> Written:
    """The name, and then whichever of the type, rank and stats follow it, in any order."""
    text = one_line(text).translate(DASHES).replace("©", "(C)")  # as a phone corrects it
    starts = (at for at in range(1, min(len(text), 2 * MAX_SKILL_NAME)) if not text[at].isspace())
    at, parts = next(((at, found) for at in starts if (found := _parts_from(text, at))), (len(text), {}))
    name = text[:at].rstrip(" :=,-")
    if animal := re.fullmatch(r"animal[ :(-]+(\w[\w -]*?)\)?", name, re.IGNORECASE):
        name = f"Animal ({animal[1].title()})"
    rank = int(parts["rank"]) if "rank" in parts else None
    stats = _stat_sets(parts["stats"]) if "stats" in parts else ()
    return Written(name, parts.get("type", "").strip("(")[:1].upper(), rank, stats, "attack" in parts)


def _parts_from(text: str, at: int) -> dict[str, str] | None:
    mid_word = (
        text[at - 1] in "'’" or (text[at - 1].isalnum() and text[at].isalpha()) or text[at - 1 : at + 1].isdecimal()
    )
    return None if mid_word else _parts(text[at:])


def base_name(name: str) -> tuple[str, str]:
    """Split ``Heal (T)`` into its name and its type, which may be empty."""
    return (name[:-4], name[-2]) if name[-4:] in (" (C)", " (T)", " (S)") else (name, "")


def look_up(name: str, skills: Mapping[str, Skill]) -> Skill | None:
    """A listed or campaign skill by its exact name. Every kind of animal has one."""
    if name.startswith("Animal ("):
        return Skill(name, "T", LISTED["Animal"].stats)
    return skills.get(name)


def new_skill(written: Written) -> Skill:
    """A player's or a campaign's own skill."""
    name = written.name
    if len(name) > MAX_SKILL_NAME or not _NAME.fullmatch(name):
        raise Refusal(f"{quote(name)} cannot name a skill. Use up to {MAX_SKILL_NAME} letters, digits and spaces.")
    if not (written.type and written.stats):
        raise Refusal(f"A new skill needs a type (C, T or S) and its stats, as in `{name} (T) FIN/MEN`.")
    # Long Blade is an attack because Blade is.
    weapons = {key(skill.name).split()[-1] for skill in LISTED.values() if skill.attack} - {"arts", "light"}
    return Skill(name, written.type, written.stats, written.attack or key(name).split()[-1] in weapons)
