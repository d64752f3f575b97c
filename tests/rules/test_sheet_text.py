from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.fluid.skills import LISTED, STATS, stats_text
from rules.frontier.skills import CHARACTERISTICS, RANKS, SKILLS
from rules.refusal import Refusal
from rules.sheets.text import Mistakes, change_sheet, npc_line, read_sheets
from tests.rules.helpers import FLUID, FRONTIER, sample, sheet

CLEAN = "Name: Zoë\nAGI 3, WIT 4\nTrained: Stealth, Knowledge (Law)\nTalent: Rover +1 Stealth (in woods, at night)"
ROVER = "Rover +1 Stealth (in woods, at night)"


@pytest.mark.parametrize(
    "text",
    [
        f"talent: {ROVER}\r\n\r\nSTEALTH TRAINED\r\nlaw: trained\r\nagi=3; wits: 4\r\nNAME = Zoë",
        f"```\n**Name:** Zoë\n- Agility 3\n• WIT\t4\n* __Trained__: Stealth; Knowledge(Law)\n> Talent: {ROVER}\n```",
        f"My character sheet\n\nName: Zoë\nCharacteristics\nAGI 3 WIT 4\nMIG:\n"
        f"Trained:\n- Stealth\n- Law\nTalents:\n{ROVER}",
        f"Name: Zoë; AGI 3; WIT 4; Trained: Stealth, Law; Talent: {ROVER}",
        f"Name: Zoë\nAGI 3 | WIT 4\nSkills: Stealth (Trained), Law - trained\nTalent: {ROVER}",
        f'Table 1,\n,\nField,Value\nName,Zoë\nAGI,3.0\nWIT,4\nMIG,\nBoating,\nTrained,"Stealth, Law"\nTalent,"{ROVER}"',
        f";Name;Zoë;\n;AGI;3;\n;WIT;4;\n;Stealth;Trained;\n;Knowledge (Law);Trained;\n;Talent;{ROVER};",
        f"Name\tZoë\nAGI\t3\nWIT\t4\nTrained\tStealth\tLaw\nTalent\t{ROVER}",
        f'Party 2027,,\n,,\nAGI,Wits,Stealth,Trained,Boating,Talent 1,,Character\n3,4,Trained,Law,-,"{ROVER}",,Zoë',
        f"| Name | AGI | WIT | Trained | Talent |\n|---|---|---|---|---|\n| Zoë | 3 | 4 | Stealth, Law | {ROVER} |",
        f'Name: Zoë\n"AGI 3, WIT 4"\n"Trained: Stealth, Law"\n"Talent: {ROVER}"',
        f'Name:,Zoë\nAGI:,3\nWIT:,4\nTrained:,"Stealth\nLaw"\nTalent:,"{ROVER}"',
    ],
)
def test_a_sheet_as_people_write_it_is_the_same_sheet(text):
    assert sheet(text) == sheet(CLEAN)


@pytest.mark.parametrize("text", ["Name,AGI\nA,1\n\nB,2", "Name;A;B\nAGI;1;2", "Name: A\nAGI 1\n\nName: B\nAGI 2"])
def test_a_party(text):
    assert [(each.name, each.characteristics) for each in read_sheets(text, FRONTIER).sheets] == [
        ("A", {"AGI": 1}),
        ("B", {"AGI": 2}),
    ]


def test_a_skipped_title_is_mentioned():
    assert read_sheets(f"The Long Portage\n{CLEAN}", FRONTIER).remarks == ["Skipped `The Long Portage` as a title."]


def test_every_mistake_is_reported_at_once_by_line():
    with pytest.raises(Mistakes) as refused:
        sheet(
            "Agilty 3\n\nWIT 11\nTrained: Steath, Basic\nMIG 2\nMIG 3\nlikes cats\n"
            "Stealth 2\nPrimary: Knowledge (all)\nINT three"
        )
    lines = str(refused.value).split("\n")
    assert [line.partition(":")[0] for line in lines[:-1]] == [f"Line {n}" for n in (1, 3, 4, 4, 6, 7, 8, 9, 10)]
    assert "Did you mean AGI" in lines[0] and "needs a name" in lines[-1]


