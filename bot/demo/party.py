"""Seating a game's sample party, through the commands that players would use."""

import tomllib
from importlib.resources import files

from bot.demo.stage import GM, Stage
from bot.problem import HostProblem


async def seat_party(stage: Stage, system: str) -> list[str]:
    """Returns the lines of an opening scene."""
    parties = files(__package__) / "parties"
    if not (parties / f"{system}.toml").is_file():
        raise HostProblem(f"There is no sample party for {system}.")
    party = tomllib.loads((parties / f"{system}.toml").read_text("utf-8"))
    players = [stage.seat(name) for name in party["players"]]
    gm = stage.seat(GM, manages=True)
    await gm.play(f"/table setup {system}")
    await gm.play(f"/gm add {GM}")
    for player in players:
        await player.play("/sheet new")
        await player.play("type " + (parties / system / f"{player.name.lower()}.txt").read_text("utf-8"))
    for line in party["preparation"]:
        seat, command = stage.speaker(line, gm)
        await seat.play(command)
    return list(party["opening"])
