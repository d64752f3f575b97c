"""Playing lines through the real cogs, and reading what came back."""

import json
import re

from bot.client import Deft
from bot.demo.stage import Seat, controls
from bot.demo.terminal import message_text
from bot.replies import Tone


class Seen(str):
    """A reply as it reads, with what else there is to know about it."""

    @classmethod
    def of(cls, result):
        assert result.acknowledged
        message = result.response and result.response.message
        seen = cls(message_text(message) if message else result.modal["components"][0]["component"].get("value", ""))
        seen.result, seen.message = result, message
        seen.is_form = message is None
        seen.private = bool(message and message.flags.ephemeral)
        seen.refused = bool(seen.private and message.embeds[0].colour.value == Tone.MISTAKE)
        seen.buttons = [getattr(control, "label", None) for control in controls(message)] if message else []
        return seen

    async def file(self, name):
        return await next(each for each in self.message.attachments if each.filename == name).read()


class Scene:
    def __init__(self, stage, location, dice):
        self.stage, self.env, self.location, self.dice = stage, stage.env, location, dice
        self.expects_errors = False

    async def __call__(self, line, *faces, where=None, on=None, **options):
        """Play ``Ruth: /check deftness 11``, which must roll exactly these dice. ``where`` is a channel or "dm"."""
        seat, command = self.stage.speaker(line, None)
        seat = self.seat(seat.name, where)
        self.dice.extend(faces)
        result = await (seat.tap(command.removeprefix("tap "), on.message) if on else seat.play(command, **options))
        assert not self.dice, f"dice were left over: {Seen.of(result)}"
        return Seen.of(result)

    def seat(self, name, where=None):
        seat = self.stage.seats[name]
        if where is None:
            return seat
        elsewhere = vars(self).setdefault("_elsewhere", {})
        channel = None if where == "dm" else where
        return elsewhere.setdefault((name, channel and channel.id), Seat(self.stage, seat.member, channel))

    async def sheet(self, name, text, where=None):
        """Make a sheet, seating its player if they are new."""
        if name not in self.stage.seats:
            self.stage.seat(name)
        await self(f"{name}: /sheet new", where=where)
        return await self(f"{name}: type {text}", where=where)

    async def suggestions(self, name, command, option, text, where=None, **filled):
        found = await self.seat(name, where).suggestions(command, option, text, **filled)
        assert len(found) <= 25 and all(
            0 < len(each["name"]) <= 100 and 0 < len(each["value"]) <= 100 for each in found
        )
        return {each["name"]: each["value"] for each in found}

    def dms(self, name):
        return [message_text(message) for message in self.seat(name).dms()]

    def channel(self, name):
        return [message_text(message) for message in self.seat(name).messages()]

    def close_dms(self, name):
        path = f"/channels/{self.seat(name).member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def restart(self):
        await self.env.bot.database.close()
        await self.env.restart_bot(Deft(self.location.connect(alone=True), shard_count=1))

    def everything_seen_by(self, name, after):
        """Every field of every later message in their channel and DMs, with ids and times blanked."""
        seat = self.seat(name)
        shown = [
            [
                each.content,
                [e.to_dict() for e in each.embeds],
                [c.to_dict() for c in each.components],
                each.flags.value,
                len(each.attachments),
            ]
            for each in [*seat.messages(), *seat.dms()]
            if each.id > after
        ]
        return re.sub(r"\d{17,20}|<t:\d+", "#", json.dumps(shown))


def assert_within_discords_limits(request):
    body = request.json
    if not isinstance(body, dict):
        return
    data = body.get("data", body)
    if "embeds" in data:
        assert data["allowed_mentions"] == {"parse": []}
    for embed in data.get("embeds") or ():
        assert len(embed.get("title", "")) <= 256 and len(embed.get("description", "")) <= 4096
    rows = data.get("components") or ()
    ids = [control["custom_id"] for row in rows for control in row.get("components", ())]
    assert len(rows) <= 5 and len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    for row in rows:
        assert len(row.get("components", ())) <= 5
        assert len(row.get("label", "")) <= 45 and len(row.get("description", "")) <= 100
        assert all(
            len(each.get("label", "")) <= 80 and len(each.get("options", ())) <= 25
            for each in row.get("components", ())
        )
