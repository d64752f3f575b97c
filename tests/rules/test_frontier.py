"""Frontier, against the rulebook's tables written out afresh."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from rules.frontier.advancement import price
from rules.frontier.skills import SKILLS
from rules.odds import check_odds
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.rules.helpers import FRONTIER, check, outcome, plan, sample, sheet

KNOWLEDGE = """Alchemy Arcana Arts Commerce Cultures Engineering Geography History Law Medicine Nature Politics
Religion Streetwise Warfare"""
BOOK = {
    "AGI": "Acrobatics, Boating, Deftness*, Stealth",
    "PRE": "Animal Handling, Deception, Hearth Magic*, Intimidation, Performance, Persuasion",
    "MIG": "Athletics",
    "INT": "Deduction, Rune Magic*, Treat Wounds*, "
    + ", ".join(f"Knowledge ({field})*" for field in KNOWLEDGE.split()),
    "WIT": "Insight, Perception, Survival",
    "MS": "Melee (Basic), Melee (Brawling), Melee (Flexible)*, Melee (Polearms)*, Melee (Staves), Melee (Two-Handed)*",
    "RS": "Ranged (Artillery)*, Ranged (Basic), Ranged (Bows)*, Ranged (Crossbows), Ranged (Firearms)*",
    "END": "Resist (Disease), Resist (Hardship), Resist (Poison)",
    "RES": "Soul Magic*, Resist (Coercion), Resist (Enchantment), Resist (Fear), Resist (Pain), Resist (Temptation)",
}
EVERY_SKILL = [
    (name.rstrip("*"), short, name.endswith("*")) for short, names in BOOK.items() for name in names.split(", ")
]
ROLLS = list(product(range(1, 7), repeat=2))
RUTH, JACOB, TOMAS = (sheet(sample(name)) for name in ("ruth", "jacob", "tomas"))


def test_the_skills_are_the_books():
    assert sorted(SKILLS) == sorted(name for name, _, _ in EVERY_SKILL)
    assert (len(SKILLS), sum(advanced for _, _, advanced in EVERY_SKILL)) == (52, 26)


@pytest.mark.parametrize(("skill", "short", "advanced"), EVERY_SKILL)
def test_every_skill_at_every_rank_for_all_36_rolls(skill, short, advanced):
    for rank, modifier in {"": -2 if advanced else -1, "Familiar": 0, "Trained": 1, "Expert": 2, "Master": 3}.items():
        own = sheet(f"Name: A\n{short} 3\n" + (rank and f"{rank}: {skill}"))
        if "Magic" in skill and not rank:
            with pytest.raises(Refusal, match="cannot be attempted untrained"):
                plan(f"{skill} 11", own)
            continue
        assert plan(f"{skill} 11", own).secret == (skill.startswith("Knowledge") and not rank)
        for dice in ROLLS:
            short_by = 11 - (sum(dice) + 3 + modifier)
            band = {1: "Mishap", 2: "Mishap", 3: "Fumble", 4: "Fumble"}.get(short_by, "Disaster")
            failure = f"{band if advanced and not rank else 'Failure'}, failed by {short_by}"
            result = check(f"{skill} 11", own, [*dice, 1])
            assert outcome(result) == ("Success" if short_by <= 0 else failure)
            assert bool(result.effects) == (short_by > 0 and advanced and not rank)


@pytest.mark.parametrize(("score", "rank", "cap"), list(product(range(11), range(4), (False, True))))
def test_the_roll_limit_holds_characteristic_and_rank_but_not_the_rest(score, rank, cap):
    title = ("Familiar", "Trained", "Expert", "Master")[rank]
    own = sheet(f"Name: A\nAGI {score}\n{title}: Stealth\nTalent: Soft +1 Stealth" + "\nCap: AGI" * cap)
    result = check("stealth 20 +2", own, [1, 1])
    assert result.sums[0].total == 2 + min(score + rank, 9 + cap) + 1 + 2
    assert bool(result.remarks) == (score + rank > 9 + cap)


def test_with_no_difficulty_none_is_assumed():
    result = check("deftness", RUTH, [4, 5])
    assert result.verdict is None and not result.effects
    assert [(name, verdict.name) for name, verdict in result.ladder] == [
        ("Easy 9", "Success"),
        ("Medium 11", "Mishap"),
        ("Hard 13", "Fumble"),
    ]


@pytest.mark.parametrize(
    ("lines", "line", "rolls"),
    [
        ("Familiar: Stealth\nTalent: Soft +1 Stealth", "stealth 9", False),
        ("Familiar: Stealth\nTalent: Soft +1 Stealth (at night)", "stealth easy soft", False),
        ("Familiar: Stealth\nTalent: Soft +1 Stealth (at night)", "stealth easy", True),
        ("Familiar: Stealth\nTalent: Soft +1 Stealth", "stealth 10", True),
        ("Talent: Soft +1 Stealth", "stealth 9", True),
        ("Familiar: Stealth\nTalent: Clumsy -1 Stealth", "stealth 9", True),
        ("Familiar: Bows\nTalent: Aim +1 Bows", "bows 9", True),
        ("Familiar: Stealth\nTalent: Soft +1 Stealth", "stealth vs Jacob perception", True),
    ],
)
def test_who_succeeds_without_rolling(lines, line, rolls):
    result = check(line, sheet(f"Name: A\nAGI 3, RS 3\n{lines}"), [1, 1, 1, 1] * rolls, rivals=[JACOB])
    assert (outcome(result) != "Success without rolling") == rolls


def test_a_contest_goes_to_whoever_began_unless_the_table_says_otherwise():
    line, dice = "stealth vs Jacob perception", [3, 4, 3, 4]  # both add 4
    assert outcome(check(line, TOMAS, dice, rivals=[JACOB])) == "Success"
    assert outcome(check(line, TOMAS, [3, 3, 3, 4], rivals=[JACOB])) == "Failure, failed by 1"
    assert (
        outcome(check(line, TOMAS, dice, SYSTEMS["frontier"]({"ties": "defender"}), [JACOB])) == "Failure, lost the tie"
    )


def test_only_deception_knows_what_it_meets():
    assert plan("deception vs Jacob", RUTH, rivals=[JACOB]).against == "Jacob's Insight"
    with pytest.raises(Refusal, match="which skill"):
        plan("stealth vs Jacob", RUTH, rivals=[JACOB])


def test_an_opponents_secret_skill_makes_the_contest_secret():
    assert plan("deception vs Jacob law", RUTH, rivals=[JACOB]).secret


def test_a_missing_characteristic_is_never_zero():
    with pytest.raises(Refusal, match="needs Agility"):
        plan("stealth 9", sheet("Name: A\nWIT 3"))
    assert check("stealth 9", sheet("Name: A\nAGI 0"), [6, 6]).sums[0].total == 11


def test_the_suggestions_own_dice_are_rolled():
    assert "loses 2 (d3) Wounds" in check("treat wounds 13", RUTH, [1, 1, 2]).effects[0]
    assert "5 (d6) paces" in check("two handed 13", sheet("Name: A\nMS 2"), [1, 1, 5]).effects[0]


def test_ruths_odds():
    (chances,) = check_odds(plan("deftness 11", RUTH)).values()
    assert {each.outcome: each.chance * 36 for each in chances} == {
        "Success": 6,
        "Mishap": 9,
        "Fumble": 11,
        "Disaster": 10,
    }


def test_contest_odds_equal_a_count_of_all_1296_rolls():
    line = "stealth vs Jacob perception"
    wins = sum(check(line, RUTH, [*a, *b], rivals=[JACOB]).verdict.success for a in ROLLS for b in ROLLS)
    assert check_odds(plan(line, RUTH, rivals=[JACOB]))[""][0].chance == Fraction(wins, 1296)


@pytest.mark.parametrize(
    ("skill", "steps"), [("Stealth", [1, 1, 2, 3]), ("Boating", [2, 2, 4, 6]), ("Insight", [3, 3, 6, 9])]
)
def test_the_totals_to_master_are_7_14_and_21(skill, steps):
    own = sheet(f"Name: A\nFormer careers: Cook\nPrimary: Stealth\nSecondary: Boating\nXP: {sum(steps)}")
    for cost in steps:
        assert price(own, SKILLS[skill]).xp == cost
        own = FRONTIER.advance(own, skill).sheet
    assert (own.xp, own.ranks[skill]) == (0, 3)
    with pytest.raises(Refusal, match="already a Master"):
        FRONTIER.advance(own, skill)


def test_a_new_character_raises_one_primary_for_free():
    own = sheet("Name: A\nPrimary: Stealth, Survival\nSecondary: Boating\nXP: 1")
    assert own.all_ranks() == {"Stealth": 0, "Survival": 0, "Boating": 0}
    own = FRONTIER.advance(own, "stealth").sheet
    assert own.xp == 1
    assert FRONTIER.advance(own, "survival").sheet.xp == 0


def test_magic_belongs_to_one_career():
    keeper = sheet("Name: A\nCareer: Keeper\nRES 3\nPrimary: Soul Magic, Stealth\nTrained: Stealth\nXP: 9")
    assert FRONTIER.advance(keeper, "soul magic").title == "Soul Magic to Trained"
    pretender = replace(keeper, career="Soldier")
    with pytest.raises(Refusal, match="Only a Keeper"):
        FRONTIER.advance(pretender, "soul magic")
    with pytest.raises(Refusal, match="untrained"):
        plan("soul magic 9", pretender)


def test_a_career_change_keeps_every_rank_and_grants_none():
    after = FRONTIER.change_career(RUTH, "Career: Thief\nPrimary: Deftness, Stealth\nSecondary: Athletics").sheet
    assert after.all_ranks() == RUTH.all_ranks() and after.xp == RUTH.xp
    assert sheet(after.text()) == after
    assert [price(after, SKILLS[name]).xp for name in ("Deftness", "Athletics", "Perception")] == [1, 2, 3]
    with pytest.raises(Refusal, match="stays at Familiar"):
        FRONTIER.advance(after, "firearms")
