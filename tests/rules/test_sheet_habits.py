"""Sheets as people type and save them. Each reads as the clean one does, or is refused with its cause."""

import pytest

from rules.refusal import Refusal
from rules.sheets.text import change_sheet, read_sheets
from tests.rules.helpers import FLUID, FRONTIER, sample, sheet

ROVER = "Talent: Rover +1 Stealth"
SAME = {
    FRONTIER: [
        ("Name – Ruth", ""),
        ("Name is Ruth", ""),
        (">>> *Name:* _Ruth_", ""),
        ("Trained: None", ""),
        ("Career: Soldier, XP 5", "Career: Soldier\nXP: 5"),
        ("Species: Human, Career Soldier", "Species: Human\nCareer: Soldier"),
        ("MS 4 · RS 3", "MS 4, RS 3"),
        ("AGI-3. INT 2.", "AGI 3, INT 2"),
        ("Stealth (Agility): Trained (+1)", "Trained: Stealth"),
        ("Trained Stealth and Survival, Expert Law", "Expert: Knowledge (Law)\nTrained: Stealth, Survival"),
        ("Talent: Rover (in woods) +1 Stealth", f"{ROVER} (in woods)"),
        (f"{ROVER} (in woods).", f"{ROVER} (in woods)"),
        (f"{ROVER} in woods, hills; Tough", f"{ROVER} (in woods, hills)\nTalent: Tough"),
        ("Note: born 1990. Tall, (very).", "Note: born 1990. Tall, (very)."),
        ("Name,Ruth\nSkill,Characteristic,Rank,Bonus\nStealth,AGI,Trained,+4", "Trained: Stealth"),
        ("Name,Ruth\n\nMS,RS\n4,3", "MS 4, RS 3"),
        ("Name;Agility (AGI);INT\nRuth;3,0;2,0\nTotal;3;2", "AGI 3, INT 2"),
        ('Name,AGI,Notes\nRuth,3,"Tall, name: Ruthie"', "AGI 3\nNote: Tall, name: Ruthie"),
    ],
    FLUID: [
        ("STR 14 (+4) · BOD 8", "STR +4, BOD -2"),
        ("STR - 14\nBlock - 2.", "STR +4\nBlock 2"),
        ("STR[+4]\nCraft © 2", "STR +4\nCraft (C) 2"),
        ("Gear: shield (+1 Block), rope, +1 axe +1 Blade", "Gear: shield +1 Block\nGear: rope\nGear: +1 axe +1 Blade"),
        ("Name,Ruth\nStat,Score,Bonus\nSTR,14,+4\nFIN,8,-2", "STR +4, FIN -2"),
        ("Name,Strength (STR),FIN\nRuth,14,12", "STR +4, FIN +2"),
    ],
}
REFUSED = {
    FRONTIER: [
        (f"{ROVER} and +2 Survival", "two bonuses"),
        (f"{ROVER}, +2 Survival", "two bonuses"),
        (f"{ROVER}, Survivl", "Did you mean Survival"),
        ("Talent: Adaptable (Boating)", "a line of its own"),
        ("Name: Ruth AGI 3 INT 2", "runs on from the name"),
        ("Career: Scout Trained: Stealth", "runs on from the career"),
        ("AGI 3\nCharacter: gruff but kind", "name is given twice"),
        ("Ruth,Tomas,Name", "does not look like"),
        ("Melee 4", "takes a group"),
        ("Name,Ruth\nCareer,\nAge,30", "`Age` is not"),
        ("Name,Ruth,Checked\nAGI,3,", "`Checked` stands where a name goes"),
        ("Name,AGI\nRuth,3\nUpdated 3 Jan", "stands where a name goes"),
        ("Name,AGI,Career\nRuth,3,#REF!", "spreadsheet error"),
    ],
    FLUID: [
        ("STR - 4", "a minus sign"),
        ("Gear: sabre +1 Blade +2 Parry", "two bonuses"),
        ("Gear:\nSneek 2", "Did you mean Sneak"),
        ("Martial Arts(T) 2 FIN (trip+2, disarm+2)", "at most \\+2"),
        ("Name,STR,FIN\nKara,14,15\nRat,4,8", "Rat's sheet reads as bonuses"),
    ],
}


def cases(table):
    return [(game, *case) for game, listed in table.items() for case in listed]


def named(text):
    return text if "Ruth" in text or "Kara" in text else f"Name: Ruth\n{text}"


@pytest.mark.parametrize(("game", "typed", "clean"), cases(SAME))
def test_reads_as_the_clean_one(game, typed, clean):
    assert sheet(named(typed), game).text() == f"Name: Ruth\n{clean}".strip()


@pytest.mark.parametrize(("game", "typed", "cause"), cases(REFUSED))
def test_is_refused_with_its_cause(game, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(named(typed), game)


def test_a_blank_line_parts_sheets_that_do_not_start_with_their_names():
    sheets, _ = read_sheets("XP: 1\nName: A\n\nXP: 2\nName: B", FRONTIER)
    assert [(each.name, each.xp) for each in sheets] == [("A", 1), ("B", 2)]


def test_a_change_adds_to_a_career_list():
    (ruth,), _ = change_sheet(sheet(sample("ruth")), "Primary: Perception", FRONTIER)
    assert ruth.primary == ("Melee (all)", "Athletics", "Resist (Fear)", "Perception")
    assert ruth.secondary == ("Intimidation", "Ranged (Firearms)")


def test_a_signed_rank_in_a_change_is_a_question():
    with pytest.raises(Refusal, match="without a sign"):
        change_sheet(sheet(sample("kara"), FLUID), "Block +1", FLUID)
