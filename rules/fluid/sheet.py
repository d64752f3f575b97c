"""A Fluid character."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.fluid.skills import STATS, Skill, StatSets, Written, look_up, new_skill, stats_text
from rules.sheets.model import Aid, Sheet, labelled


class Known(Struct, frozen=True, omit_defaults=True):
    """A skill on a sheet. With both a type and stats, it can stand without any list."""

    name: str
    rank: int
    type: str = ""  # empty where the skill comes in only one
    stats: StatSets = ()  # the character's choice; empty for the best of those that the skill offers
    attack: bool = False

    @property
    def title(self) -> str:
        return self.name + (self.type and f" ({self.type})")

    def text(self) -> str:
        return f"{self.title} {self.rank} {stats_text(self.stats)}".rstrip() + " attack" * self.attack


class FluidSheet(Sheet, frozen=True, omit_defaults=True):
    stats: Mapping[str, int] = {}  # bonuses
    skills: tuple[Known, ...] = ()
    gear: tuple[Aid, ...] = ()
    style: tuple[Aid, ...] = ()  # Martial Arts manoeuvres

    def skill(self, name: str, shared: Mapping[str, Skill]) -> Skill | None:
        """What a name means for this character. Their own skill beats a campaign skill that came later."""
        skill = look_up(name, shared)
        own = [known for known in self.skills if known.name == name and known.type and known.stats]
        if not own or (skill and all(known.type in skill.types for known in own)):
            return skill
        first = new_skill(Written(name, own[0].type, None, own[0].stats, any(known.attack for known in own)))
        return Skill(name, "".join(t for t in "CTS" if any(k.type == t for k in own)), first.stats, first.attack)

    def lines(self) -> Iterator[str]:
        if self.stats:
            yield ", ".join(f"{name} {self.stats[name]:+}" for name in STATS if name in self.stats)
        yield from (known.text() for known in self.skills)
        yield from (f"Gear: {item.text()}" for item in self.gear)
        yield from labelled("Style", (f"{move.name} {move.bonus:+}" for move in self.style))
