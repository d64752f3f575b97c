"""Every other way in, on a new database and a large one, with the cache cold and warm."""

import asyncio
import io
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import openpyxl

from benchmarks.crowd import crowd
from benchmarks.fake_discord import USER_ID, FakeDiscord, Interaction
from benchmarks.process import GM_ID, RUTH, Bot, button, data, running, text
from bot.replies import Tone

TRIES = 15
Step = Callable[[Bot, int], Awaitable[Interaction]]


def _party(workbook: bool) -> tuple[str, bytes]:
    rows = [["Name", "AGI", "WIT", "INT", "Trained", "Talent"]]
    rows += [[f"Extra hand {n}", "3", "2", "4", "Stealth, Bows", "Rover +1 Stealth (outdoors)"] for n in range(100)]
    if not workbook:
        return "party.tsv", "\n".join(map("\t".join, rows)).encode()
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return "party.xlsx", out.getvalue()


def _slash(command: str, gm: bool = False, **options: object) -> Step:
    return lambda bot, user: bot.discord.slash(command, options, user_id=GM_ID if gm else user, timeout=60)


def _suggest(command: str, option: str, typed: str) -> Step:
    return lambda bot, user: bot.discord.autocomplete(command, option, typed, user_id=user)


def _tap(first: Step, label: str, gm: bool = False) -> Step:
    async def step(bot: Bot, user: int) -> Interaction:
        card = data(await first(bot, user))
        return await bot.discord.click(card, button(card, label), user_id=GM_ID if gm else user)

    return step


async def _answer_call(bot: Bot, user: int) -> Interaction:
    posts = bot.discord.channel_messages
    posts.clear()
    await bot.discord.slash("gm call", {"check": "perception hard", "who": f"<@{user}>"}, user_id=GM_ID)
    await bot.discord.wait_for(lambda: posts)
    (card,) = posts.popitem()[1]
    return await bot.discord.click(card, button(card, "Roll"), user_id=user)


STEPS: dict[str, Step] = {
    "`/check`": _slash("check", skill="deftness 11"),
    "`/check` against an NPC": _slash("check", skill="deception vs Fence"),
    "`/check`, secret": _slash("check", skill="alchemy 11"),
    "`/roll`": _slash("roll", dice="4d6k3+2"),
    "Button: a forgotten talent": _tap(_slash("check", skill="athletics 11"), "Strong +1"),
    "Suggest a skill": _suggest("check", "skill", "de 11"),
    "Suggest every skill": _suggest("check", "skill", ""),
    "Suggest dice": _suggest("roll", "dice", "4d6k3"),
    "Suggest a character": _suggest("sheet show", "character", "e"),
    "Button: View": _tap(_slash("check", skill="history 11"), "View", gm=True),
    "Button: Roll again": _tap(_slash("roll", dice="2d6"), "Roll again"),
    "Button: Roll, on a call": _answer_call,
    "Form: a whole sheet": lambda bot, user: bot.fill_form(
        "sheet new", f"{RUTH}\nTalent: Strong +1 Athletics (lifting)", user_id=user
    ),
    "`/sheet set`": _slash("sheet set", change="XP +1"),
    "Button: Undo": _tap(_slash("sheet set", change="XP +1"), "Undo"),
    "`/sheet show`": _slash("sheet show"),
    "`/sheet log`": _slash("sheet log"),
    "`/sheet list`, as GM": _slash("sheet list", gm=True),
    "`/advance`": _slash("advance"),
    "Import 100 sheets, TSV": _slash("sheet import", gm=True, file=_party(workbook=False)),
    "Import 100 sheets, xlsx": _slash("sheet import", gm=True, file=_party(workbook=True)),
    "`/gm inbox`": _slash("gm inbox", gm=True),
    "`/history rolls`": _slash("history rolls"),
    "`/history rolls`, as GM": _slash("history rolls", gm=True),
    "`/history luck`": _slash("history luck"),
    "`/odds`, a check": _slash("odds", roll="deftness 11"),
    "`/odds 4d6k3`": _slash("odds", roll="4d6k3"),
    "`/odds 100d6`": _slash("odds", roll="100d6"),
    "`/privacy export`": _slash("privacy export"),
}


async def _timed(step: Step, bot: Bot, user: int) -> float:
    sent = await step(bot, user)
    assert sent.latency and all(embed["color"] != Tone.MISTAKE for embed in data(sent).get("embeds", ())), text(sent)
    await asyncio.sleep(0.11 if sent.payload["member"]["user"]["id"] == str(GM_ID) else 0.005)  # within the rate limit
    return sent.latency * 1000


async def _played(file: Path, players: int) -> None:
    async with FakeDiscord() as discord, running(discord, DATABASE_URL=f"sqlite:///{file}") as bot:
        await bot.name_gm()
        await discord.slash("gm npc", {"line": "Fence insight +4"}, user_id=GM_ID)
        for user in range(USER_ID, USER_ID + players):
            for name in ("Form: a whole sheet", "`/check`", "`/check`, secret"):
                await STEPS[name](bot, user)
        bot.process.terminate()
        await bot.process.wait()


async def measure(folder: Path) -> None:
    """Each try is by a player whom the process has not seen, and then again by the same one."""
    small, large, players = folder / "new.db", folder / "large.db", TRIES * len(STEPS)
    await _played(small, players)
    shutil.copy(small, large)
    crowd(large, players)
    print("| Time to the reply, in ms | New, cold | New, warm | Large, cold | Large, warm | Large ÷ new |")
    print("|---" * 6 + "|")
    async with AsyncExitStack() as stack:
        bots, starts = [], []
        for file in (small, large):
            discord, start = await stack.enter_async_context(FakeDiscord()), time.perf_counter()
            bots.append(await stack.enter_async_context(running(discord, DATABASE_URL=f"sqlite:///{file}")))
            starts.append((time.perf_counter() - start) * 1000)
        print(f"| Start-up | {starts[0]:,.0f} | | {starts[1]:,.0f} | | {starts[1] / starts[0]:.1f} |")
        for at, (name, step) in enumerate(STEPS.items()):
            users = range(USER_ID + at * TRIES, USER_ID + (at + 1) * TRIES)
            tries = [[await _timed(step, bot, user) for bot in bots for _ in range(2)] for user in users]
            times = [median(column) for column in zip(*tries, strict=True)]
            worst = max(times[2] / times[0], times[3] / times[1])
            print(f"| {name} | {' | '.join(f'{each:.1f}' for each in times)} | {worst:.1f} |")
        await _checks_during_imports(bots[1])


async def _checks_during_imports(bot: Bot) -> None:
    print()
    for name in ("Import 100 sheets, xlsx", "`/odds 100d6`"):
        waits = []
        for _ in range(5):
            slow = asyncio.ensure_future(STEPS[name](bot, USER_ID))
            while not slow.done():
                waits.append(await _timed(STEPS["`/check`"], bot, USER_ID + len(waits) % 400))
        print(f"Checks during {name}: median {median(waits):.1f} ms, slowest {max(waits):.1f} ms, of {len(waits)}.")
