"""Discord's limits, its markdown and its deadline, none of which SimCord enforces for us."""

import asyncio
import re

import pytest
from markdown_it import MarkdownIt

from bot.cards.text import plain
from bot.usecases import checks, guide
from cogs.running import BROKEN

HOSTILE = [
    "@everyone @here <@1> <@&2> <#3> <t:4:R> <:a:5> </b:6>",
    "[a](https://a.example) [b](https://b.example/x_y_) www.c.example discord.gg/d",
    "**a** _b_ ~~c~~ ||d|| `e` ```f``` \\*",
    "# a",
    "-# a",
    "  > a\n## b",
    "- a",
    "1. a",
]


def walk(part):
    yield part
    for child in part.get("options", ()):
        yield from walk(child)


async def test_every_command_is_within_discords_limits(empty):
    tree = empty.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert 10 < len(commands) <= 100
    for command in commands:
        parts = list(walk(command))
        assert sum(len(part["name"]) + len(part["description"]) for part in parts) <= 8000
        assert command["integration_types"] == [0, 1] and command["contexts"] == [0, 1, 2]
        for part in parts:
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"]) and 1 < len(part["description"]) <= 100
            assert len(part.get("options", ())) <= 25 and len(part.get("choices", ())) <= 25
            assert not (part.get("choices") and part.get("autocomplete"))
    assert not (empty.env.bot.intents.value & ~1)


async def test_commands_are_synced_only_when_they_have_changed(empty):
    def syncs():
        return sum(request.method == "PUT" for request in empty.env.http_requests)

    await empty.restart()
    assert syncs() == 1
    next(iter(empty.env.backend.commands[None].values()))["description"] = "As an older release had it"
    await empty.restart()
    assert syncs() == 2


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(text):
    markdown = MarkdownIt("gfm-like")
    markdown.linkify.set({"fuzzy_link": False})  # Discord does not link a bare domain
    (paragraph,) = [token for token in markdown.parse(plain(text)) if token.type == "inline"]
    assert {child.type for child in paragraph.children} == {"text"}
    assert "".join(child.content for child in paragraph.children).replace("\u200b", "") == " ".join(text.split())
    assert not re.search(r"@[^\u200b]|(?<!\\)[<|]|://|discord\.gg", plain(text))


async def test_a_name_and_a_note_stay_text_on_every_card(frontier):
    hostile = "@everyone [a](https://a.example) <@1>"
    await frontier(f"Ruth: /sheet set Name: {hostile}; Talent: {hostile} x +1 Stealth; Note: {hostile}")
    for line, *dice in [
        (f"Ruth: /check stealth 11 # {hostile}", 3, 4),
        (f"Ruth: /check law # {hostile}", 3, 4),
        (f"Ruth: /roll d6 # {hostile}", 3),
        (f"Ruth: /macro save zap d6 # {hostile}",),
        (f"Ruth: /sheet use {hostile}s",),
        ("Ruth: /check soul magic",),
        ("Tomas: /check deception vs @everyone", 1, 1, 1, 1),
        *(
            (f"Ruth: {line}",)
            for line in ("/sheet show", "/sheet list", "/sheet log", "/macro list", "/history rolls", "/advance")
        ),
        *(
            (f"GM: {line}",)
            for line in (
                "/gm inbox",
                "tap Answer",
                f"type {hostile}",
                "/gm party",
                "/gm xp party 1",
                "/gm call stealth",
            )
        ),
        ("Ruth: tap Roll", 3, 4),
    ]:
        await frontier(line, *dice)
    sent = [
        request.json.get("data", request.json)
        for request in frontier.env.http_requests
        if isinstance(request.json, dict)
    ]
    texts = [
        embed.get(part, "") for data in sent for embed in data.get("embeds", ()) for part in ("title", "description")
    ]
    assert sum("everyone" in text for text in texts) > 20
    assert not [
        text for text in texts if re.search(r"@everyone|https://|(?<!\\)\[a\]\(|<@1>", re.sub("`[^`]*`", "", text))
    ]


async def test_the_longest_names_notes_and_sheets_fit(frontier):
    name, talent, note = "R" + "*_" * 29 + "h", "t" + "~|" * 29 + "t", "*" * 450
    talents = "\n".join(
        f"Talent: {talent[:57]}{chr(97 + n)}{chr(97 + n)}z +1 Stealth, Law (when {'_ ' * 20})" for n in range(22)
    )
    assert not (await frontier.sheet("Ruth", f"Name: {name}\nAGI 3, INT 3, PRE 3\n{talents}")).refused
    assert len((await frontier(f"Ruth: /check stealth 11 {'+999999999 ' * 2} # {note}", 3, 4)).buttons) == 5
    for _ in range(7):
        await frontier(f"Ruth: /check law 11 # {note}", 3, 4)
    for line in (
        "Ruth: /sheet edit",
        "Ruth: /sheet list",
        "GM: /gm inbox",
        "GM: /history rolls",
        "GM: tap Answer 1",
        "GM: type " + "*" * 1500,
    ):
        assert not (await frontier(line)).refused
    seen = await frontier.sheet("Tomas", "Name: T\n" + "AGI 99\n" * 150)
    assert b"Line 151" in await seen.file("whole.md")


async def test_a_full_call_of_long_names_keeps_every_line(empty):
    empty.stage.seat("GM", manages=True)
    await empty("GM: /gm add GM")
    for n in range(25):
        await empty.sheet(f"P{n}", f"Name: {'Wolfeschlegelsteinhausen ' * 2}von Berg{n:02}\nAGI 3")
    await empty("GM: /gm call deftness 11")
    for n in range(25):
        card = await empty(f"P{n}: tap Roll", 3, 4)
    assert card.count("Fumble") == 25 and not card.message.attachments


async def test_a_slow_answer_keeps_its_audience(frontier, monkeypatch):
    plan_check = checks.plan_check

    async def slowly(*arguments):
        await asyncio.sleep(3.5)
        return await plan_check(*arguments)

    monkeypatch.setattr(checks, "plan_check", slowly)
    frontier.dice.extend([3, 4, 1, 1])
    for line in ("deftness 11", "deftness 11 private"):
        await frontier.seat("Ruth").play(f"/check {line}")
    assert [
        sum(word in each for each in frontier.channel(name))
        for name in ("Ruth", "Tomas")
        for word in ("Fumble", "Disaster")
    ] == [1, 1, 1, 0]


async def test_a_fault_gets_a_fixed_line_and_a_log_without_its_text(frontier, monkeypatch, caplog):
    frontier.expects_errors = True
    monkeypatch.setattr(guide, "_topics", lambda table: int("the secret"[::-1]))
    await frontier("Ruth: /help")
    for line in ("/rules ranks", "tap Rules"):
        assert await frontier(f"Ruth: {line}") == BROKEN
    assert "ValueError" in caplog.text and "terces" not in caplog.text


async def test_a_command_that_has_gone_is_still_answered(empty):
    empty.expects_errors = True
    seat = empty.stage.seat("Ruth")
    empty.env.bot.tree.remove_command("help")
    assert BROKEN in (await seat.member.slash(seat.channel, "help")).response.embeds[0].description
