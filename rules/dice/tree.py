"""A dice line, understood."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.checks import Audience
from rules.refusal import Refusal

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_RESULT_DIGITS = 30
_TOO_BIG = 10**MAX_RESULT_DIGITS

Exact = int | Fraction

COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_PRINTED = {">=": "≥", "<=": "≤", "=": "=="}


def _divide(left: Exact, right: Exact) -> Exact:
    if not right:
        raise Refusal("That divides by zero.")
    return Fraction(left, right)


OPERATIONS: Mapping[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": _divide,
}


class Keep(NamedTuple):
    """``kh3``, ``kl1``, ``dh1`` or ``dl1``."""

    kind: str
    amount: int

    def split(self, size: int) -> slice:
        """Which of this many dice stay, when they are sorted from low to high."""
        kind, amount = self
        cut = max(size - amount, 0) if kind[1] == "h" else min(amount, size)
        return slice(cut, size) if kind in ("kh", "dl") else slice(0, cut)


class Dice(Struct, frozen=True):
    """Dice and what is done to them, in this order: reroll, explode, keep or drop, count."""

    count: int
    faces: range
    text: str
    reroll: range = range(0)
    reroll_until_gone: bool = False
    explode: range = range(0)
    compound: bool = False
    keeps: tuple[Keep, ...] = ()
    hits: range | None = None
    misses: range = range(0)

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return value if self.hits is None else (value in self.hits) - (value in self.misses)


class Number(Struct, frozen=True):
    value: Exact
    text: str


class Bracket(Struct, frozen=True):
    inner: Node
    negated: bool = False
    shown: bool = True  # a lone minus sign needs no brackets


class Chain(Struct, frozen=True):
    """Operations of equal precedence, done from left to right."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


Node = Dice | Number | Bracket | Chain


class Target(NamedTuple):
    comparison: str
    value: int

    def met_by(self, total: int) -> bool:
        return COMPARISONS[self.comparison](total, self.value)

    def text(self) -> str:
        return f"{_PRINTED.get(self.comparison, self.comparison)} {self.value}"


class DiceLine(Struct, frozen=True):
    node: Node
    notation: str  # the roll as it was understood, without its note
    between: tuple[str, ...]  # the expression, cut after each term of dice
    repeats: int
    spare_dice: int  # what the limit leaves for rerolls and explosions
    target: Target | None
    audience: Audience
    note: str
    macros: Mapping[str, str]  # those that it uses

    @staticmethod
    def of(
        node: Node, repeats: int, target: Target | None, audience: Audience, note: str, macros: Mapping[str, str]
    ) -> DiceLine:
        if not 1 <= repeats <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated 1 to {MAX_REPEATS} times.")
        between, spare = [""], MAX_DICE
        dice: list[Dice] = []
        _spell_out(node, between, dice)
        for term in dice:
            spare -= term.count * repeats
        if spare < 0:
            raise too_many_dice()
        notation = f"{repeats}# " * (repeats > 1) + "".join(between) + (f" {target.text()}" if target else "")
        return DiceLine(node, notation, tuple(between), repeats, spare, target, audience, note, macros)


def _spell_out(node: Node, between: list[str], dice: list[Dice]) -> None:
    """Add the expression's text to the end of ``between``, cutting it after each term, and its terms to ``dice``."""
    if isinstance(node, Dice):
        between[-1] += node.text
        between.append("")
        dice.append(node)
    elif isinstance(node, Number):
        between[-1] += node.text
    elif isinstance(node, Chain):
        _spell_out(node.first, between, dice)
        for symbol, operand in node.rest:
            between[-1] += f" {symbol} "
            _spell_out(operand, between, dice)
    else:
        between[-1] += "−" * node.negated + "(" * node.shown
        _spell_out(node.inner, between, dice)
        between[-1] += ")" * node.shown


def terms_of(node: Node) -> list[Dice]:
    dice: list[Dice] = []
    _spell_out(node, [""], dice)
    return dice


def with_edge(node: Node, kind: str) -> Node:
    """Give advantage or disadvantage to the only die, or else to the only d20."""
    dice = terms_of(node)
    dice = dice if len(dice) == 1 else [each for each in dice if len(each.faces) == 20]
    if len(dice) != 1 or dice[0] != Dice(1, dice[0].faces, dice[0].text):
        raise Refusal("Advantage and disadvantage need one plain die, as in `d20+5 adv`. Otherwise write `2d20kh1`.")
    doubled = replace(dice[0], count=2, keeps=(Keep(kind, 1),), text=f"2{dice[0].text[1:]}{kind}1")

    def swap(part: Node) -> Node:
        if isinstance(part, Bracket):
            return replace(part, inner=swap(part.inner))
        if isinstance(part, Chain):
            return Chain(swap(part.first), tuple((symbol, swap(operand)) for symbol, operand in part.rest))
        return doubled if part is dice[0] else part

    return swap(node)


def within_size_limit(value: Exact) -> Exact:
    if not -_TOO_BIG < value.numerator < _TOO_BIG or value.denominator >= _TOO_BIG:
        raise Refusal(f"That arithmetic needs a number of more than {MAX_RESULT_DIGITS} digits, which is the limit.")
    return value


def too_many_dice() -> Refusal:
    return Refusal(
        f"That takes more than {MAX_DICE:,} dice, counting rerolls, explosions and repeats. That is the limit."
    )
