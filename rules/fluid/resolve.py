"""Rolling a Fluid check: dice, extra dice, modifiers, margin, halving and doubling, and then what it means."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.checks import Plan
from rules.fluid import effects
from rules.fluid.house import HouseRules
from rules.fluid.standing import Standing
from rules.results import Result, Sum, Term, Verdict
from rules.throws import DROPPED, Throw, Tray
from rules.words import listing

CRITICAL, BLUNDER = "Critical", "Blunder"
EXTRA_DICE = {18: 3, 17: 2, 16: 1, 5: -1, 4: -2, 3: -3}  # by natural roll


class _Attempt(NamedTuple):
    sum: Sum
    verdict: Verdict
    degree: int
    working: list[str]


class Inspected(NamedTuple):
    who: str
    parts: tuple[Term, ...]


class FluidPlan(Plan, frozen=True):
    house: HouseRules
    standing: Standing | None  # of the skill asked for; none in a plain check
    target: int
    edge: int  # Superior less Inferior, where they are dice
    halvings: tuple[str, ...]  # the reason for each
    doubled: bool
    hours: int
    remarks: tuple[str, ...]
    inspected: Inspected | None

    @property
    def tells_gm(self) -> bool:
        return self.inspected is not None

    def resolve(self, tray: Tray) -> Result:
        for_gm: tuple[str, ...] = ()
        if self.hours:
            attempts = [self._attempt(tray, hour) for hour in range(self.hours)]
            sums = tuple(replace(each.sum, verdict=each.verdict) for each in attempts)
            failures = sum(each.degree for each in attempts if not each.verdict.success)
            verdict = Verdict(False, "Failure", f" of {failures} in all") if failures else Verdict(True, "Success")
            meaning = [effects.long_run(failures)]
        else:
            only, verdict, degree, meaning = self._attempt(tray, 0)
            sums = (only,)
            if self.standing:
                name, type = self.standing.skill.name, self.standing.type
                meaning += effects.effects(name, type, verdict.success, degree, verdict.flair == CRITICAL)
            if self.inspected and self.standing and verdict.success:
                for_gm = (effects.inspection(self.inspected.who, self.standing.title, self.inspected.parts, degree),)
        remarks = self.remarks
        if any(len(throw.faces) != 3 or throw.subtracted for each in sums for throw in each.throws[1:]):
            remarks += ("The number of extra dice is an assumed rule: see `/table rules`.",)
        return self.result(verdict, sums, remarks=remarks, effects=tuple(meaning), for_gm=for_gm)

    def _natural(self, tray: Tray, turn: int) -> Throw:
        faces = tray.roll("check", 3 + abs(self.edge), 6, turn)
        if not self.edge:
            return Throw(6, faces)
        kept = sorted(range(len(faces)), key=lambda at: -faces[at] if self.edge > 0 else faces[at])[:3]
        label = f"Superior {self.edge}" if self.edge > 0 else f"Inferior {-self.edge}"
        return Throw(6, faces, tuple(0 if at in kept else DROPPED for at in range(len(faces))), label=label)

    def _attempt(self, tray: Tray, turn: int) -> _Attempt:
        throws: tuple[Throw, ...] = (self._natural(tray, turn),)
        extra = EXTRA_DICE.get(throws[0].value, 0)
        flair = CRITICAL if extra > 0 else BLUNDER if extra else ""
        if extra and self.house.critical_dice:
            throws += (Throw(6, tray.roll("extra", abs(extra), 6, turn), label=flair.lower(), subtracted=extra < 0),)
        target = self.target + turn
        total = Sum.of(throws, self.terms, f"Hour {turn + 1} vs {target}" if self.hours else "")
        success, raw = total.total >= target, abs(total.total - target)
        degree, working = raw, []
        if success and self.halvings:
            degree = raw >> len(self.halvings)
            working = [f"Raw success of {raw}, halved for {listing(self.halvings, 'and again for')}."]
        elif not success and self.doubled:
            degree = raw * 2
            working = [f"Raw failure of {raw}, doubled for the unknown skill."]
        verdict = Verdict(success, "Success" if success else "Failure", f" of {degree}", flair, int(not success))
        return _Attempt(total, verdict, degree, working)
