"""The manual's examples are played, and every command, setting, link and path in it is real."""

import random
import re
import secrets
from pathlib import Path

import pytest

from bot.demo.party import seat_party
from rules.sheets.text import read_sheets
from rules.systems import SYSTEMS

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = "\n".join(PAGES.values())


def blocks(kind, text=MANUAL):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text)


@pytest.fixture
def fair_dice(empty, monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
async def test_each_example_plays(page, empty, fair_dice):
    system, text = "fluid" if page.stem == "fluid" else "frontier", PAGES[page]
    await seat_party(empty.stage, system)
    player = next(iter(empty.stage.seats))
    inline = re.findall(r"`(/(?:check|roll|odds|rules) [^`]+(?<! N))`", text)
    for line in [*(f"{player}: {each}" for each in inline), *"".join(blocks(system, text)).splitlines()]:
        seen = await empty(line)
        assert not seen.refused, f"{line}\n{seen}"
    for dice in re.findall(r"(?m)^\| `([^`]+)` \|", text.partition("## What is refused")[2]):
        assert (await empty(f"{player}: /roll {dice}")).refused


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_sheet_loads_and_each_setting_is_listed(system):
    game = SYSTEMS[system]({})
    assert blocks(f"{system}-sheet")
    for text in blocks(f"{system}-sheet"):
        assert read_sheets(text, game).sheets
    for name, setting in game.settings.items():
        assert f"| `{name}` | `{setting.default}` |" in PAGES[ROOT / "docs" / f"{system}.md"]


async def test_every_command_appears_and_no_other(empty):
    tree = empty.env.bot.tree
    commands = {each.qualified_name for each in tree.walk_commands() if hasattr(each, "parameters")}
    groups = {name.split()[0] for name in commands if " " in name}
    named = re.findall(r"(?:`|: )/([a-z]+)(?: ([a-z]+))?", MANUAL)
    assert {f"{first} {second}" if first in groups else first for first, second in named} - {"gm "} == commands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_paths_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file if file else page).read_text("utf-8")
        assert not heading or f"# {heading.replace('-', ' ')}\n" in target.lower()
    for path in re.findall(r"`((?:bot|cogs|rules|tests|migrations)/[\w/.]+)`", PAGES[page]):
        assert (ROOT / path).exists()
