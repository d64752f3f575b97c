"""Reading one term such as ``4d6ro1kh3``. Where other dice bots disagree on a form, it is refused."""

import re
from functools import lru_cache

from msgspec.structs import replace

from rules.dice.tree import MAX_DICE, MAX_SIDES, Dice, Keep, too_many_dice
from rules.refusal import Refusal
from rules.words import number

DICE = re.compile(r"([0-9]*)d([0-9]+|%|f(?![a-z]{3}))")
_MODIFIER = re.compile(r"(!!|!|k[hl]?|[dp][hl]|d(?=[0-9])|r[ro]?|e|t|f)(?:([<>]=?|=)?([0-9]+))?")
_SPACE = r" (?=(?:k[hl]?|[dp][hl]|r[ro]?|e|t|f)(?:[<>]=?|=)?[0-9])"  # only before a modifier that is no word or die
TERM = rf"{DICE.pattern}(?:(?:{_SPACE})?{_MODIFIER.pattern})*"
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "pl": "dl", "dh": "dh", "ph": "dh"}
_FAR = 10**10  # beyond any total of one die


@lru_cache(maxsize=1024)
def read_term(text: str) -> Dice:
    """Takes what ``TERM`` matched."""
    start = DICE.match(text)
    assert start is not None
    count, kind = number(start[1] or "1"), start[2]
    faces = range(-1, 2) if kind == "f" else range(1, (100 if kind == "%" else number(kind)) + 1)
    if not count or not faces:
        raise Refusal(f"`{start[0]}` rolls nothing. It needs at least one die with at least one side.")
    if count > MAX_DICE:
        raise too_many_dice()
    if len(faces) > MAX_SIDES:
        raise Refusal(f"A die can have at most {MAX_SIDES:,} sides.")
    dice, at = Dice(count, faces, f"{count}d{'F' if kind == 'f' else len(faces)}"), start.end()
    if at < len(text):
        for match in _MODIFIER.finditer(text, at):
            dice = _modified(dice, match)
        _check(dice)
    return dice


def _modified(dice: Dice, match: re.Match[str]) -> Dice:
    kind, comparison, digits = match[1], match[2] or "", match[3]
    value = number(digits) if digits else None
    written = f"{comparison}{'' if value is None else value}"
    if kind in _KEEPS:
        if comparison:
            raise Refusal(f"`{match[0]}` should say how many dice, as in `kh3` or `dl1`.")
        keep = Keep(_KEEPS[kind], 1 if value is None else value)
        return replace(dice, keeps=(*dice.keeps, keep), text=f"{dice.text}{keep.kind}{keep.amount}")
    if kind in ("!", "!!", "e"):
        return _exploding(dice, kind, comparison, value)
    if value is None:
        raise Refusal(f"`{dice.text}{kind}` needs a number after it. A note needs a space or `#` before it.")
    if kind in ("r", "f") and not comparison and value != 1:
        longer = "ro" if kind == "r" else "f="
        raise Refusal(
            f"Dice bots disagree on `{kind}{value}`. Write `{longer}{value}` for just that face, "
            f"or `{longer.rstrip('=')}<={value}` for it and lower."
        )
    faces = _faces(comparison or (">=" if kind == "t" else "="), value)
    if kind == "t" and dice.hits is None:
        return replace(dice, hits=faces, text=f"{dice.text}t{written}")
    if kind == "f" and not dice.misses:
        return replace(dice, misses=faces, text=f"{dice.text}f{written}")
    if kind in ("t", "f") or dice.reroll:
        raise Refusal(f"`{dice.text}` already has a `{kind[0]}`. Use one, with a range such as `{kind}<3` if needed.")
    _some_but_not_all(dice, faces, "reroll")
    kind = "rr" if kind == "rr" else "ro"
    return replace(dice, reroll=faces, reroll_until_gone=kind == "rr", text=f"{dice.text}{kind}{written}")


def _exploding(dice: Dice, kind: str, comparison: str, value: int | None) -> Dice:
    top = dice.faces[-1]
    if dice.explode:
        raise Refusal(f"`{dice.text}` already explodes. Use one `!`, with a range such as `!>=5` if needed.")
    if kind == "!" and comparison == "=":
        raise Refusal(f'`!=` could mean "explode on" or "not equal". To explode on {value}, write `!{value}`.')
    if kind == "e" and not comparison and value not in (None, top):
        raise Refusal(f"Dice bots disagree on `e{value}`. Write `!{value}` for just that face, or `!>={value}`.")
    faces = _faces(comparison or "=", top if value is None else value)
    _some_but_not_all(dice, faces, "explode on")
    written = "" if value is None or (value == top and not comparison) else f"{comparison}{value}"
    return replace(
        dice, explode=faces, compound=kind == "!!", text=f"{dice.text}{'!!' if kind == '!!' else '!'}{written}"
    )


def _faces(comparison: str, value: int) -> range:
    low = {">": value + 1, ">=": value, "=": value}.get(comparison, -_FAR)
    high = {"<": value - 1, "<=": value, "=": value}.get(comparison, _FAR)
    return range(low, high + 1)


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def _some_but_not_all(dice: Dice, faces: range, verb: str) -> None:
    covered = len(overlap(faces, dice.faces))
    if covered in (0, len(dice.faces)):
        raise Refusal(f"That would {verb} {'every face' if covered else 'no face'} of `{dice.text}`.")


def _check(dice: Dice) -> None:
    if dice.misses and (dice.hits is None or overlap(dice.hits, dice.misses)):
        raise Refusal(f"In `{dice.text}`, `f` needs a `t` to subtract from, on other faces: `5d10t7f1`.")
    if dice.hits is not None and not dice.compound and not overlap(dice.hits, dice.faces):
        raise Refusal(f"No face of `{dice.text}` would count. To compare the total, write `>=` after a space.")
    left = dice.count
    for keep in dice.keeps:
        kept = len(range(left)[keep.split(left)])
        more_may_come = dice.explode and not dice.compound
        if not kept or (keep.amount > left and not more_may_come):
            raise Refusal(f"`{dice.text}` would keep {'more dice than it rolls' if kept else 'no dice'}.")
        left = kept
