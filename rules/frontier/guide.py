"""Frontier's rules, explained for ``/rules`` and ``/table rules``."""

from collections.abc import Mapping, Sequence

from rules.frontier.advancement import MULTIPLIERS, STEP_COSTS
from rules.frontier.check import BANDS
from rules.frontier.house import HouseRules
from rules.frontier.skills import CHARACTERISTICS, FAMILIES, RANKS, ROLL_LIMIT, SKILLS, Skill
from rules.words import listing, signed

RULINGS = (
    "Talents and the situation add on top of the roll limit.",
    "With no difficulty given, none is assumed: the card shows the outcome at each named one.",
    "A talent with a condition counts only when it is named. One without always counts.",
    "A helpful talent at Familiar or better passes an easy check without dice, but never an attack or a contest.",
    "In a contest both roll, and the other side's total is the difficulty. Deception meets Insight; "
    "otherwise, name the opposing skill.",
    "What a Mishap, Fumble or Disaster costs is a suggestion. Deft never changes a sheet because of a roll.",
    "A career change grants and refunds nothing. Advanced skills off the new lists are kept, and frozen.",
)
_RANK_MEANINGS = (
    "You can get by.",
    "You have been taught, and practise.",
    "Others ask your advice.",
    "Few are better.",
)


def _skill(skill: Skill, house: HouseRules) -> list[str]:
    lines = [skill.about, skill.covers, f"Rolls 2d6 + {CHARACTERISTICS[skill.characteristic]} + rank."]
    if skill.career:
        lines.append(f"Magic: only a {skill.career} can learn it, and it cannot be attempted untrained.")
    elif skill.advanced:
        lines.append("Advanced: untrained it rolls at −2, and a failure costs something.")
        trouble = (text.replace("{", "").replace("}", "") for text in skill.trouble)
        lines += [f"{band}: {text}" for band, text in zip(BANDS, trouble, strict=True)]
    else:
        lines.append("Basic: untrained it rolls at −1.")
    if skill.name in house.always_secret:
        lines.append("At this table it is always rolled in secret.")
    elif skill.secret:
        lines.append("Untrained, it is rolled in secret, and only the GM sees the result.")
    return lines


def _costs(listed: str) -> str:
    steps = [cost * MULTIPLIERS[listed] for cost in STEP_COSTS]
    return f"{', '.join(map(str, steps))} ({sum(steps)} in all)"


def _starred(name: str) -> str:
    return name + " (advanced)" * SKILLS[name].advanced


def topics(house: HouseRules) -> Mapping[str, Sequence[str]]:
    untrained = "Untrained: −1 for a basic skill, −2 for an advanced one."
    ranks = [f"{rank} {signed(at)}: {_RANK_MEANINGS[at]}" for at, rank in enumerate(RANKS)]
    mishaps = [
        "Failing an untrained advanced roll costs something, and the GM decides what.",
        "By 1–2, a Mishap: a setback.",
        "By 3–4, a Fumble: things get worse.",
        "By 5 or more, a Disaster: someone or something is harmed.",
        "Any other failure is plain, however large.",
    ]
    ungrouped = [skill for skill in SKILLS.values() if not skill.family]
    free = house.no_roll
    return {
        "Checks": ["Roll 2d6 and add characteristic, rank, talents and situation. Meet the difficulty to succeed."],
        "Skills": [
            f"Basic: {listing(skill.name for skill in ungrouped if not skill.advanced)}.",
            f"Advanced: {listing(skill.name for skill in ungrouped if skill.advanced)}.",
            f"In groups, each ranked apart: {listing(FAMILIES)}.",
        ],
        "Ranks": [untrained, *ranks],
        "Difficulties": [*(f"{name} {value}" for name, value in house.difficulties.items()), "Any number works too."],
        "Mishaps": mishaps,
        "Characteristics": [
            f"{name} ({short}): "
            + listing(dict.fromkeys(s.family or s.name for s in SKILLS.values() if s.characteristic == short))
            for short, name in CHARACTERISTICS.items()
        ],
        "Roll limit": [
            f"Characteristic + rank is at most {ROLL_LIMIT}, or {ROLL_LIMIT + 1} with a cap talent (`Cap: AGI`).",
            RULINGS[0],
        ],
        "Talents": [
            "On a sheet: `Talent: Rover +1 Stealth (in wilderness)`. In a check: `stealth 11 rover`.",
            RULINGS[2],
        ],
        "Success without rolling": [
            "This table always rolls." if free is None else f"{RULINGS[3]} Easy here means {free} or less."
        ],
        "Contests": [
            RULINGS[4],
            f"A tie goes to {'the defender' if house.defender_wins_ties else 'whoever began'}.",
            "Try `/check stealth vs Jacob perception`.",
        ],
        "XP costs": [
            f"The steps to {listing(RANKS)}:",
            f"Primary: {_costs('primary')}",
            f"Secondary: {_costs('secondary')}",
            f"Basic, outside the career: {_costs('')}",
            "An advanced skill can be bought only while the career lists it. `/advance` spends XP.",
        ],
        "Careers": [
            "A new character is Familiar with every skill on their career's lists, and raises one primary to Trained.",
            RULINGS[6],
        ],
        "Adaptable": ["A human starts Familiar with one basic skill from outside the career: `Adaptable: Boating`."],
        "Magic": [f"{s.name}: only for a {s.career}, and never untrained." for s in SKILLS.values() if s.career],
        "Untrained": [untrained, *mishaps],
        **dict.fromkeys(BANDS[1:], mishaps),
        **{rank: [untrained, *ranks] for rank in RANKS},
        **{family: [SKILLS[groups[0]].about, *map(_starred, groups)] for family, groups in FAMILIES.items()},
        **{name: _skill(skill, house) for name, skill in SKILLS.items()},
    }
