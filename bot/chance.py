"""Where every die comes from."""

import secrets
from collections.abc import Mapping, Sequence

from rules.dice import roller
from rules.dice.tree import DiceLine
from rules.throws import Tray


def tray(earlier: Mapping[str, Sequence[int]] | None = None) -> Tray:
    return Tray(secrets.randbelow, earlier)


def roll(line: DiceLine, who: str) -> roller.DiceResult:
    return roller.roll(line, who, secrets.randbelow)
