"""Reading a dice line: repeats, arithmetic, macros, a target and a note."""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import NoReturn

from rules.checks import AUDIENCES
from rules.dice.notes import RESERVED, read_trailing
from rules.dice.terms import DICE, read_dice
from rules.dice.tree import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_REPEATS,
    Bracket,
    Chain,
    Dice,
    DiceLine,
    Keep,
    Node,
    Number,
    Target,
    all_dice,
    evaluate,
    too_many_dice,
)
from rules.names import doubt, names_of
from rules.refusal import Refusal
from rules.words import DASHES, MAX_LINE, number, one_line, quote, within_line_limit

MAX_MACRO_TEXT = 2 * MAX_LINE  # all the macros that one line draws in
MAX_MACRO_NAME = 32

# One character for one, so that a note can be cut from the text as typed. Full normalisation would read d6² as d62.
_PLAIN = {
    **{ord(upper): upper.lower() for upper in string.ascii_uppercase},
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **DASHES,
    ord("×"): "*",
    ord("÷"): "/",
}
_LEADING = re.compile(rf"({'|'.join(AUDIENCES)}) +")
_REPEAT = re.compile(
    r"([0-9]+)(?:(?:#| ?x) ?(?=[0-9(]|d[0-9%f])|(?:#| ?x )(?=\w)| # ?(?=[0-9]*d[0-9%f])| (?=[0-9]+d[0-9%f]))"
)
_NUMBER = re.compile(r"([0-9]*)\.([0-9]+)|[0-9]+")
_NAME = re.compile(r"[^\W\d]\w*")
_SUM = re.compile(r" ?([+-]) ?")
_PRODUCT = re.compile(r" ?([*/]) ?")
_COMPARISON = re.compile(r" ?([<>]=?|==?|≥|≤) ?")
_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷", "≥": ">=", "≤": "<=", "==": "="}


@dataclass(slots=True)
class _Macros:
    saved: Mapping[str, str]
    open: tuple[str, ...] = ()
    spent: int = 0


def parse(text: str, macros: Mapping[str, str]) -> DiceLine:
    line = _Parser(within_line_limit(text), _Macros(macros), 0).line()
    if sum([dice.count for dice in all_dice(line.node)]) * line.repeats > MAX_DICE:
        raise too_many_dice()
    return line


def macro_name(text: str) -> str:
    """The text as a macro's name, if a roll could never mistake it for anything else."""
    name = "_".join(one_line(text).translate(_PLAIN).casefold().split())
    if not _NAME.fullmatch(name) or len(name) > MAX_MACRO_NAME:
        raise Refusal(f"A macro's name is up to {MAX_MACRO_NAME} letters, digits and `_`, and starts with a letter.")
    if name in RESERVED or DICE.match(name) or re.fullmatch(r"(?:k[hl]?|[dp][hl]|r[ro]?|[etfx])\d.*", name):
        raise Refusal(f"{quote(name)} already means something in a roll. Choose another name.")
    return name


def looks_like_dice(text: str, macros: Mapping[str, str]) -> bool:
    """Whether text that could be a check line or a dice line is the second."""
    plain = re.sub(r"(?<![0-9])#.*", "", text.translate(_PLAIN))
    first = _NAME.search(re.sub(r"^\s*[0-9]+ ?x", "", plain))
    return bool(re.search(r"(?<![a-wyz])d(?:[0-9%]|f\b)", plain) or (first and first[0].casefold() in macros))