@pytest.mark.parametrize(
    "line",
    [
        *("AGI -1", "AGI 2.5", "Stealth", "Trained: Stealth\nExpert: Stealth", "XP: -1", "Cap: luck", "Trained: int"),
        *(
            "Talent: Rover 1 Stealth",
            "Talent: Rover +1",
            "Talent: Rover +1 Knowledge (Lwa)",
            "Talent: Secret +1 Stealth",
        ),
        *("Adaptable: Deftness", "Species: Elf\nAdaptable: Boating", "Primary: Boating\nAdaptable: Boating"),
        *("Primary: Boating\nSecondary: Boating", "Note: " + "x" * 4000, "Trianed: Stealth", "Career: " + "x" * 61),
    ],
)
def test_nothing_unread_is_dropped(line):
    with pytest.raises(Mistakes):
        sheet(f"Name: A\n{line}")


@pytest.mark.parametrize(
    ("text", "skills", "condition"),
    [
        ("T +1 Resist (Fear)", ("Resist (Fear)",), ""),
        ("T +1 Knowledge (Law, Arts) (in court)", ("Knowledge (Law)", "Knowledge (Arts)"), "in court"),
        ("T: +1 to Stealth and Survival when outdoors", ("Stealth", "Survival"), "when outdoors"),
        ("T +1 Stealth (forests)", ("Stealth",), "forests"),
        ("T +1 Ranged (when aiming)", tuple(name for name in SKILLS if name.startswith("Ranged")), "when aiming"),
    ],
)
def test_talents(text, skills, condition):
    (talent,) = sheet(f"Name: A\nTalent: {text}").talents
    assert (talent.name, talent.bonus, talent.skills, talent.condition) == ("T", 1, skills, condition)


@pytest.mark.parametrize(
    ("stats", "bonuses"),
    [
        ("STR +4, FIN -1", [4, -1]),
        ("STR 14, FIN 8", [4, -2]),
        ("STR 4, FIN 8", [4, 8]),
        ("STR 4, FIN −1", [4, -1]),
        ("Strength: 14 (+4); FIN=0", [4, 0]),
    ],
)
def test_fluid_stats_as_scores_or_bonuses(stats, bonuses):
    own = sheet(f"Name: A\n{stats}", FLUID)
    assert [own.stats["STR"], own.stats["FIN"]] == bonuses


def test_fluid_stats_that_could_be_either_are_a_question_with_both_readings():
    with pytest.raises(Mistakes, match=r"As a score, write `FIN -5`. As a bonus, write `FIN \+5`"):
        sheet("Name: A\nSTR 14, FIN 5, BOD 1", FLUID)
    kara = sheet(sample("kara"), FLUID)
    for value in range(3, 9):
        with pytest.raises(Mistakes, match="score or a bonus"):
            change_sheet(kara, f"STR {value}", FLUID)
    assert [change_sheet(kara, f"STR {value}", FLUID).sheets[0].stats["STR"] for value in (2, 9, 18)] == [2, -1, 8]


@pytest.mark.parametrize(
    "text",
    [
        "gear: axe +1 long blade\nlong blade (trained): rank 2, str\\fin\nHEAL(T)=0\nstr +4; fin +5\nname: A",
        "Name,A\nSTR,+4\nFIN,+5\nLong Blade,T,2,STR/FIN\nHeal (T),0\nClimb,\nGear,axe +1 Long Blade",
        "Name,STR,FIN,Long Blade (T) STR/FIN,Heal (T),Gear\nA,4,5,2,0,axe +1 Long Blade",
    ],
)
def test_a_fluid_sheet_as_people_write_it(text):
    assert sheet(text, FLUID) == sheet(
        "Name: A\nSTR +4, FIN +5\nLong Blade (T) 2 STR/FIN\nHeal (T) 0\nGear: axe +1 Long Blade", FLUID
    )


