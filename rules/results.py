"""What came of a check, in terms that every game shares. Results are stored as they are."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.throws import Throw


class Term(NamedTuple):
    name: str
    value: int


class Verdict(Struct, frozen=True, omit_defaults=True):
    """One outcome. Its name and margin give the target away; whether it succeeded and its flair do not."""

    success: bool
    name: str
    margin: str = ""  # follows the name: ", failed by 3" or " of 2"
    flair: str = ""  # from the dice alone: "Critical"
    severity: int = 0  # orders outcomes, best first

    def bare(self) -> Verdict:
        return Verdict(self.success, "Success" if self.success else "Failure", flair=self.flair)


class Rung(NamedTuple):
    """The outcome at one of several difficulties."""

    difficulty: str
    verdict: Verdict


class Sum(Struct, frozen=True, omit_defaults=True):
    """Dice and terms, added up."""

    throws: tuple[Throw, ...]
    terms: tuple[Term, ...]
    total: int
    label: str = ""
    verdict: Verdict | None = None  # where a check is several sums, each with an outcome of its own

    @classmethod
    def of(cls, throws: tuple[Throw, ...], terms: tuple[Term, ...], label: str = "") -> Sum:
        return cls(throws, terms, sum([throw.value for throw in throws]) + sum([term.value for term in terms]), label)


class Result(Struct, frozen=True, omit_defaults=True):
    who: str
    skill: str
    against: str
    verdict: Verdict | None  # none if no difficulty was given
    sums: tuple[Sum, ...]
    rival: Sum | None = None
    ladder: tuple[Rung, ...] = ()
    remarks: tuple[str, ...] = ()  # true whatever the outcome
    effects: tuple[str, ...] = ()  # follow from the margin
    for_gm: tuple[str, ...] = ()
    note: str = ""
    veil: str = ""  # what players see in place of a hidden ``against``
    by_npc: bool = False
    amendment: str = ""
    first: Result | None = None  # as it stood before any amendment

    @property
    def hides_something(self) -> bool:
        return bool(self.veil or self.by_npc or self.for_gm)

    def adds_up_like(self, other: Result) -> bool:
        """Whether the two have the same numbers and outcome, whatever things have been renamed."""
        ours, theirs = (
            (each.verdict, [part.total for part in (*each.sums, each.rival) if part]) for each in (self, other)
        )
        return ours == theirs

    def for_players(self) -> Result:
        """The result without a hidden target, an NPC's numbers, or anything that follows from them."""
        if not self.hides_something and self.first is None:
            return self
        seen = replace(self, for_gm=(), first=self.first and self.first.for_players())
        if self.veil or self.by_npc:
            seen = replace(
                seen,
                verdict=self.verdict and self.verdict.bare(),
                sums=tuple(replace(each, verdict=each.verdict and each.verdict.bare()) for each in self.sums),
                ladder=(),
                effects=(),
                amendment=self.amendment and "by the GM",
            )
        if self.veil:
            seen = replace(seen, against=self.veil, rival=None)
        if self.by_npc:
            seen = replace(seen, sums=tuple(replace(each, throws=(), terms=()) for each in seen.sums), remarks=())
        return seen
