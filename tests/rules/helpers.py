from importlib.resources import files

from rules.cast import Cast, read_check
from rules.checks import Actor
from rules.line import split_line
from rules.sheets.text import read_sheets
from rules.systems import SYSTEMS
from rules.throws import Tray

FRONTIER, FLUID = SYSTEMS["frontier"]({}), SYSTEMS["fluid"]({})


def sample(name):
    (file,) = (files("bot.demo") / "parties").glob(f"*/{name}.txt")
    return file.read_text("utf-8")


def sheet(text, game=FRONTIER):
    (only,) = read_sheets(text, game).sheets
    return only


def showing(faces):
    """A source of dice that shows these faces and no more."""
    left = iter(faces)
    return lambda sides: next(left) - 1


def plan(line, own, game=FRONTIER, rivals=()):
    actor = Actor(1, own, False)
    cast = Cast([], [[Actor(at, rival, False) for at, rival in enumerate(rivals, 2)]])
    ask, rival = read_check(split_line(line), actor, game, cast)
    return game.prepare(ask, actor, rival)


def check(line, own, faces, game=FRONTIER, rivals=()):
    tray = Tray(showing(faces))
    result = plan(line, own, game, rivals).resolve(tray)
    assert sum(map(len, tray.faces.values())) <= len(faces)
    return result


def outcome(result):
    return result.verdict.name + result.verdict.margin
