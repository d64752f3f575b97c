"""Running against Discord, from the first log line to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack

import aiohttp
import discord

from bot.client import Deft
from bot.problem import BAD_SETTINGS, HostProblem
from bot.settings import Settings, load_settings
from bot.storage.location import Location
from bot.storage.migrate import migrate

log = logging.getLogger(__name__)

NO_TOKEN = """\
Deft needs a bot token.
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, choose Reset Token and copy it.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, and run deft again.
To try Deft without one, run: deft demo"""


def serve() -> None:
    settings = load_settings()
    if not settings.token:
        raise HostProblem(NO_TOKEN, BAD_SETTINGS)
    # Libraries stay at WARNING whatever is asked for: below it they log tokens, messages and rows.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(settings.log_level)
    sys.setswitchinterval(0.0005)  # or a thread busy with odds or a file would hold up each step of a check for 5 ms
    location = Location.parse(settings.database_url)
    with ExitStack() as held, asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        with location.explained("open"):
            held.enter_context(location.claimed(alone=settings.shard_ids is None))
        runner.run(_run(settings, location))


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        from uvloop import new_event_loop
    except ImportError:
        return asyncio.new_event_loop
    return new_event_loop


async def _run(settings: Settings, location: Location) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    await migrate(location)
    log.info("The data is in %s", location)
    database = location.connect(alone=settings.shard_ids is None)
    try:
        async with Deft(database, settings.shard_count, settings.shard_ids) as client:
            playing = asyncio.create_task(_play(client, settings.token))
            await asyncio.wait([playing, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                return playing.result()
            log.info("Stopping, once what is in flight has been answered")
            await client.door.shut()
            playing.cancel()
    finally:
        await database.close()


async def _play(client: Deft, token: str) -> None:
    try:
        await client.login(token)
        log.info("Invite Deft to a server: %s", client.invite_link())
        gc.freeze()  # what start-up made lives for ever, so collections need not look at it
        gc.set_threshold(10_000)  # more than a burst of commands holds at once
        await client.connect()
    except (discord.LoginFailure, ValueError):
        raise HostProblem(
            "Discord rejected the token. Copy a new one from the application's Bot page into DISCORD_TOKEN.",
            BAD_SETTINGS,
        ) from None
    except (
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        aiohttp.ClientError,
        OSError,
    ) as error:
        raise HostProblem(f"Cannot connect to Discord: {error or type(error).__name__}") from None
