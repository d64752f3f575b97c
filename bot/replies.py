"""What a use-case answers with. The types decide who can see it."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

from rules.refusal import Refusal

MAX_ACTION = 100
MAX_FORM_TEXT = 4000


class Tone(IntEnum):
    """A card's colour. The words always say the same."""

    PLAIN = 0x5865F2
    GOOD = 0x2D9D5C
    BAD = 0xD83C3E
    SECRET = 0x8E5CD9
    MISTAKE = 0xE8A13A


class Button(NamedTuple):
    label: str
    action: str  # an action's name and arguments, joined by colons
    primary: bool = False
    danger: bool = False


class Menu(NamedTuple):
    prompt: str
    action: str
    options: Sequence[tuple[str, str]]  # label and value


class File(NamedTuple):
    name: str
    data: bytes
    alt_text: str = ""  # set for a picture, which is then shown in the card


Row = Sequence[Button] | Menu


def rows_of(buttons: Iterable[Button]) -> list[Row]:
    """Buttons in rows of five, less any whose action is too long for Discord."""
    fitting = [button for button in buttons if len(button.action) <= MAX_ACTION][:25]
    return [fitting[at : at + 5] for at in range(0, len(fitting), 5)]


class Card(Struct, frozen=True):
    """The title and lines are markdown, in which users' text is already escaped."""

    title: str
    lines: Sequence[str] = ()
    tone: Tone = Tone.PLAIN
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    above: str = ""  # for mentions, which phones do not always turn into names inside a card
    footer: str = ""  # small print, as plain text


class Sealed(Struct, frozen=True):
    """A card for GMs' eyes. Nothing that reaches a channel accepts one."""

    card: Card


class Direct(NamedTuple):
    """A DM, sent after the reply. If it is refused, it goes nowhere else."""

    user_id: int
    card: Card | Sealed
    if_refused: str = ""  # told privately to whoever acted


class Post(NamedTuple):
    """A message in a channel that shows nothing of the command behind it."""

    channel_id: int
    card: Card
    if_refused: str = (
        "Deft could not post in the table's channel. It needs View Channel, Send Messages and Embed Links there."
    )


class Redraw(NamedTuple):
    """A public card from earlier, brought up to date."""

    channel_id: int
    message_id: int
    card: Card
    if_refused: str = ""


Notice = Direct | Post | Redraw


class Public(NamedTuple):
    card: Card
    notices: Sequence[Notice] = ()
    in_place: bool = False  # of the public card whose button was pressed


class Private(NamedTuple):
    card: Card | Sealed
    notices: Sequence[Notice] = ()
    in_place: bool = False  # of the private card whose button was pressed


class Form(NamedTuple):
    title: str
    label: str
    hint: str
    text: str
    action: str  # which gets the text as its last argument
    max_length: int = MAX_FORM_TEXT
    below: str = ""  # markdown, to be read while typing


Reply = Public | Private | Form


class Fixable(Refusal):
    """A refusal with buttons that lead on from it."""

    def __init__(self, sentence: str, buttons: Iterable[Button]) -> None:
        super().__init__(sentence)
        self.rows = rows_of(buttons)
