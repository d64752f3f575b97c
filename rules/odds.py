"""The exact chances of a check, from resolving it for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from rules.checks import Plan
from rules.results import Result, Rung, Verdict
from rules.throws import Tray


class Chance(NamedTuple):
    outcome: str
    success: bool | None  # none for a flair, which overlaps the other outcomes
    chance: Fraction


class _Unrolled(Exception):
    """The check wants dice that the tray does not hold: their purpose, count and sides."""


class _FixedTray(Tray):
    def __init__(self, fixed: dict[str, tuple[int, ...]]) -> None:
        self._fixed = fixed

    def roll(self, purpose: str, count: int, sides: int, turn: int = 0) -> tuple[int, ...]:
        # Every turn gets the same dice. Each turn's own chances stay exact, and they are all that is reported.
        if purpose not in self._fixed:
            raise _Unrolled(purpose, count, sides)
        return self._fixed[purpose]


@cache
def _hands(count: int, sides: int) -> list[tuple[tuple[int, ...], Fraction]]:
    """Each set of faces, order aside, with its chance."""
    return [
        (faces, Fraction(factorial(count) // prod(map(factorial, Counter(faces).values())), sides**count))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


def _results(plan: Plan, fixed: dict[str, tuple[int, ...]], chance: Fraction) -> Iterator[tuple[Result, Fraction]]:
    try:
        result = plan.resolve(_FixedTray(fixed))
    except _Unrolled as wanted:
        purpose, count, sides = wanted.args
    else:
        yield result, chance
        return
    for faces, share in _hands(count, sides):
        yield from _results(plan, fixed | {purpose: faces}, chance * share)


def _rungs(result: Result) -> list[Rung]:
    turns = [Rung(each.label, each.verdict) for each in result.sums if each.verdict]
    return turns or ([Rung("", result.verdict)] if result.verdict else list(result.ladder))


def check_odds(plan: Plan) -> dict[str, list[Chance]]:
    """Each outcome's chance, best first: under one empty heading, or under each difficulty or turn."""
    tallies: defaultdict[str, defaultdict[Verdict, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for result, chance in _results(plan, {}, Fraction(1)):
        for heading, verdict in _rungs(result):
            tallies[heading][verdict] += chance
    return {heading: _by_name(tally) for heading, tally in tallies.items()}


def _by_name(tally: dict[Verdict, Fraction]) -> list[Chance]:
    outcomes: defaultdict[tuple[str, bool | None], Fraction] = defaultdict(Fraction)
    verdicts = sorted(tally, key=lambda verdict: verdict.severity)
    for verdict in verdicts:
        outcomes[verdict.name, verdict.success] += tally[verdict]
    for verdict in verdicts:
        if verdict.flair:
            outcomes[verdict.flair, None] += tally[verdict]
    return [Chance(name, success, chance) for (name, success), chance in outcomes.items()]
