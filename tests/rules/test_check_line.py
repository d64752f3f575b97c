import pytest

from rules.checks import Audience
from rules.line import Line, split_line
from rules.refusal import Refusal
from rules.suggest import suggest_checks
from tests.rules.helpers import FLUID, FRONTIER, plan, sample, sheet

TOMAS = sheet(
    sample("tomas") + "Talent: Hard Head +1 Resist (Pain) (when struck)\nTalent: Tough as Nails +1 Hardship (in snow)"
)
GUARDS = [sheet(f"Name: {name}\nWIT 3") for name in ("Guard", "Guard 2", "Hardy")]


def read(line):
    return plan(line, TOMAS, rivals=GUARDS).ask


@pytest.mark.parametrize(
    ("line", "skill"),
    [
        ("deftness", "Deftness"),
        ("DEFT", "Deftness"),
        ("déftness", "Deftness"),
        ("ｄｅｆｔ", "Deftness"),
        ("Knowledge (Law)", "Knowledge (Law)"),
        ("knowledge: law", "Knowledge (Law)"),
        ("law", "Knowledge (Law)"),
        ("knowledge alch", "Knowledge (Alchemy)"),
        ("arts", "Knowledge (Arts)"),
        ("two handed", "Melee (Two-Handed)"),
        ("twohanded", "Melee (Two-Handed)"),
        ("ranged basic", "Ranged (Basic)"),
        ("hards", "Resist (Hardship)"),
        ("inti", "Intimidation"),
    ],
)
def test_naming_a_skill(line, skill):
    assert read(line).skill == read(f"11 {line} +1").skill == skill


@pytest.mark.parametrize(
    "line",
    [
        "stealth 11",
        "stealth11",
        "stealth vs 11",
        "dc11 stealth",
        "stealth medium",
        "stealth vs. Medium (11)",
        "stealth, DC: 11",
        "stealth >= 11",
    ],
)
def test_giving_a_difficulty(line):
    assert (read(line).skill, read(line).difficulty, read(line).modifiers) == ("Stealth", 11, ())


@pytest.mark.parametrize("line", ["stealth 11 +1 -2", "stealth+1 11 −2", "stealth 11 + 1 – 2", "+1 stealth 11-2"])
def test_giving_modifiers(line):
    assert (read(line).difficulty, read(line).modifiers) == (11, (1, -2))


def test_each_option_loses_its_note_and_label_before_they_are_joined():
    assert split_line("Deftness · +1 (untrained) # the box", "11 # quietly") == Line(
        ("deftness", "11"), "the box quietly"
    )
    assert split_line("Deftness · +1 (untrained) 11 secret").words == ("deftness", "11", "secret")


def test_the_longest_name_beats_a_keyword():
    assert (read("pain hard head").aids, read("pain hard head").difficulty) == (("Hard Head",), None)
    assert (read("pain hard hard head").aids, read("pain hard").difficulty) == (("Hard Head",), 13)
    assert read("hardship tough as nails").aids == ("Tough as Nails",)
    assert (read("deception vs Guard 2").rival_id, read("deception vs Guard +2").rival_id) == (3, 2)
    assert (read("deception vs hard").difficulty, read("deception vs hardy").rival_id) == (13, 4)
    own = sheet("Name: A\nBOD +1\nGear: half plate +2 Block", FLUID)
    assert plan("block half plate", own, FLUID).halvings == ()
    assert len(plan("block half half plate", own, FLUID).halvings) == 1


def test_gear_may_share_its_skills_name():
    own = sheet("Name: A\nFIN +1\nGear: pistol +1 Pistol", FLUID)
    assert (plan("pistol", own, FLUID).ask.aids, plan("pistol pistol", own, FLUID).ask.aids) == ((), ("pistol",))


def test_secret_beats_private_and_a_note_is_only_a_note():
    assert read("private stealth secret").audience is Audience.SECRET
    assert read("stealth # secret +5") == read("stealth #secret +5")
    assert (read("stealth # secret +5").audience, read("stealth # secret +5").modifiers) == (Audience.OPEN, ())


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("per 11", ["Perception", "Performance", "Persuasion"]),
        ("basic", ["Melee (Basic)", "Ranged (Basic)"]),
        ("steath 11", ["Stealth"]),
        ("stealth 11 secrt", ["secret"]),
        ("stealth rovr", ["Rover"]),
    ],
)
def test_a_typo_or_an_ambiguous_start_gets_choices_that_work(line, choices):
    with pytest.raises(Refusal) as refused:
        read(line)
    assert list(refused.value.choices) == choices
    assert all(read(corrected).skill for corrected in refused.value.choices.values())


