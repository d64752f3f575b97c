"""Whether some dice have fallen further from the expected than chance explains."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

ENOUGH_PER_FACE = 5  # below this many expected of each face, the tests say nothing


class Luck(NamedTuple):
    dice: int
    mean: float
    fair_mean: float
    enough: bool
    as_far_from_fair: float  # the chance that fair dice average at least this far out, either way
    as_uneven: float  # the chance that they spread at least this unevenly over the faces


def judge(sides: int, seen: Mapping[int, int]) -> Luck:
    dice = sum(seen.values())
    mean, fair = sum(face * count for face, count in seen.items()) / dice, (sides + 1) / 2
    distance = abs(mean - fair) / sqrt((sides**2 - 1) / 12 / dice)
    expected = dice / sides
    chi_squared = sum((seen.get(face, 0) - expected) ** 2 / expected for face in range(1, sides + 1))
    # Wilson and Hilferty: the cube root of chi-squared over its degrees of freedom is nearly normal.
    variance = 2 / (9 * (sides - 1))
    uneven = 1 - NormalDist(1 - variance, sqrt(variance)).cdf((chi_squared / (sides - 1)) ** (1 / 3))
    return Luck(dice, mean, fair, expected >= ENOUGH_PER_FACE, 2 * NormalDist().cdf(-distance), uneven)
