"""``deft demo``."""

import asyncio
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

import simcord

from bot.demo.party import seat_party
from bot.demo.stage import Seat, Stage, staged
from bot.demo.terminal import Watcher
from bot.problem import HostProblem
from bot.storage.location import Location
from bot.storage.migrate import migrate


async def demo(system: str, seat_name: str | None, lines: Sequence[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    with TemporaryDirectory(prefix="deft-demo-") as folder:
        location = Location.of_file(Path(folder) / "demo.db")
        await migrate(location)
        async with staged(location.connect(alone=True)) as stage:
            opening = await seat_party(stage, system)
            seat = stage.find_seat(seat_name or next(iter(stage.seats)))
            watcher = Watcher(stage)
            list(watcher.news())  # the set-up is not part of the show
            for line in lines or opening:
                await _play(*stage.speaker(line, seat), watcher)
            if not lines:
                await _serve(stage, seat, watcher)


async def _play(seat: Seat, line: str, watcher: Watcher) -> None:
    print(f"{seat.name}> {line}")
    try:
        result = await seat.play(line)
    except simcord.SetupError as error:
        raise HostProblem(f"Discord would not send that: {error}") from None
    if form := result.modal:
        text = form["components"][0]["component"].get("value", "")
        print(
            f'A form opens, {form["title"]}. To send it, add a line that starts with "type ".\n{indent(text, "    ")}'
        )
    print(*watcher.news(), "", sep="\n")


async def _serve(stage: Stage, first: Seat, watcher: Watcher) -> None:
    viewers = [first.member, *(seat.member for seat in stage.seats.values() if seat is not first)]
    try:
        async with stage.env.preview(stage.channel, viewers=viewers, layout="channel") as page:
            print(f"The table is open at {page.url}")
            print('Type /check, Tab, a line such as "deftness 11", and tap the arrow. "Viewing as" changes your seat.')
            print("DMs appear here. Ctrl-C ends the demo, and nothing is kept.")
            while True:
                with suppress(TimeoutError):
                    return await asyncio.wait_for(page.wait_closed(), 0.5)
                for news in watcher.news(dms_only=True):
                    print(f"\n{news}")
    except simcord.SetupError:
        print('The browser table needs the "demo" extra: install Deft again as ".[demo]".')
        print('Until then, play in the terminal: deft demo "/help"')
