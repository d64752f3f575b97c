"""The words after a roll. None that could have been meant as an instruction is ever taken for a note."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.checks import AUDIENCES, Audience
from rules.refusal import Refusal
from rules.words import key, quote

EDGES = {"adv": "kh", "advantage": "kh", "dis": "kl", "disadv": "kl", "disadvantage": "kl"}
_INSTRUCTIONS = {
    "`4d6kh3` or `4d6dl1`": """keep keeps keeping kept drop drops dropping dropped discard discarding take taking
        highest higher lowest lower largest smallest best worst k kh kl dh dl""",
    "`3d6!`": "explode explodes exploded exploding e ie",
    "`2d6ro1`": "reroll rerolls rerolled rerolling ro rr",
    "`1d20 + 3` or `2d6 * 2`": "plus minus add subtract times divided double doubled half halved x",
    "`2# 1d20`": "twice thrice repeat",
    "`2d6 >= 8`": "vs versus dc",
    "`1d20 secret` or `1d20 private`": "secretly privately hidden hide whisper whispered blind gm",
    "`1d20 adv` or `1d20 dis`": "avd dsi disad advantaged disadvantaged",
}
_ADVICE = {word: advice for advice, words in _INSTRUCTIONS.items() for word in words.split()}
RESERVED = frozenset({*EDGES, *AUDIENCES, *_ADVICE, "with", "d"})
_MAKES_IT_PROSE = frozenset("no not without ignore ignoring the a an any my your his her its our their".split())
_COSTLY_TO_MISTYPE = (*AUDIENCES, "advantage", "disadvantage")
_ARITHMETIC = re.compile(r"[\d+*/<>=^%]|(?<![^\W\d])-|-(?![^\W\d])|^!|\bdf\b", re.IGNORECASE)


class Trailing(NamedTuple):
    edge: str
    audience: Audience
    note: str


def read_trailing(text: str, macros: Collection[str]) -> Trailing:
    edge, audience, note = "", Audience.OPEN, list[str]()
    for typed in text.split():
        word = key(typed)
        before = key(note[-1]) if note else ""
        if (word in AUDIENCES or word in EDGES) and before in _MAKES_IT_PROSE:
            raise Refusal(f"If {quote(typed)} is part of the note, put `#` before that. If not, put it after the dice.")
        if word in AUDIENCES:
            audience = max(audience, AUDIENCES[word])
        elif word in EDGES:
            if edge not in ("", EDGES[word]):
                raise Refusal("That asks for both advantage and disadvantage. Keep one, or neither.")
            edge, note = EDGES[word], note[:-1] if before == "with" else note
        else:
            _refuse_if_not_plain(typed, word, macros)
            note.append(typed)
    return Trailing(edge, audience, " ".join(note))


def _refuse_if_not_plain(typed: str, word: str, macros: Collection[str]) -> None:
    as_note = "To keep it as a note, put `#` before it."
    if _ARITHMETIC.search(typed) or _ARITHMETIC.search(word) or any(map(str.isdigit, typed)):
        forms = "`2d6+1`, `4d6dl1` or `3#1d20`"
        raise Refusal(f"{quote(typed)} is not joined to the roll. Its parts go together as in {forms}. {as_note}")
    if typed.casefold().strip(".,;:!?()") in macros:
        raise Refusal(f"{quote(typed)} is one of your macros. To add it, put `+` before it. {as_note}")
    for part in word.split():
        if part in _ADVICE:
            raise Refusal(f"{quote(typed)} reads like an instruction. Write it as in {_ADVICE[part]}. {as_note}")
        if near := len(part) > 4 and process.extractOne(part, _COSTLY_TO_MISTYPE, scorer=OSA.distance, score_cutoff=1):
            raise Refusal(f"{quote(typed)} may be a slip for `{near[0]}`. {as_note}")
