"""Reading a Frontier sheet."""

import re
from functools import partial

from rules.frontier.house import DIFFICULTIES
from rules.frontier.sheet import FrontierSheet, check_adaptable, check_lists
from rules.frontier.skills import (
    CHARACTERISTIC_NAMES,
    CHARACTERISTICS,
    FAMILIES,
    MAX_CHARACTERISTIC,
    RANKS,
    SKILL_NAMES,
    SKILLS,
    WHOLE_FAMILIES,
    expand,
    find_skill,
    find_skills,
)
from rules.frontier.talents import read_talent
from rules.names import Names
from rules.refusal import Refusal
from rules.sheets.aids import Aids, aid_items
from rules.sheets.entries import cells, checked_name
from rules.sheets.reader import LABELS, SheetReader
from rules.words import DASHES, key, listing, one_line, quote

MAX_XP = 99_999
BLANK = "\n".join(
    f"{label}: "
    for label in (
        "Name",
        "Species",
        "Career",
        *CHARACTERISTICS,
        "Primary",
        "Secondary",
        "Trained",
        "Familiar",
        "Talent",
    )
)

_WORKED_OUT = "Bonuses are worked out from the ranks, so the numbers after those were not read."
_RANK = "|".join([*RANKS, "Untrained"])
_RANKED = re.compile(rf"(.*?[^\s:=(-])[\s:=(-]+({_RANK})\)?\.?(?: \(?([+-]?\d{{1,2}})\)?)?", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|&) (?![^()]*\))", re.IGNORECASE)
_NUMBER = r"[+-]?\d{1,9}(?:\.\d+)?"
_SCORE = re.compile(rf"\s*([^\W\d_][^\d:=+]{{0,40}}?)(?:\s*[:=]|\s+-\s|(?<=\w)-)?\s*({_NUMBER})\s*")
_BLANK_SCORE = re.compile(r"([^:=]*)[:=]\s*")


