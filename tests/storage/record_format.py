"""After adding a migration, record its format for later ones to open: ``python -m tests.storage.record_format``."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.party import seat_party
from bot.demo.stage import Seat, staged
from bot.storage import revisions
from bot.storage.location import Location
from bot.storage.migrate import migrate
from tests.storage.contents import FORMATS, as_users_know_it

FRONTIER = """
GM: /table set difficulties Daunting 15
Ruth: /check deftness 11 # the strongbox
Ruth: /amend +1
Tomas: /check stealth rover
Celeste: /check deception vs Fence
Jacob: /check survival easy hunter's eye
Jacob: /check boating 9 private
Ruth: /check alchemy 11
GM: /gm inbox
GM: tap Answer
GM: type It is water.
GM: /gm roll party perception
GM: /gm inbox
GM: tap Reveal 1
GM: /gm call athletics hard hidden:true
Ruth: tap Roll
Ruth: /macro save zap 4d6!kh3 # lightning
Ruth: /roll 2#zap + 4dF >= 12
Ruth: /roll d20 secret
GM: /gm xp party 3
Ruth: /career
Ruth: type Career: Scout; Primary: Stealth; Secondary: Survival
Ruth: tap Confirm
Tomas: /sheet set Name: Zoë 李; Cap: WIT; Note: likes cats
Jacob: /sheet delete Jacob
Celeste: /sheet set AGI 4
Celeste: /sheet undo
"""
FLUID = """
GM: /table setup fluid scope:channel
GM: /gm add GM
GM: /table skill Starship (T) FIN/MEN
GM: /table set fallback on
GM: /gm npc Guard block +5
Ruth: /sheet new
Ruth: type Name: Kara; STR +4, FIN +5, BOD +3, MEN +2; Whip (T) 2 FIN attack; Gear: rope +1 Climb; Style: trip +1
Tomas: /sheet new
Tomas: type Name: Bo; STR +1, FIN +2, BOD +1; Heal (S) 1; Starship 1
Ruth: /check climb 12 rope sup 1 help
Tomas: tap Help
Ruth: tap Roll now
Ruth: /check jog 2h
Ruth: /check block with MEN inspect Guard
"""


async def record(file):
    await migrate(location := Location.of_file(file))
    async with staged(location.connect(alone=True)) as stage:
        await seat_party(stage, "frontier")
        for script, channel in ((FRONTIER, stage.channel), (FLUID, stage.guild.create_text_channel("second"))):
            stage.seats = {name: Seat(stage, seat.member, channel) for name, seat in stage.seats.items()}
            for line in script.strip().split("\n"):
                seat, command = stage.speaker(line, None)
                await seat.play(command)
    name = FORMATS / revisions.known()[-1]
    with closing(sqlite3.connect(file)) as connection, name.with_suffix(".sql").open("x", encoding="utf-8") as out:
        out.writelines(f"{statement}\n" for statement in connection.iterdump())
    name.with_suffix(".txt").write_text(await as_users_know_it(location), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(record(Path(folder) / "deft.db"))
