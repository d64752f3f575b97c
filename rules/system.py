"""What a game must offer, and what it may."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from rules.checks import Actor, Ask, Plan
from rules.line import Vocabulary
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.sheets.reader import SheetReader
from rules.words import key, listing

S = TypeVar("S", bound=Sheet)
S_contra = TypeVar("S_contra", bound=Sheet, contravariant=True)


class Section(NamedTuple):
    """A heading and its lines, as plain text in which `backticks` mark something to type."""

    heading: str
    lines: Sequence[str]


class Setting(Struct, frozen=True):
    """Something a table may change. Values are stored as the text that ``read`` returns."""

    about: str
    default: str
    examples: tuple[str, ...]
    reader: Callable[[str], str] | None = None  # without one, only the examples are allowed

    def read(self, text: str) -> str:
        if key(text) == "default":
            return self.default
        if self.reader:
            return self.reader(text)
        if key(text) not in self.examples:
            raise Refusal(f"That setting is {listing((f'`{each}`' for each in self.examples), 'or')}.")
        return key(text)


class System(Protocol[S]):
    """A game as one table plays it."""

    title: ClassVar[str]
    dice: ClassVar[str]
    example: ClassVar[str]  # a check line that any sheet can roll
    blank_sheet: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    settings: Mapping[str, Setting]

    def __init__(self, chosen: Mapping[str, str]) -> None:
        """Take the settings that the table has changed."""

    def vocabulary(self, sheet: S) -> Vocabulary:
        """The words that this character's check lines may use."""

    def prepare(self, ask: Ask, actor: Actor[S], rival: Actor[S] | None) -> Plan:
        """List the terms and decide secrecy, or refuse. No dice are rolled."""

    def hint(self, sheet: S, skill: str) -> tuple[int | None, str]:
        """The character's bonus in a skill, if it has one, and a word or two on it."""

    def reader(self, base: S | None) -> SheetReader[S]:
        """A reader for a whole sheet, or for changes to ``base``."""

    def describe(self, sheet: S) -> list[Section]:
        """The sheet with every bonus worked out."""

    def summarise(self, sheet: S) -> str:
        """The best skills and any defences, in a line."""

    def topics(self) -> Mapping[str, Sequence[str]]:
        """Every skill and rule, explained."""

    def rulings(self) -> Sequence[str]:
        """How Deft reads what the rulebook leaves open."""


Game = System[Any]


class Proposal(Struct, frozen=True):
    """A change to a sheet, to be shown before it is made."""

    title: str
    lines: Sequence[str]
    sheet: Sheet


@runtime_checkable
class Advancement(Protocol[S_contra]):
    """A game with XP and careers."""

    career_form: ClassVar[str]

    def award(self, sheet: S_contra, xp: int) -> Proposal: ...

    def advance(self, sheet: S_contra, skill: str) -> Proposal: ...

    def affordable(self, sheet: S_contra) -> tuple[list[Section], list[str]]:
        """What the character's XP could buy, and the best buys by name."""

    def change_career(self, sheet: S_contra, text: str) -> Proposal: ...


@runtime_checkable
class Assists(Protocol):
    """A game in which others can help with a check."""

    def helpers_ask(self, plan: Plan) -> Ask:
        """The check that each helper makes first."""


@runtime_checkable
class CampaignSkills(Protocol):
    """A game in which a table can define skills."""

    def define(self, text: str) -> tuple[Mapping[str, str], str, str]:
        """The table's settings after adding, changing or removing a skill; its name; and what was done."""
