"""Fluid's rules, explained for ``/rules`` and ``/table rules``."""

from collections.abc import Mapping, Sequence

from rules.fluid.house import HouseRules
from rules.fluid.skills import DEFENCES, STAT_SPELLINGS, TYPES, Skill, stats_text
from rules.words import listing

_CRITICALS = (
    "Assumed: a natural 17 adds 2d6 and a 16 adds 1d6, as an 18 adds 3d6; a 5, 4 or 3 takes off 1d6, 2d6 or 3d6. "
    "Extra dice never chain. `/table set criticals label` turns the extra dice off."
)
_SUPERIOR = (
    "Assumed: Superior and Inferior cancel one for one. Each one left adds a die, and the best or worst three are "
    "the natural roll. `/table set superior flat` makes each a ±1."
)
_ORDER = "The order is dice, extra dice, modifiers, margin, halving and doubling, then what the result means."
_HALVING = "Halvings stack and round down. A Success of 1 halves to a Success of 0, which still succeeds."
_TYPES = "With no type named, a check uses the highest one known, else the lowest. A higher type counts as a lower."
_CHOICE = "Where a skill offers a choice of stats and the sheet makes none, the best is used."
_OPPOSED = (
    "The other side does not roll: the target is 10 + their bonus. Con meets the best of Con, INS and MEN, Sneak "
    "meets Spot, and an attack meets the best defence. Otherwise, name the opposing skill."
)
_ASSISTS = (
    "Each helper checks once, against the same target: +1 for a success and −1 for a failure. "
    "A critical also gives Superior 1, and a blunder Inferior 1."
)


def rulings(house: HouseRules) -> Sequence[str]:
    campaign = [f"Campaign skill: {skill.text()}" for skill in house.campaign]
    return [_CRITICALS, _SUPERIOR, _ORDER, _HALVING, _TYPES, _CHOICE, _OPPOSED, _ASSISTS, *campaign]


def _skill(skill: Skill, house: HouseRules) -> list[str]:
    lines = [
        skill.about or "A campaign skill.",
        f"{listing((TYPES[t] for t in skill.types), 'or')}: {stats_text(skill.stats)}.",
    ]
    lines += ["An attack: `vs Guard` meets their best defence, or name one."] * skill.attack
    lines += ["Attackers must reach 10 + rank + stat bonus + the best gear carried."] * (skill.name in DEFENCES)
    return lines + ["At this table it is always rolled in secret."] * house.is_secret(skill.name)


def topics(house: HouseRules) -> Mapping[str, Sequence[str]]:
    types = [
        "A skill on your sheet is known, even at rank 0. For one that is not:",
        "Common (C): no penalty.",
        "Trained (T): successes are halved and failures doubled.",
        "Specialty (S): no check"
        + (", unless you know the Trained version, at the same cost." if house.fallback else "."),
        _TYPES,
    ]
    criticals = ["A natural 16–18 is a critical, and 3–5 a blunder.", _CRITICALS]
    edge = ["Add `sup 1` or `inf 2` to a check.", _SUPERIOR]
    return {
        "Checks": [
            "Roll 3d6 + bonus against 10, or the target given. The margin is the result: meeting it is a Success of 0.",
            "The bonus is rank + the average of the skill's stat bonuses, rounded down. Gear counts when named.",
            _ORDER,
            _HALVING,
        ],
        "Skills": [listing(house.skills) + "."],
        "Stats": [
            listing(f"{short} ({names[0]})" for short, names in STAT_SPELLINGS.items()) + ".",
            "A score is 3 to 18, and its bonus is the score less 10.",
            "`/check STR` rolls one bare. `/check block with MEN` swaps a skill's stats.",
            _CHOICE,
        ],
        "Ranks": ["A known skill starts at rank 0, and seldom passes 6. The rank is added to the roll."],
        "Skill types": types,
        **dict.fromkeys(TYPES.values(), types),
        "Criticals": criticals,
        "Blunders": criticals,
        "Superior": edge,
        "Inferior": edge,
        "Contests": [_OPPOSED, "Try `/check con vs Bo`."],
        "Defences": [f"{listing(DEFENCES)} are targets: 10 + rank + stat bonus + the best gear carried."],
        "Assists": ["`/check climb 12 help` asks the table for help.", _ASSISTS],
        "Inspecting": [
            "`/check block with MEN inspect Guard` reads someone's defence.",
            "A success finds a range of two numbers; 2 or more, the bonus; 5 or more, its parts. The GM is told.",
        ],
        "Long runs": [
            "`jog 3h`, `run 3h` or `sprint 3h` rolls once for each hour, from 10, 12 or 14 and 1 harder each time.",
            "Failures cost Stress, and then Wounds. A BOD check resists each.",
        ],
        "Gear": ["On a sheet: `Gear: rusty sword -1 Blade`. It counts only when a check names it."],
        "Own skills": [
            "Give a name, a type, a rank and stats: `/sheet set Starship (T) 2 FIN/MEN`. Add `attack` for a weapon.",
            "A GM defines one for everyone with `/table skill Starship (T) FIN/MEN`.",
        ],
        **{name: _skill(skill, house) for name, skill in house.skills.items()},
    }
