"""Words and numbers as people type them, and small pieces of sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.refusal import Refusal

MAX_LINE = 500
MAX_DIGITS = 9
MAX_NAME = 60

DASHES = dict.fromkeys(map(ord, "−–—‐‑‒﹣"), "-")
_LOOKALIKES = DASHES | dict.fromkeys(map(ord, "’‘`ʼ"), "'") | dict.fromkeys(map(ord, "“”„"), '"') | {ord("≥"): ">="}
_LOOKALIKES |= {ord("©"): "(c)"}  # what a phone makes of it
# Control characters, and the invisible ones that reorder or hide text. Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_LETTER = r"[^\W\d_]"
# Punctuation that could change a number is a word of its own, so that `+1.5` or `2*3` is refused, not misread.
_WORD = re.compile(
    rf"""({_LETTER}+|(?:[+-]\s*)?\d+(?:[.,]\d+)?|>=)
    |[()\[\]{{}}:;!?"_#·=,@]|\.(?!\d)|(?<={_LETTER})[-/\\](?={_LETTER})
    |(\S)""",
    re.VERBOSE,
)


def visible(text: str) -> str:
    """The text without characters that cannot be seen."""
    return _INVISIBLE.sub("", text)


def one_line(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join((text if text.isascii() and text.isprintable() else visible(text)).split())


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    # A superscript or a fraction is no digit, and a ligature of whole words is best left as one letter.
    if len(parts) > 4 or unicodedata.category(character) == "No":
        return character
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_LOOKALIKES)


def words(text: str) -> list[str]:
    """Split text into words and numbers, free of case, accents and punctuation."""
    if not text.isascii():
        text = "".join(map(_folded, visible(text)))
    found = _WORD.findall(text.casefold().replace("'", "").replace("\0", ""))
    return [symbol or "".join(word.split()) for word, symbol in found if word or symbol]


def key(text: str) -> str:
    """The form in which two spellings of a name are equal."""
    return " ".join(words(text))


def within_line_limit(text: str) -> str:
    if len(text) > MAX_LINE:
        raise Refusal(f"That line has {len(text):,} characters, and the limit is {MAX_LINE}.")
    return text


def number(digits: str) -> int:
    """A whole number, signed or not, of a length that is allowed."""
    if len(digits) > MAX_DIGITS and len(digits.lstrip("+-")) > MAX_DIGITS:
        raise Refusal(f"A number can have at most {MAX_DIGITS} digits.")
    return int(digits)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    """Something the user typed, fit to stand in a refusal."""
    return f"`{shorten(one_line(text).replace('`', chr(39)), 80) or ' '}`"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def listing(items: Iterable[str], last: str = "and") -> str:
    """``a, b and c``."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
