"""``/check``, ``/amend`` and ``/odds``."""

from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import amending, checks, odds
from cogs.context import Interaction
from cogs.running import completer, run


class Checks(commands.Cog):
    @app_commands.command(description="Roll a skill from your sheet")
    @app_commands.describe(skill="Such as stealth 11 +1 # a note", difficulty="A number or a name")
    @app_commands.autocomplete(
        skill=completer(checks.suggest_checks), difficulty=completer(checks.suggest_difficulties)
    )
    async def check(self, interaction: Interaction, skill: str, difficulty: str = "") -> None:
        await run(interaction, lambda ctx: checks.check(ctx, skill, difficulty))

    @app_commands.command(description="Redo your last check with the same dice")
    @app_commands.describe(change="What was forgotten: +1, a talent or a difficulty")
    async def amend(self, interaction: Interaction, change: str) -> None:
        await run(interaction, lambda ctx: amending.amend(ctx, change))

    @app_commands.command(name="odds", description="The exact chances of a check or of dice, for you alone")
    @app_commands.describe(roll="A check or dice: deftness 11, or 4d6k3")
    @app_commands.autocomplete(roll=completer(odds.suggest))
    async def show_odds(self, interaction: Interaction, roll: str) -> None:
        await run(interaction, lambda ctx: odds.odds(ctx, roll))


async def setup(bot: Deft) -> None:
    await bot.add_cog(Checks())
