"""Rolling a dice line, within one budget of dice."""

from dataclasses import dataclass
from math import floor

from rules.dice.tree import MAX_DICE, Dice, DiceLine, evaluate, pieces, too_many_dice
from rules.throws import DROPPED, EXPLODED, HIT, JOINED, MISS, REROLLED, Randbelow, Throw


@dataclass(frozen=True, slots=True)
class Run:
    """One time through the expression."""

    throws: tuple[Throw, ...]
    total: int
    success: bool | None = None


@dataclass(frozen=True, slots=True)
class DiceResult:
    """Stored as it is."""

    who: str
    notation: str
    between: tuple[str, ...]  # the text before each throw, and after the last
    runs: tuple[Run, ...]
    target: str = ""
    note: str = ""


def roll(line: DiceLine, who: str, randbelow: Randbelow) -> DiceResult:
    roller = _Roller(randbelow)
    runs = []
    for _ in range(line.repeats):
        total = floor(evaluate(line.node, roller.roll))
        runs.append(Run(tuple(roller.throws), total, line.target and line.target.met_by(total)))
        roller.throws.clear()
    between = [""]
    for piece in pieces(line.node):
        if isinstance(piece, str):
            between[-1] += piece
        else:
            between[-1] += piece.text
            between.append("")
    return DiceResult(
        who, line.text(), tuple(between), tuple(runs), line.target.text() if line.target else "", line.note
    )


class _Roller:
    def __init__(self, randbelow: Randbelow) -> None:
        self._randbelow = randbelow
        self._left = MAX_DICE
        self.throws: list[Throw] = []

    def roll(self, dice: Dice) -> int:
        if not (dice.reroll or dice.explode or dice.keeps or dice.hits is not None):
            faces = self._faces(dice, dice.count)
            self.throws.append(Throw(len(dice.faces), tuple(faces), fudge=dice.faces.start < 0))
            return sum(faces)
        faces, marks, pool = self._pool(dice)
        for keep in dice.keeps:
            pool.sort()
            staying = keep.split(len(pool))
            for _, start, stop in pool[: staying.start] + pool[staying.stop :]:
                for at in range(start, stop):
                    marks[at] |= DROPPED
            pool = pool[staying]
        scores = [dice.score(value) for value, _, _ in pool]
        if dice.hits is not None:
            for score, (_, _, stop) in zip(scores, pool, strict=True):
                marks[stop - 1] |= HIT if score > 0 else MISS if score else 0
        self.throws.append(Throw(len(dice.faces), tuple(faces), tuple(marks), fudge=dice.faces.start < 0))
        return sum(scores)

    def _faces(self, dice: Dice, count: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise too_many_dice()
        randbelow, sides, lowest = self._randbelow, len(dice.faces), dice.faces.start
        return [randbelow(sides) + lowest for _ in range(count)]

    def _pool(self, dice: Dice) -> tuple[list[int], list[int], list[tuple[int, int, int]]]:
        """Every face with its mark, and each die that stands: its value and the span of its faces."""
        if not (dice.reroll or dice.explode):
            faces = self._faces(dice, dice.count)
            return faces, [0] * dice.count, [(face, at, at + 1) for at, face in enumerate(faces)]
        faces, marks, pool = [], [], []
        for _ in range(dice.count):
            faces += self._faces(dice, 1)
            may_reroll = True
            while may_reroll and faces[-1] in dice.reroll:
                marks.append(REROLLED | DROPPED)
                faces += self._faces(dice, 1)
                may_reroll = dice.reroll_until_gone
            start = len(marks)
            while faces[-1] in dice.explode:
                marks.append(EXPLODED | (JOINED if dice.compound else 0))
                faces += self._faces(dice, 1)
            marks.append(0)
            if dice.compound:
                pool.append((sum(faces[start:]), start, len(faces)))
            else:
                pool += [(faces[at], at, at + 1) for at in range(start, len(faces))]
        return faces, marks, pool
