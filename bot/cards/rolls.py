"""The card for a check or for dice."""

from collections.abc import Callable, Sequence

from bot.cards.text import plain, prose
from bot.replies import Card, Row, Tone
from rules.dice.roller import DiceResult, Run
from rules.results import Result, Sum, Verdict
from rules.throws import DROPPED, EXPLODED, HIT, JOINED, MISS, REROLLED, Throw
from rules.words import shorten

ROOM_FOR_DICE = 1800  # characters, shared among a roll's repeats
_FUDGE = {-1: "−", 0: "0", 1: "+"}
_SUFFIXES = {REROLLED: "r", EXPLODED: "!", HIT: "✓", MISS: "✗"}

Escape = Callable[[str], str]


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"−{-value}"


def _faces(throw: Throw) -> str:
    shown = map(_FUDGE.__getitem__ if throw.fudge else str, throw.faces)
    if not throw.marks:
        return f"[{'] ['.join(shown)}]"
    return "".join(map(_marked, shown, throw.marks)).rstrip()


def _marked(face: str, mark: int) -> str:
    if not mark:
        return f"[{face}] "
    die = f"[{face}{''.join([suffix for bit, suffix in _SUFFIXES.items() if mark & bit])}]"
    return (f"~~{die}~~" if mark & DROPPED else die) + ("+" if mark & JOINED else " ")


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
    pairs = zip(result.between, run.throws, strict=False)
    text = "".join([f"{before} {_faces(throw)}" for before, throw in pairs]) + result.between[-1]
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
        lines.append(sum_text(each) + (f" · {outcome(each.verdict)}" if each.verdict else ""))
    if result.rival:
        lines.append(sum_text(result.rival))
    if result.ladder:
        lines += [f"- {plain(difficulty)}: {outcome(verdict)}" for difficulty, verdict in result.ladder]
    lines += map(prose, result.remarks + result.effects + result.for_gm)
    if first := result.first:
        against = first.against != result.against and first.against
        lines.append(
            f"Amended ({plain(result.amendment)}). At first: {summary(first)}"
            + (f" vs {plain(against)}." if against else ".")
        )
    return lines


def dice_lines(result: DiceResult) -> list[str]:
    lines = []
    for run in result.runs:
        verdict = "" if run.success is None else " · Success" if run.success else " · Failure"
        lines.append(f"{run_text(result, run, ROOM_FOR_DICE // len(result.runs))} **= {_number(run.total)}{verdict}**")
    if len(lines) > 1:
        lines.append(f"**Sum = {_number(sum(run.total for run in result.runs))}**")
    return lines


def whole_card(result: Result | DiceResult, rows: Sequence[Row] = ()) -> Card:
    if isinstance(result, DiceResult):
        lines, success = dice_lines(result), result.runs[0].success if len(result.runs) == 1 else None
    else:
        lines, success = check_lines(result), result.verdict.success if result.verdict else None
    if result.note:
        lines.append(f"> {plain(result.note)}")
    return Card(
        plain(heading(result)), lines, Tone.PLAIN if success is None else Tone.GOOD if success else Tone.BAD, rows
    )


def for_players(result: Result | DiceResult) -> Result | DiceResult:
    return result.for_players() if isinstance(result, Result) else result


def roll_card(result: Result | DiceResult, rows: Sequence[Row] = ()) -> Card:
    """The card as players may see it."""
    return whole_card(for_players(result), rows)
