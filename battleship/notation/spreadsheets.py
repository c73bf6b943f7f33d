"""Tables for a spreadsheet, and from one."""

import csv
import io
import warnings
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from ..core.errors import BattleshipError


def csv_text(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table as CSV. Text that a spreadsheet would run as a formula is marked as text."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_text, row) for row in chain([headings], rows))
    return out.getvalue()


def _as_text(cell: object) -> object:
    """A cell, with the apostrophe that keeps a spreadsheet from running it, if it needs one."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def workbook_text(data: bytes, limit: int) -> tuple[str, list[str]]:
    """The sheet that was open, with tabs between its cells, and the other sheets' names."""
    from zipfile import ZipFile

    from openpyxl import load_workbook  # late, so that a page fetches it only for a workbook

    too_big = BattleshipError("the workbook is too large; copy the cells that matter to a new one")
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > limit:
            raise too_big
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet: Any = book.active
            sheet.reset_dimensions()  # some programs state them wrongly
            rows, width = [], 1
            for row in sheet.values:
                rows.append(["" if cell is None else " ".join(str(cell).split()) for cell in row])
                width = max(width, len(row))
                if len(rows) * width > limit // 10:  # one far cell makes a huge table
                    raise too_big
    except BattleshipError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise BattleshipError("this is no .xlsx workbook, or is damaged; save it as CSV") from None
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue(), [name for name in book.sheetnames if name != sheet.title]
