"""What a character brings to a Fluid skill, and what they present as a target."""

from typing import NamedTuple

from rules.fluid.house import HouseRules
from rules.fluid.sheet import FluidSheet, Known
from rules.fluid.skills import DEFENCES, STATS, TYPES, Skill, StatSets, base_name, stats_text
from rules.refusal import Refusal
from rules.results import Term
from rules.words import listing


class Standing(NamedTuple):
    skill: Skill
    type: str
    terms: tuple[Term, ...]
    known: bool

    @property
    def title(self) -> str:
        return self.skill.name + (f" ({self.type})" if len(self.skill.types) > 1 else "")

    @property
    def struggles(self) -> bool:
        """Whether successes are halved and failures doubled."""
        return not self.known and self.type != "C"

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)


def find(sheet: FluidSheet, name: str, house: HouseRules) -> Skill:
    """A skill by name. A bare stat is a Common skill that nobody has a rank in."""
    if skill := Skill(name, "C", ((name,),)) if name in STATS else sheet.skill(name, house.skills):
        return skill
    raise Refusal(f"{name} is not a skill at this table or on {sheet.name}'s sheet.")


def stat_term(sheet: FluidSheet, skill: str, choices: StatSets) -> Term:
    """The best of the choices: each is an average, rounded down even below zero."""
    stats = sheet.stats
    possible = [each for each in choices if all(stat in stats for stat in each)]
    if not possible:
        missing = [stat for stat in choices[0] if stat not in stats]
        raise Refusal(
            f"{skill} rolls {stats_text(choices)}, and {sheet.name}'s sheet has no {listing(missing, 'or')}. "
            f"Add it with `/sheet set {missing[0]} +1`, using the real bonus."
        )
    terms = (Term("/".join(each), sum(stats[stat] for stat in each) // len(each)) for each in possible)
    return max(terms, key=lambda term: term.value)


def standing(sheet: FluidSheet, skill: Skill, type: str, house: HouseRules, swap: StatSets = ()) -> Standing:
    """With no type named, it is the highest that the character knows, else the lowest there is."""
    level = list(TYPES).index
    versions = [(known.type or skill.types[0], known) for known in sheet.skills if known.name == skill.name]
    given = ((*base_name(title), bonus) for title, bonus in sheet.totals.items())
    totals = [(each or skill.types[0], bonus) for name, each, bonus in given if name == skill.name]
    type = type or max((each for each, _ in (*versions, *totals)), key=level, default=skill.types[0])
    if not swap and (fitting := [bonus for each, bonus in totals if level(each) >= level(type)]):
        return Standing(skill, type, (Term(skill.name, max(fitting)),), True)

    def terms(known: Known) -> tuple[Term, ...]:
        return stat_term(sheet, skill.name, swap or known.stats or skill.stats), Term("rank", known.rank)

    if enough := [terms(known) for each, known in versions if level(each) >= level(type)]:
        return Standing(skill, type, max(enough, key=lambda found: sum(term.value for term in found)), True)
    if type != "S":
        return Standing(skill, type, (stat_term(sheet, skill.name, swap or skill.stats),), skill.name in STATS)
    trained = next((known for each, known in versions if each == "T"), None)
    if trained and house.fallback:
        return Standing(skill, type, terms(trained), False)
    offer = " A GM can let the Trained version try, with `/table set fallback on`." if trained else ""
    raise Refusal(f"{skill.name} (S) is a Specialty skill, and {sheet.name} cannot attempt it untrained.{offer}")


def standing_in(sheet: FluidSheet, title: str, house: HouseRules, swap: StatSets = ()) -> Standing:
    name, type = base_name(title)
    return standing(sheet, find(sheet, name, house), type, house, swap)


def resistance(sheet: FluidSheet, title: str, house: HouseRules) -> tuple[Term, ...]:
    """What is added to 10 to make this character a target. A defence counts the best gear carried."""
    terms = standing_in(sheet, title, house).terms
    gear = [item for item in sheet.gear if title in item.skills]
    if title not in DEFENCES or title in sheet.totals or not gear:
        return terms
    best = max(gear, key=lambda item: item.bonus)
    return (*terms, Term(best.name, best.bonus))
