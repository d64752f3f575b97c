"""Completing a check line as it is typed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.line import Vocabulary, split_note
from rules.sheets.model import Sheet
from rules.system import Game
from rules.words import key, signed, words

MAX_SUGGESTIONS = 25
MAX_LENGTH = 100
_CHANGES_THE_BONUS = frozenset({"using", "with"})
_TAKES_THE_NEXT_WORD = frozenset({"as", "vs", "versus", "against", "inspect", *_CHANGES_THE_BONUS})


class Suggestion(NamedTuple):
    label: str
    value: str


def suggest_checks(text: str, sheet: Sheet, game: Game, bonuses: bool = True) -> list[Suggestion]:
    """The line as typed, with each skill that it could mean spelled out. Nothing else in it is lost."""
    if len(text) > MAX_LENGTH:
        return []
    line, note = split_note(text)
    typed, note = line.split(), note and f" # {note}"
    vocabulary = game.vocabulary(sheet)
    start, stop, skills = _skill_in(typed, vocabulary)
    bonuses = bonuses and _CHANGES_THE_BONUS.isdisjoint(map(key, typed))
    hints = {skill: game.hint(sheet, skill) if bonuses else (None, "") for skill in skills}
    if not typed:
        skills = sorted(
            skills, key=lambda skill: (hints[skill][0] is None, bool(hints[skill][1]), -(hints[skill][0] or 0))
        )
    suggestions = []
    for skill in skills[:MAX_SUGGESTIONS]:
        value = " ".join([*typed[:start], skill, *typed[stop:]])
        bonus, remark = hints[skill]
        shown = ("" if bonus is None else f" {signed(bonus)}") + (remark and f" ({remark})")
        label = f"{value} ·{shown}{note}" if shown else value + note
        if len(value + note) <= MAX_LENGTH:
            suggestions.append(Suggestion(label if len(label) <= MAX_LENGTH else value + note, value + note))
    return suggestions


def _skill_in(typed: Sequence[str], vocabulary: Vocabulary) -> tuple[int, int, Sequence[str]]:
    """Which of the typed words stand for the skill, and what they could mean."""
    skills = vocabulary.skills
    if not typed:
        return 0, 0, skills.all
    spans = [(start, stop, key(" ".join(typed[start:stop]))) for start, stop in _spans(typed, vocabulary)]
    for start, stop, phrase in spans:
        may_be_skill = skills.whole(phrase) or not vocabulary.reserves(phrase.rpartition(" ")[2])
        if may_be_skill and (found := skills.starting(phrase)):
            return start, stop, found
    for start, stop, phrase in spans:
        # A near miss may not swallow a number or a keyword, which would then be lost.
        if phrase.isalpha() and not vocabulary.reserves(phrase) and (found := skills.near(phrase)):
            return start, stop, found
    return 0, 0, ()


def _spans(typed: Sequence[str], vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    """Runs of words that might be the skill: the leftmost first, then the longest."""
    start = 0
    while start < len(typed):
        if key(typed[start]) in _TAKES_THE_NEXT_WORD:
            start += 2
            continue
        rest = words(" ".join(typed[start:]))
        aid_length = vocabulary.aids.leading(rest, 0)[0]
        if aid_length > vocabulary.skills.leading(rest, 0)[0]:
            start += aid_length
            continue
        if key(typed[start]):
            yield from ((start, stop) for stop in range(min(len(typed), start + 5), start, -1))
        start += 1


def suggest_difficulties(text: str, vocabulary: Vocabulary) -> list[Suggestion]:
    """The named difficulties that start with what is typed."""
    named = (f"{name} {value}" for name, value in vocabulary.difficulties.items())
    return [Suggestion(each, each) for each in named if key(each).startswith(key(text))]
