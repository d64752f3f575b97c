"""Every button, menu and form, and any command that no cog takes."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.client import Deft
from bot.usecases import actions
from cogs.context import Interaction
from cogs.running import apologise, run


class Controls(commands.Cog):
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener()
    async def on_control(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        wanted = data["custom_id"]
        if interaction.type is discord.InteractionType.modal_submit:
            text = data["components"][0]["component"]["value"]
            await run(interaction, lambda ctx: actions.submit(ctx, wanted, text), typed=text)
        else:
            # Taps on one card take turns, or a slow edit could arrive after a later one and wipe out its line.
            turn = self._turns.setdefault(interaction.message.id if interaction.message else 0, asyncio.Lock())
            await run(interaction, lambda ctx: actions.press(ctx, wanted, *data.get("values", ())), turn)


async def setup(bot: Deft) -> None:
    await bot.add_cog(Controls())
    bot.tree.error(apologise)
