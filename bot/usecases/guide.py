"""``/help`` and ``/rules``."""

from collections.abc import Mapping, Sequence

from bot.cards.text import notice, section_lines
from bot.replies import Button, Card, Fixable, Private, Reply, rows_of
from bot.storage.tables import Table
from bot.usecases.actions import action
from bot.usecases.context import NAME_A_GM, Context
from rules.names import doubt, names_of
from rules.suggest import MAX_SUGGESTIONS, Suggestion
from rules.system import Section
from rules.words import key, within_line_limit

_OWN_TOPICS: Mapping[str, Sequence[str]] = {
    "Check line": [
        "After the skill, in any order:",
        "`11` is the difficulty, and `+1` the situation.",
        "A talent or gear goes by its name.",
        "`vs Ruth` is against a character. `as Jacob` rolls another of yours.",
        "`secret` is for the GM alone, and `private` for you and the GM.",
        "`# a note` goes last.",
    ],
    "Dice": [
        "`2d6+1`, `d%`, `4dF`, with `+ - * /` and brackets.",
        "Keep or drop: `4d6kh3`, `4d6dl1`, `d20+5 adv`.",
        "Explode: `3d6!`, `3d6!>=5`, `3d6!!`.",
        "Reroll once, or until gone: `2d6ro1`, `2d6rr1`.",
        "Count: `5d10t7`, `5d10t7f1`. Compare the total: `2d6 >= 8`.",
        "Repeat: `6#4d6k3`. Note: `1d20 # to hit`.",
    ],
    "Secret rolls": [
        "The table sees only that you tried. Each GM gets the result by DM, and may answer you by DM, truly or not.",
        "Add `secret` to any check or roll. Some skills are secret by themselves.",
    ],
}


def _topics(table: Table) -> Mapping[str, Sequence[str]]:
    topics = dict(_OWN_TOPICS)
    for name, lines in table.game.topics().items():
        topics[name] = [*topics.get(name, ()), *lines]  # a campaign skill may be called Dice
    return topics


async def show_help(ctx: Context) -> Reply:
    table = await ctx.table()
    game = table.game
    sections = [
        Section("1 · Make a sheet", ["`/sheet new` opens a form. `/sheet import` takes a file."]),
        Section("2 · Roll", [f"`/check {game.example}` rolls a skill against a difficulty."]),
        Section("3 · Forgot something?", ["`/amend +1` redoes your last check with the same dice."]),
        Section(
            "Also", ["`/roll 4d6k3` rolls any dice, `/odds` gives the chances, and `/rules` explains a skill or rule."]
        ),
    ]
    if ctx.is_gm(table):
        sections.append(
            Section("As the GM", ["`/gm call`, `/gm roll`, `/gm inbox`, `/gm npc`, `/gm party` and `/table rules`."])
        )
    elif not table.gms and table.scope != "personal":
        sections.append(Section("For secret rolls", [NAME_A_GM]))
    buttons = [Button("New sheet", "new-sheet:", primary=True), Button("Rules", "rules:")]
    return Private(Card(f"Deft · {game.title} ({game.dice})", section_lines(sections), rows=[buttons]))


@action("rules")
async def explain(ctx: Context, topic: str) -> Reply:
    table = await ctx.table()
    topics, typed = _topics(table), key(within_line_limit(topic))
    if not typed:
        rows = rows_of(Button(name, f"rules:{name}") for name in list(topics)[:15])
        return Private(notice(f"{table.game.title} rules", "Tap a topic, or type a skill after `/rules`.", rows=rows))
    names = names_of(*topics)
    found = names.whole(typed) or names.starting(typed)
    if len(found) != 1:
        near = names.near(typed)
        buttons = [Button(name, f"rules:{name}") for name in (found or near)[:15]]
        raise Fixable(doubt(topic, "a skill or rule here", found, near), buttons)
    return Private(notice(found[0], *topics[found[0]]))


async def suggest_topics(ctx: Context, text: str) -> list[Suggestion]:
    names = names_of(*_topics(await ctx.table()))
    return [Suggestion(name, name) for name in (names.starting(key(text)) or names.near(key(text)))[:MAX_SUGGESTIONS]]
