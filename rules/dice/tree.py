"""A dice line, understood."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.checks import Audience
from rules.refusal import Refusal

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_RESULT_DIGITS = 30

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
        amount = min(self.amount, size)
        return {
            "kh": slice(size - amount, size),
            "kl": slice(0, amount),
            "dh": slice(0, size - amount),
            "dl": slice(amount, size),
        }[self.kind]


@dataclass(frozen=True, slots=True)
class Dice:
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


class Number(NamedTuple):
    value: Exact
    text: str


class Bracket(NamedTuple):
    inner: Node
    negated: bool = False
    shown: bool = True  # a lone minus sign needs no brackets


class Chain(NamedTuple):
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


class DiceLine(NamedTuple):
    node: Node
    repeats: int = 1
    target: Target | None = None
    audience: Audience = Audience.OPEN
    note: str = ""

    def text(self) -> str:
        """The roll as it was understood, without its note."""
        body = "".join([piece if isinstance(piece, str) else piece.text for piece in pieces(self.node)])
        return (
            (f"{self.repeats}# " if self.repeats > 1 else "") + body + (f" {self.target.text()}" if self.target else "")
        )


def pieces(node: Node) -> Iterator[str | Dice]:
    """The expression from left to right: its dice, and the text between them."""
    if isinstance(node, Dice):
        yield node
    elif isinstance(node, Number):
        yield node.text
    elif isinstance(node, Bracket):
        yield "−" * node.negated + "(" * node.shown
        yield from pieces(node.inner)
        yield ")" * node.shown
    else:
        yield from pieces(node.first)
        for symbol, operand in node.rest:
            yield f" {symbol} "
            yield from pieces(operand)


def all_dice(node: Node) -> list[Dice]:
    return [piece for piece in pieces(node) if isinstance(piece, Dice)]


def evaluate(node: Node, roll: Callable[[Dice], int]) -> Exact:
    if isinstance(node, Dice):
        return roll(node)
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Bracket):
        value = evaluate(node.inner, roll)
        return -value if node.negated else value
    value = evaluate(node.first, roll)
    for symbol, operand in node.rest:
        value = within_size_limit(OPERATIONS[symbol](value, evaluate(operand, roll)))
    return value


_TOO_BIG = 10**MAX_RESULT_DIGITS


def within_size_limit(value: Exact) -> Exact:
    if not -_TOO_BIG < value.numerator < _TOO_BIG or value.denominator >= _TOO_BIG:
        raise Refusal(f"That arithmetic needs a number of more than {MAX_RESULT_DIGITS} digits, which is the limit.")
    return value


def too_many_dice() -> Refusal:
    return Refusal(
        f"That takes more than {MAX_DICE:,} dice, counting rerolls, explosions and repeats. That is the limit."
    )
