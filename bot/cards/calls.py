"""Cards that fill in as players roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.rolls import check_lines, outcome, sum_text, summary
from bot.cards.text import plain, quoted
from bot.replies import Button, Card, Menu, Row, Sealed, Tone, rows_of
from bot.storage.calls import Call
from bot.storage.characters import Character
from bot.storage.rolls import Roll
from bot.storage.secrets import Secret, unsealed
from rules.words import shorten

_ROOM = 2400  # past this, the dice are left out so that every player's line fits

Entry = Roll | Secret


def _entry_lines(entry: Entry, dice: bool) -> list[str]:
    if isinstance(entry, Secret):
        return [f"**{plain(entry.sealed.result.who)}** · The GM has the roll."]
    assert entry.body.check is not None
    result = entry.body.check.for_players()
    line = f"**{plain(result.who)}** · "
    amended = " (amended)" if result.first else ""
    if not (dice and len(result.sums) == 1):
        return [line + summary(result) + amended]
    verdict = outcome(result.verdict) if result.verdict else summary(result)
    return [line + verdict + amended, *(sum_text(each) for each in (*result.sums, result.rival) if each)]


def _lines(entries: Sequence[Entry]) -> list[str]:
    lines = [line for entry in entries for line in _entry_lines(entry, dice=True)]
    return (
        lines
        if sum(map(len, lines)) < _ROOM
        else [line for entry in entries for line in _entry_lines(entry, dice=False)]
    )


def call_card(call: Call, entries: Sequence[Entry], absent: Sequence[Character]) -> Card:
    lines = [*quoted(shorten(call.request.ask.note, 200)), *_lines(entries)]
    names = ", ".join(plain(each.name) for each in absent)
    if call.closed:
        lines.append("Closed." + (names and f" Did not roll: {names}"))
    else:
        lines.append(
            f"Still to roll: {names}" if absent else "Everyone has rolled." if call.request.called else "Tap Roll."
        )
    view = Button("View", f"call-view:{call.id}")
    rows: list[Row] = [[view]]
    if not call.closed:
        rows = [[Button("Roll", f"call-roll:{call.id}", primary=True), view, Button("Close", f"call-close:{call.id}")]]
        if absent:
            rows.append(
                Menu("GM: roll for someone absent", f"call-for:{call.id}", [(a.name, str(a.id)) for a in absent])
            )
    return Card(plain(f"The GM calls for {call.request.title}"), lines, rows=rows)


def whole_call_card(entries: Sequence[Entry]) -> Sealed:
    lines, buttons = [], []
    for entry in entries:
        if result := unsealed(entry).check:
            verdict, *working = check_lines(result)
            against = result.against and f" vs {plain(result.against)}"
            lines += [f"**{plain(result.who)}** · {verdict}{against}", *working, ""]
            buttons.append(Button(result.who, f"view:{entry.ref}"))
    return Sealed(Card("The call, in full", lines or ["Nobody has rolled yet."], Tone.SECRET, rows_of(buttons)))


def help_card(call: Call, entries: Sequence[Entry]) -> Card:
    invitation = "Each helper rolls once: a success gives +1, a failure −1. There is no taking it back."
    lines = [*quoted(shorten(call.request.ask.note, 200)), *_lines(entries)]
    buttons = [Button("Help", f"help:{call.id}", primary=True), Button("Roll now", f"help-done:{call.id}")]
    rows = [buttons, *_view_help(entries)]
    return Card(plain(call.request.title), lines or ["Nobody has helped yet."], rows=rows, footer=invitation)


def _view_help(entries: Sequence[Entry]) -> list[Row]:
    """How a secret helper with closed DMs reads the GM's answer."""
    secret = next((each for each in entries if isinstance(each, Secret)), None)
    return [[Button("View help", f"call-view:{secret.origin.call_id}")]] if secret else []


def with_helpers(card: Card, entries: Sequence[Entry]) -> Card:
    """The finished check's card, which takes the place of the one that the helpers filled in."""
    helpers = ["", "**Helpers**", *_lines(entries)] if entries else []
    return replace(card, lines=[*card.lines, *helpers], rows=[*card.rows, *_view_help(entries)])
