"""``/roll`` and ``/macro``."""

from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import dice as rolls
from cogs.context import Interaction
from cogs.running import completer, run


class Dice(commands.Cog):
    macro = app_commands.Group(name="macro", description="Your named rolls")

    @app_commands.command(description="Roll any dice")
    @app_commands.describe(dice="Such as 2d6+1, 4d6k3, d20 adv, or one of your macros")
    @app_commands.autocomplete(dice=completer(rolls.suggest_dice))
    async def roll(self, interaction: Interaction, dice: str) -> None:
        await run(interaction, lambda ctx: rolls.roll(ctx, dice))

    @macro.command(description="Give a roll a name")
    @app_commands.describe(name="One word, such as fireball", dice="Such as 8d6")
    @app_commands.autocomplete(dice=completer(rolls.suggest_dice))
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        await run(interaction, lambda ctx: rolls.save_macro(ctx, name, dice))

    @macro.command(name="list", description="Show your macros")
    async def list_macros(self, interaction: Interaction) -> None:
        await run(interaction, rolls.list_macros)

    @macro.command(description="Delete one of your macros")
    @app_commands.describe(name="The macro")
    @app_commands.autocomplete(name=completer(rolls.suggest_macros))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await run(interaction, lambda ctx: rolls.delete_macro(ctx, name))


async def setup(bot: Deft) -> None:
    await bot.add_cog(Dice())
