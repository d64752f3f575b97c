"""Turning plain text into markdown that shows exactly that text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.replies import Card, Fixable, Row, Tone
from bot.storage.codec import time_of
from rules.refusal import Refusal
from rules.system import Section
from rules.words import one_line

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[#>+-]|(?<=\d)[.)](?= )")
# A zero-width space after these keeps mentions, addresses and invites from coming alive.
_LIVE = re.compile(r"@|:(?=//)|www(?=\.)|discord(?:app)?(?=\.)", re.IGNORECASE)


def _escaped(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(_backslash, text))


def _backslash(match: re.Match[str]) -> str:
    mid_line = match[0] in ".)" and not match.string[: match.start()].isdecimal()  # only "1. " starts a list
    return match[0] if mid_line else "\\" + match[0]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A user's text, on one line."""
    return _escaped(one_line(text))


@lru_cache(maxsize=1024)
def prose(text: str) -> str:
    """One of Deft's sentences, in which `backticks` mark something to type and all else is plain."""
    parts = re.split(r"(`[^`]+`)", one_line(text))
    return "".join(_LIVE.sub("\\g<0>\u200b", part) if at % 2 else _escaped(part) for at, part in enumerate(parts))


def quoted(text: str) -> list[str]:
    """A user's paragraphs, set apart."""
    return [f"*“{plain(line)}”*" for line in text.splitlines() if line.strip()]


def when(snowflake: int) -> str:
    return f"<t:{int(time_of(snowflake).timestamp())}:R>"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def section_lines(sections: Iterable[Section]) -> list[str]:
    lines = []
    for heading, body in sections:
        if filled := [prose(line) for line in body if line]:
            lines += ["", f"**{plain(heading)}**", *filled] if heading else filled
    return lines


def notice(title: str, *sentences: str, tone: Tone = Tone.PLAIN, rows: Sequence[Row] = ()) -> Card:
    return Card(plain(title), [prose(sentence) for sentence in sentences if sentence], tone, rows)


def refusal_card(refusal: Refusal) -> Card:
    rows = refusal.rows if isinstance(refusal, Fixable) else ()
    return Card("", [prose(line) for line in str(refusal).split("\n")], Tone.MISTAKE, rows)
