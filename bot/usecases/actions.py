"""Buttons, menus and forms. Each carries a name and arguments as text, so all of them outlive a restart."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.cards.text import prose
from bot.replies import MAX_FORM_TEXT, Button, Fixable, Form, Reply
from bot.storage import users
from bot.storage.database import Unavailable
from bot.usecases.context import Context
from rules.refusal import Refusal
from rules.words import shorten

Handler = Callable[..., Awaitable[Reply]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}


class Resubmit(Refusal):
    """A refused form that should go to another action when it is sent again."""

    def __init__(self, sentence: str, action: str) -> None:
        super().__init__(sentence)
        self.action = action


def action(name: str) -> Callable[[H], H]:
    """Register a handler. Old messages hold its name and the order of its arguments, so those must last."""

    def register(handler: H) -> H:
        HANDLERS[name] = handler
        return handler

    return register


async def press(ctx: Context, wanted: str, *values: str) -> Reply:
    """Run ``name:argument:…``. What was chosen or typed comes after those arguments."""
    name, _, rest = wanted.partition(":")
    if not (handler := HANDLERS.get(name)):
        raise Refusal("That button no longer does anything. Run the command again.")
    count = handler.__code__.co_argcount - 1 - len(values)
    return await handler(ctx, *(rest.split(":", count - 1) if count else ()), *values)


async def submit(ctx: Context, wanted: str, text: str) -> Reply:
    try:
        return await press(ctx, wanted, text)
    except Refusal as refusal:
        raise await with_fix_button(ctx, refusal, wanted, text) from None


async def with_fix_button(ctx: Context, refusal: Refusal, wanted: str, text: str) -> Refusal:
    """The refusal, with a button that reopens what was typed if that can be kept."""
    if isinstance(refusal, Unavailable) or not text.strip() or len(text) > MAX_FORM_TEXT:
        return refusal
    again = refusal.action if isinstance(refusal, Resubmit) else wanted
    try:
        await users.keep_draft(ctx.db, ctx.id, ctx.user_id, [again, text, shorten(str(refusal), 1000)])
    except Unavailable:
        return refusal
    return Fixable(f"Nothing was saved.\n{refusal}", [Button("Fix", f"fix:{ctx.id}", primary=True)])


async def draft(ctx: Context, draft_id: str) -> Any:
    for content in await users.all_drafts(ctx.db, ctx.user_id, only=int(draft_id)):
        return content
    raise Refusal(f"That was kept for {users.DRAFT_DAYS} days and is gone. Run the command again.")


@action("fix")
async def fix(ctx: Context, draft_id: str) -> Reply:
    again, text, mistakes = await draft(ctx, draft_id)
    below = "\n".join(map(prose, mistakes.split("\n")))
    return Form("Put it right", "What you typed", "Mend it and send it again.", text, again, below=below)


def with_choices(name: str, refusal: Refusal) -> Refusal:
    """Give a refusal's corrected lines a button each, which runs this action on that line."""
    buttons = [Button(label, f"{name}:{line}") for label, line in refusal.choices.items()]
    return Fixable(str(refusal), buttons) if buttons else refusal
