"""Discord's messages as plain text, and who has just seen which."""

import re
from collections.abc import Iterator
from textwrap import indent

import discord

from bot.demo.stage import Stage, controls
from rules.words import listing


def message_text(message: discord.Message) -> str:
    """A message as it reads, with its buttons and files."""
    parts = [part for embed in message.embeds for part in (embed.title, embed.description, embed.footer.text)]
    text = "\n".join(filter(None, [message.content, *parts]))
    text = re.sub(r"\\(.)|\*|^```\n?|`|\u200b", lambda match: match[1] or "", text, flags=re.MULTILINE)
    buttons = " ".join(f"[ {getattr(each, 'label', None) or each.placeholder} ]" for each in controls(message))
    return "\n".join(filter(None, [text, buttons, *(f"File: {file.filename}" for file in message.attachments)]))


class Watcher:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._seen: dict[int, str] = {}

    def news(self, dms_only: bool = False) -> Iterator[str]:
        """Each message that is new or changed since the last look, under who can see it."""
        found: dict[int, tuple[discord.Message, list[str]]] = {}
        seats = self._stage.seats.values()
        for seat in seats:
            for message in [] if dms_only else seat.messages():
                found.setdefault(message.id, (message, []))[1].append(seat.name)
        headings = {
            key: "Everyone sees" if len(names) == len(seats) else f"Only {listing(names)} sees"
            for key, (_, names) in found.items()
        }
        for seat in seats:
            for message in seat.dms():
                found[message.id], headings[message.id] = (message, []), f"DM to {seat.name}"
        for key, (message, _) in sorted(found.items()):
            text = self._named(message_text(message))
            if self._seen.get(key) != text:
                self._seen[key] = text
                yield f"{headings[key]}:\n{indent(text, '    ')}"

    def _named(self, text: str) -> str:
        for seat in self._stage.seats.values():
            text = text.replace(f"<@{seat.id}>", f"@{seat.name}")
        return re.sub(r"<t:\d+:R>", "just now", text.replace(f"<#{self._stage.channel.id}>", "#table"))
