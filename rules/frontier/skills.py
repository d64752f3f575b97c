"""Frontier's characteristics, ranks and skills."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from msgspec import Struct

from rules.names import Names
from rules.refusal import Refusal
from rules.words import key, quote

CHARACTERISTICS = {
    "MS": "Melee Skill",
    "RS": "Ranged Skill",
    "MIG": "Might",
    "END": "Endurance",
    "AGI": "Agility",
    "INT": "Intellect",
    "WIT": "Wits",
    "RES": "Resolve",
    "PRE": "Presence",
}
RANKS = ("Familiar", "Trained", "Expert", "Master")  # a rank's place here is its modifier
FAMILIAR, TRAINED, MASTER = 0, 1, 3
ROLL_LIMIT = 9
MAX_CHARACTERISTIC = 10


class Skill(Struct, frozen=True):
    """Something that is ranked: a skill, or one group of a grouped skill."""

    name: str
    characteristic: str
    about: str
    family: str = ""
    covers: str = ""
    advanced: bool = False
    attack: bool = False
    secret: bool = False  # when untrained
    career: str = ""  # set for magic, which belongs to one
    aliases: tuple[str, ...] = ()
    trouble: tuple[str, ...] = ()

    @property
    def untrained(self) -> int:
        return -2 if self.advanced else -1


def _skills(tables: dict[str, Any]) -> Iterator[Skill]:
    for name, table in tables.items():
        for group, own in table.pop("groups", {"": {}}).items():
            fields = table | own | ({"name": f"{name} ({group})", "family": name} if group else {"name": name})
            fields["aliases"] = tuple(filter(None, [group, *fields.get("aliases", ())]))
            yield Skill(**fields | {"trouble": tuple(fields.get("trouble", ()))})


SKILLS = {
    skill.name: skill for skill in _skills(tomllib.loads((files(__package__) / "skills.toml").read_text("utf-8")))
}
SKILL_NAMES = Names({name: skill.aliases for name, skill in SKILLS.items()})
CHARACTERISTIC_NAMES = Names(
    {short: [name, f"{name} ({short})", f"{short} ({name})"] for short, name in CHARACTERISTICS.items()}
)
FAMILIES = {
    family: tuple(name for name, skill in SKILLS.items() if skill.family == family)
    for family in ("Knowledge", "Melee", "Ranged", "Resist")
}
# What "Melee (all)" stands for. A talent may cover any family; a career, only the weapons.
WHOLE_FAMILIES = {f"{family} (all)": groups for family, groups in FAMILIES.items()}


def find_skill(text: str) -> str:
    """The one skill that the text names or starts."""
    text = text.replace("*", "")  # the rulebook's mark for an advanced skill
    if found := CHARACTERISTIC_NAMES.whole(key(text)):
        raise Refusal(f"{quote(text)} is the characteristic {CHARACTERISTICS[found[0]]}, not a skill.")
    return SKILL_NAMES.find(text, "a Frontier skill")


def find_skills(text: str) -> list[str]:
    """As ``find_skill``, but ``Knowledge (Law, History)`` is two skills and ``Melee (all)`` stays as it is."""
    if whole := next((name for name in WHOLE_FAMILIES if key(name) == key(text.replace("*", ""))), None):
        return [whole]
    family, _, groups = text.partition("(")
    return [find_skill(f"{family}({group}") for group in groups.split(",")] if "," in groups else [find_skill(text)]


def expand(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([skill for name in names for skill in WHOLE_FAMILIES.get(name, (name,))])
