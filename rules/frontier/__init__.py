"""Frontier: 2d6 + characteristic + rank, against a difficulty."""

from collections.abc import Mapping, Sequence

from rules.checks import Actor, Ask, Plan
from rules.frontier import advancement, check, guide, overview
from rules.frontier.house import SETTINGS, HouseRules
from rules.frontier.reader import BLANK, FrontierReader
from rules.frontier.sheet import FrontierSheet
from rules.line import Vocabulary
from rules.system import Section, System


class Frontier(advancement.Careers, System[FrontierSheet]):
    title = "Frontier"
    dice = "2d6"
    example = "perception 11"
    blank_sheet = BLANK
    sheet_type = FrontierSheet
    settings = SETTINGS

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._house = HouseRules.chosen(chosen)

    def vocabulary(self, sheet: FrontierSheet) -> Vocabulary:
        return check.vocabulary(sheet, self._house)

    def prepare(self, ask: Ask, actor: Actor[FrontierSheet], rival: Actor[FrontierSheet] | None) -> Plan:
        return check.prepare(ask, actor, rival, self._house)

    def hint(self, sheet: FrontierSheet, skill: str) -> tuple[int | None, str]:
        return overview.hint(sheet, skill, self._house)

    def reader(self, base: FrontierSheet | None) -> FrontierReader:
        return FrontierReader(base)

    def describe(self, sheet: FrontierSheet) -> list[Section]:
        return overview.describe(sheet)

    def summarise(self, sheet: FrontierSheet) -> str:
        return overview.summarise(sheet)

    def topics(self) -> Mapping[str, Sequence[str]]:
        return guide.topics(self._house)

    def rulings(self) -> Sequence[str]:
        return guide.RULINGS
