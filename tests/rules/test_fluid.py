"""Fluid: the chapter's examples, and every roll."""

from fractions import Fraction
from itertools import product

import pytest

from rules.fluid.skills import LISTED
from rules.odds import check_odds
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.rules.helpers import FLUID, check, outcome, plan, sample, sheet

ROLLS = list(product(range(1, 7), repeat=3))
EVEN = "Name: A\nSTR +0, FIN +0, BOD +0, MEN +0, INS +0, NER +0, ALL +0\n"
KARA = sheet(sample("kara"), FLUID)
TEN = [3, 3, 4]


def even(lines="", name="A"):
    return sheet(EVEN.replace("A\n", f"{name}\n", 1) + lines, FLUID)


def roll(line, own, faces=TEN, rivals=(), **settings):
    return check(line, own, faces, SYSTEMS["fluid"](settings), rivals)


def bonus(line, own=KARA):
    return roll(line, own).sums[0].total - 10


def test_every_listed_skill_can_be_rolled():
    assert len(LISTED) == 34
    for name, skill in LISTED.items():
        for kind in skill.types:
            assert bonus(f"{name} ({kind})", even(f"{name} ({kind}) 2")) == 2


def test_the_longsword_example():
    assert [term.value for term in roll("long blade", KARA).sums[0].terms] == [4, 2]
    assert (bonus("long blade"), bonus("long blade rusty longsword")) == (6, 5)


def test_the_rulebooks_own_sheet_line_has_its_totals_worked_out_again():
    own = sheet(
        "Name: A\nSTR +4, FIN +5\nLong Blade(T) Skill [2] , STR\\FIN[+9]: Bonus [+1] (rusty longsword-1)", FLUID
    )
    assert (bonus("long blade", own), bonus("long blade longsword", own)) == (6, 5)


def test_block_with_men_is_plus_four():
    assert bonus("block with MEN") == 4


def test_a_block_of_15_and_what_inspecting_it_finds():
    guard = sheet("Name: Guard\nBOD +3\nBlock 1\nGear: shield +1 Block, lid +0 Block", FLUID)
    assert plan("blunt vs Guard block", KARA, FLUID, [guard]).against == "Guard's Block 15"
    found = {
        by: roll(f"block with MEN inspect Guard {14 - by}", KARA, rivals=[guard]).for_gm for by in (-1, 0, 1, 2, 4, 5)
    }
    assert found[-1] == ()
    assert found[0] == found[1] == ("Guard's Block bonus is +4 to +5.",)
    assert found[2] == found[4] == ("Guard's Block bonus is +5.",)
    assert found[5] == ("Guard's Block bonus is +5: BOD +3, rank +1 and shield +1.",)


def test_a_con_of_plus_five_meets_a_target_of_14():
    liar, mark = (
        sheet(f"Name: {name}\nALL +3, NER +3, INS +1, MEN +2\nCon {rank}", FLUID) for name, rank in (("A", 2), ("B", 1))
    )
    result = roll("con vs B", liar, rivals=[mark])
    assert (result.against, outcome(result)) == ("B's Con 14", "Success of 1")


@pytest.mark.parametrize(
    ("line", "against"),
    [
        ("con vs B", "MEN 13"),
        ("sneak vs B", "Spot 11"),
        ("sneak vs B search", "Search 13"),
        ("brawl vs B", "Dodge 14"),
        ("long blade vs B parry", "Parry 11"),
    ],
)
def test_what_a_contest_meets(line, against):
    rival = sheet("Name: B\nSTR +0, FIN +2, BOD +1, MEN +3, INS +1, NER +0, ALL +0\nDodge 2", FLUID)
    assert plan(line, KARA, FLUID, [rival]).against == f"B's {against}"


@pytest.mark.parametrize(
    ("target", "expected"), [(8, "Success of 1"), (5, "Success of 2"), (13, "Failure of 6"), (9, "Success of 0")]
)
def test_halving_and_doubling_as_the_chapter_counts_them(target, expected):
    result = roll(f"swim {target}", even())
    assert outcome(result) == expected and result.verdict.success == expected.startswith("Success")


@pytest.mark.parametrize(
    ("line", "lines", "rank", "struggles"),
    [("spot", "", 0, False), ("track", "", 0, True), ("track", "Track 0", 0, False), ("heal s", "Heal (T) 1", 1, True)],
)
def test_all_216_rolls_for_each_kind_of_unknown_skill(line, lines, rank, struggles):
    own = even(lines)
    for dice in ROLLS:
        extra = {18: 3, 17: 2, 16: 1, 5: -1, 4: -2, 3: -3}.get(sum(dice), 0)
        margin = sum(dice) + 2 * extra + rank - 10
        if struggles:
            margin = margin // 2 if margin >= 0 else margin * 2
        result = roll(line, own, [*dice, *[2] * abs(extra)], fallback="on")
        assert outcome(result) == (f"Success of {margin}" if margin >= 0 else f"Failure of {-margin}")
        assert result.verdict.flair == ("Critical" if extra > 0 else "Blunder" if extra else "")


@pytest.mark.parametrize(("lines", "fallback"), [("", "on"), ("Heal (T) 3", "off")])
def test_an_unknown_specialty_is_refused(lines, fallback):
    with pytest.raises(Refusal, match="Specialty"):
        roll("heal (S)", even(lines), [], fallback=fallback)


def test_averages_round_down_below_zero_too():
    for fin, strength in product(range(-7, 9), repeat=2):
        own = sheet(f"Name: A\nFIN {fin:+}, STR {strength:+}", FLUID)
        assert bonus("climb", own) == (Fraction(fin + strength, 2)).__floor__()


