"""The exact distribution of a dice line. The cost of each step is charged before the step is taken."""

from collections import Counter
from fractions import Fraction
from math import ceil, comb, floor, log, log2
from typing import Any, NamedTuple

from icepool import Die, Pool
from icepool.evaluator import SumEvaluator

from rules.dice.terms import overlap
from rules.dice.tree import OPERATIONS, Bracket, Dice, DiceLine, Exact, Node, Number, within_size_limit
from rules.refusal import Refusal

BUDGET = 1_500_000  # roughly, additions of weights: under a second
MAX_OUTCOMES = 20_000
MAX_KEPT_FACES = 200  # icepool goes a call deeper for each face of a pool
NEGLIGIBLE = 1e-12  # an explosion has no last step, so it is followed until less than this is left


class Distribution(NamedTuple):
    chances: dict[int, Fraction]  # by total, lowest first
    mean: Fraction
    success: Fraction | None
    cut_short: bool  # explosions were followed only so far


def dice_odds(line: DiceLine) -> Distribution:
    worker = _Worker()
    weights: Counter[int] = Counter()
    for value, weight in worker.distribution(line.node).items():
        weights[floor(value)] += weight
    whole, target = weights.total(), line.target
    return Distribution(
        {total: Fraction(weights[total], whole) for total in sorted(weights)},
        Fraction(sum(total * weight for total, weight in weights.items()), whole),
        target and Fraction(sum(weight for total, weight in weights.items() if target.met_by(total)), whole),
        worker.cut_short,
    )


def _too_large() -> Refusal:
    return Refusal("That is too large to work out exactly. Try fewer dice, fewer sides or fewer steps.")


def _bits(die: Die[Any]) -> float:
    return log2(die.denominator())


class _Worker:
    def __init__(self) -> None:
        self._left: float = BUDGET
        self.cut_short = False

    def _charge(self, steps: float, outcomes: int = 0, bits: float = 0) -> None:
        self._left -= steps * (1 + bits / 1000) + outcomes * (10 + bits / 20)
        if self._left < 0 or outcomes > MAX_OUTCOMES:
            raise _too_large()

    def distribution(self, node: Node) -> Die[Any]:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Number):
            return Die([node.value])
        if isinstance(node, Bracket):
            inner = self.distribution(node.inner)
            return self._combine("−", Die([0]), inner) if node.negated else inner
        die = self.distribution(node.first)
        for symbol, operand in node.rest:
            die = self._combine(symbol, die, self.distribution(operand))
        return die

    def _combine(self, symbol: str, left: Die[Any], right: Die[Any]) -> Die[Any]:
        fractions = symbol == "÷" or any(isinstance(value, Fraction) for die in (left, right) for value in die)
        pairs = len(left) * len(right)
        outcomes = pairs if fractions or symbol == "×" else min(pairs, _span(left) + _span(right))
        self._charge(pairs * (12 if fractions else 2), outcomes, _bits(left) + _bits(right))
        if symbol == "÷" and 0 in right:
            raise Refusal("That could divide by zero, so it has no odds.")
        weights: Counter[Exact] = Counter()
        for first, first_weight in left.items():
            for second, second_weight in right.items():
                weights[within_size_limit(OPERATIONS[symbol](first, second))] += first_weight * second_weight
        return Die(weights)

    def _dice(self, dice: Dice) -> Die[Any]:
        self._charge(0, len(dice.faces))
        die = plain = Die(dice.faces)
        if rerolled := list(overlap(dice.reroll, dice.faces)):
            die = plain.reroll(rerolled, depth="inf" if dice.reroll_until_gone else 1)
        if dice.explode and dice.keeps and not dice.compound:
            return self._exploded_pool(dice, plain)
        if dice.explode:
            die = self._exploded(dice, die, plain)
        if dice.keeps:
            return self._kept(dice, {die: dice.count})
        if dice.compound or not dice.explode:
            die = die.map(dice.score)
        span = dice.count * _span(die)
        self._charge(dice.count * span * len(die) / 2, span, dice.count * _bits(die))
        return sum([die] * (dice.count - 1), die)  # icepool's own `@` goes a call deeper for each die

    def _exploded(self, dice: Dice, first: Die[int], plain: Die[int]) -> Die[int]:
        """One die with all its explosions: their sum if they compound, else the sum of their scores."""
        self.cut_short = True
        depth = ceil(log(NEGLIGIBLE / dice.count) / log(len(overlap(dice.explode, dice.faces)) / len(dice.faces)))
        score = int if dice.compound else dice.score
        chain = plain.map(score, star=False)
        for die in [plain] * min(depth, BUDGET) + [first]:
            self._charge(len(chain) * len(overlap(dice.explode, dice.faces)) * 6, len(chain) + len(die), _bits(chain))
            chain = die.map(lambda face, rest=chain: score(face) + (rest if face in dice.explode else 0), star=False)
        return chain

    def _exploded_pool(self, dice: Dice, plain: Die[int]) -> Die[int]:
        """Keeping from a pool that grows: for each number of explosions, that many high dice beside the others."""
        if dice.reroll:
            raise Refusal("Rerolling, exploding and keeping together are too much to work out exactly.")
        self.cut_short = True
        high, sides = len(overlap(dice.explode, dice.faces)), len(dice.faces)
        exploding = Die([face for face in plain if face in dice.explode])
        settled = Die([face for face in plain if face not in dice.explode])
        cases: list[Die[int]] = []
        chances: list[Fraction] = []
        while 1 - sum(chances) > NEGLIGIBLE:
            extra = len(cases)
            cases.append(self._kept(dice, {settled: dice.count, exploding: extra}))
            ways = comb(dice.count + extra - 1, extra) * high**extra * (sides - high) ** dice.count
            chances.append(Fraction(ways, sides ** (dice.count + extra)))
        return Die(cases, times=[int(chance * sides ** (dice.count + len(cases))) for chance in chances])

    def _kept(self, dice: Dice, counts: dict[Die[int], int]) -> Die[int]:
        size = sum(counts.values())
        staying = range(size)
        for keep in dice.keeps:
            staying = staying[keep.split(len(staying))]
        if (faces := sum(map(len, counts))) > MAX_KEPT_FACES:
            raise _too_large()
        span = len(staying) * (max(map(max, counts)) - min(map(min, counts)) if dice.hits is None else 2) + 1
        self._charge(
            faces * size * (len(staying) + 1) * (span / 4 + 20) + size * size, span, size * max(map(_bits, counts))
        )
        # An evaluator of its own, because icepool's shared one keeps every step for ever.
        return SumEvaluator(dice.score).evaluate(Pool(counts)[staying.start : staying.stop])


def _span(die: Die[Any]) -> int:
    return int(die.max_outcome() - die.min_outcome()) + 1
