"""A simulated server in which people play by typing lines."""

import re
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import Deft
from bot.problem import HostProblem
from bot.storage.database import Database

GM = "GM"
_TAP, _TYPE = "tap ", "type "


def controls(message: discord.Message) -> list[Any]:
    return [control for row in message.components for control in getattr(row, "children", ())]


class Seat:
    """Someone at the table, in one channel or in their DMs with the bot."""

    def __init__(self, stage: "Stage", member: simcord.MemberActor, channel: simcord.ChannelHandle | None) -> None:
        self.stage, self.member, self.channel = stage, member, channel
        self.id, self.name = member.id, member.name
        self._last: simcord.InteractionResult | None = None

    @property
    def _actor(self) -> Any:
        return self.member if self.channel else self.member.user

    @property
    def _where(self) -> tuple[simcord.ChannelHandle, ...]:
        return (self.channel,) if self.channel else ()

    def dms(self) -> list[discord.Message]:
        return self.member.user.dm_channel.history(viewer=self.member.user)

    def messages(self) -> list[discord.Message]:
        """What they can see where they are, oldest first."""
        return self.channel.history(viewer=self.member) if self.channel else self.dms()

    async def play(self, line: str, **options: object) -> simcord.InteractionResult:
        """``/check deftness 11``; ``tap View``, for the latest such button; or ``type …``, into the open form."""
        if line.startswith(_TAP):
            return await self.tap(line.removeprefix(_TAP))
        if line.startswith(_TYPE):
            if not (self._last and self._last.modal):
                raise HostProblem(f"{self.name} has no form open to type in.")
            return await self._act(self._actor.submit_modal(self._last, {"text": line.removeprefix(_TYPE)}))
        name, typed = self.stage.read_command(line, options)
        return await self._act(self._actor.slash(*self._where, name, **typed))

    async def tap(self, label: str, message: discord.Message | None = None) -> simcord.InteractionResult:
        """Press a button, or choose from a menu."""
        for each in [message] if message else reversed(self.messages()):
            for control in controls(each):
                if getattr(control, "label", None) == label:
                    return await self._act(self._actor.click(each, custom_id=control.custom_id))
                if values := [option.value for option in getattr(control, "options", ()) if option.label == label]:
                    return await self._act(self._actor.select(each, values, custom_id=control.custom_id))
        raise HostProblem(f"{self.name} sees no button called {label}.")

    async def _act(self, action: Awaitable[simcord.InteractionResult]) -> simcord.InteractionResult:
        self._last = await action
        return self._last

    async def suggestions(self, command: str, option: str, text: str, **filled: object) -> list[dict[str, Any]]:
        return list(await self._actor.autocomplete(*self._where, command, option, text, **filled))


class Stage:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.guild = env.create_guild("The Demo")
        self.channel = self.guild.create_text_channel("table")
        self.seats: dict[str, Seat] = {}
        self._managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))

    def seat(self, name: str, manages: bool = False) -> Seat:
        member = self.guild.add_member(self.env.create_user(name), roles=[self._managers] if manages else [])
        self.seats[name] = Seat(self, member, self.channel)
        return self.seats[name]

    def find_seat(self, name: str) -> Seat:
        for seat in self.seats.values():
            if seat.name.casefold() == name.removeprefix("@").casefold():
                return seat
        raise HostProblem(f"There is no seat called {name}. There are: {', '.join(self.seats)}.")

    def speaker(self, line: str, usual: Seat) -> tuple[Seat, str]:
        """A line may start with whose it is: ``GM: /gm inbox``."""
        match = re.fullmatch(r"(\w+): +(.*)", line.strip(), re.DOTALL)
        return (self.find_seat(match[1]), match[2]) if match else (usual, line.strip())

    def read_command(self, line: str, given: dict[str, object]) -> tuple[str, dict[str, object]]:
        """Do what Discord's client does: sort a typed line into a command's options."""
        tree = self.env.bot.tree  # type: ignore[attr-defined]
        commands = {each.qualified_name: each for each in tree.walk_commands() if hasattr(each, "parameters")}
        name = next((name for name in commands if f"{line} ".startswith(f"/{name} ")), None)
        if name is None:
            raise HostProblem(f"{line!r} is not a command. There are: {', '.join(f'/{name}' for name in commands)}.")
        options = {option.name: option for option in commands[name].parameters}
        loose, *labelled = re.split(rf"(?:^|\s)({'|'.join(options) or '(?!)'}):", line[len(name) + 1 :])
        typed = {label: _unquoted(text.strip()) for label, text in zip(labelled[::2], labelled[1::2], strict=True)}
        # Unlabelled words go one to each required option, and the last takes the rest.
        free = [key for key in options if key not in typed and key not in given]
        slots = [key for key in free if options[key].required] or free[:1]
        typed |= dict(zip(slots, loose.strip().split(maxsplit=max(len(slots) - 1, 0)), strict=False))
        if missing := [key for key in free if options[key].required and key not in typed]:
            raise HostProblem(f"/{name} needs {missing[0]}.")
        if loose.strip() and not slots:
            raise HostProblem(f"/{name} has no place for {loose.strip()!r}.")
        return name, {key: self._value(options[key].type, text) for key, text in typed.items()} | given

    def _value(self, kind: discord.AppCommandOptionType, text: str) -> object:
        try:
            match kind.name:
                case "user":
                    return self.find_seat(text).member
                case "integer":
                    return int(text)
                case "boolean":
                    return text.lower() in ("true", "yes")
                case "attachment":
                    return Path(text).name, Path(text).read_bytes()
        except (ValueError, OSError) as error:
            raise HostProblem(f"Cannot use {text!r}: {error}") from None
        return text


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


@asynccontextmanager
async def staged(database: Database) -> AsyncIterator[Stage]:
    """The real bot on an empty server. SimCord does not close what the bot opened, so this does."""
    env = simcord.Env(Deft(database, shard_count=1), settle_timeout=60)
    try:
        env.backend.bot_user.name = "Deft"
        await env.start()
        yield Stage(env)
        env.raise_errors()
    finally:
        await env.shutdown()
        await database.close()