@pytest.mark.parametrize(
    "line",
    [
        *(
            "",
            "resist",
            "hard",
            "int",
            "agi 11",
            "stealth quietly",
            "stealth perception",
            "stealth 11 13",
            "stealth 11 hard",
        ),
        *(
            "stealth +1.5",
            "stealth +.5",
            "stealth +2*3",
            "stealth +1d4",
            "stealth 1/2",
            "stealth --1",
            "stealth +",
            "stealth vs",
        ),
        *("stealth vs -2", "stealth vs nobody", "deception vs Guard 11", "deception vs Guard vs Hardy", "+3 vs Guard"),
        *("vs Guard deception insight", "stealth rover rover", "perception rover", "stealth sup 1", "stealth help"),
        *("stealth 1234567890", "stealth " + "+1" * 11, "stealth #" + "x" * 500, "stealth 🎲"),
    ],
)
def test_what_is_not_understood_is_refused(line):
    with pytest.raises(Refusal):
        read(line)


@pytest.mark.parametrize(
    "line",
    [
        "spot sup",
        "spot sup 4",
        "spot sup -1",
        "spot with",
        "spot 3h",
        "jog",
        "jog 13h",
        "jog 2h 12",
        "spot inspect",
        "with MEN",
    ],
)
def test_fluids_own_words_are_refused_when_incomplete(line):
    with pytest.raises(Refusal):
        plan(line, sheet(sample("kara"), FLUID), FLUID)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("deft 11", "Deftness 11 · +1 (untrained)"),
        ("hard +1 stea rover # the camp", "hard +1 Stealth rover · +4 # the camp"),
        ("knowledge l secret", "Knowledge (Law) secret · +0 (untrained, secret)"),
        ("steath 9", "Stealth 9 · +4"),
        ("rover stea", "rover Stealth · +4"),
        ("decep vs Guard insight", "Deception vs Guard insight · +1 (untrained)"),
    ],
)
def test_a_suggestion_keeps_the_rest_of_the_line_and_its_label_reads_the_same(typed, first):
    label, value = suggest_checks(typed, TOMAS, FRONTIER)[0]
    assert label == first
    assert read(label) == read(value)


def test_nothing_is_suggested_that_would_change_a_plain_check():
    assert suggest_checks("+3 hard", TOMAS, FRONTIER) == []


@pytest.mark.parametrize("typed", ["block with MEN", "track using hunt"])
def test_a_suggestion_shows_no_bonus_that_the_rest_of_the_line_would_change(typed):
    label, value = suggest_checks(typed, sheet(sample("kara"), FLUID), FLUID)[0]
    assert label == value


def test_after_an_opponent_a_word_that_is_both_your_gear_and_their_skill_is_not_guessed():
    own = sheet(
        "Name: A\nSTR +1, FIN +1, BOD +1, INS +1, MEN +1\nMartial Arts 2\nStyle: throw +2\nGear: yew bow +1 Bow", FLUID
    )
    rivals = [sheet(sample("bo"), FLUID)]
    for line in ("martial arts vs Bo throw", "bow vs Bo bow"):
        with pytest.raises(Refusal, match="could be your"):
            plan(line, own, FLUID, rivals)
    for line, aids, theirs in (
        ("martial arts throw vs Bo", ("throw",), ""),
        ("martial arts throw vs Bo throw", ("throw",), "Throw"),
        ("martial arts vs Bo dodge throw", ("throw",), "Dodge"),
        ("spot vs Bo throw", (), "Throw"),
    ):
        ask = plan(line, own, FLUID, rivals).ask
        assert (ask.aids, ask.rival_skill) == (aids, theirs)
    talented = sheet("Name: A\nPRE 3\nTalent: Streetwise +1 Deception (in town)")
    with pytest.raises(Refusal, match="could be your"):
        plan("deception vs Hardy streetwise", talented, rivals=GUARDS)
