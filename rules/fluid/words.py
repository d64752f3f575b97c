"""The words that only a Fluid check line has."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from rules.fluid.sheet import FluidSheet
from rules.fluid.skills import STAT_NAMES, STAT_SPELLINGS, TYPES, Skill
from rules.line import KEYWORDS, LineReader, Vocabulary
from rules.names import Names, names_of
from rules.refusal import Refusal
from rules.words import key

PACES = {"jog": 10, "run": 12, "sprint": 14}  # the first hour's target
_LEVELS = Names({str(level): [f"+{level}"] for level in (1, 2, 3)})
_STAND_INS = names_of("Hunt", "Pistol", "Rifle")
_ANIMALS = names_of(*"Horse Dog Cat Mule Donkey Camel Ox Hawk Falcon Wolf Bear Elephant Snake Rat Bird".split())


def _with(reader: LineReader) -> None:
    stats = list(dict.fromkeys(iter(partial(reader.take, STAT_NAMES), None)))
    if not stats:
        raise Refusal("After `with` comes a stat, as in `with MEN`. Gear needs only its name.")
    reader.set_option("stats", "/".join(stats))


def _level(option: str, reader: LineReader) -> None:
    if not (level := reader.take(_LEVELS)):
        raise Refusal(f"{option.title()} takes 1, 2 or 3, as in `{option[:3]} 1`.")
    reader.set_option(option, level)


def _using(reader: LineReader) -> None:
    if not (skill := reader.take(_STAND_INS)):
        raise Refusal("After `using` comes Hunt, Pistol or Rifle, as in `track using hunt`. Gear needs only its name.")
    reader.set_option("stand-in", skill)


def _inspect(reader: LineReader) -> None:
    try:
        reader.take_rival()
    except LookupError:
        raise Refusal("After `inspect` comes someone at this table, as in `block with MEN inspect Guard`.") from None
    reader.set_option("inspect")


def _animal(kind: str, reader: LineReader) -> None:
    reader.set_option("animal", kind)


_KEYWORDS: Mapping[str, Callable[[LineReader], None]] = {
    "with": _with,
    "using": _using,
    "inspect": _inspect,
    "half": lambda reader: reader.set_option("half"),
    "help": lambda reader: reader.change(wants_help=True),
    "jog": lambda reader: reader.set_option("pace", "jog"),
    "sprint": lambda reader: reader.set_option("pace", "sprint"),
    **dict.fromkeys(("sup", "superior"), partial(_level, "superior")),
    **dict.fromkeys(("inf", "inferior"), partial(_level, "inferior")),
    # An animal that is not on the sheet can still be named, and is then an unknown skill.
    **{key(kind): partial(_animal, kind) for kind in _ANIMALS.all},
}
_OTHER_STAT = " To roll a skill with another stat, write `block with MEN`."
_UNITS = dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), "hours")


def is_reserved(name: str) -> bool:
    """Whether a skill or gear of this name would hide a word that check lines need."""
    return name in KEYWORDS or bool(STAT_NAMES.whole(name)) or (name in _KEYWORDS and not _ANIMALS.whole(name))


@lru_cache(maxsize=1024)
def _names(skills: tuple[tuple[str, str], ...]) -> Names:
    spellings: dict[str, list[str]] = {}
    for name, types in skills:
        typed = {f"{name} ({each})": [f"{name} {TYPES[each]}"] for each in types}
        animal = [name[8:-1]] if name.startswith("Animal (") else []
        spellings |= {name: animal, **typed} if len(types) > 1 else {name: [*animal, *typed]}
    return Names(spellings | STAT_SPELLINGS)


def vocabulary(sheet: FluidSheet, shared: Mapping[str, Skill]) -> Vocabulary:
    own = (sheet.skill(known.name, shared) for known in sheet.skills if known.name not in shared)
    skills = _names(tuple([(skill.name, skill.types) for skill in (*shared.values(), *own) if skill]))
    carried = sheet.gear + sheet.style
    return Vocabulary(skills, names_of(*[aid.name for aid in carried]), {}, _KEYWORDS, _UNITS, _OTHER_STAT, carried)
