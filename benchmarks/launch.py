"""``deft`` itself, pointed at the fake Discord: ``python -m benchmarks.launch PORT``."""

import sys

from benchmarks.fake_discord import point_discord_py_at
from bot.cli import main

point_discord_py_at(int(sys.argv.pop(1)))
main()
