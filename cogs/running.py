"""Running a use-case for an interaction: once, in time, and with an answer whatever goes wrong."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any

from discord import app_commands
from msgspec.structs import replace

from bot.cards.text import refusal_card
from bot.replies import File, Fixable, Private, Reply
from bot.storage.database import AlreadyDone
from bot.usecases.context import Context
from cogs.context import Interaction, InteractionContext
from cogs.sending import hold, send
from rules.refusal import Refusal
from rules.suggest import MAX_LENGTH, Suggestion

log = logging.getLogger(__name__)

PATIENCE = 2.2  # of Discord's three seconds
BROKEN = "Something went wrong inside Deft, and it has been logged. Please try again."
_NO_LOCK = nullcontext()

UseCase = Callable[[Context], Awaitable[Reply]]
Choices = list[app_commands.Choice[str]]


def _log_fault(error: BaseException) -> None:
    # Where it happened, without the exception's own text, which could quote a secret roll.
    log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())


def _refused(refusal: Refusal, typed: str) -> Reply:
    card = refusal_card(refusal)
    if typed and not isinstance(refusal, Fixable):
        card = replace(
            card, lines=[*card.lines, "What you typed is in the file."], files=[File("typed.txt", typed.encode())]
        )
    return Private(card)


async def run(
    interaction: Interaction, use_case: UseCase, turn: AbstractAsyncContextManager[Any] = _NO_LOCK, typed: str = ""
) -> None:
    """``turn`` is held until the reply is sent. ``typed`` is a form's text, to be handed back if nothing keeps it."""
    door = interaction.client.door
    if door.is_repeat(interaction.id):
        return
    holding: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        PATIENCE, lambda: holding.append(asyncio.create_task(hold(interaction)))
    )
    try:
        async with turn:
            try:
                door.enter(interaction.id, interaction.user.id)
                reply = await use_case(InteractionContext(interaction))
            except AlreadyDone:
                return
            except Refusal as refusal:
                reply = _refused(refusal, typed)
            except Exception as error:
                _log_fault(error)
                reply = _refused(Refusal(BROKEN), typed)
            timer.cancel()
            if holding:
                await holding[0]
            await send(interaction, reply)
    finally:
        timer.cancel()
        door.leave(interaction.id)


async def apologise(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For what goes wrong before a use-case is reached, such as a command from an older release."""
    _log_fault(error.__cause__ or error)
    await send(interaction, _refused(Refusal(BROKEN), ""))


def completer(
    suggest: Callable[..., Awaitable[Sequence[Suggestion]]], *other_options: str
) -> Callable[[Interaction, str], Any]:
    """An autocomplete callback. It passes on what is typed, and then the other options named here."""

    async def complete(interaction: Interaction, text: str) -> Choices:
        others = [getattr(interaction.namespace, name) or "" for name in other_options]
        try:
            found = await suggest(InteractionContext(interaction), text, *others) if len(text) <= MAX_LENGTH else ()
        except Refusal:
            return []
        return [app_commands.Choice(name=label, value=value) for label, value in found]

    return complete
