"""Print the tables that ``docs/performance.md`` holds."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import checks, dice, interfaces

PARTS = ("checks", "dice", "interfaces")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--database-url", default="", help="an empty PostgreSQL database for the checks")
arguments = parser.parse_args()

with TemporaryDirectory() as folder:
    for part in [arguments.only] if arguments.only else PARTS:
        print(f"\n## {part.title()}\n")
        if part == "checks":
            uvloop.run(checks.measure(Path(folder), arguments.database_url))
        elif part == "dice":
            dice.measure()
        else:
            uvloop.run(interfaces.measure(Path(folder)))