def test_a_choice_on_the_sheet_is_kept_and_otherwise_the_best_is_used():
    assert (bonus("hunt"), bonus("search"), bonus("STR"), bonus("hunt with fin/men")) == (3, 2, 4, 4)


def test_types():
    own = even("Heal (S) 2\nBow (C) 3\nBow (T) 1")
    assert [(roll(line, own).skill, bonus(line, own)) for line in ("heal", "heal t", "bow", "bow c", "craft")] == [
        ("Heal (S)", 2),
        ("Heal (T)", 2),
        ("Bow (T)", 1),
        ("Bow (C)", 3),
        ("Craft (C)", 0),
    ]


@pytest.mark.parametrize(
    ("line", "faces", "total", "flair"),
    [
        ("spot sup 1", [1, 6, 5, 5, 2], 18, "Critical"),
        ("spot inf 2", [6, 6, 1, 2, 2, 4], 1, "Blunder"),
        ("spot sup 2 inf +2", TEN, 10, ""),
        ("spot sup 3 inf 2", [1, 2, 3, 4], 9, ""),
        ("spot", [6, 6, 6, 6, 6, 6], 36, "Critical"),
    ],
)
def test_superior_inferior_and_extra_dice(line, faces, total, flair):
    result = roll(line, even(), faces)
    assert (result.sums[0].total, result.verdict.flair) == (total, flair)


def test_both_assumed_rules_are_settings():
    assert roll("spot sup 2", even(), TEN, superior="flat").sums[0].total == 12
    labelled = roll("spot", even(), [6, 6, 6], criticals="label")
    assert (labelled.sums[0].total, labelled.verdict.flair) == (18, "Critical")


def test_halvings_stack_and_stand_ins():
    assert outcome(roll("track 1 using hunt half", even("Hunt 0"))) == "Success of 2"
    assert outcome(roll("sneak 12 using hunt", even("Hunt 0"))) == "Failure of 2"
    assert outcome(roll("sneak 2 using hunt", even())) == "Success of 2"
    assert bonus("automatic using pistol") == 3
    with pytest.raises(Refusal, match="only for Track or Sneak"):
        roll("climb using hunt", KARA)


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("climb 5", "Climbs 3 m. A natural climber adds 5 m"),
        ("swim 7", "Swims 4 m."),
        ("swim 12", "Costs 2 Stress."),
        ("run 7", "+3 m"),
        ("run 12", "−2 m"),
        ("sway 11", ""),
        ("sway 12", "suspect a Con"),
        ("sway 15", "sure that it is a Con"),
        ("gather 13", ""),
        ("gather 14", "taken for safe"),
        ("heal t 7", "Recovers 3 Wounds"),
        ("heal 12", "No harm"),
        ("craft c", "up to T1."),
        ("craft t", "up to T3."),
        ("craft s", "up to T5."),
        ("build t", "up to T2."),
        ("brawl 5", "counts as 2 for Wound"),
        ("martial arts 5", "in full, as 5"),
    ],
)
def test_what_a_result_means(line, effect):
    said = " ".join(roll(line, even("Swim 0, Gather 0, Heal (S) 0, Craft (S) 0, Build (T) 0, Martial Arts 0")).effects)
    assert effect in said and bool(said) == bool(effect)


def test_a_critical_at_masterwork_makes_a_legendary_item():
    assert "T6" in roll("craft", even("Craft (S) 0"), [6, 5, 5, 1]).effects[0]


def test_a_long_run_is_one_check_an_hour():
    result = roll("sprint 3h", even(), [5, 5, 4, 5, 5, 4, 5, 5, 4])
    assert [(each.label, each.verdict.margin) for each in result.sums] == [
        ("Hour 1 vs 14", " of 0"),
        ("Hour 2 vs 15", " of 1"),
        ("Hour 3 vs 16", " of 2"),
    ]
    assert "Costs 3 Stress" in result.effects[0]
    assert [plan(line, even(), FLUID).target for line in ("jog 2h", "run 2 hours", "run jog 1h")] == [10, 12, 10]


def test_a_style_adds_to_manoeuvres_or_to_damage_and_at_most_two():
    own = even("Martial Arts 1\nStyle: trip +1, damage +1")
    assert (bonus("martial arts trip", own), bonus("martial arts damage", own)) == (2, 1)
    with pytest.raises(Refusal, match=r"at most \+2"):
        even("Martial Arts 1\nStyle: trip +2, disarm +1")


def test_animal_is_one_skill_for_each_animal():
    own = even("Animal (Horse) 2")
    assert (bonus("horse", own), bonus("animal horse", own)) == (2, 2)
    assert outcome(roll("animal dog 12", own)) == "Failure of 4"


def test_odds_equal_a_count_of_every_roll():
    wins = sum(
        roll("spot 12 sup 1", even(), [*dice, 1, 1, 1], criticals="label").verdict.success
        for dice in product(range(1, 7), repeat=4)
    )
    chances = check_odds(plan("spot 12 sup 1", even(), SYSTEMS["fluid"]({"criticals": "label"})))[""]
    assert chances[0].chance == Fraction(wins, 6**4)


def test_odds_follow_extra_dice_and_each_hour():
    # 19 needs a natural 16 and a 3 or more, or any natural 17 or 18.
    assert check_odds(plan("spot 19", even(), FLUID))[""][0].chance == Fraction(6 * 4, 216 * 6) + Fraction(4, 216)
    assert [each[0].chance * 216 for each in check_odds(plan("jog 2h", even(), FLUID)).values()] == [135, 108]
