"""Chances, in words and as a picture."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from bot.cards import charts
from bot.cards.text import plain
from bot.replies import Card, File
from rules.dice.odds import Distribution
from rules.dice.tree import DiceLine
from rules.odds import Chance
from rules.words import shorten

MAX_COLUMNS = 60
_UNSEEN = Fraction(1, 2000)  # so unlikely a tail would only squeeze the rest of the chart


def percent(chance: Fraction, exact: bool = True) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if exact and chance in (0, 1):
        return f"{int(chance) * 100}%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    return "<0.1%" if tenths == 0 else ">99.9%" if tenths == 1000 else f"{tenths / 10:.1f}%"


def check_odds_card(title: str, odds: Mapping[str, Sequence[Chance]]) -> Card:
    said = {
        heading: [f"{each.outcome} {percent(each.chance)}" for each in chances] for heading, chances in odds.items()
    }
    if "" in odds:
        lines = [f"**{line}**" if each.success else line for line, each in zip(said[""], odds[""], strict=True)]
        bars = [charts.Bar(each.outcome, float(each.chance), percent(each.chance), each.success) for each in odds[""]]
    else:
        lines = [f"**{plain(heading)}:** {', '.join(parts)}" for heading, parts in said.items()]
        passing = {
            heading: sum((c.chance for c in chances if c.success), Fraction()) for heading, chances in odds.items()
        }
        bars = [charts.Bar(heading, float(chance), percent(chance), True) for heading, chance in passing.items()]
    alt_text = "Bar chart of chances: " + ", ".join(f"{bar.label} {bar.figure}" for bar in bars)
    return Card(plain(f"Odds · {title}"), lines, files=[File("odds.png", charts.bars(bars), alt_text)])


def dice_odds_card(line: DiceLine, odds: Distribution) -> Card:
    totals, chances = list(odds.chances), list(odds.chances.values())
    peak = max(chances)
    likeliest = [total for total, chance in odds.chances.items() if chance == peak]
    facts = [f"Mean {float(odds.mean):,.2f}"]
    if not odds.cut_short:  # or else an end of the range is only where the working stopped
        facts.append(f"From {totals[0]:,} to {totals[-1]:,}")
    if len(likeliest) <= 2:
        facts.append(f"Likeliest {' and '.join(f'{total:,}' for total in likeliest)}, at {percent(peak)}")
    if odds.success is not None:
        facts.insert(0, f"Success {percent(odds.success, exact=not odds.cut_short)}")
    lines = [f"**{facts[0]}**", *facts[1:]]
    footer = "These are the odds of each repeat. " * (line.repeats > 1)
    footer += "Explosions are followed until less than one chance in a trillion is left." * odds.cut_short
    alt_text = f"Column chart of the chance of each total. {'. '.join(facts)}."
    chart = File("odds.png", charts.columns(*_columns(line, odds.chances)), alt_text)
    return Card(plain(f"Odds · {shorten(line.notation, 120)}"), lines, files=[chart], footer=footer.strip())


def _columns(line: DiceLine, chances: Mapping[int, Fraction]) -> tuple[list[charts.Bar], str]:
    shares = {total: float(chance) for total, chance in chances.items()}
    totals = list(shares)
    if totals[-1] - totals[0] > 30:
        below = accumulate(shares.values())
        totals = [
            total for total, upto in zip(totals, below, strict=True) if _UNSEEN < upto < 1 - _UNSEEN + shares[total]
        ]
    width = -(-(totals[-1] - totals[0] + 1) // MAX_COLUMNS)
    heights = dict.fromkeys(range(totals[0], totals[-1] + 1, width), 0.0)
    for total in totals:
        heights[total - (total - totals[0]) % width] += shares[total]
    target = line.target
    bars = [
        charts.Bar(
            f"{low}" if abs(low) < 10**7 else f"{low:.1e}",
            height,
            f"{height * 100:.0f}",
            target and target.met_by(low + width // 2),
        )
        for low, height in heights.items()
    ]
    return bars, "Chance of each total, in %" if width == 1 else f"Chance of each {width:,} totals, in %"
