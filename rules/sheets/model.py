"""What every sheet holds. Sheets are stored as they are."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

MAX_SHEET = 4000


class Aid(Struct, frozen=True, omit_defaults=True):
    """A talent or a piece of gear."""

    name: str
    bonus: int = 0
    skills: tuple[str, ...] = ()
    condition: str = ""

    def text(self) -> str:
        bonus = f" {self.bonus:+} {', '.join(self.skills)}" if self.skills else ""
        return self.name + bonus + (self.condition and f" ({self.condition})")


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    totals: Mapping[str, int] = {}  # whole bonuses, for an NPC that needs no more
    notes: tuple[str, ...] = ()

    def lines(self) -> Iterator[str]:
        """The game's own part of the text."""
        return iter(())

    def text(self) -> str:
        """The sheet as text that reads back to an equal sheet."""
        totals = labelled("Total", (f"{skill} {bonus:+}" for skill, bonus in self.totals.items()))
        return "\n".join([f"Name: {self.name}", *self.lines(), *totals, *(f"Note: {note}" for note in self.notes)])


def labelled(label: str, items: Iterable[str]) -> list[str]:
    """A line of a sheet, or none if it would be empty."""
    joined = ", ".join(filter(None, items))
    return [f"{label}: {joined}"] if joined else []
