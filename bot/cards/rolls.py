"""The card for a check or for dice."""

from collections.abc import Callable, Sequence
from functools import cache

from bot.cards.text import plain, prose, quoted
from bot.replies import Card, Row, Tone
from rules.dice.roller import DiceResult, Run
from rules.results import Result, Sum, Verdict
from rules.throws import DROPPED, EXPLODED, HIT, JOINED, MISS, REROLLED, Throw
from rules.words import shorten

ROOM_FOR_DICE = 1800  # characters, shared among a roll's repeats
_FUDGE = {-1: "−", 0: "0", 1: "+"}
_SUFFIXES = {REROLLED: "r", EXPLODED: "!", HIT: "✓", MISS: "✗"}
_TONES = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}
_VERDICTS = {None: "", True: " · Success", False: " · Failure"}

Escape = Callable[[str], str]


def _number(value: int) -> str:
    return f"{value}" if value >= 0 else f"−{-value}"


@cache
def _pattern(mark: int) -> str:
    """How a die with this mark is written, with what parts it from the next."""
    die = f"[%s{''.join([suffix for bit, suffix in _SUFFIXES.items() if mark & bit])}]"
    return (f"~~{die}~~" if mark & DROPPED else die) + ("+" if mark & JOINED else " ")


def _faces(throw: Throw) -> str:
    pattern = "".join(map(_pattern, throw.marks)) if throw.marks else "[%s] " * len(throw.faces)
    return pattern[:-1] % (tuple(map(_FUDGE.get, throw.faces)) if throw.fudge else throw.faces)


def outcome(verdict: Verdict) -> str:
    return verdict.name + verdict.margin + (verdict.flair and f", {verdict.flair}")


def sum_text(each: Sum, escape: Escape = plain) -> str:
    """``2d6 [3] [4] + Agility 3 − 2 untrained = 8``."""
    parts: list[str] = []
    for throw in each.throws:
        sign = "− " if throw.subtracted else "+ " if parts else ""
        parts.append(f"{sign}{throw.label and throw.label + ' '}{len(throw.faces)}d{throw.sides} {_faces(throw)}")
    parts += [f"− {-value} {escape(name)}" if value < 0 else f"+ {escape(name)} {value}" for name, value in each.terms]
    return f"{each.label and escape(each.label) + ': '}{' '.join(parts) or 'Total'} = {_number(each.total)}"


def run_text(result: DiceResult, run: Run, room: int) -> str:
    """The expression with its dice, cut short if it must be, and without its total."""
    text = result.between[0]
    for at, throw in enumerate(run.throws, 1):
        text += f" {_faces(throw)}{result.between[at]}"
    if len(text) <= room:
        return text
    cut = max(text.rfind(" ", 0, room), text.rfind("+", 0, room))
    return f"{text[: cut if cut > 0 else room]} …"


def heading(result: Result | DiceResult) -> str:
    """``Ruth · Deftness vs Medium 11``, as plain text."""
    if isinstance(result, DiceResult):
        return f"{result.who} · {shorten(result.notation, 120)}"
    return f"{result.who} · {result.skill}" + (result.against and f" vs {result.against}")


def summary(result: Result | DiceResult) -> str:
    """The outcome and the total in a few words, as plain text."""
    if isinstance(result, DiceResult):
        totals = shorten(", ".join(_number(run.total) for run in result.runs), 100)
        passed = sum(bool(run.success) for run in result.runs)
        verdict = ("Success" if passed else "Failure") if len(result.runs) == 1 else f"{passed} succeeded"
        return f"{verdict} (total {totals})" if result.target else f"Total {totals}"
    total = _number(result.sums[0].total) if len(result.sums) == 1 else ""
    if result.verdict is None:
        return f"Total {total}"
    return outcome(result.verdict) + (total and f" (total {total})")


def check_lines(result: Result) -> list[str]:
    """Everything that the result holds. What players may not see must already be gone from it."""
    lines = [f"**{outcome(result.verdict) if result.verdict else summary(result)}**"]
    for each in result.sums:
        if each.throws or result.verdict:  # or else the line above has said it all
            lines.append(sum_text(each) + (f" · {outcome(each.verdict)}" if each.verdict else ""))
    if result.rival:
        lines.append(sum_text(result.rival))
    if result.ladder:
        lines += [f"• {plain(difficulty)}: {outcome(verdict)}" for difficulty, verdict in result.ladder]
    lines += map(prose, result.remarks + result.effects + result.for_gm)
    if first := result.first:
        against = first.against != result.against and first.against
        lines.append(
            f"Amended ({plain(result.amendment)}). At first: {summary(first)}"
            + (f" vs {plain(against)}." if against else ".")
        )
    return lines


def _dice_card(result: DiceResult, rows: Sequence[Row]) -> Card:
    runs, lines = result.runs, []
    for run in runs:
        working = run_text(result, run, ROOM_FOR_DICE // len(runs))
        lines.append(f"{working} **= {_number(run.total)}{_VERDICTS[run.success]}**")
    if len(runs) > 1:
        lines.append(f"**Sum = {_number(sum([run.total for run in runs]))}**")
    if result.note:
        lines += quoted(result.note)
    title = f"{plain(result.who)} · {shorten(result.notation, 120)}"  # notation has no markup in it
    return Card(title, lines, _TONES[runs[0].success if len(runs) == 1 else None], rows)


def whole_card(result: Result | DiceResult, rows: Sequence[Row] = ()) -> Card:
    if isinstance(result, DiceResult):
        return _dice_card(result, rows)
    lines = check_lines(result) + quoted(result.note) if result.note else check_lines(result)
    return Card(plain(heading(result)), lines, _TONES[result.verdict.success if result.verdict else None], rows)


def for_players(result: Result | DiceResult) -> Result | DiceResult:
    return result.for_players() if isinstance(result, Result) else result


def roll_card(result: Result | DiceResult, rows: Sequence[Row] = ()) -> Card:
    """The card as players may see it."""
    return _dice_card(result, rows) if isinstance(result, DiceResult) else whole_card(result.for_players(), rows)
