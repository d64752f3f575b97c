"""An uploaded file as text."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from rules.refusal import Refusal
from rules.sheets.layout import MAX_COLUMNS, names_someone

MAX_FILE = 1024 * 1024
MAX_UNPACKED = 10 * MAX_FILE
MAX_ROWS = 20_000
_KINDS = "Deft reads text, CSV, TSV and xlsx."
_FOREIGN = {b"%PDF": "a PDF", b"{\\rtf": "rich text", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(f"That file is too large, at {size / MAX_FILE:.1f} MB. The limit is 1 MB.")


def file_text(data: bytes) -> tuple[str, list[str]]:
    """The file's text, a workbook's as tab-separated rows, and remarks on anything left out."""
    from charset_normalizer import from_bytes

    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _workbook_text(data)
    for start, kind in _FOREIGN.items():
        if data.startswith(start):
            raise Refusal(f"That file is {kind}. {_KINDS}")
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal(f"That file is not text, or is damaged. {_KINDS}")
    if text.count("\n") + text.count("\r") > 2 * MAX_ROWS:
        raise _too_many_rows()
    return text, []


def _too_many_rows() -> Refusal:
    return Refusal(f"That file has more than {MAX_ROWS:,} rows, which is the limit.")


def _workbook_text(data: bytes) -> tuple[str, list[str]]:
    try:
        pages = _pages(data)
    except Refusal:
        raise
    except Exception:  # a damaged workbook can fail in any of the libraries that unpack and parse it
        raise Refusal(f"That file is damaged, or is not an xlsx workbook. {_KINDS}") from None
    # Numbers puts a summary page first, so the sheet is on the first page that has a name on it.
    named = (title for title, text in pages.items() if "Export Summary" not in title and names_someone(text))
    title = next(named, next(iter(pages), ""))
    others = [f"Only the page {title} was read, not {other}." for other in pages if other != title]
    return pages.get(title, ""), others[:5]


def _pages(data: bytes) -> dict[str, str]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refusal("That workbook is too large: it unpacks to more than the limit of 10 MB.")
    pages, size = {}, 0
    with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
        for page in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            page.reset_dimensions()  # what a file claims of its size may be far out
            out = io.StringIO()
            writer = csv.writer(out, delimiter="\t", lineterminator="\n")
            for number, row in enumerate(islice(page.iter_rows(values_only=True), MAX_ROWS + 1)):
                size += writer.writerow(
                    row if any(cell is not None for cell in row[MAX_COLUMNS:]) else row[:MAX_COLUMNS]
                )
                if number == MAX_ROWS:
                    raise _too_many_rows()
                if size > MAX_FILE:
                    raise Refusal("That workbook is too large: it holds more than the limit of 1 MB of text.")
            if out.getvalue().strip():
                pages[page.title] = out.getvalue()
    return pages
