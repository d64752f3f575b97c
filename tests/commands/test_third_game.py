"""A whole game in one file and one line, to show that nothing outside ``rules`` needs to know of it."""

from typing import ClassVar

import pytest

from rules.checks import Plan
from rules.line import Vocabulary
from rules.names import Names
from rules.results import Sum, Term, Verdict
from rules.sheets.model import Sheet
from rules.sheets.reader import LABELS, SheetReader
from rules.system import Section, System
from rules.systems import SYSTEMS
from rules.throws import Throw

SKILLS = Names({"Fight": [], "Flee": []})


class TwentyReader(SheetReader):
    """Its sheets hold only what every sheet may: a name, totals and notes."""

    labels, example = Names(LABELS), "`Total: Fight +2`"

    def rollable(self, text):
        return next(iter(SKILLS.whole(text.lower())), None)

    def finish(self):
        return Sheet(self.name, self.totals, tuple(self.notes))


class TwentyPlan(Plan, frozen=True):
    def resolve(self, tray):
        rolled = Sum.of((Throw(20, tray.roll("check", 1, 20)),), self.terms)
        hit = rolled.total >= int(self.against)
        return self.result(Verdict(hit, "Hit" if hit else "Miss"), (rolled,))


class Twenty(System):
    title, dice, example, blank_sheet, sheet_type = "Twenty", "d20", "fight 10", "Name: ", Sheet
    settings: ClassVar = {}

    def vocabulary(self, sheet):
        return Vocabulary(SKILLS, Names({}), {}, {})

    def prepare(self, ask, actor, rival):
        terms = (Term(ask.skill, actor.sheet.totals.get(ask.skill, 0)), *ask.situation)
        return TwentyPlan(ask, actor, ask.skill, str(ask.difficulty or 10), ask.veil(rival), terms, False, ())

    def hint(self, sheet, skill):
        return sheet.totals.get(skill, 0), ""

    def reader(self, base):
        return TwentyReader(base)

    def describe(self, sheet):
        return [Section("Skills", [self.summarise(sheet)])]

    def summarise(self, sheet):
        return ", ".join(f"{skill} {bonus:+}" for skill, bonus in sheet.totals.items())

    def topics(self):
        return {"Fight": ["Roll high."]}

    def rulings(self):
        return ["The target is 10 unless given."]


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "twenty", Twenty)


async def test_it_gets_every_command(empty):
    empty.stage.seat("GM", manages=True)
    await empty("GM: /table setup twenty")
    await empty("GM: /gm add GM")
    assert "Fight +2" in await empty.sheet("Ruth", "Name: Ruth\nTotal: Fight +2")
    assert "Miss" in await empty("Ruth: /check fight 12", 9) and "Hit" in await empty("Ruth: /amend +1")
    assert "Hit 55.0%" in await empty("Ruth: /odds fight 12")
    assert "Fight · +2" in await empty.suggestions("Ruth", "check", "skill", "fi")
    await empty("Ruth: /check flee secret", 20)
    assert "Hit" in empty.dms("GM")[-1]
    await empty("GM: /gm call fight 17 hidden:true")
    assert "17" not in await empty("Ruth: tap Roll", 3)
    for line in ("/gm npc Orc fight +4", "/gm party", "/rules fight", "/table rules", "/history rolls", "/help"):
        assert not (await empty(f"GM: {line}")).refused