def test_a_change_leaves_the_rest_alone():
    ruth = sheet(sample("ruth"))
    (changed,), _ = change_sheet(ruth, "agi 4; Stealth trained; XP +2; remove MIG", FRONTIER)
    assert (changed.characteristics["AGI"], changed.ranks, changed.xp) == (4, {"Melee (Basic)": 1, "Stealth": 1}, 7)
    assert "MIG" not in changed.characteristics and changed.primary == ruth.primary
    (kara,), _ = change_sheet(sheet(sample("kara"), FLUID), "long blade 3", FLUID)
    assert "Long Blade (T) 3 STR/FIN" in kara.text()


@pytest.mark.parametrize(
    ("line", "name", "totals"),
    [
        ("Fence con +4", "Fence", {"Con": 4}),
        ("Old Guard 2 heavy gun +3, spot −1", "Old Guard 2", {"Heavy Gun": 3, "Spot": -1}),
        ("Wolf: dodge +2 brawl +4", "Wolf", {"Dodge": 2, "Brawl": 4}),
    ],
)
def test_an_npc_in_a_line(line, name, totals):
    found, rest = npc_line(line, FLUID)
    assert (found, sheet(f"Name: X\n{rest}", FLUID).totals) == (name, totals)


AWKWARD = st.sampled_from([*"abZë李🎲 ,;:=|()*_-+#\"'`\t1.\\", "Name", "AGI 3", "Trained", " | ", "STR", " in "])
TEXT = (
    st.lists(AWKWARD, max_size=6).map(lambda parts: "a" + "".join(parts))
    | st.text(max_size=8)
    | st.lists(AWKWARD, max_size=5).map("".join)
)
SKILL_LIST = st.lists(st.sampled_from(list(SKILLS)), min_size=1, max_size=3).map(", ".join)
SHARED_LINES = st.builds("Note: {}".format, TEXT)
FRONTIER_LINES = SHARED_LINES | st.one_of(
    st.builds("{} {}".format, st.sampled_from(list(CHARACTERISTICS)), st.integers(0, 10)),
    st.builds("{}: {}".format, st.sampled_from([*RANKS, "Primary", "Secondary", "Adaptable"]), SKILL_LIST),
    st.builds("{}: {}".format, st.sampled_from(["Career", "Species", "Former careers", "Talent"]), TEXT),
    st.builds("Talent: {} {:+} {} ({})".format, TEXT, st.integers(-3, 3), SKILL_LIST, TEXT),
    st.builds("Total: {} {:+}".format, st.sampled_from(list(SKILLS)), st.integers(-9, 9)),
    st.sampled_from(["Cap: AGI, WIT", "XP: 12", "Primary: Melee (all)"]),
)
FLUID_LINES = SHARED_LINES | st.one_of(
    st.builds("{} {:+}".format, st.sampled_from(STATS), st.integers(-7, 8)),
    st.sampled_from(list(LISTED.values())).map(lambda s: f"{s.name} ({s.types[-1]}) 2 {stats_text(s.stats[-1:])}"),
    st.builds("{} ({}) {} FIN/MEN or INS".format, TEXT, st.sampled_from("CTS"), st.integers(0, 6)),
    st.builds("Gear: {} {:+} {}".format, TEXT, st.integers(-3, 3), st.sampled_from(list(LISTED))),
    st.builds("{}: {} {}".format, st.sampled_from(["Style", "Gear"]), TEXT, st.sampled_from(["+1", ""])),
    st.sampled_from(["Animal (Horse) 1", "Total: Con +4", "Whip (T) 1 FIN attack"]),
)


@pytest.mark.parametrize(
    ("game", "lines"), [(FRONTIER, FRONTIER_LINES), (FLUID, FLUID_LINES)], ids=["frontier", "fluid"]
)
@given(data=st.data())
def test_any_sheet_reads_back_identically(game, lines, data):
    own = None
    with suppress(Refusal):
        own = read_sheets(f"Name: {data.draw(TEXT)}", game).sheets[0]
    assume(own)
    for line in data.draw(st.lists(lines, max_size=12)):
        with suppress(Refusal):
            (own,), _ = change_sheet(own, line, game)
    assert read_sheets(own.text(), game).sheets == [own]
