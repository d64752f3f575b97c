"""What a GM does with a secret: view it, answer it, reveal it, or put it aside."""

from msgspec.structs import replace

from bot.cards.rolls import roll_card
from bot.cards.secrets import answer_card, gm_card, gm_copy, inbox_card
from bot.cards.text import notice
from bot.replies import Card, Direct, Form, Post, Private, Reply, Tone
from bot.storage import rolls, secrets
from bot.storage.codec import LATEST
from bot.storage.rolls import Body, Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import recalling
from bot.usecases.actions import action
from bot.usecases.context import Context
from bot.usecases.gm_tables import tables_run
from rules.refusal import Refusal
from rules.words import visible

INBOX_PAGE = 4
MAX_ANSWER = 1500
_GMS_ONLY = "Only a GM can see that roll."


def _require_sight(ctx: Context, table: Table, roll_id: int) -> None:
    if not ctx.is_gm(table):
        raise Refusal(_GMS_ONLY)
    if not table.shows_secret(ctx.user_id, roll_id):
        raise Refusal("That was rolled before you became a GM here. A GM who can see it can name you with `/gm add`.")


async def _for_gm(ctx: Context, ref: str) -> tuple[Secret, Table]:
    secret, table = await recalling.load(ctx, ref)
    _require_sight(ctx, table, secret.origin.id)
    assert isinstance(secret, Secret)  # only a secret has these buttons
    return secret, table


async def _earlier(ctx: Context, table: Table, secret: Secret) -> list[Secret]:
    return [
        each for each in await secrets.asked_before(ctx.db, secret) if table.shows_secret(ctx.user_id, each.origin.id)
    ]


@action("view")
async def view(ctx: Context, ref: str) -> Reply:
    made, table = await recalling.load(ctx, ref)
    if isinstance(made, Secret) and made.origin.user_id == ctx.user_id and made.answer and not ctx.is_gm(table):
        return Private(answer_card(made))  # for a player whose DMs are closed
    _require_sight(ctx, table, made.origin.id)
    return Private(gm_card(made, await _earlier(ctx, table, made)) if isinstance(made, Secret) else gm_copy(made))


@action("pass-on")
async def pass_on(ctx: Context, ref: str) -> Reply:
    roll, table = await recalling.load(ctx, ref)
    _require_sight(ctx, table, roll.origin.id)
    if not (isinstance(roll, Roll) and roll.body.check and roll.body.check.for_gm):
        raise Refusal("As amended, that check finds nothing out.")
    card = notice(f"{roll.body.check.who} finds out", *roll.body.check.for_gm)
    passed = (
        Direct(roll.origin.user_id, card, "Their DMs are closed.")
        if roll.private
        else Post(roll.origin.channel_id, card)
    )
    return Private(notice("Passed on", *roll.body.check.for_gm, tone=Tone.GOOD), [passed])


@action("answer")
async def answer_form(ctx: Context, ref: str) -> Reply:
    secret, _ = await _for_gm(ctx, ref)
    hint = "True or false, it reaches them the same way, without the roll."
    return Form(
        f"Answer {secret.sealed.result.who}", "What do they learn?", hint, secret.answer, f"answered:{ref}", MAX_ANSWER
    )


@action("answered")
async def answer(ctx: Context, ref: str, text: str) -> Reply:
    text = visible(text).strip()
    if not 0 < len(text) <= MAX_ANSWER:
        raise Refusal(f"An answer is 1 to {MAX_ANSWER:,} characters.")
    _, table = await _for_gm(ctx, ref)
    async with ctx.db.write(table.id) as tx:
        secret = replace((await _for_gm(ctx, ref))[0], answer=text, waiting=False)
        await secrets.update(tx, secret)
    other_way = "Tell them yourself." if secret.silent else "Tell them to tap View where they rolled, which shows it."
    card, closed = answer_card(secret), f"The player's DMs are closed, so the answer did not arrive. {other_way}"
    sent = Card("Answer sent", ["They get this by DM:", "", f"**{card.title}**", *card.lines], Tone.GOOD)
    return Private(sent, [Direct(secret.origin.user_id, card, closed)])


@action("reveal")
async def reveal(ctx: Context, ref: str) -> Reply:
    _, table = await _for_gm(ctx, ref)
    async with ctx.db.write(table.id) as tx:
        secret, _ = await _for_gm(ctx, ref)
        if secret.revealed:
            raise Refusal("That roll has already been revealed.")
        await secrets.update(tx, replace(secret, revealed=True, waiting=False))
        body = Body(secret.sealed.check, secret.sealed.dice)
        await rolls.add(tx, Roll(secret.origin._replace(id=ctx.id, call_id=None), body))
    shown = replace(roll_card(body.result), footer="A secret roll, revealed by the GM")
    done = notice("Revealed", "It is shown where it was rolled, and is now in the table's history.", tone=Tone.GOOD)
    return Private(done, [Post(secret.origin.channel_id, shown)])


@action("dismiss")
async def dismiss(ctx: Context, oldest: str, newest: str) -> Reply:
    for table in await tables_run(ctx, "clear the inbox"):
        async with ctx.db.write(table.id) as tx:
            await secrets.dismiss(tx, table.id, table.gms[ctx.user_id], *map(secrets.position_of, (oldest, newest)))
    return await inbox(ctx, "")


@action("inbox")
async def inbox(ctx: Context, before: str) -> Reply:
    position = secrets.position_of(before) if before else (LATEST, 0)
    waiting = [
        (secret, table)
        for table in await tables_run(ctx, "open the inbox")
        for secret in await secrets.waiting(ctx.db, table.id, table.gms[ctx.user_id], position, INBOX_PAGE + 1)
    ]
    waiting.sort(key=lambda pair: pair[0].position, reverse=True)
    page = [(secret, bool(await _earlier(ctx, table, secret))) for secret, table in waiting[:INBOX_PAGE]]
    return Private(inbox_card(page, more=len(waiting) > INBOX_PAGE), in_place=True)
