"""Reading a check line such as ``stealth hard +1 rover # past the camp``."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.checks import AUDIENCES, Actor, Ask
from rules.names import SHORTEST_START, Names, doubt, names_of
from rules.refusal import Refusal
from rules.sheets.model import Aid
from rules.words import key, number, one_line, quote, within_line_limit, words

MAX_MODIFIERS = 10
_VERSUS = ("vs", "versus", "against", "dc", "difficulty", "target", ">=")
KEYWORDS = frozenset({*_VERSUS, *AUDIENCES, "as"})
# What a suggestion shows after the line: "· +1 (untrained)". Discord sometimes submits it, or more is typed after.
_LABEL = re.compile(r"·\s*(?:[+−-]\d+)?\s*(?:\([^()]*\))?")
_LOOSE_DASH = re.compile(r"[^\W\d] +[-–—] +([6-9]|[1-9][0-9])\b")  # too large to be taken for a penalty unasked


class Line(NamedTuple):
    words: tuple[str, ...]
    note: str
    speaker: tuple[str, ...] = ()  # the ``as`` clause, once it has been taken out of the words


def split_note(text: str) -> tuple[str, str]:
    """An option's text without any suggestion label, and its note."""
    text, _, note = text.partition("#")
    return _LABEL.sub(" ", text) if "·" in text else text, note and one_line(note)


@lru_cache(maxsize=1024)
def split_line(*options: str) -> Line:
    """Read a command's options as one line."""
    within_line_limit(" ".join(filter(None, options)))
    parts = [split_note(option) for option in options if option]
    if dash := _LOOSE_DASH.search(" ".join(text for text, _ in parts)):
        raise Refusal(
            f"Is {dash[1]} the difficulty or a penalty? Write `{dash[1]}` or `-{dash[1]}`, without the space."
        )
    typed = tuple(word for text, _ in parts for word in words(text))
    return Line(typed, " ".join(note for _, note in parts if note))


class Vocabulary(Struct, frozen=True):
    skills: Names
    aids: Names
    difficulties: Mapping[str, int]  # by name
    keywords: Mapping[str, Callable[[LineReader], None]]  # the game's own; each reads what follows it
    units: Mapping[str, str] = {}  # a number before one of these sets that option
    two_skills: str = ""  # what else a line that names two may have meant
    carried: Sequence[Aid] = ()  # the aids themselves

    def reserves(self, word: str) -> bool:
        """Whether a word means something else, and so never stands for the start of a skill."""
        return word in KEYWORDS or word in self.keywords or any(key(name) == word for name in self.difficulties)


