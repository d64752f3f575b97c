"""``/help`` and ``/rules``."""

from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import guide
from cogs.context import Interaction
from cogs.running import completer, run


class Guide(commands.Cog):
    @app_commands.command(description="Your first roll, in three steps")
    async def help(self, interaction: Interaction) -> None:
        await run(interaction, guide.show_help)

    @app_commands.command(description="Explain a skill, rank or rule")
    @app_commands.describe(topic="Such as a skill, ranks or dice")
    @app_commands.autocomplete(topic=completer(guide.suggest_topics))
    async def rules(self, interaction: Interaction, topic: str = "") -> None:
        await run(interaction, lambda ctx: guide.explain(ctx, topic))


async def setup(bot: Deft) -> None:
    await bot.add_cog(Guide())
