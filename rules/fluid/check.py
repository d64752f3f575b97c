"""Preparing a Fluid check: the skill, its terms and its target."""

from contextlib import nullcontext, suppress

from rules.checks import Actor, Ask, Audience, Plan, named_aids
from rules.fluid.house import HouseRules
from rules.fluid.resolve import BLUNDER, CRITICAL, FluidPlan, Inspected
from rules.fluid.sheet import FluidSheet
from rules.fluid.skills import BASE_TARGET, DEFENCES, LISTED, TYPES, StatSets, base_name, new_skill, parse_skill
from rules.fluid.standing import Standing, find, resistance, standing, standing_in
from rules.fluid.words import PACES
from rules.refusal import Refusal
from rules.results import Term
from rules.sheets.model import Aid
from rules.words import listing, plural, signed

MAX_HOURS = 12
STAND_INS = {"Track": ("Hunt",), "Sneak": ("Hunt",), "Automatic": ("Pistol", "Rifle")}
GUN_PENALTY = -3
_MEETS = {"Con": ("Con", "INS", "MEN"), "Sneak": ("Spot",)}


def prepare(ask: Ask, actor: Actor[FluidSheet], rival: Actor[FluidSheet] | None, house: HouseRules) -> Plan:
    sheet, options = actor.sheet, ask.options
    title, hours, target = _skill_and_pace(ask, rival)
    asked, rolled = _standings(sheet, title, ask, house) if title else (None, None)
    uses = [each.skill.name for each in (asked, rolled) if each]
    uses += ["Animal" for name in uses if name.startswith("Animal (")]
    named = named_aids(ask, sheet, sheet.gear + sheet.style, uses)
    damage = [aid for aid in named if _is_damage(aid, sheet)]

    terms = [*(rolled.terms if rolled else ()), *(Term(aid.name, aid.bonus) for aid in named if aid not in damage)]
    remarks = [f"The style adds {signed(aid.bonus)} to damage." for aid in damage]
    halvings = []
    if rolled and rolled.struggles:
        halvings.append("the unknown skill")
        remarks.append(f"{rolled.title} is an unknown {TYPES[rolled.type]} skill: half successes, double failures.")
    if options.get("stand-in") == "Hunt":
        halvings.append("using Hunt")
    elif "stand-in" in options:
        terms.append(Term("stand-in", GUN_PENALTY))
    if "half" in options:
        halvings.append("the circumstances")
    if "Sneak" in uses:
        remarks.append("Sneaking is at half speed.")

    terms += [*ask.situation, *(Term(f"{name}'s help", 1 if did.success else -1) for name, did in ask.helpers)]
    flairs = [did.flair for _, did in ask.helpers]
    edge = int(options.get("superior", 0)) - int(options.get("inferior", 0))
    edge += flairs.count(CRITICAL) - flairs.count(BLUNDER)
    if edge and not house.superior_dice:
        terms.append(Term("Superior" if edge > 0 else "Inferior", edge))

    name = (asked.title if asked else "Check") + (f" using {rolled.title}" if rolled and rolled is not asked else "")
    against, veil, inspected = str(target), "", None
    if hours:
        name, against = f"Long run, {plural(hours, 'hour')} at a {options.get('pace', 'run')}", ""
    if rival and asked and "inspect" in options:
        inspected = _inspection(ask, asked, rival, house)
        remarks.append(f"The GM is told what this shows of {rival.name}'s {asked.title}.")
    elif rival and asked:
        opposing, bonus = _opposition(ask, asked, rival, house)
        target = BASE_TARGET + bonus
        against, veil = f"{rival.name}'s {opposing} {target}", ask.veil(rival)
    return FluidPlan(
        ask,
        actor,
        name,
        against,
        veil or ask.veil(None),
        tuple(terms),
        any(map(house.is_secret, uses)),
        tuple(aid for aid in sheet.gear if aid not in named and any(skill in aid.skills for skill in uses)),
        house,
        asked,
        target,
        edge if house.superior_dice else 0,
        tuple(halvings),
        bool(rolled and rolled.struggles),
        hours,
        tuple(remarks),
        inspected,
    )


def _is_damage(aid: Aid, sheet: FluidSheet) -> bool:
    return aid in sheet.style and aid.name.lower() == "damage"


