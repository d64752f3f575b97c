"""Parsing, rolling and rendering dice against the d20 package, and a search for the slowest line."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median

import d20

from bot import chance
from bot.cards.rolls import roll_card
from bot.cards.text import plain
from bot.storage.codec import encode
from bot.storage.rolls import Body
from cogs.messages import message
from rules.cast import Cast, read_check
from rules.checks import Actor
from rules.dice.parser import _parse, parse
from rules.dice.terms import read_term
from rules.line import split_line
from rules.refusal import Refusal
from rules.suggest import suggest_checks
from rules.systems import SYSTEMS
from rules.words import MAX_LINE

KINDS: dict[str, Callable[[random.Random], str]] = {
    "Small, as `1d20+5`": lambda r: f"{r.randint(1, 3)}d{r.randint(4, 100)}+{r.randint(1, 999)}",
    "Keeping, as `4d6kh3+2`": lambda r: f"{r.randint(4, 6)}d{r.randint(4, 100)}kh3+{r.randint(1, 999)}",
    "Rerolling and exploding, as `8d6ro1e6+2`": lambda r: (
        f"8d{(sides := r.randint(6, 50))}ro1e{sides}+{r.randint(1, 999)}"
    ),
    "Twenty terms": lambda r: "+".join(f"{r.randint(1, 4)}d{r.randint(4, 20)}" for _ in range(20)),
    "About 500 dice": lambda r: f"{r.randint(450, 550)}d{r.randint(4, 100)}+{r.randint(1, 999)}",
}
_DICE_PIECES = """1d6 d2! 99d2!! 500d6 999d1000000 50d6rr<6 kh9 dl1 t3 f1 + - * / ( ) 999999999 .1 20# >= adv big deep é
words _""".split()
_WORD_PIECES = "stealth kn (law) vs as +1 11 hard x é ﷺ , ; : ( ) AGI 3 STR/FIN (T) sup with half # ' -".split()
_MACROS = {"big": "+".join(["d2!"] * 120), "deep": "(" * 15 + "d6" + ")" * 15}


def _ours(line: str) -> object:
    return "\n".join(roll_card(chance.roll(parse(line, {}), "Ruth")).lines)


def _theirs(line: str) -> object:
    return str(d20.roll(line))


def _forget() -> None:
    """Empty the caches that would know a line from an earlier try."""
    for cached in (_parse, read_term, split_line, plain):
        cached.cache_clear()


def _seconds(roll: Callable[[str], object], lines: Sequence[str]) -> float:
    start = time.process_time()
    for line in lines:
        roll(line)
    return (time.process_time() - start) / len(lines)


def _against_d20() -> None:
    print("| Expression | Deft | Against d20, repeated | Against d20, never seen |\n|---|---|---|---|")
    generator = random.Random(1)
    for name, make in KINDS.items():
        ours, ratios = [], {True: [], False: []}
        for _ in range(9):
            for repeated, found in ratios.items():
                lines = [make(generator)] * 200 if repeated else list({make(generator) for _ in range(200)})
                _forget()
                ours.append(_seconds(_ours, lines))
                found.append(_seconds(_theirs, lines) / ours[-1])
        repeated, unseen = map(median, ratios.values())
        print(f"| {name} | {median(ours[1::2]) * 1e6:,.0f} µs | {repeated:.1f}× | {unseen:.1f}× |")


def _whole_roll(line: str) -> None:
    body = Body(dice=chance.roll(parse(line, _MACROS), "Ruth"))
    encode(body), body.faces(), message(roll_card(body.result))


def _cost(work: Callable[[str], object], line: str) -> float:
    _forget()
    start = time.process_time()
    with suppress(Refusal):
        work(line)
    return time.process_time() - start


def _slowest(work: Callable[[str], object], pieces: Sequence[str], tries: int) -> float:
    """Breed lines for slowness: keep the worst so far, and splice, repeat and extend them."""
    generator = random.Random(2)
    worst = [(0.0, piece) for piece in pieces]
    for _ in range(tries):
        line, cut = generator.choice(worst)[1], generator.randint(0, MAX_LINE)
        piece = generator.choice(["", "", " ", "+"]).join(generator.choices(pieces, k=generator.randint(1, 3)))
        piece = generator.choice(["", " ", "+"]) + piece
        cut = cut % (len(line) + 1)
        line = (line[:cut] + piece * generator.choice([1, 1, 5, 50, 500]) + line[cut:])[:MAX_LINE]
        worst = sorted([*worst, (min(_cost(work, line), _cost(work, line)), line)], reverse=True)[:40]
    return max(median(_cost(work, line) for _ in range(5)) for _, line in worst[:10])


def measure() -> None:
    _against_d20()
    print("\n| Slowest line found, of 5,000 bred for slowness | Holds the event loop |\n|---|---|")
    print(f"| `/roll` | {_slowest(_whole_roll, _DICE_PIECES, 5000) * 1000:.1f} ms |")
    for system in SYSTEMS.values():
        game = system({})
        actor = Actor(1, game.sheet_type("Ruth"), False)
        for name, work in {
            "`/check`": lambda line, g=game, a=actor: read_check(split_line(line), a, g, Cast()),
            "suggestions": lambda line, g=game, a=actor: suggest_checks(line[:100], a.sheet, g),
        }.items():
            print(f"| {game.title}, {name} | {_slowest(work, _WORD_PIECES, 5000) * 1000:.1f} ms |")
