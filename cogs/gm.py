"""``/gm``."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import advancement, calls, gm, secret_rolls, sheets
from cogs.context import Interaction
from cogs.running import completer, run

_who = completer(gm.suggest_who)
_check = completer(gm.suggest_checks, "who")
_WHO = "A character, several with commas, or party"


class GM(commands.GroupCog, group_name="gm", group_description="The GM's side of the screen"):
    @app_commands.command(description="Name a GM for this table")
    @app_commands.describe(user="The new GM")
    async def add(self, interaction: Interaction, user: discord.User) -> None:
        await run(interaction, lambda ctx: gm.add_gm(ctx, user.id, user.bot))

    @app_commands.command(description="Remove a GM from this table")
    @app_commands.describe(user="The GM")
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        await run(interaction, lambda ctx: gm.remove_gm(ctx, user.id))

    @app_commands.command(description="Roll for a character without anyone knowing")
    @app_commands.describe(who=_WHO, check="Such as perception 11")
    @app_commands.autocomplete(who=_who, check=_check)
    async def roll(self, interaction: Interaction, who: str, check: str) -> None:
        await run(interaction, lambda ctx: gm.roll_for(ctx, who, check))

    @app_commands.command(description="Secret rolls that wait for an answer")
    async def inbox(self, interaction: Interaction) -> None:
        await run(interaction, lambda ctx: secret_rolls.inbox(ctx, ""))

    @app_commands.command(description="Ask players to roll, with one tap each")
    @app_commands.describe(check="Such as perception 13", who=_WHO, hidden="Keep the difficulty from the players")
    @app_commands.autocomplete(who=_who, check=_check)
    async def call(self, interaction: Interaction, check: str, who: str = "", hidden: bool = False) -> None:
        await run(interaction, lambda ctx: calls.call_for(ctx, check, who, hidden))

    @app_commands.command(description="Make an NPC, or add to one")
    @app_commands.describe(line="A name and total bonuses: Fence con +4. Leave it out for a whole sheet")
    async def npc(self, interaction: Interaction, line: str = "") -> None:
        await run(interaction, lambda ctx: sheets.npc(ctx, line))

    @app_commands.command(description="The party's best skills and defences")
    async def party(self, interaction: Interaction) -> None:
        await run(interaction, gm.show_party)

    @app_commands.command(description="Award XP")
    @app_commands.describe(who=_WHO, amount="A negative amount takes XP back")
    @app_commands.autocomplete(who=_who)
    async def xp(self, interaction: Interaction, who: str, amount: int) -> None:
        await run(interaction, lambda ctx: advancement.award(ctx, who, amount))


async def setup(bot: Deft) -> None:
    await bot.add_cog(GM())
