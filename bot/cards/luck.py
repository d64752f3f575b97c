"""Faces seen against faces expected."""

from collections.abc import Mapping

from rules.luck import ENOUGH_PER_FACE, Luck, judge
from rules.words import plural

_BAR = 8  # so that a row fits a phone


def _verdict(luck: Luck, sides: int) -> str:
    if not luck.enough:
        return f"Too few to tell. It takes about {sides * ENOUGH_PER_FACE} dice."
    if luck.as_far_from_fair < 0.05:
        way = "Lucky" if luck.mean > luck.fair_mean else "Unlucky"
        return f"{way}: fair dice stray this far {_how_often(luck.as_far_from_fair)}. The next roll is as fair as ever."
    if luck.as_uneven < 0.05:
        return f"Neither high nor low, but lumpy: fair dice are this uneven {_how_often(luck.as_uneven)}."
    return "Ordinary luck. The dice do not hate you."


def _how_often(chance: float) -> str:
    return "less than once in 1,000 times" if chance < 0.001 else f"about once in {round(1 / chance)} times"


def luck_lines(sides: int, seen: Mapping[int, int]) -> list[str]:
    luck, width = judge(sides, seen), 1 if sides <= 20 else -(-sides // 10)
    spans = [range(low, min(low + width, sides + 1)) for low in range(1, sides + 1, width)]
    counts = [sum(seen.get(face, 0) for face in span) for span in spans]
    wide, table = 4 if width == 1 else 6, []
    for span, count in zip(spans, counts, strict=True):
        faces, bar = f"{span[0]}" if width == 1 else f"{span[0]}-{span[-1]}", "#" * round(_BAR * count / max(counts))
        table.append(f"{faces:>{wide}} {count:>4} {luck.dice * len(span) / sides:>8.1f} {bar}")
    return [
        f"**d{sides}: {_verdict(luck, sides)}**",
        f"{plural(luck.dice, 'face')} averaging {luck.mean:.2f}, where {luck.fair_mean:g} is expected.",
        "\n".join(["```", f"{'face':>{wide}} seen expected", *table, "```"]),
    ]
