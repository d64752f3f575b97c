"""Reading one sheet's rows, entry by entry. Each game adds its own labels."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from rules.names import Names, doubt
from rules.refusal import Refusal
from rules.sheets.entries import CELL, cells, checked_name, split_bonus
from rules.sheets.layout import Row
from rules.sheets.model import Sheet
from rules.words import key, one_line, quote

S = TypeVar("S", bound=Sheet)

LABELS: Mapping[str, Sequence[str]] = {
    "Name": ["Character", "Character name"],
    "Note": ["Notes", "Remarks", "Comments"],
    "Player": ["Player name"],
    "Total": ["Totals"],
    "Remove": ["Delete"],
    "Skills": ["Characteristics", "Stats", "Attributes"],
}
_FREE_TEXT = ("Name", "Player", "Talent", "Gear", "Style", "Former careers")  # in which any word may follow a comma
_ONE_VALUE = ("Name", "Player", "Career", "Species")
_NOTHING = ("none", "n a", "nil")
_LABELLED = re.compile(r"([^:=]{1,30})[:=](.*)", re.DOTALL)
_COLUMN_TITLES = re.compile(
    r"(?:(?:field|value|name|key|item|skill|rank|stat|score|characteristic|attribute|type|bonus|modifier)s? ?)+"
)
_ENDS_LIKE_AN_ENTRY = re.compile(r"(?<![\d:/.-])[+-]?\d{1,2}(?: \S+)?$|\(.\)")
_TITLE_WORD = re.compile(r"sheet|table|party|page|campaign|character|export|report|session", re.IGNORECASE)


class Mistake(NamedTuple):
    line: int  # 0 for the sheet as a whole
    sentence: str


class Stray(Refusal):
    """An entry that resembles nothing on a sheet. At the very top, it is a title."""


class _Entry(Struct):
    label: str
    value: str


class SheetReader(ABC, Generic[S]):
    """Gathers a sheet and every mistake in it. Given a base, the rows are changes to that sheet."""

    labels: ClassVar[Names]
    example: ClassVar[str]  # entries that would work

    def __init__(self, base: S | None) -> None:
        self.base = base
        self.name = base.name if base else ""
        self.totals = dict(base.totals) if base else {}
        self.notes = list(base.notes) if base else []
        self.mistakes: list[Mistake] = []
        self.remarks: list[str] = []
        self.understood = 0
        self.guess = ""  # how it read something that sheets in one file must agree on
        self.line = 0
        self._said: dict[str, object] = {}

    @abstractmethod
    def finish(self) -> S:
        """The sheet, after any checks that need all of it."""

    @abstractmethod
    def rollable(self, text: str) -> str | None:
        """The skill or stat that the text names in full."""

    def take(self, label: str, value: str) -> None:
        """Take one of the game's own entries. The label is empty for one such as ``AGI 3``."""
        raise self.unread(value, value, self.labels)

    def remove(self, name: str) -> bool:
        """Take something off the sheet, if it is there."""
        return False

    def stands_alone(self, cell: str) -> bool:
        """Whether a cell is a whole entry, and so ends the list before it."""
        return False

    def continues(self, entry: str, cell: str) -> bool:
        """Whether a cell belongs to the unlabelled entry before it, as in ``AGI,3``."""
        return False

    def total_title(self, text: str) -> str | None:
        """What a total bonus for this is kept under."""
        return self.rollable(text)

    def is_heading(self, cell: str) -> bool:
        return bool(self._label(cell) or self.rollable(cell))

    def read(self, rows: Sequence[Row]) -> S:
        open_list = ""
        for self.line, text in rows:
            if _COLUMN_TITLES.fullmatch(key(text)) and not _LABELLED.match(text) and self._label(text) != "Name":
                continue
            for entry in self._entries(text):
                if entry.label or self.stands_alone(entry.value):
                    open_list = "" if entry.value else entry.label
                elif open_list in _ONE_VALUE and re.search(r"[:\t]", text):
                    open_list = ""  # it was left blank, and this is another field
                if entry.value and not (entry.label not in ("", "Name", "Note") and key(entry.value) in _NOTHING):
                    self.understood += entry.label == "Name"
                    with self.noting_mistakes(text):
                        if open_list and not entry.label and entry.value.endswith(":"):
                            raise Refusal(
                                f"{quote(entry.value[:-1])} has no value. Put it beside {open_list}, or remove it."
                            )
                        self._take(entry.label or open_list, entry.value)
                        self.understood += 1
        self.line = 0
        if not self.name and "The name" not in self._said:
            self.mistakes.append(Mistake(0, "The sheet needs a name, on a line such as `Name: Ruth`."))
        return self.finish()

    @contextmanager
    def noting_mistakes(self, row: str = "") -> Iterator[None]:
        """Record a refusal against the current line, and carry on."""
        try:
            yield
        except Refusal as refusal:
            on_top = isinstance(refusal, Stray) and not (self.base or self.understood or self.mistakes)
            if on_top and (_TITLE_WORD.search(row) or not _ENDS_LIKE_AN_ENTRY.search(row)):
                remark = f"Skipped {quote(row)} as a title."
                self.remarks += [remark] * (remark not in self.remarks)
            else:
                self.mistakes.append(Mistake(self.line, str(refusal)))

    def each(self, items: Sequence[str], take: Callable[[str], object]) -> None:
        """Take the items of a list, so that one mistake does not hide the next."""
        for item in items:
            with self.noting_mistakes():
                take(item)

    def once(self, what: str, value: object) -> None:
        if self._said.setdefault(what, value) != value:
            raise Refusal(f"{what} is given twice, as {self._said[what]} and {value}. Keep one.")

    def unread(self, text: str, name: str, known: Names) -> Refusal:
        """The refusal for an entry that begins with an unknown name."""
        near = (*(label for label in self.labels.near(key(name)) if label != "Remove"), *known.near(key(name)))
        if near and key(name) != key(near[0]):
            return Refusal(doubt(name, "something a sheet holds", (), near[:4]))
        return Stray(
            f"{quote(text)} is not understood. Entries look like {self.example}; free text goes after `Note:`."
        )

    def _label(self, text: str) -> str:
        found = self.labels.whole(key(text).rstrip("0123456789 ")) if len(text) <= 30 else ()
        return found[0] if found else ""

    def _labelled(self, cell: str, may_be_bare: bool) -> _Entry | None:
        if (match := _LABELLED.fullmatch(cell)) and (label := self._label(match[1])):
            return _Entry(label, match[2].strip())
        if may_be_bare and not self.stands_alone(cell):
            parts = cell.split()
            for length in (2, 1):
                found = self.labels.whole(key(" ".join(parts[:length])))
                # "Character sheet" is a title, not someone called Sheet.
                if found and (found[0] != "Name" or key(parts[0]) == "name" or length == len(parts)):
                    return _Entry(found[0], re.sub(r"^(?:[-–—]|is) ", "", " ".join(parts[length:])))
        return None

    def _entries(self, text: str) -> list[_Entry]:
        entries: list[_Entry] = []
        end = 0
        for match in CELL.finditer(text):
            cell = match[0].strip()
            last = entries[-1] if entries else None
            gap, end = text[end : match.start()], match.start() + len(match[0].rstrip())
            may_be_bare = not last or last.label not in _FREE_TEXT or "\t" in gap or cell.lower().startswith("remove ")
            if not cell:
                end -= len(gap)
            elif last and not last.label and self.continues(last.value, cell):
                last.value += f" {cell}"
            elif last and last.label and not last.value and not self._labelled(cell, may_be_bare=False):
                last.value = cell
            elif last and last.label == "Note":
                last.value += gap + text[match.start() : end]
            elif entry := self._labelled(cell, may_be_bare):
                entries.append(entry)
            elif last and last.label not in ("", "Skills") and not self.stands_alone(cell):
                last.value += gap + text[match.start() : end]
            else:
                entries.append(_Entry("", cell))
        if entries and entries[-1].label == "Note" and entries[-1].value:
            entries[-1].value += text[end:]
        return entries

    def _runs_on(self, value: str) -> bool:
        """Whether another entry starts part of the way through a value."""
        parts = value.split()[:30]
        tails = (" ".join(parts[at : at + length]).rstrip(",;.") for at in range(1, len(parts)) for length in (1, 2))
        return any(self._labelled(tail, may_be_bare=False) or self.stands_alone(tail) for tail in tails)

    def _take(self, label: str, value: str) -> None:
        if label in _ONE_VALUE and self._runs_on(value):
            self._said.setdefault(f"The {label.lower()}", value)
            raise Refusal(f"{quote(value)} runs on from the {label.lower()} into another entry. Put a comma between.")
        match label:
            case "Name":
                self.once("The name", one_line(value))
                self.name = checked_name(value)
            case "Note" | "Player":
                self.notes.append(one_line(value if label == "Note" else f"Played by {value}"))
            case "Total":
                self.each(cells(value), self._take_total)
            case "Remove":
                self.each(cells(value), self._remove)
            case _:
                self.take("" if label == "Skills" else label, value)

    def _take_total(self, text: str) -> None:
        name, bonus, rest = split_bonus(text) or (text, None, "")
        if bonus is None or rest or not (skill := self.total_title(name)):
            raise Refusal(f"{quote(text)} is not a skill's full name and a signed bonus, such as `+4`.")
        self.set_total(skill, bonus)

    def set_total(self, skill: str, bonus: int) -> None:
        self.once(f"The total for {skill}", bonus)
        self.totals[skill] = bonus

    def _remove(self, name: str) -> None:
        if self._label(name) == "Note" and self.notes:
            self.notes.clear()
        elif self.totals.pop(self.total_title(name) or "", None) is None and not self.remove(name):
            raise Refusal(f"{quote(name)} is not on the sheet.")
