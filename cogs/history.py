"""``/history`` and ``/privacy``."""

from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import exports, history
from cogs.context import Interaction
from cogs.running import run


class History(commands.GroupCog, group_name="history", group_description="Past rolls at this table"):
    @app_commands.command(description="Past rolls, newest first")
    async def rolls(self, interaction: Interaction) -> None:
        await run(interaction, lambda ctx: history.past_rolls(ctx, ""))

    @app_commands.command(description="Whether the dice really hate you")
    async def luck(self, interaction: Interaction) -> None:
        await run(interaction, history.luck)

    @app_commands.command(description="Past rolls as a spreadsheet")
    async def export(self, interaction: Interaction) -> None:
        await run(interaction, lambda ctx: history.export(ctx, ""))


class Privacy(commands.GroupCog, group_name="privacy", group_description="What Deft holds about you"):
    @app_commands.command(description="A copy of your data")
    async def export(self, interaction: Interaction) -> None:
        await run(interaction, exports.export_own)

    @app_commands.command(description="Delete your data, after you confirm")
    async def forget(self, interaction: Interaction) -> None:
        await run(interaction, exports.ask_to_forget)


async def setup(bot: Deft) -> None:
    await bot.add_cog(History())
    await bot.add_cog(Privacy())
