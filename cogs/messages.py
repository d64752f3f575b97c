"""Cards and forms as discord.py's objects, within Discord's sizes."""

import gzip
import io
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.replies import Button, Card, File, Form, Menu, Row, Sealed
from rules.words import shorten

MAX_TITLE, MAX_BODY = 256, 4096
COMPRESS_ABOVE = 6_000_000
TEXT_FIELD = "text"
_BLANK_LINES = re.compile(r"\n\n+")
_CUT = "\n… The whole of this is in the file."


def message(card: Card | Sealed) -> dict[str, Any]:
    """The arguments that send a card."""
    if isinstance(card, Sealed):
        card = card.card
    body, files = "\n".join(card.lines).strip(), card.files
    if "\n\n" in body:
        body = _BLANK_LINES.sub("\n\u200b\n", body)  # or some clients would close the gap
    if len(body) > MAX_BODY:
        files = [*files, File("whole.md", body.encode())]
        body = body[: MAX_BODY - len(_CUT)]
        body = (body.rpartition("\n")[0] if "\n" in body[-500:] else body) + _CUT
    embed = discord.Embed(title=shorten(card.title, MAX_TITLE) or None, description=body, colour=int(card.tone))
    arguments: dict[str, Any] = {"embed": embed}
    if card.above:
        arguments["content"] = card.above
    if card.footer:
        embed.set_footer(text=card.footer)
    if card.rows:
        arguments["view"] = _view(card.rows)
    if files:
        arguments["files"] = [_file(file) for file in files]
        if files[0].alt_text:
            embed.set_image(url=f"attachment://{files[0].name}")
    return arguments


def replacement(card: Card | Sealed) -> dict[str, Any]:
    """The arguments that turn an existing message into a card."""
    arguments = {"content": None, "view": None} | message(card)
    arguments["attachments"] = arguments.pop("files", [])
    return arguments


def _file(file: File) -> discord.File:
    if len(file.data) > COMPRESS_ABOVE:
        file = File(f"{file.name}.gz", gzip.compress(file.data, 1))
    return discord.File(io.BytesIO(file.data), file.name, description=shorten(file.alt_text, 1024) or None)


def _style(button: Button) -> discord.ButtonStyle:
    styles = discord.ButtonStyle
    return styles.danger if button.danger else styles.primary if button.primary else styles.secondary


def _view(rows: Sequence[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for at, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [discord.SelectOption(label=label, value=value) for label, value in row.options]
            view.add_item(ui.Select(custom_id=row.action, placeholder=row.prompt, options=options, row=at))
        else:
            for button in row:
                view.add_item(
                    ui.Button(label=shorten(button.label, 80), custom_id=button.action, style=_style(button), row=at)
                )
    view.stop()  # so that discord.py does not track it: presses go to the controls cog, restart or not
    return view


def modal(form: Form) -> ui.Modal:
    made = ui.Modal(title=shorten(form.title, 45), custom_id=form.action)
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        style=discord.TextStyle.paragraph, custom_id=TEXT_FIELD, default=form.text or None, max_length=form.max_length
    )
    made.add_item(ui.Label(text=form.label, description=form.hint, component=field))
    if form.below:
        made.add_item(ui.TextDisplay(form.below))
    made.stop()
    return made
