"""What a Fluid table may change: its settings and its campaign skills."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from rules.fluid.skills import LISTED, Skill, new_skill, parse_skill
from rules.fluid.words import is_reserved
from rules.names import names_of
from rules.refusal import Refusal
from rules.sheets.entries import cells
from rules.system import Setting
from rules.words import key, quote

MAX_CAMPAIGN_SKILLS = 50
_SKILL = "skill:"  # campaign skills are stored among the settings, under this and their key


def _read_skills(skills: Mapping[str, Skill], text: str) -> str:
    named = [] if key(text) in ("none", "off") else cells(text)
    return ", ".join(dict.fromkeys(names_of(*skills).find(cell, "a skill at this table") for cell in named)) or "none"


def settings(skills: Mapping[str, Skill]) -> Mapping[str, Setting]:
    return {
        "criticals": Setting("Criticals and blunders roll extra dice, or are only a label", "dice", ("dice", "label")),
        "superior": Setting("Superior and Inferior add dice, or a flat ±1 each", "dice", ("dice", "flat")),
        "fallback": Setting("A Trained skill may try its Specialty version", "off", ("off", "on")),
        "secret": Setting(
            "Skills that are always rolled in secret", "none", ("Gather", "none"), partial(_read_skills, skills)
        ),
    }


class HouseRules(Struct, frozen=True):
    skills: Mapping[str, Skill]  # the listed ones, then the campaign's
    critical_dice: bool
    superior_dice: bool
    fallback: bool
    always_secret: frozenset[str]

    @classmethod
    def chosen(cls, changed: Mapping[str, str]) -> HouseRules:
        value = {name: changed.get(name, setting.default) for name, setting in settings(LISTED).items()}
        campaign = (new_skill(parse_skill(text)) for name, text in changed.items() if name.startswith(_SKILL))
        return cls(
            LISTED | {skill.name: skill for skill in campaign},
            value["criticals"] == "dice",
            value["superior"] == "dice",
            value["fallback"] == "on",
            frozenset(cells(value["secret"])),
        )

    @property
    def campaign(self) -> list[Skill]:
        return [skill for name, skill in self.skills.items() if name not in LISTED]

    def is_secret(self, name: str) -> bool:
        return name in self.always_secret or name.partition(" (")[0] in self.always_secret


def define(chosen: Mapping[str, str], text: str) -> tuple[Mapping[str, str], str, str]:
    """Add or change a campaign skill, or with ``remove Starship`` take it away."""
    verb, _, rest = text.strip().partition(" ")
    if key(verb) in ("remove", "delete"):
        if _SKILL + key(rest) not in chosen:
            raise Refusal(f"{quote(rest)} is not one of this table's skills.")
        left = dict(chosen)
        name = parse_skill(left.pop(_SKILL + key(rest))).name
        return left, name, f"Removed {name}."
    written = parse_skill(text)
    slot = _SKILL + key(written.name)
    if slot in chosen:  # sheets know the skill by its first spelling
        written = written._replace(name=parse_skill(chosen[slot]).name)
    skill = new_skill(written)
    if written.rank is not None:
        raise Refusal(f"Ranks belong on sheets. Define the skill without one: `{skill.text()}`.")
    if is_reserved(key(skill.name)) or key(skill.name.partition("(")[0]) in map(key, LISTED):
        raise Refusal(f"{quote(skill.name)} already means something in a check. Choose another name.")
    if slot not in chosen and sum(name.startswith(_SKILL) for name in chosen) >= MAX_CAMPAIGN_SKILLS:
        raise Refusal(f"A table can have at most {MAX_CAMPAIGN_SKILLS} campaign skills.")
    return {**chosen, slot: skill.text()}, skill.name, f"{skill.text()} is ready. On a sheet, write `{skill.name} 1`."
