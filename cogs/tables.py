"""``/table``."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import exports, tables
from cogs.context import Interaction
from cogs.running import completer, run
from rules.systems import SYSTEMS


class Tables(commands.GroupCog, group_name="table", group_description="The campaign that is played here"):
    @app_commands.command(description="Choose the game for this server, category or channel")
    @app_commands.describe(system="The game", scope="Where it is played; the whole server if left out")
    @app_commands.choices(system=[app_commands.Choice(name=name, value=name) for name in SYSTEMS])
    async def setup(
        self, interaction: Interaction, system: str, scope: Literal["server", "category", "channel"] | None = None
    ) -> None:
        await run(interaction, lambda ctx: tables.setup(ctx, system, scope))

    @app_commands.command(description="Remove a channel's or category's table that has no characters")
    async def remove(self, interaction: Interaction) -> None:
        await run(interaction, tables.remove)

    @app_commands.command(description="The settings and rulings in force")
    async def rules(self, interaction: Interaction) -> None:
        await run(interaction, tables.rules)

    @app_commands.command(name="set", description="Change a setting")
    @app_commands.describe(setting="As /table rules lists them", value="The new value, or default")
    @app_commands.autocomplete(
        setting=completer(tables.suggest_settings), value=completer(tables.suggest_values, "setting")
    )
    async def change(self, interaction: Interaction, setting: str, value: str) -> None:
        await run(interaction, lambda ctx: tables.change_setting(ctx, setting, value))

    @app_commands.command(description="Add, change or remove a campaign skill")
    @app_commands.describe(skill="Such as Starship (T) FIN/MEN, or remove Starship")
    async def skill(self, interaction: Interaction, skill: str) -> None:
        await run(interaction, lambda ctx: tables.define_skill(ctx, skill))

    @app_commands.command(description="For a GM: the whole table as files")
    async def export(self, interaction: Interaction) -> None:
        await run(interaction, exports.export_table)


async def setup(bot: Deft) -> None:
    await bot.add_cog(Tables())
