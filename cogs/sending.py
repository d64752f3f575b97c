"""The one place that sends. A reply's type, never its caller, decides who sees it."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.cards.text import refusal_card
from bot.replies import Direct, Form, Notice, Post, Private, Reply
from cogs.context import Interaction
from cogs.messages import message, modal, replacement
from rules.refusal import Refusal

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGE = discord.InteractionResponseType.channel_message.value
_SLOW_UPLOAD = 200_000  # bytes that might not arrive within the three seconds


def _failed(what: str, error: Exception) -> None:
    # An aiohttp error's text can hold the URL, and with it the interaction's token.
    detail = (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )
    log.warning("Discord did not take %s: %s", what, detail)


async def hold(interaction: Interaction) -> None:
    """Buy time before it is known who may see the reply, by showing nothing in public."""
    try:
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
    except DISCORD_FAULTS as error:
        _failed("a request for more time", error)


async def send(interaction: Interaction, reply: Reply) -> None:
    try:
        await _answer(interaction, reply)
    except DISCORD_FAULTS as error:
        _failed("a reply", error)
    if not isinstance(reply, Form) and reply.notices:
        await asyncio.gather(*(_notify(interaction, notice) for notice in reply.notices))


async def _answer(interaction: Interaction, reply: Reply) -> None:
    response = interaction.response
    if isinstance(reply, Form):
        if not response.is_done():
            await response.send_modal(modal(reply))
            return
        reply = Private(refusal_card(Refusal("Deft was too slow to open the form. Please try again.")))
    private, pressed = isinstance(reply, Private), interaction.message
    in_place = reply.in_place and pressed is not None and pressed.flags.ephemeral == private
    arguments = replacement(reply.card) if in_place else message(reply.card)
    if not response.is_done() and sum(file.fp.getbuffer().nbytes for file in arguments.get("files", ())) > _SLOW_UPLOAD:
        await hold(interaction)
    if not response.is_done():
        await _respond(interaction, in_place, private, arguments)
    elif in_place or (private and pressed is None):
        await interaction.edit_original_response(**replacement(reply.card))
    elif pressed is not None:
        await interaction.followup.send(**arguments, ephemeral=private)
    else:  # the first message after a hold takes its place and its privacy, so the card must be the second
        await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(**arguments)
        await interaction.delete_original_response()


async def _respond(interaction: Interaction, in_place: bool, private: bool, arguments: dict[str, Any]) -> None:
    if in_place:
        await interaction.response.edit_message(**arguments)
    elif private or "files" in arguments:
        await interaction.response.send_message(**arguments, ephemeral=private)
    else:
        # As send_message, but without asking for the message back: reading that is an eighth of a roll's cost.
        mentions = interaction.client.allowed_mentions
        payload = interaction_message_response_params(type=_MESSAGE, allowed_mentions=mentions, **arguments).payload
        route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
        await async_context.get().request(route, interaction._session, payload=payload)


async def _notify(interaction: Interaction, notice: Notice) -> None:
    client = interaction.client
    try:
        if isinstance(notice, Direct):
            await (await client.create_dm(discord.Object(notice.user_id))).send(**message(notice.card))
        elif isinstance(notice, Post):
            await client.get_partial_messageable(notice.channel_id).send(**message(notice.card))
        else:
            earlier = client.get_partial_messageable(notice.channel_id).get_partial_message(notice.message_id)
            await earlier.edit(**replacement(notice.card), allowed_mentions=client.allowed_mentions)
    except DISCORD_FAULTS as error:
        _failed("a DM" if isinstance(notice, Direct) else "a post", error)
        if notice.if_refused:
            try:
                await interaction.followup.send(**message(refusal_card(Refusal(notice.if_refused))), ephemeral=True)
            except DISCORD_FAULTS as second:
                _failed("a follow-up", second)
