"""Rolling a dice line, within one budget of dice."""

from math import floor

from msgspec import Struct

from rules.dice.tree import (
    OPERATIONS,
    Chain,
    Dice,
    DiceLine,
    Exact,
    Node,
    Number,
    too_many_dice,
    within_size_limit,
)
from rules.throws import DROPPED, EXPLODED, HIT, JOINED, MISS, REROLLED, Randbelow, Throw


class Run(Struct, frozen=True, omit_defaults=True):
    """One time through the expression."""

    throws: tuple[Throw, ...]
    total: int
    success: bool | None = None


class DiceResult(Struct, frozen=True, omit_defaults=True):
    """Stored as it is."""

    who: str
    notation: str
    between: tuple[str, ...]  # the text before each throw, and after the last
    runs: tuple[Run, ...]
    target: str = ""
    note: str = ""


def roll(line: DiceLine, who: str, randbelow: Randbelow) -> DiceResult:
    roller, target = Roller(randbelow, line.spare_dice), line.target
    runs: tuple[Run, ...] = ()
    while len(runs) < line.repeats:
        total = floor(within_size_limit(roller.value(line.node)))
        runs += (Run(roller.throws, total, target and target.met_by(total)),)
        roller.throws = ()
    return DiceResult(who, line.notation, line.between, runs, target.text() if target else "", line.note)


class Roller(Struct):
    randbelow: Randbelow
    spare_dice: int
    throws: tuple[Throw, ...] = ()

    def value(self, node: Node) -> Exact:
        if isinstance(node, Dice):
            return self._roll(node)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            value = self.value(node.first)
            for symbol, operand in node.rest:
                value = OPERATIONS[symbol](value, self.value(operand))
            return value
        return -self.value(node.inner) if node.negated else self.value(node.inner)

    def _roll(self, dice: Dice) -> int:
        randbelow, sides, lowest = self.randbelow, len(dice.faces), dice.faces.start
        faces: list[int] = []
        marks: list[int] = []
        reroll, explode = dice.reroll, dice.explode
        for _ in range(dice.count):
            faces.append(face := randbelow(sides) + lowest)
            if (reroll and face in reroll) or (explode and face in explode):
                self._roll_on(dice, faces, marks)
        if not (marks or dice.keeps or dice.hits is not None):
            self.throws += (Throw(sides, tuple(faces), (), lowest < 0),)
            return sum(faces)
        marks += [0] * (len(faces) - len(marks))
        total = _settle(dice, faces, marks)
        self.throws += (Throw(sides, tuple(faces), tuple(marks), lowest < 0),)
        return total

    def _roll_on(self, dice: Dice, faces: list[int], marks: list[int]) -> None:
        """Reroll and then explode the last die, marking each face that leads to another."""
        marks += [0] * (len(faces) - len(marks) - 1)
        while faces[-1] in dice.reroll:
            marks.append(REROLLED | DROPPED)
            faces.append(self._spare(dice))
            if not dice.reroll_until_gone:
                break
        while faces[-1] in dice.explode:
            marks.append(EXPLODED | JOINED if dice.compound else EXPLODED)
            faces.append(self._spare(dice))

    def _spare(self, dice: Dice) -> int:
        if not self.spare_dice:
            raise too_many_dice()
        self.spare_dice -= 1
        return self.randbelow(len(dice.faces)) + dice.faces.start


def _settle(dice: Dice, faces: list[int], marks: list[int]) -> int:
    """Keep or drop, and then count or add, marking what becomes of each die."""
    values = faces.copy() if dice.compound else faces
    standing = []  # each die goes by its last face, which takes the value of those joined to it
    for at, mark in enumerate(marks):
        if mark & JOINED:
            values[at + 1] += values[at]
        elif not mark & DROPPED:
            standing.append(at)
    for keep in dice.keeps:
        standing.sort(key=values.__getitem__)
        staying = keep.split(len(standing))
        for at in standing[: staying.start] + standing[staying.stop :]:
            marks[at] |= DROPPED
            while at and marks[at := at - 1] & JOINED:
                marks[at] |= DROPPED
        standing = standing[staying]
    if dice.hits is None:
        return sum(map(values.__getitem__, standing))
    scores = [dice.score(values[at]) for at in standing]
    for at, score in zip(standing, scores, strict=True):
        marks[at] |= HIT if score > 0 else MISS if score else 0
    return sum(scores)
