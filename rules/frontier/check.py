"""The Frontier check."""

import re
from typing import NamedTuple, NoReturn

from rules.checks import Actor, Ask, Audience, Plan, named_aids
from rules.frontier.house import HouseRules
from rules.frontier.sheet import FrontierSheet
from rules.frontier.skills import CHARACTERISTICS, FAMILIAR, RANKS, SKILL_NAMES, SKILLS, Skill
from rules.line import LineReader, Vocabulary
from rules.names import names_of
from rules.refusal import Refusal
from rules.results import Result, Rung, Sum, Term, Verdict
from rules.sheets.model import Aid
from rules.throws import Throw, Tray

BANDS = ("Mishap", "Fumble", "Disaster")  # failed by 1–2, by 3–4, by more
SUCCESS = Verdict(True, "Success")
NO_ROLL = Verdict(True, "Success without rolling")
_MEETS = {"Deception": "Insight"}


def _not_a_skill(_: LineReader) -> NoReturn:
    raise Refusal("Frontier rolls skills, not characteristics. Name one, or give the bonus yourself, as in `+3 11`.")


_KEYWORDS = {word.lower(): _not_a_skill for pair in CHARACTERISTICS.items() for word in pair if " " not in word}


def vocabulary(sheet: FrontierSheet, house: HouseRules) -> Vocabulary:
    talents = names_of(*[talent.name for talent in sheet.talents])
    return Vocabulary(SKILL_NAMES, talents, house.difficulties, _KEYWORDS, carried=sheet.talents)


class Standing(NamedTuple):
    """What a character brings to a skill, before talents."""

    terms: tuple[Term, ...]
    rank: int | None
    remarks: tuple[str, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)


def standing(sheet: FrontierSheet, skill: Skill) -> Standing:
    if skill.name in sheet.totals:
        return Standing((Term(skill.name, sheet.totals[skill.name]),), FAMILIAR)
    rank, short = sheet.rank(skill), skill.characteristic
    if rank is None and skill.career:
        raise Refusal(f"{skill.name} cannot be attempted untrained, and only a {skill.career} can learn it.")
    if short not in sheet.characteristics:
        raise Refusal(
            f"{skill.name} needs {CHARACTERISTICS[short]}, which is not on {sheet.name}'s sheet. "
            f"Add it with `/sheet set {short} 3`, using the real score."
        )
    score = Term(CHARACTERISTICS[short], sheet.characteristics[short])
    training = Term("untrained", skill.untrained) if rank is None else Term(RANKS[rank], rank)
    limit = sheet.roll_limit(short)
    if (excess := score.value + training.value - limit) <= 0:
        return Standing((score, training), rank)
    remark = f"The roll limit holds characteristic + rank to {limit}."
    return Standing((score, training, Term("roll limit", -excess)), rank, (remark,))


def talents_for(sheet: FrontierSheet, skill: Skill) -> list[Aid]:
    return [talent for talent in sheet.talents if skill.name in talent.skills]


def _talent_terms(talents: list[Aid]) -> tuple[Term, ...]:
    return tuple([Term(talent.name, talent.bonus) for talent in talents])


