"""A stored, durable ``/check``, against the textbook bot and the bot that does nothing."""

import asyncio
import gc
import itertools
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.fake_discord import USER_ID, FakeDiscord
from benchmarks.process import RUTH, Bot, running, text

PLAYERS = 1000
IN_FLIGHT = 64
ROUNDS = 5
SECONDS = 2


class Round(NamedTuple):
    per_cpu_second: float
    p99: float


async def _round(bot: Bot, players: Iterator[int], in_flight: int) -> Round:
    latencies: list[float] = []
    loop = asyncio.get_running_loop()
    end, cpu = loop.time() + SECONDS, bot.cpu_seconds()

    async def play() -> None:
        while loop.time() < end:
            sent = await bot.discord.slash(
                "check", {"skill": f"deftness {9 + len(latencies) % 7}"}, user_id=next(players), timeout=30
            )
            assert sent.callback and not sent.callback["data"].get("flags"), text(sent)  # a refusal would be quick too
            latencies.append(sent.latency or 0)

    gc.disable()  # a pause in this process would count as the bot's latency
    await asyncio.gather(*(play() for _ in range(in_flight)))
    bot.discord.interactions.clear()
    gc.enable()
    return Round(len(latencies) / (bot.cpu_seconds() - cpu), quantiles(latencies, n=100)[98])


async def measure(folder: Path, database_url: str) -> None:
    database_url = database_url or f"sqlite:///{folder / 'checks.db'}"
    async with FakeDiscord() as discord, running(discord, DATABASE_URL=database_url) as first:
        for player in range(PLAYERS):
            await first.fill_form("sheet new", RUTH, user_id=USER_ID + player)
    async with AsyncExitStack() as stack:

        async def start(module: str, *arguments: str, **settings: str) -> Bot:
            discord = await stack.enter_async_context(FakeDiscord())
            return await stack.enter_async_context(running(discord, module, arguments, **settings))

        bots = {
            "Deft": await start("launch", DATABASE_URL=database_url),
            "textbook": await start("baseline_bot", "textbook", str(folder / "textbook.db")),
            "nothing": await start("baseline_bot", "floor"),
        }
        players = itertools.cycle(range(USER_ID, USER_ID + PLAYERS))
        rounds: dict[tuple[str, int], list[Round]] = {}
        for bot in bots.values():
            await _round(bot, players, IN_FLIGHT)  # a warm-up
        for _, in_flight, name in itertools.product(range(ROUNDS), (IN_FLIGHT, 1), bots):
            rounds.setdefault((name, in_flight), []).append(await _round(bots[name], players, in_flight))
        _report(rounds, {name: bot.mebibytes() for name, bot in bots.items()})


def _report(rounds: dict[tuple[str, int], list[Round]], memory: dict[str, float]) -> None:
    print("| Bot | Checks per CPU-second, 64 in flight | One at a time | 99th percentile, 64 in flight | Memory |")
    print("|---|---|---|---|---|")
    for name, size in memory.items():
        busy, single = (median(each.per_cpu_second for each in rounds[name, count]) for count in (IN_FLIGHT, 1))
        p99 = median(each.p99 for each in rounds[name, IN_FLIGHT])
        print(f"| {name} | {busy:,.0f} | {single:,.0f} | {p99 * 1000:,.0f} ms | {size:.0f} MiB |")
    print("\n| Ratio | Median | Range |\n|---|---|---|")
    for label, other, in_flight, figure in (
        ("64 in flight, against the textbook bot", "textbook", IN_FLIGHT, _rate),
        ("64 in flight, against the bot that does nothing", "nothing", IN_FLIGHT, _rate),
        ("One at a time, against the textbook bot", "textbook", 1, _rate),
        ("99th percentile, times shorter than the textbook bot's", "textbook", IN_FLIGHT, lambda each: 1 / each.p99),
    ):
        pairs = zip(rounds["Deft", in_flight], rounds[other, in_flight], strict=True)
        ratios = [figure(ours) / figure(theirs) for ours, theirs in pairs]
        print(f"| {label} | {median(ratios):.2f} | {min(ratios):.2f}–{max(ratios):.2f} |")


def _rate(each: Round) -> float:
    return each.per_cpu_second
