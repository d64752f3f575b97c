"""A Frontier sheet with its bonuses worked out."""

from rules.frontier.advancement import has_free_rank
from rules.frontier.check import standing, talents_for
from rules.frontier.house import HouseRules
from rules.frontier.sheet import FrontierSheet
from rules.frontier.skills import CHARACTERISTICS, RANKS, SKILLS, Skill
from rules.refusal import Refusal
from rules.system import Section
from rules.words import key, signed


def bonus(sheet: FrontierSheet, skill: Skill) -> int | None:
    """What is added to the dice when nothing is named, or None if the skill cannot be rolled."""
    try:
        return standing(sheet, skill).bonus + sum(t.bonus for t in talents_for(sheet, skill) if not t.condition)
    except Refusal:
        return None


def hint(sheet: FrontierSheet, name: str, house: HouseRules) -> tuple[int | None, str]:
    skill = SKILLS[name]
    total = bonus(sheet, skill)
    if total is None:
        return None, "needs training" if skill.career and sheet.rank(skill) is None else f"needs {skill.characteristic}"
    rank = standing(sheet, skill).rank
    return total, ", ".join(["untrained"] * (rank is None) + ["secret"] * house.is_secret(skill, rank))


def _with_bonus(sheet: FrontierSheet, name: str) -> str:
    total = bonus(sheet, SKILLS[name])
    return f"{name} (needs {SKILLS[name].characteristic})" if total is None else f"{name} {signed(total)}"


def describe(sheet: FrontierSheet) -> list[Section]:
    scores = [
        f"{name} {sheet.characteristics.get(name, '?')}" + " (cap)" * (name in sheet.caps) for name in CHARACTERISTICS
    ]
    who = " ".join(filter(None, [sheet.species, sheet.career]))
    former = f"formerly {', '.join(sheet.former_careers)}" if sheet.former_careers else ""
    opening = [" · ".join(filter(None, [who, former, f"{sheet.xp:,} XP" * bool(sheet.xp or sheet.primary)]))]
    if sheet.characteristics or not sheet.totals:
        opening += [" · ".join(scores[:5]), " · ".join(scores[5:])]
    ranks = {name: rank for name, rank in sheet.all_ranks().items() if name not in sheet.totals}
    sections = [Section("", opening), Section("Totals", [_with_bonus(sheet, name) for name in sheet.totals])]
    for rank, title in reversed(list(enumerate(RANKS))):
        sections.append(Section(title, [", ".join(_with_bonus(sheet, name) for name in ranks if ranks[name] == rank)]))
    return [
        *sections,
        Section("Talents", [talent.text() for talent in sheet.talents]),
        Section("Untrained (basic / advanced)", [_untrained(sheet)]),
        Section("Career", [*sheet.career_lines(), *_still_to_choose(sheet)]),
    ]


def _untrained(sheet: FrontierSheet) -> str:
    return ", ".join(
        f"{name} {signed(min(score - 1, sheet.roll_limit(name)))}/{signed(score - 2)}"
        for name in CHARACTERISTICS
        if (score := sheet.characteristics.get(name)) is not None
    )


def _still_to_choose(sheet: FrontierSheet) -> list[str]:
    lines = ["One primary skill rises to Trained for free: choose it with `/advance`."] * has_free_rank(sheet)
    outside = any(not sheet.listing(SKILLS[name]) for name in sheet.all_ranks())
    if key(sheet.species) == "human" and sheet.primary and not (outside or sheet.former_careers):
        lines.append("A human starts with one more basic skill, as in `/sheet set Adaptable: Boating`.")
    return lines


def summarise(sheet: FrontierSheet) -> str:
    bonuses = {name: bonus(sheet, SKILLS[name]) for name in (*sheet.totals, *sheet.all_ranks())}
    best = sorted((name for name in bonuses if bonuses[name] is not None), key=lambda name: -(bonuses[name] or 0))[:3]
    watchful = [
        name for name in ("Perception", "Insight") if name not in best and bonus(sheet, SKILLS[name]) is not None
    ]
    return ", ".join(_with_bonus(sheet, name) for name in best + watchful)
