"""Nested lists, as text or as Python objects, made into rows of cells like a spreadsheet's."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from ..core.board import MAX_SIDE
from ..core.errors import BattleshipError, quoted
from ..core.rules import Rules
from .phrases import take_ship
from .rows import Line

# A bracket that opens a list or a string, a key with a list, or a list on each line.
_NESTED = re.compile(r"\[\s*[\[(\"']|\(\s*[\[(]|\{\s*\{|[\"']: *\[|\]\s*,?\s*\n\s*\[")
# A list with no list in it: a row, or a ship's squares.
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
# One item, in either kind of quotes or in none.
_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,;]+)""")
# The name before a list, as in "Carrier": [ or in "name": "Carrier", "squares": [.
_NAME = re.compile(r"""["']([^"']*)["'](, *\s*"squares")?: *$""")
_MOST = 2 * MAX_SIDE  # rows or cells: room for headings and spare ones


def unnested(lines: Sequence[Line], rules: Rules) -> Sequence[Line]:
    """A line for each inner list, if the text is nested lists as Python, numpy or JSON has them."""
    text = "\n".join(line.text for line in lines)
    if not _NESTED.search(text):
        return lines
    if any(text.count(left) != text.count(right) for left, right in ("[]", "()", "{}")):
        raise BattleshipError("the brackets of the nested lists do not match; is a part missing?")
    rows, names = [], list[str]()
    for found in islice(_INNERMOST.finditer(text), _MOST):
        line = lines[text.count("\n", 0, found.start())]
        items = ["".join(item) for item in _ITEM.findall(found[1])]
        name = _NAME.search(text[: found.start()][-200:])
        names = [name[1]] if name and (name[2] or take_ship(name[1], rules)[0]) else []
        rows.append(Line(line.number, _row([*names, *items])))
    holds_lists = re.search(r"[\[({]\s*[\[({]|squares", text)
    if len(rows) == 1 and not holds_lists and not names:  # a list of strings
        return [Line(rows[0].number, cell) for cell in rows[0].text.split("\t")]
    return rows


def as_text(rows: object) -> str:
    """Lists or an array as text. A row may also be a string."""
    lines = (row if isinstance(row, str) else _row(_items(row)) for row in _items(rows))
    return "\n".join(lines)


def _items(value: object) -> list[object]:
    """What a list holds. An array of no dimensions only claims to be iterable."""
    single = isinstance(value, bytes | dict) or not getattr(value, "ndim", 1)
    if single or not isinstance(value, Iterable):
        raise BattleshipError(f"a fleet is text or a list of rows, and {quoted(value)} is no list")
    items = list(islice(value, _MOST + 1))
    if len(items) > _MOST:
        raise BattleshipError(f"the lists are too long: a board has at most {MAX_SIDE} to a side")
    return items


def _row(items: Iterable[object]) -> str:
    # In a list, # can only be a ship's mark, and not the start of a comment.
    return "\t".join(str(item).strip().replace("#", "X") or "." for item in items)
