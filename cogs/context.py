"""An interaction, as a use-case sees it."""

from collections.abc import Collection

import discord

from bot.client import Deft
from bot.storage.tables import Kind, Scope
from bot.usecases.context import Context, Place
from rules.refusal import Refusal

Interaction = discord.Interaction[Deft]


def _place(interaction: Interaction) -> Place:
    channel, guild_id = interaction.channel, interaction.guild_id
    channel_id = channel.id if channel else 0
    if guild_id is None or (interaction.is_user_integration() and not interaction.is_guild_integration()):
        return Place((Scope("personal", interaction.user.id),), (channel_id,), channel_id)
    channel_ids: tuple[int, ...]
    if isinstance(channel, discord.Thread):
        if channel.guild.unavailable:  # its category is not known yet, and a guess could reach another table's GM
            raise Refusal("Deft is still starting in this server. Try again in a moment.")
        channel_ids, room_id = (channel_id, channel.parent_id), None if channel.is_private() else channel.parent_id
        category_id = channel.parent and channel.parent.category_id
    else:
        channel_ids, room_id, category_id = (channel_id,), channel_id, getattr(channel, "category_id", None)
    category = (Scope("category", category_id),) if category_id else ()
    return Place((Scope("channel", channel_ids[-1]), *category, Scope("server", guild_id)), channel_ids, room_id)


class InteractionContext(Context):
    def __init__(self, interaction: Interaction) -> None:
        client = interaction.client
        super().__init__(interaction.id, interaction.user.id, _place(interaction), client.database, client.door)
        self._interaction = interaction

    def user_name(self) -> str:
        return self._interaction.user.display_name

    def pressed_message(self) -> int:
        return self._interaction.message.id if self._interaction.message else 0

    def manages_server(self) -> bool:
        permissions = self._interaction.permissions
        return not self.place.is_personal and (permissions.manage_guild or permissions.administrator)

    def name_of(self, scope: Kind) -> str:
        guild = self._interaction.guild
        if guild is None or scope == "personal":
            return ""
        channel = guild.get_channel(next(each.id for each in self.place.scopes if each.kind == scope))
        server = guild.name or "A server"
        return f"{'#' * (scope == 'channel')}{channel.name} in {server}" if channel and scope != "server" else server

    def visible_rooms(self) -> Collection[int]:
        guild, member = self._interaction.guild, self._interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return ()
        return [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]
