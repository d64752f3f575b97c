"""A refusal that only some dice would cause gives a secret roll away, so such a line is refused before any."""

import re

from rules.dice.terms import overlap
from rules.dice.tree import MAX_DICE, MAX_RESULT_DIGITS, Dice, DiceLine, terms_of
from rules.refusal import Refusal

_DIVIDES_BY_DICE = re.compile(r"÷ (?![0-9.]+(?:[ )]|$))")
_MARGIN = 25  # times the extra dice expected, which leaves less than one chance in a billion of running out


def require_safe_in_secret(line: DiceLine) -> None:
    expression = "".join(line.between)
    if _DIVIDES_BY_DICE.search(expression):
        raise Refusal("A secret roll can divide only by a number, since dividing by zero would give its dice away.")
    extra = line.repeats * sum(map(_expected_extra, terms_of(line.node)))
    if extra and line.spare_dice < _MARGIN * (extra + 1):
        raise Refusal(f"That secret roll might pass {MAX_DICE:,} dice, which would give them away. Roll fewer.")
    if {"×", "÷"} & {*expression} and sum(map(str.isdecimal, expression)) > MAX_RESULT_DIGITS - 5:
        raise Refusal(
            f"That secret roll might pass {MAX_RESULT_DIGITS} digits, which would give its dice away. Shorten it."
        )


def _expected_extra(dice: Dice) -> float:
    """At most how many dice its rerolls and explosions add, on average."""
    rerolled, exploding = (len(overlap(each, dice.faces)) / len(dice.faces) for each in (dice.reroll, dice.explode))
    rerolls = rerolled / (1 - rerolled) if dice.reroll_until_gone else rerolled
    # A reroll can make the first face explode more often than the die's others do.
    explosions = min(exploding / (1 - rerolled), 1) / (1 - exploding)
    return dice.count * (rerolls + explosions)
