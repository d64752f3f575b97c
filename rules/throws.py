"""Dice as they fell, and the tray that checks roll them in."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

# Like ``secrets.randbelow``: one call is one die, numbered from 0.
Randbelow = Callable[[int], int]

# What became of a die. These are bits, and they are stored.
DROPPED, REROLLED, EXPLODED, JOINED, HIT, MISS = 1, 2, 4, 8, 16, 32


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice of one kind, in the order rolled."""

    sides: int
    faces: tuple[int, ...]
    marks: tuple[int, ...] = ()  # one for each face, or none at all
    fudge: bool = False
    label: str = ""
    subtracted: bool = False

    @property
    def value(self) -> int:
        kept = sum(self.faces)
        if self.marks:
            kept -= sum(face for face, mark in zip(self.faces, self.marks, strict=True) if mark & DROPPED)
        return -kept if self.subtracted else kept


class Tray:
    """Rolls a check's dice and remembers what each was for, so that an amended check can have the same ones."""

    def __init__(self, randbelow: Randbelow, earlier: Mapping[str, Sequence[int]] | None = None) -> None:
        self._randbelow = randbelow
        self.faces = {purpose: list(faces) for purpose, faces in earlier.items()} if earlier else {}

    def roll(self, purpose: str, count: int, sides: int, turn: int = 0) -> tuple[int, ...]:
        """Dice for a purpose. A check that is made several times over numbers its turns."""
        faces = self.faces.setdefault(f"{purpose} {turn}" if turn else purpose, [])
        while len(faces) < count:
            faces.append(self._randbelow(sides) + 1)
        return tuple(faces[:count])
