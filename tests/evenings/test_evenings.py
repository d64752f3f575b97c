"""A whole evening of each game, from an empty server, as the text files beside this one tell it."""

import re
from pathlib import Path

import pytest


def steps(system):
    """Each line that someone plays, its dice, and the words expected in its reply."""
    script = re.sub(r"(?m)^#.*", "", Path(__file__).with_name(f"{system}.txt").read_text("utf-8"))
    for line, below in re.findall(r"(?m)^(\S.*)\n((?:    .*\n)*)", script):
        words = [each.strip() for each in below.splitlines()]
        yield line, [*map(int, words.pop(0).split()[1:])] if below.startswith("    dice") else [], words


@pytest.mark.parametrize("system", ["frontier", "fluid"])
async def test_an_evening(empty, system):
    for name in dict.fromkeys(line.partition(":")[0] for line, _, _ in steps(system)):
        empty.stage.seat(name, manages=name == "GM")
    for line, dice, words in steps(system):
        seen = await empty(line, *dice)
        assert [each for each in words if each not in seen] == [], f"{line}\n{seen}"
