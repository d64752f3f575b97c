"""Fluid: 3d6 + bonus against 10, where the margin is the result."""

from collections.abc import Mapping, Sequence

from rules.checks import Actor, Ask, Plan
from rules.fluid import check, guide, house, overview, words
from rules.fluid.reader import BLANK, FluidReader
from rules.fluid.sheet import FluidSheet
from rules.line import Vocabulary
from rules.system import Section, System


class Fluid(System[FluidSheet]):
    title = "Fluid"
    dice = "3d6"
    example = "spot 12"
    blank_sheet = BLANK
    sheet_type = FluidSheet

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self._house = house.HouseRules.chosen(chosen)
        self.settings = house.settings(self._house.skills)

    def vocabulary(self, sheet: FluidSheet) -> Vocabulary:
        return words.vocabulary(sheet, self._house.skills)

    def prepare(self, ask: Ask, actor: Actor[FluidSheet], rival: Actor[FluidSheet] | None) -> Plan:
        return check.prepare(ask, actor, rival, self._house)

    def hint(self, sheet: FluidSheet, skill: str) -> tuple[int | None, str]:
        return overview.hint(sheet, skill, self._house)

    def reader(self, base: FluidSheet | None) -> FluidReader:
        return FluidReader(base, self._house.skills)

    def describe(self, sheet: FluidSheet) -> list[Section]:
        return overview.describe(sheet, self._house)

    def summarise(self, sheet: FluidSheet) -> str:
        return overview.summarise(sheet, self._house)

    def topics(self) -> Mapping[str, Sequence[str]]:
        return guide.topics(self._house)

    def rulings(self) -> Sequence[str]:
        return guide.rulings(self._house)

    def helpers_ask(self, plan: Plan) -> Ask:
        return check.helpers_ask(plan)

    def define(self, text: str) -> tuple[Mapping[str, str], str, str]:
        return house.define(self._chosen, text)