class FrontierPlan(Plan, frozen=True):
    house: HouseRules
    trouble: tuple[str, ...] = ()  # empty unless a failure costs something
    free_up_to: int | None = None  # the highest difficulty that is passed without dice
    remarks: tuple[str, ...] = ()
    rival_name: str = ""
    rival_terms: tuple[Term, ...] = ()

    def resolve(self, tray: Tray) -> Result:
        difficulty, secret = self.ask.difficulty, self.audience is Audience.SECRET
        # With a secret or a hidden target, dice that stayed unrolled would give something away.
        if difficulty is not None and self._is_free(difficulty) and not (secret or self.veil):
            why = "A talent applies and the task is easy enough, so no dice are needed."
            return self.result(NO_ROLL, (), remarks=self.remarks, effects=(why,))
        own = Sum.of((Throw(6, tray.roll("check", 2, 6)),), self.terms)
        rival = verdict = None
        if self.rival_name:
            rival = Sum.of((Throw(6, tray.roll("rival", 2, 6)),), self.rival_terms, self.rival_name)
            tied = own.total == rival.total and self.house.defender_wins_ties
            verdict = self._failure(1, ", lost the tie") if tied else self._verdict(own.total, rival.total)
        elif difficulty is not None:
            verdict = self._verdict(own.total, difficulty)
        ladder: tuple[Rung, ...] = ()
        if verdict is None or (secret and not rival):
            named = self.house.difficulties.items()
            ladder = tuple(Rung(f"{name} {value}", self._verdict(own.total, value)) for name, value in named)
        effects = self._suggestion(verdict, tray)
        return self.result(verdict, (own,), rival=rival, ladder=ladder, remarks=self.remarks, effects=effects)

    def _is_free(self, difficulty: int) -> bool:
        return self.free_up_to is not None and difficulty <= self.free_up_to

    def _verdict(self, total: int, difficulty: int) -> Verdict:
        if self._is_free(difficulty):
            return NO_ROLL
        return (
            SUCCESS if total >= difficulty else self._failure(difficulty - total, f", failed by {difficulty - total}")
        )

    def _failure(self, by: int, margin: str) -> Verdict:
        band = min((by - 1) // 2, len(BANDS) - 1) if self.trouble else 0
        return Verdict(False, BANDS[band] if self.trouble else "Failure", margin, severity=band + 1)

    def _suggestion(self, verdict: Verdict | None, tray: Tray) -> tuple[str, ...]:
        if verdict is None or verdict.success or not self.trouble:
            return ()
        text = self.trouble[BANDS.index(verdict.name)]
        if die := re.search(r"\{d(\d)\}", text):
            (face,) = tray.roll(f"d{die[1]}", 1, int(die[1]))
            text = text.replace(die[0], f"{face} (d{die[1]})")
        return (f"The GM decides what goes wrong. {text}",)


def prepare(ask: Ask, actor: Actor[FrontierSheet], rival: Actor[FrontierSheet] | None, house: HouseRules) -> Plan:
    sheet = actor.sheet
    against = "" if ask.difficulty is None else house.label(ask.difficulty)
    if rival:
        ask.require_one_target(rival)
    if not ask.skill:
        named_aids(ask, sheet, sheet.talents, ())
        return FrontierPlan(ask, actor, "Check", against, ask.veil(None), ask.situation, False, (), house)

    skill = SKILLS[ask.skill]
    own = standing(sheet, skill)
    named = named_aids(ask, sheet, sheet.talents, [skill.name])
    fitting = talents_for(sheet, skill)
    counted = [talent for talent in fitting if talent in named or not talent.condition]
    secret = house.is_secret(skill, own.rank)
    rival_terms: tuple[Term, ...] = ()
    if rival:
        opposing = _opposing_skill(ask, rival)
        theirs = _rival_standing(rival, opposing)
        rival_terms = theirs.terms + _talent_terms([t for t in talents_for(rival.sheet, opposing) if not t.condition])
        against = f"{rival.name}'s {opposing.name}"
        secret = secret or house.is_secret(opposing, theirs.rank)
    may_skip_dice = own.rank is not None and not skill.attack and not rival and any(t.bonus > 0 for t in counted)
    return FrontierPlan(
        ask,
        actor,
        skill.name,
        against,
        ask.veil(rival),
        own.terms + _talent_terms(counted) + ask.situation,
        secret,
        tuple([talent for talent in fitting if talent not in counted]),
        house,
        trouble=skill.trouble if own.rank is None else (),
        free_up_to=house.no_roll if may_skip_dice else None,
        remarks=own.remarks,
        rival_name=rival.name if rival else "",
        rival_terms=rival_terms,
    )


def _opposing_skill(ask: Ask, rival: Actor[FrontierSheet]) -> Skill:
    if name := ask.rival_skill or _MEETS.get(ask.skill):
        return SKILLS[name]
    raise Refusal(f"Say which skill {rival.name} opposes with, as in `{ask.skill} vs {rival.name} Perception`.")


def _rival_standing(rival: Actor[FrontierSheet], skill: Skill) -> Standing:
    try:
        return standing(rival.sheet, skill)
    except Refusal:
        if rival.npc:
            raise Refusal(f"{rival.name} has no {skill.name} to roll. A GM can add it with `/gm npc`.") from None
        raise
