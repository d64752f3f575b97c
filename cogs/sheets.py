"""``/sheet``, ``/advance`` and ``/career``."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Deft
from bot.usecases import advancement, roster, sheets, undo
from cogs.context import Interaction
from cogs.running import completer, run

_OTHER = "Another character than your active one"
_editable = completer(roster.suggest_editable)


class Sheets(commands.Cog):
    sheet = app_commands.Group(name="sheet", description="Character sheets")

    @sheet.command(description="Make a character, in one form")
    @app_commands.describe(player="For a GM: whose it will be")
    async def new(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await run(interaction, lambda ctx: sheets.new(ctx, str(player.id) if player else ""))

    @sheet.command(description="Open the whole sheet as text")
    @app_commands.describe(character=_OTHER)
    @app_commands.autocomplete(character=_editable)
    async def edit(self, interaction: Interaction, character: str = "") -> None:
        await run(interaction, lambda ctx: sheets.edit(ctx, character))

    @sheet.command(name="set", description="Change one line of the sheet")
    @app_commands.describe(change="A line as on the sheet, or remove and a name", character=_OTHER)
    @app_commands.autocomplete(character=_editable)
    async def set_entries(self, interaction: Interaction, change: str, character: str = "") -> None:
        await run(interaction, lambda ctx: sheets.set_entries(ctx, change, character))

    @sheet.command(description="The sheet, with every bonus worked out")
    @app_commands.describe(character=_OTHER)
    @app_commands.autocomplete(character=completer(roster.suggest_any))
    async def show(self, interaction: Interaction, character: str = "") -> None:
        await run(interaction, lambda ctx: sheets.show(ctx, character))

    @sheet.command(name="list", description="Your characters; for a GM, everyone's")
    async def list_characters(self, interaction: Interaction) -> None:
        await run(interaction, lambda ctx: roster.list_characters(ctx, ""))

    @sheet.command(description="Choose your character for this channel")
    @app_commands.describe(character="The character")
    @app_commands.autocomplete(character=completer(roster.suggest_own))
    async def use(self, interaction: Interaction, character: str) -> None:
        await run(interaction, lambda ctx: roster.use(ctx, character))

    @sheet.command(description="Delete a character; it can be undone")
    @app_commands.describe(character="The character")
    @app_commands.autocomplete(character=_editable)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await run(interaction, lambda ctx: roster.delete(ctx, character))

    @sheet.command(description="Who changed what, and when")
    @app_commands.describe(character="Only this character")
    @app_commands.autocomplete(character=_editable)
    async def log(self, interaction: Interaction, character: str = "") -> None:
        await run(interaction, lambda ctx: undo.log(ctx, character))

    @sheet.command(name="undo", description="Reverse the last change")
    @app_commands.describe(character="Only this character")
    @app_commands.autocomplete(character=_editable)
    async def undo_change(self, interaction: Interaction, character: str = "") -> None:
        await run(interaction, lambda ctx: undo.undo(ctx, character))

    @sheet.command(description="For a GM: hand a sheet to a player")
    @app_commands.describe(character="The character", player="Who will play it")
    @app_commands.autocomplete(character=_editable)
    async def assign(self, interaction: Interaction, character: str, player: discord.User) -> None:
        await run(interaction, lambda ctx: roster.assign(ctx, character, player.id, player.bot))

    @sheet.command(name="import", description="Bring in sheets from a file")
    @app_commands.describe(file="Text, CSV, TSV or xlsx, up to 1 MB")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await run(interaction, lambda ctx: sheets.import_file(ctx, file.size, file.read))

    @sheet.command(description="The sheet as a text file")
    @app_commands.describe(character=_OTHER)
    @app_commands.autocomplete(character=_editable)
    async def export(self, interaction: Interaction, character: str = "") -> None:
        await run(interaction, lambda ctx: sheets.export(ctx, character))

    @app_commands.command(description="Spend XP on the next rank of a skill")
    @app_commands.describe(skill="Leave it out to see what you can afford")
    @app_commands.autocomplete(skill=completer(advancement.suggest_advances))
    async def advance(self, interaction: Interaction, skill: str = "") -> None:
        await run(interaction, lambda ctx: advancement.advance(ctx, skill))

    @app_commands.command(description="Change career, after seeing what that changes")
    async def career(self, interaction: Interaction) -> None:
        await run(interaction, advancement.career)


async def setup(bot: Deft) -> None:
    await bot.add_cog(Sheets())
