"""Reading a talent: ``Dealmaker +1 Persuasion, Knowledge (Commerce) (when bargaining)``."""

import re

from rules.frontier.skills import FAMILIES, expand, find_skills
from rules.refusal import Refusal
from rules.sheets.aids import split_aid
from rules.sheets.entries import cells, checked_name
from rules.sheets.model import Aid
from rules.words import key, one_line, quote

_CONDITION = re.compile(r"[\s,(]+((?:when|while|if|in|on|at|with|against|during|only)\b[^()]*)\)?$", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]*)\)$")


def read_talent(text: str) -> Aid:
    name, bonus, rest = split_aid(text)
    if key(name).partition(" ")[0] == "adaptable" and not rest:
        raise Refusal("Adaptable has a line of its own, with the skill that it gives: `Adaptable: Boating`.")
    if not rest and re.search(r"\d", text):
        raise Refusal(f"{quote(text)} should be a name, a signed bonus, then skills: `Rover +1 Stealth (in woods)`.")
    rest, condition = _split_condition(one_line(rest.replace("\t", ", ")))
    if rest and not condition and (early := _BRACKETED.search(name)):
        name, condition = name[: early.start()], early[1]
    named = [part for cell in cells(rest) for part in re.split(r"(?:^| )(?:and|or|&) |/", cell) if part]
    named = [f"{part} (all)" if part.strip().title() in FAMILIES else part for part in named]
    skills = expand(tuple(skill for part in named for skill in find_skills(part)))
    if condition and not skills:
        raise Refusal(f"The talent needs a skill before {quote(condition)}.")
    return Aid(checked_name(name, "A talent's name"), bonus or 0, tuple(dict.fromkeys(skills)), condition.strip())


def _split_condition(text: str) -> tuple[str, str]:
    match = _CONDITION.search(text)
    if not match and (match := _BRACKETED.search(text)):
        is_a_group = text[: match.start()].strip(" *").title().endswith(tuple(FAMILIES))
        match = None if is_a_group else match
    return (text[: match.start()], match[1]) if match else (text, "")