class LineReader:
    """Reads whole names, keywords and numbers first, and then tries what is left as the starts of names."""

    def __init__(
        self,
        line: Line,
        vocabulary: Vocabulary,
        find_rival: Callable[[Sequence[str]], tuple[int, Actor[Any], Names]],
        earlier: Ask | None = None,
    ) -> None:
        self._line, self._words, self._at = line, line.words, 0
        self._vocabulary, self._find_rival = vocabulary, find_rival
        self._skills = vocabulary.skills
        self._skills_at = [(-1, earlier.skill)] if earlier else []
        self._rival_at: int | None = None
        self._loose: list[int] = []
        self._maybe_aids: Sequence[str] = ()  # what the opponent's skill could also have meant
        self._said: dict[str, object] = {}
        self.ask = earlier or Ask(note=line.note)
        self.rival: Actor[Any] | None = None

    def read(self) -> Ask:
        while self._at < len(self._words):
            self._read_next()
        while self._loose:
            self._read_start()
        return self._place_skills()

    # For a game's keywords

    def change(self, **fields: Any) -> None:
        self.ask = replace(self.ask, **fields)

    def set_option(self, name: str, value: str = "yes") -> None:
        if self.ask.options.get(name) == value:
            raise Refusal(f"That check already has its `{name}`, which counts only once.")
        self._once(name, value)
        self.change(options={**self.ask.options, name: value})

    def take(self, names: Names) -> str | None:
        """Consume one of these names if it comes next."""
        length, found = names.leading(self._words, self._at)
        self._at += length
        return found[0] if found else None

    def take_rival(self) -> None:
        length, self.rival, self._skills = self._find_rival(self._words[self._at :])
        self._once("opponent", self.rival.name)
        self._rival_at, self._at = self._at, self._at + length
        self.change(rival_id=self.rival.id, rival_skill="")

    # The first pass

    def _read_next(self) -> None:
        at, vocabulary = self._at, self._vocabulary
        word = self._words[at]
        skill_length, skills = self._skills.leading(self._words, at)
        aid_length, any_form = vocabulary.aids.leading(self._words, at)
        aids = tuple(aid for aid in any_form if key(aid).count(" ") + 1 == aid_length)  # short forms wait their turn
        if self._read_named_difficulty(at_least=max(skill_length, aid_length if aids else 0) + 1):
            return
        self._at += 1
        has_its_skills = len(self._skills_at) >= (1 if self._rival_at is None else 2)
        if aids and (aid_length, has_its_skills) > (skill_length, False):
            self._at = at + aid_length
            self._add_aid(aids[0])
        elif skills:
            self._at = at + skill_length
            self._skills_at.append((at, self._only(skills, at, self._at)))
            if self._rival_at is not None and aid_length == skill_length:
                self._maybe_aids = any_form
        elif word.isdecimal():
            self._read_number(word)
        elif word[0] in "+-" and word[1:].isdecimal():
            self._add_modifier(number(word))
        elif word in AUDIENCES:
            self.change(audience=max(self.ask.audience, AUDIENCES[word]))
        elif word in _VERSUS:
            self._read_versus(word)
        elif word in vocabulary.keywords:
            vocabulary.keywords[word](self)
        elif word == "as":
            raise Refusal("After `as` comes one of your characters. `/sheet list` shows them.")
        else:
            self._loose.append(at)

    def _read_named_difficulty(self, at_least: int = 1) -> bool:
        difficulties = self._vocabulary.difficulties
        length, found = names_of(*difficulties).leading(self._words, self._at)
        if length < at_least or key(found[0]).count(" ") + 1 != length:
            return False
        self._at += length
        self._set_difficulty(difficulties[found[0]])
        return True

    def _read_number(self, digits: str) -> None:
        unit = self._words[self._at] if self._at < len(self._words) else ""
        if unit in self._vocabulary.units:
            self._at += 1
            self.set_option(self._vocabulary.units[unit], str(number(digits)))
        else:
            self._set_difficulty(number(digits))

    def _read_versus(self, word: str) -> None:
        following = self._words[self._at] if self._at < len(self._words) else "+"
        if following[0] in "+-":
            raise Refusal(f"After `{word}` comes a difficulty or a character, as in `vs 11`.")
        try:
            self.take_rival()
        except LookupError:
            if not (following.isdecimal() or following in _VERSUS or self._read_named_difficulty()):
                raise Refusal(f"{quote(following)} is neither a difficulty nor anyone at this table.") from None
        else:
            if "difficulty" not in self._said:
                self.change(difficulty=None)

    def _set_difficulty(self, value: int) -> None:
        self._once("difficulty", value, "A modifier needs its sign, as in `+1`.")
        self.change(difficulty=value)

    def _add_modifier(self, value: int) -> None:
        if len(self.ask.modifiers) == MAX_MODIFIERS:
            raise Refusal(f"A check takes at most {MAX_MODIFIERS} modifiers. Add some of them together.")
        self.change(modifiers=(*self.ask.modifiers, value))

    def _add_aid(self, name: str) -> None:
        if name in self.ask.aids:
            raise Refusal(f"{name} counts only once.")
        self.change(aids=(*self.ask.aids, name))

    def _once(self, what: str, value: object, advice: str = "Keep one.") -> None:
        if self._said.setdefault(what, value) != value:
            raise Refusal(f"That line gives the {what} twice, as {self._said[what]} and {value}. {advice}")

    # The second pass

    def _read_start(self) -> None:
        """Take the next run of loose words, or as much of it as starts a name."""
        start = end = self._loose[0]
        while end in self._loose and end < start + 6:
            end += 1
        after_rival = self._rival_at is not None and start > self._rival_at
        skills = self._skills if after_rival else self._vocabulary.skills
        wants_skill = len(self._skills_at) < (2 if after_rival else 1)
        for stop in range(end, start, -1):
            typed = " ".join(self._words[start:stop])
            as_skill = skills.starting(typed) if wants_skill else ()
            as_aid = self._vocabulary.aids.starting(typed) if self._skills_at or not as_skill else ()
            if as_skill or as_aid:
                del self._loose[: stop - start]
                name = self._only((*as_skill, *as_aid), start, stop, sure=len(typed) >= SHORTEST_START)
                return self._skills_at.append((start, name)) if as_skill else self._add_aid(name)
        raise self._not_understood(start, end, skills)

    def _not_understood(self, start: int, end: int, skills: Names) -> Refusal:
        vocabulary = self._vocabulary
        others = names_of(*vocabulary.aids.all, *(name.lower() for name in vocabulary.difficulties), *AUDIENCES)
        for stop in range(end, start, -1):
            typed = " ".join(self._words[start:stop])
            near = others.starting(typed)[:4] or others.near(typed)
            if near := near if self._skills_at else (*skills.near(typed), *near):
                break
        what = "a word that this check understands" if self._skills_at else "a skill"
        advice = "" if near else " A note goes after `#`." if self._skills_at else " `/rules skills` lists them."
        return Refusal(doubt(typed, what, (), near) + advice, self._corrections(near, start, stop))

    def _only(self, names: Sequence[str], start: int, stop: int, sure: bool = True) -> str:
        if len(names) == 1 and sure:
            return names[0]
        typed = " ".join(self._words[start:stop])
        sentence = doubt(typed, "enough to go on", names if len(names) > 1 else (), names)
        raise Refusal(sentence, self._corrections(names, start, stop))

    def _corrections(self, names: Sequence[str], start: int, stop: int) -> dict[str, str]:
        note = ["#", self._line.note] if self._line.note else []
        rest = [*self._words[stop:], *self._line.speaker, *note]
        return {name: " ".join([*self._words[:start], key(name), *rest]) for name in names[:15]}

    def _refuse_two_readings(self, skill: str, rival_skill: str) -> None:
        for aid in self._vocabulary.carried:
            helps = skill in aid.skills or skill.partition(" (")[0] in aid.skills
            if helps and aid.name in self._maybe_aids and aid.name not in self.ask.aids:
                raise Refusal(
                    f"That could be your {aid.name} or your opponent's {rival_skill}. "
                    f"Put `{aid.name}` before `vs`. What follows their name is then theirs."
                )

    def _place_skills(self) -> Ask:
        """The first skill is the roller's. A second, after an opponent's name, is the opponent's."""
        match sorted(self._skills_at):
            case []:
                return self.ask
            case [(_, skill)]:
                return replace(self.ask, skill=skill)
            case [(first, skill), (second, other)] if self._rival_at is not None and first < self._rival_at < second:
                self._refuse_two_readings(skill, other)
                return replace(self.ask, skill=skill, rival_skill=other)
            case [(-1, _), *_]:
                raise Refusal("An amendment keeps the skill. For another skill, make a new check.")
            case found:
                raise Refusal(
                    f"That line names both {found[0][1]} and {found[1][1]}. A check has one skill, "
                    "and an opponent's goes after their name." + self._vocabulary.two_skills
                )
