"""The two sides of a secret roll: the table's receipt, and the GM's card."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.rolls import heading, sum_text, summary, whole_card
from bot.cards.text import plain, quoted, when
from bot.replies import Button, Card, Row, Sealed, Tone
from bot.storage.rolls import Origin, Roll
from bot.storage.secrets import Secret
from rules.words import plural, shorten

_WHERE_IT_IS = "GM: if no DM came, tap View."


def receipt(who: str, attempt: str, note: str, ref: str) -> Card:
    """Made only of what was known before the dice."""
    lines = [f"{plain(who)} {plain(attempt)}. The GM has the roll.", *quoted(note)]
    return Card("Secret roll", lines, Tone.SECRET, [[Button("View", f"view:{ref}")]], footer=_WHERE_IT_IS)


def _place(origin: Origin) -> str:
    return f"In <#{origin.channel_id}>"


def _answer_buttons(secret: Secret, number: str = "") -> list[Button]:
    return [
        Button(f"Answer{number}", f"answer:{secret.ref}", primary=True),
        Button(f"Reveal{number}", f"reveal:{secret.ref}"),
    ]


def _again(earlier: Sequence[Secret]) -> list[str]:
    if not earlier:
        return []
    last = earlier[0]
    answered = f" You answered: {plain(shorten(last.answer, 200))}" if last.answer else ""
    return [
        f"**Asked again:** {plural(len(earlier), 'earlier roll')} of this skill in the past week. "
        f"The last, {when(last.origin.id)}: {summary(last.sealed.result)}.{answered}"
    ]


def gm_card(secret: Secret, earlier: Sequence[Secret] = ()) -> Sealed:
    buttons = [] if secret.revealed else _answer_buttons(secret)
    if buttons and secret.sealed.ask:
        buttons.append(Button("Amend", f"amend:{secret.ref}"))
    card = whole_card(secret.sealed.result, [buttons] if buttons else [])
    answer = ["Answered:", *quoted(shorten(secret.answer, 500))] if secret.answer else []
    state = "Revealed" if secret.revealed else "Rolled by a GM, unknown to the player" if secret.silent else "Secret"
    lines = [*card.lines, *_again(earlier), *answer]
    return Sealed(replace(card, lines=lines, tone=Tone.SECRET, above=_place(secret.origin), footer=state))


def gm_copy(roll: Roll) -> Sealed:
    """A private roll, or an open one with what players were not shown."""
    buttons = [Button("Amend", f"amend:{roll.origin.id}")] if roll.body.ask else []
    if roll.body.check and roll.body.check.for_gm:
        buttons.insert(0, Button("Pass it on", f"pass-on:{roll.origin.id}", primary=True))
    card = whole_card(roll.body.result, [buttons] if buttons else [])
    state = "Private: for the roller and the GMs" if roll.private else "Players saw less than this"
    return Sealed(replace(card, above=_place(roll.origin), footer=state))


def party_card(secrets: Sequence[Secret], skipped: Sequence[str]) -> Sealed:
    lines = []
    for secret in secrets:
        result = secret.sealed.check
        assert result is not None
        ladder = " · ".join(f"{plain(rung)}: {verdict.name}" for rung, verdict in result.ladder if not result.verdict)
        lines += [f"**{plain(result.who)}** · {summary(result)}", *filter(None, [ladder])]
        lines += [*(sum_text(each) for each in (*result.sums[:1], result.rival) if each), ""]
    lines += [*skipped, *quoted(secrets[0].sealed.result.note)]
    title = heading(replace(secrets[0].sealed.result, who="The party"))
    footer = "Rolled by a GM, unknown to the players"
    return Sealed(Card(plain(title), lines, Tone.SECRET, [[Button("Inbox", "inbox:")]], footer=footer))


def inbox_card(page: Sequence[tuple[Secret, bool]], more: bool) -> Sealed:
    """Each secret comes with whether its player has asked before."""
    lines: list[str] = []
    rows: list[Row] = []
    for at, (secret, again) in enumerate(page, 1):
        result, number = secret.sealed.result, f" {at}" if len(page) > 1 else ""
        lines += [
            f"**{number and f'{at} · '}{plain(heading(result))}**",
            f"{summary(result)} · {when(secret.origin.id)}" + " · **asked again**" * again,
            *quoted(shorten(result.note, 150)),
            "",
        ]
        rows.append([*_answer_buttons(secret, number), Button(f"View{number}", f"view:{secret.ref}")])
    if page:
        newest, oldest = page[0][0].ref, page[-1][0].ref
        dismiss = Button("Dismiss these" if len(page) > 1 else "Dismiss", f"dismiss:{oldest}:{newest}")
        rows.append([dismiss, Button("Older", f"inbox:{oldest}")] if more else [dismiss])
    return Sealed(Card("Waiting for an answer", lines or ["Nothing is waiting."], Tone.SECRET, rows))


def answer_card(secret: Secret) -> Card:
    """The GM's words and nothing of the roll, so that a lie looks just like the truth."""
    result = secret.sealed.result
    asked = not secret.silent and secret.skill
    title = f"{result.who} · {secret.skill}" if asked else result.who
    place = "" if secret.silent else _place(secret.origin)
    return Card(plain(title), ["The GM says:", *quoted(secret.answer)], Tone.SECRET, above=place)