def _skill_and_pace(ask: Ask, rival: Actor[FluidSheet] | None) -> tuple[str, int, int]:
    """The skill's title, the hours of a long run, and the target before any opponent."""
    options, title = ask.options, ask.skill
    if "animal" in options:
        if title not in ("", "Animal"):
            raise Refusal(f"{options['animal']} goes with the Animal skill, not with {title}.")
        title = f"Animal ({options['animal']})"
    if "hours" not in options and "pace" not in options:
        if not title and (rival or {"stats", "stand-in"} & {*options}):
            raise Refusal("That needs a skill, as in `spot with MEN` or `con vs Guard`.")
        return title, 0, BASE_TARGET if ask.difficulty is None else ask.difficulty
    hours = int(options.get("hours", 0))
    if title not in ("", "Run") or not (title or "pace" in options) or not 1 <= hours <= MAX_HOURS:
        raise Refusal(f"A long run takes a pace and 1 to {MAX_HOURS} hours: `jog 3h`, `run 3h` or `sprint 3h`.")
    if rival or ask.difficulty is not None or ask.wants_help:
        raise Refusal("A long run sets its own targets, and takes no difficulty, opponent or help.")
    return "Run", hours, PACES[options.get("pace", "run")]


def _standings(sheet: FluidSheet, title: str, ask: Ask, house: HouseRules) -> tuple[Standing, Standing]:
    """The skill that was asked for and the one that is rolled, which differ only with a stand-in."""
    name, type = base_name(title)
    swap: StatSets = (tuple(ask.options["stats"].split("/")),) if "stats" in ask.options else ()
    if name == "Animal" and (kinds := [known.name for known in sheet.skills if known.name.startswith("Animal (")]):
        raise Refusal(f"Animal is one skill for each animal, and {sheet.name} has {listing(kinds)}. Name the animal.")
    if stand_in := ask.options.get("stand-in"):
        if stand_in not in STAND_INS.get(name, ()):
            replaced = [skill for skill, others in STAND_INS.items() if stand_in in others]
            raise Refusal(f"{stand_in} can stand in only for {listing(replaced, 'or')}.")
        return Standing(LISTED[name], LISTED[name].types, (), False), standing_in(sheet, stand_in, house, swap)
    if "definition" in ask.options and not sheet.skill(name, house.skills):
        skill = new_skill(parse_skill(ask.options["definition"]))
    else:
        skill = find(sheet, name, house)
    own = standing(sheet, skill, type, house, swap)
    return own, own


def _resistance(rival: Actor[FluidSheet], title: str, house: HouseRules) -> tuple[Term, ...]:
    try:
        return resistance(rival.sheet, title, house)
    except Refusal:
        if rival.npc:
            raise _lacks(rival, title) from None
        raise


def _lacks(rival: Actor[FluidSheet], skills: str) -> Refusal:
    return Refusal(f"{rival.name} has no {skills} to meet this. A GM can add it with `/gm npc`.")


def _opposition(ask: Ask, own: Standing, rival: Actor[FluidSheet], house: HouseRules) -> tuple[str, int]:
    """The opponent's best answer and its bonus."""
    ask.require_one_target(rival)
    answers = (ask.rival_skill,) if ask.rival_skill else DEFENCES if own.skill.attack else _MEETS.get(own.skill.name)
    if not answers:
        example = "Sneak" if own.title in ("Spot", "Search") else own.title
        raise Refusal(f"Say what {rival.name} opposes with, as in `{own.title} vs {rival.name} {example}`.")
    bonuses = {}
    for title in answers:
        # An NPC made from a line has only what the GM thought worth giving it.
        with suppress(Refusal) if rival.npc or rival.sheet.totals else nullcontext():
            bonuses[title] = sum(term.value for term in _resistance(rival, title, house))
    if not bonuses:
        raise _lacks(rival, listing(answers, "or"))
    return max(bonuses.items(), key=lambda item: item[1])


def _inspection(ask: Ask, own: Standing, rival: Actor[FluidSheet], house: HouseRules) -> Inspected:
    if own.title not in DEFENCES or "stats" not in ask.options or ask.rival_skill:
        raise Refusal(f"Inspecting is a defence rolled with another stat, as in `block with MEN inspect {rival.name}`.")
    return Inspected(rival.name, _resistance(rival, own.title, house))


def helpers_ask(plan: Plan) -> Ask:
    """The same skill against the same target, without the roller's gear, modifiers or stand-in."""
    assert isinstance(plan, FluidPlan)
    ask, asked = plan.ask, plan.standing
    if asked is None:
        raise Refusal("Help needs a skill for the helpers to roll, as in `climb 12 help`.")
    options = {"stats": ask.options["stats"]} if "stats" in ask.options else {}
    if asked.skill.name not in plan.house.skills:  # a helper may not have the roller's own skill
        options["definition"] = asked.skill.text()
    return Ask(
        asked.title,
        ask.difficulty,
        rival_id=None if plan.inspected else ask.rival_id,
        rival_skill=ask.rival_skill,
        options=options,
        audience=Audience.SECRET if plan.audience is Audience.SECRET else Audience.OPEN,
    )
