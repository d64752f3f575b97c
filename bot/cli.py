"""The ``deft`` command. Each part is imported when it is needed, so that the others cost nothing."""

import argparse
import asyncio
import sys
from contextlib import suppress
from pathlib import Path

from bot.problem import HostProblem
from rules.systems import DEFAULT, SYSTEMS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="deft", description="A Discord dice bot. With no command, it connects and plays."
    )
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="try it with no token, on a simulated Discord")
    demo.add_argument("lines", nargs="*", help='lines to play in the terminal, such as "/check deftness 11"')
    demo.add_argument("--as", dest="seat", metavar="NAME", help="who plays the lines: a character, or GM")
    demo.add_argument("--system", choices=SYSTEMS, default=DEFAULT)
    backup = commands.add_parser("backup", help="copy the database to a new file, even while Deft runs")
    backup.add_argument("file", type=Path)
    restore = commands.add_parser("restore", help="fill the database from a backup")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="set aside the data that is there now")
    return parser


async def _back_up_or_restore(arguments: argparse.Namespace) -> None:
    from bot.settings import load_settings
    from bot.storage.backup import backup, restore
    from bot.storage.location import Location

    location = Location.parse(load_settings().database_url)
    if arguments.command == "backup":
        await backup(location, arguments.file)
        print(f"Backed up {location} to {arguments.file}.")
    else:
        spare = await restore(location, arguments.file, arguments.replace)
        print(f"Restored {location} from {arguments.file}." + (f" What it held is in {spare}." if spare else ""))


def main() -> None:
    arguments = _parser().parse_args()
    try:
        with suppress(KeyboardInterrupt):
            if arguments.command == "demo":
                from bot.demo.show import demo

                asyncio.run(demo(arguments.system, arguments.seat, arguments.lines))
            elif arguments.command:
                asyncio.run(_back_up_or_restore(arguments))
            else:
                from bot.serve import serve

                serve()
    except HostProblem as problem:
        print(problem, file=sys.stderr)
        sys.exit(problem.exit_code)
