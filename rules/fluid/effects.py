"""What a Fluid result means."""

from collections.abc import Sequence

from rules.results import Term
from rules.words import listing, plural, signed

TIERS = {"Craft": {"C": 1, "T": 3, "S": 5}, "Build": {"C": 1, "T": 2, "S": 5}}


def effects(skill: str, type: str, success: bool, degree: int, critical: bool) -> list[str]:
    """``degree`` is the final figure, after any halving or doubling."""
    match skill, success:
        case "Climb", True:
            return [f"Climbs {1 + degree // 2} m. A natural climber adds {degree} m to their speed instead."]
        case "Swim", True:
            return [f"Swims {1 + degree} m."]
        case "Swim", False:
            return [f"Costs {degree} Stress."]
        case "Run", _:
            return [f"{signed(degree if success else -degree)} m to the base move."]
        case "Sway", False if degree >= 2:
            return ["They may be sure that it is a Con." if degree >= 5 else "They suspect a Con."]
        case "Gather", False if degree >= 4:
            return ["Something bad is taken for safe."]
        case "Heal", True:
            again = "once per set of injuries" + (", besides one Heal (T)" if type == "S" else "")
            rest = f"or adds {degree} to a resting patient's BOD check"
            return [f"Stabilises the dying. Recovers {plural(degree, 'Wound')} ({again}), {rest}."]
        case "Heal", False:
            return ["No harm is done."]
        case "Craft" | "Build", True:
            legendary = skill == "Craft" and type == "S" and critical
            return [f"Good for work up to T{TIERS[skill][type]}." + " An attempt at T5 comes out as T6." * legendary]
        case "Brawl", True:
            return [f"Bare-handed, it counts as {degree // 2} for Wound damage."]
        case "Martial Arts", True:
            return [f"It counts in full, as {degree}, for Wound damage."]
    return []


def long_run(failures: int) -> str:
    if not failures:
        return "The pace holds, at no cost."
    return f"Costs {failures} Stress in all, then Wounds once Stress is gone. A BOD check resists each."


def inspection(who: str, defence: str, parts: Sequence[Term], degree: int) -> str:
    """What a successful look at someone's defence learns."""
    bonus = sum(term.value for term in parts)
    if degree < 2:
        # Fixed pairs, so that neither the range's shape nor a second look says which end is true.
        low = bonus - bonus % 2
        return f"{who}'s {defence} bonus is {signed(low)} to {signed(low + 1)}."
    detail = f": {listing(f'{term.name} {signed(term.value)}' for term in parts)}" if degree >= 5 else ""
    return f"{who}'s {defence} bonus is {signed(bonus)}{detail}."