class _Parser:
    def __init__(self, text: str, macros: _Macros, depth: int) -> None:
        self._typed = one_line(text)
        self._text = self._typed.translate(_PLAIN)
        self._at, self._macros, self._depth = 0, macros, depth
        self._used: list[tuple[str, Node, DiceLine]] = []

    def line(self) -> DiceLine:
        leading = self._take(_LEADING)
        repeats = number(repeat[1]) if (repeat := self._take(_REPEAT)) else 1
        start = self._at
        node = self._sum()
        target = self._target(node, start)
        rest = self._text[self._at :]
        if rest[:1] not in ("", " ", "#", ","):
            raise self._unreadable()
        cut = self._at + len(rest.partition("#")[0])
        edge, audience, note = read_trailing(self._typed[self._at : cut].lstrip(","), self._macros.saved)
        note = f"{note} {self._typed[cut + 1 :].strip()}".strip()
        audience = max(audience, AUDIENCES[leading[1]]) if leading else audience
        for name, used, macro in self._used:
            if macro.repeats > 1 or macro.target:
                if used is not node or (macro.target and target):
                    raise Refusal(f"{quote(name)} repeats or has a target, so it can only be rolled on its own.")
                repeats, target = repeats * macro.repeats, target or macro.target
            if used is node:
                node = macro.node
            audience, note = max(audience, macro.audience), note or macro.note
        if not 1 <= repeats <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated 1 to {MAX_REPEATS} times.")
        return DiceLine(_with_edge(node, edge) if edge else node, repeats, target, audience, note)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _sum(self) -> Node:
        first, rest = self._product(), []
        while match := self._take(_SUM):
            rest.append((_SYMBOLS[match[1]], self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first, rest = self._signed(), []
        while match := self._take(_PRODUCT):
            rest.append((_SYMBOLS[match[1]], self._signed()))
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        if match := self._take(_SUM):
            return Bracket(self._atom(), negated=True, shown=False) if match[1] == "-" else self._atom()
        return self._atom()

    def _atom(self) -> Node:
        if match := DICE.match(self._text, self._at):
            dice, self._at = read_dice(self._text, match)
            return dice
        if match := self._take(_NUMBER):
            whole = number(match[0].replace(".", ""))
            return Number(Fraction(whole, 10 ** len(match[2])) if match[2] else whole, match[0])
        if self._text.startswith("(", self._at):
            return self._bracket()
        if match := self._take(_NAME):
            return self._macro(match[0].casefold())
        raise self._unreadable()

    def _bracket(self) -> Node:
        self._at += 2 if self._text.startswith("( ", self._at) else 1
        self._depth = _deeper(self._depth)
        inner = self._sum()
        self._depth -= 1
        if not self._text.startswith((")", " )"), self._at):
            if ")" not in self._text[self._at :]:
                raise Refusal("A bracket is opened and never closed.")
            raise self._unreadable()
        self._at = self._text.index(")", self._at) + 1
        return Bracket(inner)

    def _macro(self, name: str) -> Node:
        macros = self._macros
        if name not in macros.saved:
            near = names_of(*macros.saved).near(name)
            raise Refusal(doubt(name, "dice or one of your macros", (), near) + " Dice look like `2d6+1`." * (not near))
        if name in macros.open:
            raise Refusal(f"The macro {quote(name)} would use itself without end.")
        macros.spent += len(macros.saved[name])
        if macros.spent > MAX_MACRO_TEXT:
            raise Refusal(f"Those macros come to more than {MAX_MACRO_TEXT:,} characters, which is the limit.")
        macros.open += (name,)
        line = _Parser(macros.saved[name], macros, _deeper(self._depth)).line()
        macros.open = macros.open[:-1]
        node = Bracket(line.node, shown=not isinstance(line.node, Dice | Number))
        self._used.append((name, node, line))
        return node

    def _target(self, node: Node, start: int) -> Target | None:
        if not (match := self._take(_COMPARISON)):
            return None
        comparison = _SYMBOLS.get(match[1], match[1])
        value = evaluate(self._sum(), _no_dice_in_a_target)
        if value != floor(value):
            raise Refusal("A target must be a whole number, since the total is rounded down to one.")
        if isinstance(node, Dice) and node.count > 1 and node.hits is None and not node.keeps and value in node.faces:
            counted = f"{node.text}t{'' if comparison == '>=' else comparison}{value}"
            summed = f"({node.text}){comparison}{value}"
            before, after = self._typed[:start], self._typed[self._at :]
            raise Refusal(
                f"That could count the dice or compare their total. Write `{counted}` to count, or `{summed}`.",
                {"Count the dice": before + counted + after, "Compare the total": before + summed + after},
            )
        return Target(comparison, int(value))

    def _unreadable(self) -> Refusal:
        if rest := self._typed[self._at :]:
            return Refusal(f"The roll cannot be read from {quote(rest)} on. Dice look like `2d6+1`; see `/rules dice`.")
        return Refusal("The roll stops where dice or a number should come. Dice look like `2d6+1`.")


def _deeper(depth: int) -> int:
    if depth == MAX_DEPTH:
        raise Refusal(f"Brackets and macros can be at most {MAX_DEPTH} deep.")
    return depth + 1


def _no_dice_in_a_target(_: Dice) -> NoReturn:
    raise Refusal("A target is a number. To set dice against dice, subtract: `1d20 - 1d20 >= 0`.")


def _with_edge(node: Node, kind: str) -> Node:
    """Give advantage or disadvantage to the only die, or else to the only d20."""
    dice = all_dice(node)
    dice = dice if len(dice) == 1 else [each for each in dice if len(each.faces) == 20]
    if len(dice) != 1 or dice[0] != Dice(1, dice[0].faces, dice[0].text):
        raise Refusal("Advantage and disadvantage need one plain die, as in `d20+5 adv`. Otherwise write `2d20kh1`.")
    doubled = replace(dice[0], count=2, keeps=(Keep(kind, 1),), text=f"2{dice[0].text[1:]}{kind}1")

    def swap(part: Node) -> Node:
        if isinstance(part, Bracket):
            return part._replace(inner=swap(part.inner))
        if isinstance(part, Chain):
            return Chain(swap(part.first), tuple((symbol, swap(operand)) for symbol, operand in part.rest))
        return doubled if part is dice[0] else part

    return swap(node)
