"""XP, buying ranks, and changing career."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.frontier.reader import MAX_XP, FrontierReader
from rules.frontier.sheet import FrontierSheet
from rules.frontier.skills import CHARACTERISTICS, FAMILIAR, MASTER, RANKS, SKILLS, TRAINED, Skill, find_skill
from rules.refusal import Refusal
from rules.sheets.layout import plain_rows
from rules.sheets.text import Mistakes
from rules.system import Proposal, Section
from rules.words import key, listing

STEP_COSTS = (1, 1, 2, 3)  # to reach each rank
MULTIPLIERS = {"primary": 1, "secondary": 2, "": 3}
_REASONS = {
    "primary": "a primary skill",
    "secondary": "a secondary skill, at double cost",
    "": "outside the career, at triple cost",
}


class Price(NamedTuple):
    rank: int
    xp: int
    reason: str


def has_free_rank(sheet: FrontierSheet) -> bool:
    """Whether the Trained primary that comes with a first career is still to be chosen."""
    primaries = [sheet.rank(skill) for skill in SKILLS.values() if sheet.listing(skill) == "primary"]
    return bool(primaries) and not sheet.former_careers and all((rank or FAMILIAR) < TRAINED for rank in primaries)


def price(sheet: FrontierSheet, skill: Skill) -> Price:
    """The next rank and what it costs, whatever XP the character has."""
    rank, listed = sheet.rank(skill), sheet.listing(skill)
    if rank == MASTER:
        raise Refusal(f"{sheet.name} is already a Master of {skill.name}.")
    if not sheet.may_learn_magic(skill):
        raise Refusal(f"Only a {skill.career} can learn {skill.name}.")
    if skill.advanced and not listed:
        fate = "it cannot be learned" if rank is None else f"it stays at {RANKS[rank]}"
        raise Refusal(f"{skill.name} is advanced and not on {sheet.name}'s career lists, so {fate}.")
    step = FAMILIAR if rank is None else rank + 1
    if step == TRAINED and listed == "primary" and has_free_rank(sheet):
        return Price(step, 0, "the one primary skill that a new character raises for free")
    return Price(step, STEP_COSTS[step] * MULTIPLIERS[listed], _REASONS[listed])


def _waste(sheet: FrontierSheet, skill: Skill, rank: int) -> str:
    if skill.name in sheet.totals:
        return f"Warning: the sheet gives a `Total:` for {skill.name}. Rolls would not improve until that is removed."
    score, limit = sheet.characteristics.get(skill.characteristic), sheet.roll_limit(skill.characteristic)
    if score is None or score + (rank - 1 if rank else skill.untrained) < limit:
        return ""
    name = CHARACTERISTICS[skill.characteristic]
    return f"Warning: with {name} {score}, the roll limit of {limit} would waste this rank. Rolls would not improve."


def _require_lists(sheet: FrontierSheet) -> None:
    if not (sheet.primary or sheet.secondary):
        raise Refusal(
            f"Prices come from the career's lists, and {sheet.name}'s sheet has none. "
            "Add `Primary:` and `Secondary:` lines with `/sheet edit`."
        )


class Careers:
    """Frontier's side of ``Advancement``."""

    career_form = "Career: \nPrimary: \nSecondary: "

    def award(self, sheet: FrontierSheet, xp: int) -> Proposal:
        total = sheet.xp + xp
        if not 0 <= total <= MAX_XP:
            raise Refusal(f"{sheet.name} has {sheet.xp:,} XP, and must end with 0 to {MAX_XP:,}.")
        return Proposal(f"{xp:+} XP", [f"{sheet.name} now has {total:,} XP."], replace(sheet, xp=total))

    def advance(self, sheet: FrontierSheet, skill: str) -> Proposal:
        chosen = SKILLS[find_skill(skill)]
        _require_lists(sheet)
        rank, xp, reason = price(sheet, chosen)
        if xp > sheet.xp:
            raise Refusal(f"{RANKS[rank]} in {chosen.name} costs {xp} XP ({reason}). {sheet.name} has {sheet.xp}.")
        lines = [f"Costs {xp} XP: {reason}.", f"Leaves {sheet.xp - xp} of {sheet.xp} XP.", _waste(sheet, chosen, rank)]
        after = replace(sheet, ranks={**sheet.ranks, chosen.name: rank}, xp=sheet.xp - xp)
        return Proposal(f"{chosen.name} to {RANKS[rank]}", [line for line in lines if line], after)

    def affordable(self, sheet: FrontierSheet) -> tuple[list[Section], list[str]]:
        _require_lists(sheet)
        by_cost: dict[int, list[tuple[str, str]]] = {}
        for name, skill in SKILLS.items():
            try:
                rank, xp, _ = price(sheet, skill)
            except Refusal:
                continue
            if xp <= sheet.xp:
                by_cost.setdefault(xp, []).append((name, RANKS[rank]))
        sections = [Section("", [f"{sheet.xp:,} XP to spend." + ("" if by_cost else " That buys nothing yet.")])]
        for xp, offers in sorted(by_cost.items()):
            ranks = [rank for rank in RANKS if any(rank == to for _, to in offers)]
            lines = [f"To {rank}: {', '.join(name for name, to in offers if to == rank)}" for rank in ranks]
            sections.append(Section(f"{xp} XP each" if xp else "One of these is free", lines))
        return sections, [name for _, offers in sorted(by_cost.items()) for name, _ in offers]

    def change_career(self, sheet: FrontierSheet, text: str) -> Proposal:
        reader = FrontierReader(FrontierSheet(sheet.name))
        new = reader.read(plain_rows(text))
        if reader.mistakes:
            raise Mistakes(reader.mistakes)
        lists = {"career": new.career, "primary": new.primary, "secondary": new.secondary}
        if not (new.career and new.primary) or new != FrontierSheet(sheet.name, **lists):  # type: ignore[arg-type]
            raise Refusal("Give the new career's `Career:`, `Primary:` and `Secondary:` lines, and nothing else.")
        if key(new.career) == key(sheet.career):
            raise Refusal(f"That is already {sheet.name}'s career. To correct its lists, use `/sheet edit`.")
        # The old lists' starting ranks are written down, since the new lists grant none.
        former = tuple(dict.fromkeys([*sheet.former_careers, sheet.career.replace(",", "") or "Unnamed"]))
        after = replace(sheet, former_careers=former, ranks=sheet.all_ranks(), **lists)
        lines = [*_career_changes(sheet, after), *reader.remarks, "Every rank is kept. None is granted or refunded."]
        return Proposal(f"{sheet.career or 'No career'} to {after.career}", lines, after)


def _career_changes(before: FrontierSheet, after: FrontierSheet) -> list[str]:
    changes: dict[str, list[str]] = {}
    for name, skill in SKILLS.items():
        old, new = (sheet.listing(skill) if sheet.may_learn_magic(skill) else "" for sheet in (before, after))
        if old == new:
            continue
        if new:
            change = f"Now {new}, at {'normal' if new == 'primary' else 'double'} cost"
        elif skill.advanced:
            change = "Can no longer be learned" if after.rank(skill) is None else "Frozen at the present rank"
        else:
            change = "Now outside the career, at triple cost"
        changes.setdefault(change, []).append(name)
    return [f"• {change}: {listing(names)}." for change, names in sorted(changes.items())]
