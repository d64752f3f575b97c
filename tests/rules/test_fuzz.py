"""Whatever is typed, each parser gives a result or a refusal, and a result makes a card."""

import random

import pytest

from bot.cards.rolls import roll_card
from rules.dice.parser import parse
from rules.dice.roller import roll
from rules.refusal import Refusal
from rules.sheets.text import change_sheet, npc_line, read_sheets
from rules.suggest import suggest_checks
from rules.throws import Tray
from tests.rules.helpers import FLUID, FRONTIER, plan, sample, sheet

NOISE = [
    *" \t\n,;:=|#()[]*/\\+-−.!\"'`·",
    "",
    "0",
    "1",
    "3",
    "11",
    "99999999999",
    "é",
    "ß",
    "İ",
    "²",
    "٣",
    "🎲",
    "\0",
    "\u202e",
]
DICE = [
    *NOISE,
    *[
        "d",
        "d6",
        "2d6",
        "4dF",
        "d%",
        "kh",
        "k3",
        "dl1",
        "!!",
        "e",
        "ro",
        "rr",
        "t",
        "f",
        ">",
        ">=",
        "<3",
        "x",
        "adv",
        "secret",
        "big",
        "loop",
        "1d2!",
        "20#",
    ],
    *["d6", "+", "2"] * 5,
]
WORDS = [
    *[
        "stealth",
        "law",
        "per",
        "melee",
        "basic",
        "vs",
        "as",
        "Rival",
        "hard",
        "rover",
        "secret",
        "sup",
        "inf",
        "with",
        "MEN",
        "using",
        "hunt",
        "jog",
        "h",
        "inspect",
        "block",
        "con",
        "help",
    ],
    *["heal", "(T)", "long", "blade", "half", "animal", "dog", "shield"],
    *[
        "Name",
        "AGI",
        "Trained",
        "Talent",
        "Gear",
        "STR/FIN",
        "Total",
        "remove",
        "Note",
        "XP",
        "Primary",
        "(all)",
        "Style",
    ],
]
GAMES = [(FRONTIER, "tomas"), (FLUID, "kara")]


def survivors(attempt, pieces, joiners, count=4000):
    generator, survived = random.Random(7), 0
    for _ in range(count):
        text = "".join(generator.choice(pieces) + generator.choice(joiners) for _ in range(generator.randint(0, 7)))
        try:
            attempt(text, generator)
            survived += 1
        except Refusal as refusal:
            assert str(refusal), text
    return survived


def test_dice():
    def attempt(text, generator):
        line = parse(text, {"big": "3d6!+2", "loop": "loop"})
        assert parse(line.notation, {}).notation == line.notation, text  # the echo means what was rolled
        assert "= " in roll_card(roll(line, "A", generator.randrange)).lines[0]

    assert survivors(attempt, DICE, ["", "", " "], 20_000) > 300


@pytest.mark.parametrize(("game", "name"), GAMES)
def test_check_lines(game, name):
    own, rival = sheet(sample(name), game), sheet(sample(name).replace(name.title(), "Rival"), game)

    def attempt(text, generator):
        assert all(len(label) <= 100 for label, _ in suggest_checks(text, own, game))
        assert roll_card(plan(text, own, game, [rival]).resolve(Tray(generator.randrange))).lines

    assert survivors(attempt, [*WORDS[:30] * 3, *NOISE], [" "]) > 40


@pytest.mark.parametrize(("game", "name"), GAMES)
@pytest.mark.parametrize("way", ["Name: A\n", "Name,A\n", "Name;Note;Total\nA;", "set", "npc"])
def test_sheets(game, name, way):
    own = sheet(sample(name), game)

    def attempt(text, _):
        if way == "npc":
            text = npc_line(f"A {game.example.split()[0]} +1 {text}", game)[1]
        for each in (change_sheet(own, text, game) if way in ("set", "npc") else read_sheets(way + text, game)).sheets:
            assert game.describe(each) and read_sheets(each.text(), game).sheets == [each], text

    assert survivors(attempt, [*WORDS, *NOISE], ["", " ", " ", ": ", ","], 2000) > 40
