"""The Discord client."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.door import Door
from bot.storage.database import Database

log = logging.getLogger(__name__)

EXTENSIONS = ("checks", "controls", "dice", "gm", "guide", "history", "sheets", "tables")
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_DEFINING = frozenset(
    """name description type options required choices value autocomplete min_length max_length min_value max_value
    contexts integration_types""".split()
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Deft has no use for voice


class Deft(commands.AutoShardedBot):
    def __init__(self, database: Database, shard_count: int | None, shard_ids: list[int] | None = None) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            max_messages=None,
            **shards,
        )
        self.database = database
        self.door = Door()

    async def setup_hook(self) -> None:
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")
        if 0 in (self.shard_ids or [0]):
            await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        assert self.application_id is not None
        theirs = await self.http.get_global_commands(self.application_id)
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        if {each["name"]: _definition(each) for each in theirs} != {each["name"]: _definition(each) for each in ours}:
            await self.tree.sync()
            log.info("Synced %d commands", len(ours))

    async def close(self) -> None:
        # Bot.close would unload the commands first, and those that arrived meanwhile would be logged as errors.
        await discord.AutoShardedClient.close(self)

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # Buttons and forms get an event of their own. Listening to every interaction would cost each command a task.
        if event_name not in ("interaction", "socket_event_type"):
            super().dispatch(event_name, *args, **kwargs)
        elif event_name == "interaction" and args[0].type in _CONTROLS:
            super().dispatch("control", *args)


def _definition(part: Any) -> Any:
    """A command without the ids and defaults that Discord adds or leaves out."""
    if isinstance(part, dict):
        return {name: _definition(value) for name, value in part.items() if name in _DEFINING and value}
    return [_definition(each) for each in part] if isinstance(part, list) else part
