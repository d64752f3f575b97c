"""A check before any dice: what was asked, by whom, and the plan that a game makes of it."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rules.refusal import Refusal
from rules.results import Result, Sum, Term, Verdict
from rules.sheets.model import Aid, Sheet
from rules.throws import Tray
from rules.words import key, listing

S_co = TypeVar("S_co", bound=Sheet, covariant=True)


class Audience(IntEnum):
    """Who may see a roll. The greater wins."""

    OPEN = 0
    PRIVATE = 1
    SECRET = 2


AUDIENCES = {"private": Audience.PRIVATE, "secret": Audience.SECRET}


class Actor(Struct, Generic[S_co], frozen=True):
    id: int
    sheet: S_co
    npc: bool

    @property
    def name(self) -> str:
        return self.sheet.name


class Ask(Struct, frozen=True, omit_defaults=True):
    """A check line, understood. It is stored, so that a check can be amended or answered days later."""

    skill: str = ""
    difficulty: int | None = None
    modifiers: tuple[int, ...] = ()
    aids: tuple[str, ...] = ()
    rival_id: int | None = None
    rival_skill: str = ""
    options: Mapping[str, str] = {}  # in the game's own words
    audience: Audience = Audience.OPEN
    note: str = ""
    hidden: bool = False  # the difficulty is the GM's secret
    wants_help: bool = False
    helpers: tuple[tuple[str, Verdict], ...] = ()

    @property
    def situation(self) -> tuple[Term, ...]:
        return tuple([Term("situation", value) for value in self.modifiers])

    def require_one_target(self, rival: Actor[Sheet]) -> None:
        if not self.skill:
            raise Refusal(f"A check against {rival.name} needs a skill, before `vs`.")
        if self.difficulty is not None:
            raise Refusal(f"That check is against both {rival.name} and {self.difficulty}. Keep one.")

    def veil(self, rival: Actor[Sheet] | None) -> str:
        """What players are told that the check is against, if they may not know the number."""
        if rival and (rival.npc or self.hidden):
            return rival.name
        return "a hidden target" if self.hidden else ""


class Plan(Struct, frozen=True):
    """A check that can be made: its terms are known and its secrecy is decided."""

    ask: Ask
    actor: Actor[Sheet]
    skill: str
    against: str
    veil: str
    terms: tuple[Term, ...]
    secret: bool
    offers: tuple[Aid, ...]  # on the sheet and might apply, but not named

    @property
    def audience(self) -> Audience:
        return Audience.SECRET if self.secret else self.ask.audience

    @property
    def tells_gm(self) -> bool:
        """Whether an open roll finds something out that only a GM is told."""
        return False

    @property
    def hides_something(self) -> bool:
        return bool(self.veil or self.tells_gm or self.actor.npc)

    @abstractmethod
    def resolve(self, tray: Tray) -> Result:
        """Roll, and say what the dice mean."""

    def result(self, verdict: Verdict | None, sums: tuple[Sum, ...], **more: Any) -> Result:
        """Made here, so that no game can forget what must be hidden."""
        facts = self.actor.name, self.skill, self.against, verdict, sums
        return Result(*facts, note=self.ask.note, veil=self.veil, by_npc=self.actor.npc, **more)


def named_aids(ask: Ask, sheet: Sheet, aids: Collection[Aid], skills: Collection[str]) -> list[Aid]:
    """The talents or gear that a line names, each of which must apply to one of these skills."""
    found = []
    for name in ask.aids:
        same = [aid for aid in aids if key(aid.name) == key(name)]
        if not same:
            raise Refusal(f"{name} is not on {sheet.name}'s sheet.")
        fitting = next((aid for aid in same if any(skill in aid.skills for skill in skills)), None)
        if fitting is None:
            uses = [skill for aid in same for skill in aid.skills]
            helps = f"counts only for {listing(uses)}" if uses else f"has no bonus on {sheet.name}'s sheet"
            raise Refusal(f"{name} {helps}. If the GM allows it here, add the number, such as `+1`.")
        found.append(fitting)
    return found
