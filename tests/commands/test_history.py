import csv
import io
import json

from sqlalchemy import select

from bot.storage import schema
from bot.usecases import history


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def test_past_rolls_are_paged_and_stay_as_they_were(frontier):
    await frontier("Ruth: /check deftness 11", 3, 4)
    await frontier("Ruth: /sheet set Name: Ruthven, AGI 9")
    for face in range(1, 7):
        await frontier("Tomas: /roll d6", face)
    assert "Deftness" not in await frontier("Jacob: /history rolls")
    older = await frontier("Jacob: tap Older")
    assert "Ruth · Deftness vs Medium 11\nFumble" in older and "Agility 3" in older and older.buttons == ["Newest"]


async def test_a_gms_history_pages_through_a_party_roll(frontier):
    for _ in range(2):
        await frontier("GM: /gm roll party perception", *[3, 4] * 4)
    assert (await frontier("GM: /history rolls")).count("Perception") == 6
    assert (await frontier("GM: tap Older")).count("Perception") == 2


async def test_luck_gives_a_plain_verdict(frontier):
    await frontier("Ruth: /check deftness", 3, 4)
    assert "Too few" in await frontier("Ruth: /history luck")
    await frontier("Ruth: /roll 60d6", *[1, 2, 3, 4, 5, 6] * 10)
    assert "Ordinary luck" in await frontier("Ruth: /history luck")
    await frontier("Tomas: /roll 60d6", *[1, 2] * 30)
    seen = await frontier("Tomas: /history luck")
    assert "Unlucky" in seen and "1   30     10.0" in seen
    await frontier("Jacob: /roll 60d6", *[1, 6] * 30)
    assert "lumpy" in await frontier("Jacob: /history luck")


async def test_no_text_becomes_a_formula(frontier):
    await frontier("Ruth: /sheet set Name: =cmd()")
    for note in ("=1+1", "+x", "-x", "@x"):
        await frontier(f"Ruth: /check +0 # {note}", 3, 4)
    await frontier("Ruth: /roll -d6", 3)
    rows = table(await (await frontier("Ruth: /history export")).file("rolls.csv"))
    assert [row["Note"] for row in rows] == ["", "'@x", "'-x", "'+x", "'=1+1"]
    assert (rows[1]["Who"], rows[0]["Total"]) == ("'=cmd()", "-3")


async def test_a_history_too_long_for_one_file_comes_in_several(frontier, monkeypatch):
    monkeypatch.setattr(history, "FILE_BYTES", 150)
    monkeypatch.setattr(history, "_CHUNK", 2)
    for face in (1, 2, 3):
        await frontier("Ruth: /roll d6", face)
    files = [
        await (await frontier(f"Ruth: {line}")).file("rolls.csv") for line in ("/history export", "tap Older rolls")
    ]
    assert [[row["Total"] for row in table(file)] for file in files] == [["3", "2"], ["1"]]


async def test_a_privacy_export_has_your_own_data_and_no_secret(frontier):
    await frontier("Ruth: /macro save zap d4")
    await frontier("Ruth: /check deftness 11", 3, 4)
    await frontier("Ruth: /check law 11", 3, 4)
    await frontier("Tomas: /check stealth 11", 3, 4)
    seen = await frontier("Ruth: /privacy export")
    data = json.loads(await seen.file("data.json"))
    assert data["macros"] == {"zap": "d4"} and "Soldier" in data["characters"][0]["sheet"]
    assert [row["Roll"] for row in table(await seen.file("rolls.csv"))] == ["Deftness"]


async def test_forgetting_is_confirmed_and_then_complete(frontier):
    await frontier("GM: /gm add Ruth")
    for line, *dice in [
        ("/macro save zap d4",),
        ("/roll zap", 1),
        ("/roll d4", 1),
        ("/check law # marzipan", 3, 4),
        ("/sheet set AGI 4 character:Tomas",),
        ("/gm call perception who:Tomas",),
        ("/sheet new",),
        ("type Name: Marzipan\nAGI 99",),
    ]:
        await frontier(f"Ruth: {line}", *dice)
    await frontier("Tomas: tap Roll again", 2)
    await frontier("Ruth: /table setup fluid", where="dm")
    await frontier("GM: /sheet new Ruth")
    await frontier("GM: type AGI 99")
    await frontier("Ruth: /privacy forget")
    assert "Soldier" in await frontier("Ruth: /sheet show")
    await frontier("Ruth: tap Confirm")
    database = frontier.env.bot.database
    rows = [str(tuple(row)) for each in schema.metadata.sorted_tables for row in await database.rows(select(each))]
    assert any("Tomas" in row for row in rows)
    for trace in (str(frontier.seat("Ruth").id), "Ruth", "arzipan", "zap"):
        assert [row for row in rows if trace in row] == []
    if file := frontier.location.file:
        assert not any(b"arzipan" in each.read_bytes() for each in file.parent.glob("deft.db*"))
    assert "no character" in await frontier("Ruth: /check stealth")
    assert (await frontier("Ruth: /gm inbox")).refused
    assert "A former player" in await frontier("Tomas: /sheet log")
