"""A Fluid sheet with its bonuses worked out."""

from rules.fluid.house import HouseRules
from rules.fluid.sheet import FluidSheet, Known
from rules.fluid.skills import BASE_TARGET, DEFENCES, STATS, base_name
from rules.fluid.standing import resistance, standing_in
from rules.refusal import Refusal
from rules.system import Section
from rules.words import signed


def hint(sheet: FluidSheet, title: str, house: HouseRules) -> tuple[int | None, str]:
    try:
        own = standing_in(sheet, title, house)
    except Refusal:
        return None, "cannot roll"
    remarks = ["unknown"] * (not own.known) + ["halved"] * own.struggles
    return own.bonus, ", ".join(remarks + ["secret"] * house.is_secret(base_name(title)[0]))


def _skill_line(sheet: FluidSheet, known: Known, house: HouseRules) -> str:
    try:
        own = standing_in(sheet, known.title, house)
    except Refusal:
        return f"{known.title}: rank {known.rank}, but a stat is missing"
    parts = [f"{term.name} {term.value if term.name == 'rank' else signed(term.value)}" for term in own.terms[::-1]]
    gear = [f"{item.name} {signed(item.bonus)}" for item in sheet.gear + sheet.style if known.name in item.skills]
    return f"{known.name} ({own.type}) {signed(own.bonus)}: {', '.join(parts)}" + "".join(f"; {each}" for each in gear)


def _defences(sheet: FluidSheet, house: HouseRules) -> str:
    targets = []
    for name in DEFENCES:
        try:
            targets.append(f"{name} {BASE_TARGET + sum(term.value for term in resistance(sheet, name, house))}")
        except Refusal:
            targets.append(f"{name} ?")
    return " · ".join(targets)


def describe(sheet: FluidSheet, house: HouseRules) -> list[Section]:
    stats = [f"{name} {sheet.stats[name] + 10} ({signed(sheet.stats[name])})" for name in STATS if name in sheet.stats]
    return [
        Section("", [" · ".join(stats[at : at + 3]) for at in range(0, len(stats), 3)]),
        Section("Defences", [_defences(sheet, house)]),
        Section("Totals", [f"{name} {signed(bonus)}" for name, bonus in sheet.totals.items()]),
        Section("Skills", [_skill_line(sheet, known, house) for known in sheet.skills]),
        Section("Gear", [item.text() for item in sheet.gear + sheet.style]),
    ]


def summarise(sheet: FluidSheet, house: HouseRules) -> str:
    titles = [title for title in (*sheet.totals, *(known.title for known in sheet.skills)) if title not in DEFENCES]
    bonuses = {title: bonus for title in (*titles, "Spot") if (bonus := hint(sheet, title, house)[0]) is not None}
    best = sorted((title for title in bonuses if title in titles), key=lambda title: -bonuses[title])[:3]
    shown = [f"{title} {signed(bonuses[title])}" for title in dict.fromkeys([*best, "Spot"]) if title in bonuses]
    return "; ".join(filter(None, [", ".join(shown), _defences(sheet, house)]))
