"""Reading a dice line: repeats, arithmetic, macros, a target and a note."""

import re
import string
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NoReturn

from msgspec import Struct

from rules.checks import AUDIENCES, Audience
from rules.dice.notes import RESERVED, Trailing, read_trailing
from rules.dice.roller import Roller
from rules.dice.secrecy import require_safe_in_secret
from rules.dice.terms import DICE, TERM, read_term
from rules.dice.tree import (
    MAX_DEPTH,
    Bracket,
    Chain,
    Dice,
    DiceLine,
    Node,
    Number,
    Target,
    with_edge,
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
_NAME = re.compile(r"[^\W\d]\w*")
_OPERAND = re.compile(
    rf"(?P<dice>{TERM})|(?P<number>[0-9]*\.[0-9]+|[0-9]+)|(?P<bracket>\( ?)|(?P<macro>{_NAME.pattern})"
    r"|(?P<sign> ?[+-])(?! ?[+-]) ?"
)
_OPERATOR = re.compile(r" ?([-+*/]) ?")
_COMPARISON = re.compile(r" ?([<>]=?|==?|≥|≤) ?")
_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷", "≥": ">=", "≤": "<=", "==": "="}


class _Macros(Struct):
    saved: Mapping[str, str]
    open: tuple[str, ...] = ()
    spent: int = 0


def parse(text: str, macros: Mapping[str, str]) -> DiceLine:
    return _parse(text, *macros.items())


@lru_cache(maxsize=512)
def _parse(text: str, *macros: tuple[str, str]) -> DiceLine:
    return _Parser(within_line_limit(text), _Macros(dict(macros)), 0).line()


def parse_roll(text: str, macros: Mapping[str, str]) -> DiceLine:
    """As ``parse``, for a line that is to be rolled as it stands."""
    line = parse(text, macros)
    if isinstance(line.node, Number) and not line.macros:
        meant = f"d20+{line.node.text}" if text.lstrip().startswith("+") else f"d{line.node.text}"
        raise Refusal(f"That has no dice in it. Did you mean `{meant}`?")
    if line.audience is Audience.SECRET:
        require_safe_in_secret(line)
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
        self._text = self._typed.lower() if self._typed.isascii() else self._typed.translate(_PLAIN)
        self._at, self._macros, self._depth = 0, macros, depth
        self._operator = ""  # the + or − that ended the last product
        self._used: list[tuple[str, Node, DiceLine]] = []

    def line(self) -> DiceLine:
        audience, repeats, target, edge, note = Audience.OPEN, 1, None, "", ""
        if leading := _LEADING.match(self._text):
            audience, self._at = AUDIENCES[leading[1]], leading.end()
        if repeat := _REPEAT.match(self._text, self._at):
            repeats, self._at = number(repeat[1]), repeat.end()
        start = self._at
        node = self._sum()
        if self._at < len(self._text):
            target = self._target(node, start)
            edge, later_audience, note = self._trailing()
            audience = max(audience, later_audience)
        macros: dict[str, str] = {}
        for name, used, macro in self._used:
            if macro.repeats > 1 or macro.target:
                if used is not node or (macro.target and target):
                    raise Refusal(f"{quote(name)} repeats or has a target, so it can only be rolled on its own.")
                repeats, target = repeats * macro.repeats, target or macro.target
            if used is node:
                node = macro.node
            audience, note = max(audience, macro.audience), note or macro.note
            macros |= {name: self._macros.saved[name], **macro.macros}
        return DiceLine.of(with_edge(node, edge) if edge else node, repeats, target, audience, note, macros)

    def _trailing(self) -> Trailing:
        rest = self._text[self._at :]
        if rest[:1] not in ("", " ", "#", ",") and rest[:2] not in (".", ". "):
            raise self._unreadable()
        cut = self._at + len(rest.partition("#")[0])
        edge, audience, note = read_trailing(self._typed[self._at : cut].lstrip(",."), self._macros.saved)
        return Trailing(edge, audience, f"{note} {self._typed[cut + 1 :].strip()}".strip())

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _sum(self) -> Node:
        first, rest = self._product(), []
        while symbol := self._operator:
            rest.append((symbol, self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first, rest = self._operand(), []
        while (symbol := _SYMBOLS[match[1]] if (match := self._take(_OPERATOR)) else "") in ("×", "÷"):
            rest.append((symbol, self._operand()))
        self._operator = symbol
        return Chain(first, tuple(rest)) if rest else first

    def _operand(self) -> Node:
        if not (match := self._take(_OPERAND)):
            raise self._unreadable()
        kind, text = match.lastgroup, match[0]
        if kind == "dice":
            return read_term(text)
        if kind == "number":
            whole, _, decimals = text.partition(".")
            return Number(Fraction(number(whole + decimals), 10 ** len(decimals)) if decimals else number(text), text)
        if kind == "sign":
            return Bracket(self._operand(), negated=True, shown=False) if "-" in text else self._operand()
        return self._bracket() if kind == "bracket" else self._macro(text.casefold())

    def _bracket(self) -> Node:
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
            advice = "" if near else " Dice look like `2d6+1`, and a skill goes to `/check`."
            raise Refusal(doubt(name, "dice or one of your macros", (), near) + advice)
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
        value = Roller(_no_dice_in_a_target, 0).value(self._sum())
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
            return Refusal(f"The roll cannot be read at {quote(rest)}. `/rules dice` shows the forms that work.")
        return Refusal("The roll stops where dice or a number should come. Dice look like `2d6+1`.")


def _deeper(depth: int) -> int:
    if depth == MAX_DEPTH:
        raise Refusal(f"Brackets and macros can be at most {MAX_DEPTH} deep.")
    return depth + 1


def _no_dice_in_a_target(_: int) -> NoReturn:
    raise Refusal("A target is a number. To set dice against dice, subtract: `1d20 - 1d20 >= 0`.")
