"""``/roll`` and ``/macro``."""

import re
from collections.abc import Mapping

from bot import chance
from bot.cards.text import notice, plain
from bot.replies import Button, Card, Private, Reply, Tone
from bot.storage import rolls, users
from bot.storage.rolls import Body
from bot.usecases import rolling
from bot.usecases.actions import action, with_choices
from bot.usecases.context import Context
from rules.checks import Audience
from rules.dice.parser import macro_name, parse, parse_roll
from rules.dice.tree import DiceLine
from rules.refusal import Refusal
from rules.suggest import MAX_LENGTH, MAX_SUGGESTIONS, Suggestion
from rules.words import one_line, quote, shorten

MAX_MACROS = 100
_EXAMPLES = ("1d20", "2d6 + 1", "4d6kh3", "d20+5 adv")
_LABEL = re.compile(r"·\s*(?:\[[^\]]*\]|(?=\s*$))")  # what a suggestion adds, should Discord submit it


def without_label(text: str) -> str:
    return _LABEL.sub(" ", text) if "·" in text else text


async def _roll(ctx: Context, text: str, macros: Mapping[str, str]) -> Reply:
    table, text = await ctx.table(), without_label(text)
    try:
        line = parse_roll(text, macros)
    except Refusal as refusal:
        raise with_choices("roll", refusal) from None
    rolling.admit(ctx, table, line.audience)
    body = Body(dice=chance.roll(line, ctx.user_name()), line=text, macros=line.macros)
    made = rolling.entry(ctx, ctx.origin(table), body, line.audience)
    await rolling.store(ctx, made)
    return await rolling.announce(ctx, table, made, [Button("Roll again", f"again:{ctx.id}")])


@action("roll")
async def roll(ctx: Context, text: str) -> Reply:
    return await _roll(ctx, text, await users.macros(ctx.db, ctx.user_id))


@action("again")
async def roll_again(ctx: Context, roll_id: str) -> Reply:
    if not (earlier := await rolls.get(ctx.db, int(roll_id))):
        raise Refusal("That roll has been deleted. Type it again with `/roll`.")
    return await _roll(ctx, earlier.body.line, earlier.body.macros)


def _reading(line: DiceLine) -> str:
    extras = [line.audience.name.lower()] * (line.audience is not Audience.OPEN) + [f"note: {line.note}"] * bool(
        line.note
    )
    return ", ".join([f"rolls {line.notation}", *extras])


def _explained(text: str, macros: Mapping[str, str]) -> Suggestion:
    try:
        reading = _reading(parse_roll(text, macros))
    except Refusal as refusal:
        reading = str(refusal).replace("`", "")
    room = MAX_LENGTH - len(text) - len(" · []")
    return Suggestion(f"{text} · [{shorten(reading.replace(']', ')'), room)}]" if room > 10 else text, text)


async def suggest_dice(ctx: Context, text: str) -> list[Suggestion]:
    """How the text is being read, and then the macros that its last word could be."""
    text, macros = one_line(without_label(text)), await users.macros(ctx.db, ctx.user_id)
    if not text:
        return [_explained(each, macros) for each in (*macros, *_EXAMPLES)[:MAX_SUGGESTIONS]]
    last = re.search(r"(?:^|[-+*/(] ?)([^\W\d]\w*)$", text)
    names = [name for name in macros if last and name.startswith(last[1].casefold()) and name != last[1].casefold()]
    completed = [text[: last.start(1)] + name for name in names[: MAX_SUGGESTIONS - 1] if last]
    try:
        parse(text, macros)
        lines = [text, *completed]
    except Refusal:
        lines = completed or [text]
    return [_explained(line, macros) for line in lines if len(line) <= MAX_LENGTH]


async def save_macro(ctx: Context, name: str, dice: str) -> Reply:
    name, dice = macro_name(name), one_line(without_label(dice))
    async with ctx.db.write(ctx.user_id) as tx:
        saved = await users.read_macros(tx, ctx.user_id)
        if name not in saved and len(saved) >= MAX_MACROS:
            raise Refusal(f"You have {MAX_MACROS} macros, which is the limit. Remove one with `/macro delete`.")
        parse(dice, {**saved, name: dice})
        line = parse(name, {**saved, name: dice})
        await users.set_macro(tx, ctx.user_id, name, dice)
    was = f"It was {quote(saved[name])}." if name in saved else ""
    return Private(
        notice(f"Saved {name}", f"It {_reading(line)}.", was, f"Use it with `/roll {name}`.", tone=Tone.GOOD)
    )


async def list_macros(ctx: Context) -> Reply:
    if not (saved := await users.macros(ctx.db, ctx.user_id)):
        return Private(notice("Your macros", "You have none yet. Try `/macro save fireball 8d6`."))
    return Private(Card("Your macros", [f"**{plain(name)}** · {plain(dice)}" for name, dice in saved.items()]))


async def delete_macro(ctx: Context, name: str) -> Reply:
    name = macro_name(name)
    async with ctx.db.write(ctx.user_id) as tx:
        saved = await users.read_macros(tx, ctx.user_id)
        if name not in saved:
            raise Refusal(f"You have no macro called {quote(name)}. `/macro list` shows yours.")
        await users.set_macro(tx, ctx.user_id, name, None)
    return Private(Card(plain(f"Deleted {name}"), [f"It was {plain(saved[name])}"]))


async def suggest_macros(ctx: Context, text: str) -> list[Suggestion]:
    saved = await users.macros(ctx.db, ctx.user_id)
    return [Suggestion(name, name) for name in saved if text.strip().casefold() in name][:MAX_SUGGESTIONS]
