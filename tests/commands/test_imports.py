import io
import zipfile

import openpyxl
import pytest

PARTY = [["The Long Portage"], [], [None, "Name", "AGI", None, "Trained"], [None, "Zoë", 3, None, "Stealth, Bows"]]


def workbook(**pages):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title.replace("_", " "))
        for row in rows:
            page.append(row)
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


async def test_one_sheet_as_each_program_saves_it(empty):
    empty.stage.seat("Nia")
    texts = [
        "Name: Zoë\r\nAGI 3\r\nTrained: Stealth, Bows",
        "sep=;\nName;AGI;Trained\nZoë;3;Stealth, Bows",
        'Name\tZoë\rAGI\t3\rTrained\t"Stealth, Bows"',
    ]
    files = [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    files += [workbook(Party=PARTY), workbook(Export_Summary=[["Numbers Sheet Name", "x"]], Sheet_1=PARTY)]
    files += [workbook(One=[["Name", "Zoë"], [], ["Agility", 3.0], ["Stealth", "Trained"], ["Bows", "trained"]])]
    for data in files:
        assert "Saved" in await empty("Nia: /sheet import", file=("sheet", data)), data
        assert await empty("Nia: /sheet edit") == "Name: Zoë\nAGI 3\nTrained: Ranged (Bows), Stealth"


async def test_a_page_that_is_not_read_is_mentioned(frontier):
    assert "not Loot" in await frontier(
        "Ruth: /sheet import", file=("a.xlsx", workbook(Party=PARTY, Loot=[["Gold", 3]]))
    )


async def test_a_gms_party_is_handed_out_and_touches_no_players_sheet(frontier):
    await frontier("GM: /sheet import", file=("party.csv", b"Name,AGI\nRuth,9\nScout,5"))
    assert "Agility 3" in await frontier("Ruth: /check stealth", 3, 4)
    assert (await frontier("Tomas: /sheet show Scout")).refused
    await frontier("GM: /sheet assign Scout Tomas")
    await frontier("GM: /sheet assign Ruth Ruth")
    assert "Scout · Stealth" in await frontier("Tomas: /check stealth", 3, 4)
    assert "Agility 9" in await frontier("Ruth: /check stealth", 3, 4)
    await frontier("GM: /sheet undo")
    assert "Agility 3" in await frontier("Ruth: /check stealth", 3, 4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * 1_100_000, "limit is 1 MB"),
        (zipped("xl/big.xml", b"0" * 11_000_000), "10 MB"),
        (workbook(Party=PARTY)[:-200], "damaged"),
        (zipped("word/document.xml", b"<a/>"), "not an xlsx"),
        (b"%PDF-1.7 ...", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (b"eggs,milk\n2,1", "does not look like"),
        (b"Name,AGI\n", "no character"),
        (b" \n", "empty"),
        (b"Name,AGI\nRuth,3\nTomas,33", "Line 3: AGI must be"),
        (b"Name,AGI,Hit points\nRuth,3,9", "Hit points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_told_its_cause_and_changes_nothing(frontier, data, cause):
    before = await frontier("Ruth: /sheet log")
    seen = await frontier("Ruth: /sheet import", file=("sheet.csv", data))
    assert seen.refused and cause in seen
    assert await frontier("Ruth: /sheet log") == before
