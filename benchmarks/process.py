"""A bot in a process of its own, on a fake Discord. The crash tests use this too."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.fake_discord import DEFAULT_PERMISSIONS, USER_ID, FakeDiscord, Interaction

TOKEN = "not.a.real-token"
GM_ID = USER_ID - 1
MANAGER = DEFAULT_PERMISSIONS | 0x20
RUTH = (files("bot.demo") / "parties" / "frontier" / "ruth.txt").read_text("utf-8")


@dataclass
class Bot:
    discord: FakeDiscord
    process: asyncio.subprocess.Process
    log_file: Path

    @property
    def log(self) -> str:
        return self.log_file.read_text("utf-8")

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def mebibytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    async def fill_form(self, command: str, text: str, **where: Any) -> Interaction:
        opened = await self.discord.slash(command, **where)
        return await self.discord.submit(data(opened), text, **where)

    async def name_gm(self, **where: Any) -> None:
        await self.discord.slash("gm add", {"user": GM_ID}, user_id=GM_ID, permissions=MANAGER, **where)


def data(sent: Interaction) -> dict[str, Any]:
    """The message that answered an interaction, however late it came."""
    assert sent.callback is not None
    return (sent.followups or sent.edits or [sent.callback.get("data", {})])[-1]


def text(sent: Interaction) -> str:
    return "\n".join(embed.get(part, "") for embed in data(sent).get("embeds", ()) for part in ("title", "description"))


def button(message: dict[str, Any], label: str) -> str:
    return next(
        each["custom_id"] for row in message["components"] for each in row["components"] if each.get("label") == label
    )


@asynccontextmanager
async def running(
    discord: FakeDiscord, module: str = "launch", arguments: Sequence[str] = (), wait: bool = True, **settings: str
) -> AsyncIterator[Bot]:
    with TemporaryDirectory() as folder, (log_file := Path(folder) / "log").open("wb") as log:
        environment = {"PYTHONPATH": str(Path(__file__).parents[1]), "DISCORD_TOKEN": TOKEN, "XDG_DATA_HOME": folder}
        logins = discord.logins
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"benchmarks.{module}", str(discord.port), *arguments),
            env=os.environ | environment | settings,
            cwd=folder,
            stdout=log,
            stderr=log,
        )
        bot = Bot(discord, process, log_file)
        try:
            if wait:
                await discord.wait_for(lambda: discord.logins > logins or process.returncode is not None, 60)
                assert process.returncode is None, bot.log
            yield bot
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
