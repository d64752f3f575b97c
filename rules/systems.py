"""The games that Deft plays."""

from rules import fluid, frontier
from rules.system import Game

SYSTEMS: dict[str, type[Game]] = {
    "frontier": frontier.Frontier,
    "fluid": fluid.Fluid,
}
DEFAULT = "frontier"
