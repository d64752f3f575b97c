"""Who a check line is about: ``as Jacob`` and ``vs Guard 2``."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules.checks import Actor, Ask
from rules.line import Line, LineReader
from rules.names import SHORTEST_START, Names
from rules.refusal import Refusal
from rules.system import Game
from rules.words import key, listing, quote

_BEFORE_A_NAME = frozenset({"as", "vs", "versus", "against", "inspect"})
_LONGEST_NAME = 30  # in words


def _is_number(word: str) -> bool:
    return word.lstrip("+-").isdecimal()


def mentions(line: Line) -> list[tuple[str, ...]]:
    """The words at each place where a line may name a character, so that only those need fetching."""
    words = line.words
    if _BEFORE_A_NAME.isdisjoint(words):
        return []
    places = [at for at, word in enumerate(words[:-1], 1) if word in _BEFORE_A_NAME]
    # `vs 2nd Guard` may name someone, and `vs 11 +1` cannot.
    places = [at for at in places if not all(map(_is_number, words[at : at + 2]))]
    return [words[at : at + _LONGEST_NAME] for at in places[:4]]


class Cast(Struct, frozen=True):
    """The characters that a line may mean. Within each field, earlier groups are preferred."""

    playable: Sequence[Sequence[Actor[Any]]] = ()
    opponents: Sequence[Sequence[Actor[Any]]] = ()


def _leading(
    words: Sequence[str], groups: Sequence[Sequence[Actor[Any]]], starts: bool = True
) -> tuple[int, Actor[Any]]:
    """The character whose name these words begin with: the longest whole name, or else the start of one."""
    keyed = [[(key(actor.name), actor) for actor in group] for group in groups]
    for whole in (True, False) if starts else (True,):
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            typed = " ".join(words[:length])
            if typed.isdecimal():  # a difficulty, even if someone goes by that number
                continue
            if not whole and (len(typed) < SHORTEST_START or _is_number(words[length - 1])):
                continue
            for group in keyed:
                found = [actor for name, actor in group if name == typed or (not whole and name.startswith(typed))]
                if len(found) > 1 and whole:
                    raise Refusal(f"Two characters here are called {found[0].name}. Rename one with `/sheet set`.")
                if len(found) > 1:
                    raise Refusal(f"{quote(typed)} could be {listing((each.name for each in found[:10]), 'or')}.")
                if found:
                    return length, found[0]
    raise LookupError


def speaker(line: Line, usual: Actor[Any], game: Game, cast: Cast) -> tuple[Actor[Any], Line]:
    """The character that rolls, and the line without its ``as`` clause."""
    words = line.words
    if "as" not in words:
        return usual, line
    aids, at = game.vocabulary(usual.sheet).aids, 0
    while at < len(words):
        if words[at] == "as":
            try:
                length, actor = _leading(words[at + 1 :], cast.playable)
            except LookupError:
                pass
            else:
                end = at + 1 + length
                return actor, Line(words[:at] + words[end:], line.note, words[at:end])
        at += aids.leading(words, at)[0] or 1  # a talent may be called Tough as Nails
    return usual, line


def read_check(
    line: Line, actor: Actor[Any], game: Game, cast: Cast, earlier: Ask | None = None
) -> tuple[Ask, Actor[Any] | None]:
    """What a line asks, and of which opponent. Given an earlier check, the line amends it."""

    def find_rival(words: Sequence[str]) -> tuple[int, Actor[Any], Names]:
        # In `vs hard`, the difficulty beats the start of Hardy's name.
        length, rival = _leading(words, cast.opponents, starts=not vocabulary.reserves(words[0]) if words else False)
        if rival.id == actor.id:
            raise Refusal(f"{actor.name} needs an opponent other than {actor.name}.")
        return length, rival, game.vocabulary(rival.sheet).skills

    vocabulary = game.vocabulary(actor.sheet)
    reader = LineReader(line, vocabulary, find_rival, earlier)
    ask = reader.read()
    if not (ask.skill or ask.modifiers or ask.options):
        raise Refusal(f"Name a skill, as in `{game.example}`, or give a bonus, as in `+3 11`.")
    return ask, reader.rival