class FrontierReader(SheetReader[FrontierSheet]):
    example = "`AGI 3` and `Trained: Stealth`"
    labels = Names(
        {
            **LABELS,
            **{rank: [f"{rank} skills"] for rank in (*RANKS, "Untrained")},
            "Species": ["Race"],
            "Career": [],
            "Former careers": ["Former career"],
            "Primary": ["Primary skills"],
            "Secondary": ["Secondary skills"],
            "Adaptable": [],
            "Talent": ["Talents"],
            "Cap": ["Caps", "Cap talent"],
            "XP": ["Experience"],
        }
    )

    def __init__(self, base: FrontierSheet | None) -> None:
        super().__init__(base)
        start = base or FrontierSheet("")
        self._texts = {"Species": start.species, "Career": start.career, "Adaptable": start.adaptable}
        self._lists = {
            "Former careers": start.former_careers,
            "Primary": start.primary,
            "Secondary": start.secondary,
            "Cap": start.caps,
        }
        self._scores, self._ranks = dict(start.characteristics), dict(start.ranks)
        self._talents = Aids(start.talents, lambda word: word.title() in DIFFICULTIES, self.once)
        self._xp = start.xp
        self._lines: dict[str, int] = {}  # where each label was given

    def rollable(self, text: str) -> str | None:
        found = SKILL_NAMES.whole(key(text.replace("*", "")))
        return found[0] if len(found) == 1 else None

    def is_heading(self, cell: str) -> bool:
        return super().is_heading(cell) or bool(CHARACTERISTIC_NAMES.whole(key(cell)))

    def stands_alone(self, cell: str) -> bool:
        named = _SCORE.match(cell.translate(DASHES)) or _BLANK_SCORE.fullmatch(cell)
        ranked = _RANKED.fullmatch(cell)
        return bool(
            (named and CHARACTERISTIC_NAMES.whole(key(named[1])))
            or (ranked and self.rollable(_without_characteristic(ranked[1])))
        )

    def continues(self, entry: str, cell: str) -> bool:
        if re.fullmatch(_NUMBER, cell.translate(DASHES)):
            return not entry[-1].isdecimal()
        if re.fullmatch(_RANK, cell, re.IGNORECASE):
            return not (_RANKED.fullmatch(entry) or entry[-1].isdecimal())
        skill = SKILLS.get(self.rollable(entry) or "")
        return bool(skill and skill.characteristic in CHARACTERISTIC_NAMES.whole(key(cell)))

    def take(self, label: str, value: str) -> None:
        self._lines[label] = self.line
        match label:
            case "":
                self._take_unlabelled(value)
            case "Species" | "Career" | "Adaptable":
                text = find_skill(value) if label == "Adaptable" else checked_name(value, label)
                self.once(label, text)
                self._texts[label] = text
            case "XP":
                self._take_xp(value)
            case "Talent":
                self.each(aid_items(value, SKILL_NAMES), self._take_talent)
            case _ if label in self._lists:
                self.each(
                    cells(value) if label == "Former careers" else _skills_in(value), partial(self._take_listed, label)
                )
            case _:
                self.each(_skills_in(value), partial(self._take_rank, label))

    def _take_unlabelled(self, text: str) -> None:
        text = one_line(text).translate(DASHES)
        if ranked := _RANKED.fullmatch(text):
            self.remarks += [_WORKED_OUT] if ranked[3] and _WORKED_OUT not in self.remarks else []
            return self._take_rank(ranked[2].title(), _without_characteristic(ranked[1]))
        if scores := not _SCORE.sub("", text) and _SCORE.findall(text):
            for name, score in scores:
                self._take_score(name, score)
            return None
        name, _, value = (part.strip() for part in re.sub("=", ":", text).partition(":"))
        if CHARACTERISTIC_NAMES.whole(key(name)) and value:
            raise Refusal(f"{name} must be a whole number from 0 to {MAX_CHARACTERISTIC}, not {quote(value)}.")
        if self.rollable(name) and (value or not self._is_blank(text)):
            raise self._needs_a_rank(name)
        if not (self.is_heading(name) and self._is_blank(text)):
            raise self.unread(text, name, SKILL_NAMES)
        return None

    def _is_blank(self, text: str) -> bool:
        """A field of a form or spreadsheet that was left empty."""
        return bool(_BLANK_SCORE.fullmatch(text) or CHARACTERISTIC_NAMES.whole(key(text)))

    def _needs_a_rank(self, name: str) -> Refusal:
        return Refusal(f"{self.rollable(name)} needs a rank in words: {listing(RANKS, 'or')}.")

    def _take_score(self, name: str, score: str) -> None:
        if self.rollable(name):
            raise self._needs_a_rank(name)
        if groups := FAMILIES.get(name.strip().title()):
            raise Refusal(f"{name.strip().title()} takes a group and a rank in words, as in `Trained: {groups[0]}`.")
        if not (found := CHARACTERISTIC_NAMES.whole(key(name))):
            raise self.unread(f"{name} {score}", name, CHARACTERISTIC_NAMES)
        if float(score) not in range(MAX_CHARACTERISTIC + 1):
            raise Refusal(f"{found[0]} must be a whole number from 0 to {MAX_CHARACTERISTIC}, not {score}.")
        if self.base and score[0] == "+":
            raise Refusal(f"Give the new score without a sign, as in `{found[0]} 4`.")
        self.once(found[0], int(float(score)))
        self._scores[found[0]] = int(float(score))

    def _take_rank(self, rank: str, text: str) -> None:
        for skill in expand(tuple(find_skills(text))):
            self.once(skill, rank)
            if rank in RANKS:
                self._ranks[skill] = RANKS.index(rank)
            else:
                self._ranks.pop(skill, None)

    def _take_listed(self, label: str, text: str) -> None:
        if label == "Former careers":
            items = [checked_name(text, "A career")]
        elif label == "Cap":
            items = [CHARACTERISTIC_NAMES.find(text, "a characteristic")]
        else:
            items = find_skills(text)
            if items[0] in WHOLE_FAMILIES and not SKILLS[WHOLE_FAMILIES[items[0]][0]].attack:
                raise Refusal(f"Only Melee and Ranged can be listed as (all). Name the groups in place of {items[0]}.")
            other = "Secondary" if label == "Primary" else "Primary"
            if self.base and other not in self._lines:  # a change moves a skill from one list to the other
                self._lists[other] = tuple(each for each in self._lists[other] if each not in items)
        self._lists[label] = tuple(dict.fromkeys([*self._lists[label], *items]))

    def _take_xp(self, text: str) -> None:
        if not (match := re.fullmatch(r"([+-]?) ?(\d{1,9})(?:\.0+)?", text.translate(DASHES))):
            raise Refusal(f"XP must be a whole number, not {quote(text)}.")
        self.once("XP", text)
        self._xp = int(match[1] + match[2]) + (self.base.xp if self.base and match[1] else 0)
        if not 0 <= self._xp <= MAX_XP:
            raise Refusal(f"XP must be from 0 to {MAX_XP:,}, not {self._xp:,}.")

    def _take_talent(self, text: str) -> None:
        self._talents.add(talent := read_talent(text))
        if not talent.skills:
            self.remarks.append(f"{talent.name} has no bonus, so it is kept but changes no roll.")

    def remove(self, name: str) -> bool:
        if self._talents.remove(name):
            return True
        if (label := self._label(name)) in self._lists:
            self._lists[label] = ()
        elif label in self._texts:
            self._texts[label] = ""
        elif short := CHARACTERISTIC_NAMES.whole(key(name)):
            return self._scores.pop(short[0], None) is not None
        else:
            return self._ranks.pop(self.rollable(name) or "", None) is not None
        return True

    def finish(self) -> FrontierSheet:
        sheet = FrontierSheet(
            *(self.name, self.totals, tuple(self.notes)),
            species=self._texts["Species"],
            career=self._texts["Career"],
            former_careers=self._lists["Former careers"],
            characteristics=self._scores,
            caps=self._lists["Cap"],
            primary=self._lists["Primary"],
            secondary=self._lists["Secondary"],
            ranks=self._ranks,
            adaptable=self._texts["Adaptable"],
            talents=self._talents.all,
            xp=self._xp,
        )
        for label, check in (("Secondary", check_lists), ("Adaptable", check_adaptable)):
            self.line = self._lines.get(label, 0)
            with self.noting_mistakes():
                check(sheet)
        self.line = 0
        for name, skill in SKILLS.items():
            if name in self._said and name in sheet.ranks and not sheet.may_learn_magic(skill):
                self.remarks.append(f"Only a {skill.career} can learn {name}. The rank is kept, so check with the GM.")
            elif sheet.listing(skill) and not sheet.may_learn_magic(skill):
                self.remarks.append(f"Only a {skill.career} can learn {name}, so listing it gives no rank.")
            elif self._said.get(name) == "Untrained" and sheet.rank(skill) is not None:
                self.remarks.append(f"{name} stays Familiar, because the career or Adaptable gives it.")
        return sheet


def _skills_in(text: str) -> list[str]:
    return [part for cell in cells(text) for part in _AND.split(cell) if part]


def _without_characteristic(text: str) -> str:
    """``Stealth (Agility)`` is Stealth."""
    skill, _, last = text.rpartition(" ")
    return skill if skill and CHARACTERISTIC_NAMES.whole(key(last)) else text
