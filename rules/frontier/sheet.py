"""A Frontier character."""

from collections.abc import Iterator, Mapping

from rules.frontier.skills import CHARACTERISTICS, FAMILIAR, RANKS, ROLL_LIMIT, SKILLS, Skill
from rules.refusal import Refusal
from rules.sheets.model import Aid, Sheet, labelled
from rules.words import key, listing


class FrontierSheet(Sheet, frozen=True, omit_defaults=True):
    species: str = ""
    career: str = ""
    former_careers: tuple[str, ...] = ()
    characteristics: Mapping[str, int] = {}
    caps: tuple[str, ...] = ()
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    ranks: Mapping[str, int] = {}  # as written; see ``rank``
    adaptable: str = ""
    talents: tuple[Aid, ...] = ()
    xp: int = 0

    def rank(self, skill: Skill) -> int | None:
        """The written rank, or else the Familiar that a character starts with. None is untrained."""
        if skill.name in self.ranks:
            return self.ranks[skill.name]
        from_career = not self.former_careers and self.listing(skill) and self.may_learn_magic(skill)
        return FAMILIAR if from_career or skill.name == self.adaptable else None

    def all_ranks(self) -> dict[str, int]:
        return {name: rank for name, skill in SKILLS.items() if (rank := self.rank(skill)) is not None}

    def listing(self, skill: Skill) -> str:
        """``primary``, ``secondary``, or nothing for a skill outside the career. Its own name beats ``(all)``."""
        for name in (skill.name, f"{skill.family} (all)"):
            if name in self.primary:
                return "primary"
            if name in self.secondary:
                return "secondary"
        return ""

    def may_learn_magic(self, skill: Skill) -> bool:
        return not skill.career or key(skill.career) == key(self.career)

    def roll_limit(self, characteristic: str) -> int:
        return ROLL_LIMIT + (characteristic in self.caps)

    def career_lines(self) -> list[str]:
        return labelled("Primary", self.primary) + labelled("Secondary", self.secondary)

    def lines(self) -> Iterator[str]:
        yield from labelled("Species", [self.species])
        yield from labelled("Career", [self.career])
        yield from labelled("Former careers", self.former_careers)
        if scores := self.characteristics:
            yield ", ".join(f"{name} {scores[name]}" for name in CHARACTERISTICS if name in scores)
        yield from labelled("Cap", self.caps)
        yield from self.career_lines()
        for rank, title in reversed(list(enumerate(RANKS))):
            yield from labelled(title, (name for name in SKILLS if self.ranks.get(name) == rank))
        yield from labelled("Adaptable", [self.adaptable])
        yield from (f"Talent: {talent.text()}" for talent in self.talents)
        yield from labelled("XP", [str(self.xp or "")])


def check_lists(sheet: FrontierSheet) -> None:
    if both := [name for name in sheet.primary if name in sheet.secondary]:
        raise Refusal(f"{listing(both)} cannot be both primary and secondary.")


def check_adaptable(sheet: FrontierSheet) -> None:
    if not (skill := SKILLS.get(sheet.adaptable)):
        return
    if sheet.species and "human" not in key(sheet.species):
        raise Refusal(f"Adaptable is for humans, and the species is {sheet.species}.")
    if skill.advanced:
        raise Refusal(f"Adaptable gives a basic skill, and {skill.name} is advanced.")
    if sheet.listing(skill) and not sheet.former_careers:
        raise Refusal(f"Adaptable gives a skill from outside the career, and {skill.name} is on its lists.")
