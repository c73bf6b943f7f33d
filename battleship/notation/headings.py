"""What the columns of a log or a list of ships are, and each row as words in the usual order.

Under the headings `Result,Col,Row`, the row `hit,2,F` becomes `F 2 hit`. So the readers of logs
and of lists need know nothing of tables.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise

from ..core.errors import quoted
from ..core.rules import Rules
from .phrases import DIRECTION, take_ship
from .rows import Line, find_table, roles_of
from .text import pass_over

# For each role, the headings that give a column that role. The first that fits counts.
_ROLES = {
    "row": r"(.* |start|end)?rows?( .*|\d)?|r\d?|letter",
    "column": r"(.* |start|end)?col(umn)?s?( .*|\d)?|c\d?",
    "number": r"(turn|move|go|shot|no|number|)( ?(no|number))?",
    "square": r"squares?|cell|position|coordinates?|target|start|end|from|to|bow|stern",
    "result": r"results?|outcome|answer",
    "ship": r"ship( name)?|name",
    "length": r"length|size",
    "direction": r"dir(ection)?|orientation",
    "game": r"(game|match|player|fleet)( no| number| id)?",
    "notes": r"notes?|comments?|time|date",
}
# A column that holds any of these is not spare, whatever its heading.
_OF_THE_GAME = re.compile(rf"[a-z]\W?\d\d?\b|miss|hit|s[aiu]nk|{DIRECTION}", re.IGNORECASE)


def below_titles(
    lines: Iterable[Line], is_data: Callable[[Line], object], order: list[str], rules: Rules
) -> list[Line]:
    """The lines from the first that could be data, with any headed columns put in this order."""
    titles, heading, rows = find_table(lines, is_data, _roles)
    start = next((at for at, row in enumerate(rows) if not row.blank and is_data(row)), None)
    if not heading or start is None:
        return [*titles, *filter(None, [heading]), *rows]
    names, roles = _cells(heading), _roles(heading)
    as_title = [heading] if len(roles) < 2 or not any(roles) else []
    pass_over(*sorted([*titles, *as_title, *rows[:start]]))
    rows = rows[start:]
    if len(roles) < 2:
        return rows
    # A column can be called spare only once it is known which others hold the squares.
    placed = "square" in roles or {"row", "column"} <= {*roles} or {"number", "result"} <= {*roles}
    for at, role in enumerate(roles):
        if role in ("game", "") and placed:
            values = [row.cell(at) for row in rows if not row.blank]
            said = {names[at], *values}
            if role or not any(_OF_THE_GAME.match(x) or take_ship(x, rules)[0] for x in said):
                roles[at] = "notes" if len(heading.cells) > 1 else role
            if "result" in order and roles[at] == "notes":
                _check_one_game(heading, names[at], values, surely=bool(role))
    pass_over(*(f"the column {quoted(names[at])}" for at, x in enumerate(roles) if x == "notes"))
    return [row if row.blank else _in_order(row, heading, roles, order) for row in rows]


def _check_one_game(heading: Line, name: str, values: list[str], surely: bool) -> None:
    """A spare column under any heading may tell games apart, if it numbers blocks of rows."""
    games, blocks = list(dict.fromkeys(filter(None, values))), len(list(groupby(values)))
    numbered = all(re.search(r"\d", game) for game in games) and len(games) == blocks < len(values)
    if len(games) > 1 and (surely or numbered):
        raise heading.fault(
            f"which game is meant? The column {quoted(name)} has both"
            f" {quoted(games[0])} and {quoted(games[1])}. Keep the rows of one game;"
            " or if all are one, head that column Notes"
        )


def _cells(line: Line) -> list[str]:
    """A line's cells. With no separator, its words."""
    cells = line.cells
    return cells[0].split() if len(cells) == 1 else cells


def _roles(heading: Line) -> list[str]:
    roles = roles_of(_cells(heading), _ROLES)
    # After a row or its letter, Number can only be the column's.
    return ["column" if pair == ("row", "number") else pair[1] for pair in pairwise(["", *roles])]


def _in_order(line: Line, heading: Line, roles: list[str], order: list[str]) -> Line:
    """A row without its notes, with its number first, and with a row and a column as one square."""
    cells, titles = [cell.removesuffix(".0") for cell in _cells(line)], _cells(heading)
    given = list(zip(roles, cells, strict=False))
    # Two numbers under headings such as x and y are a square, but which of them is the row?
    unknown = [at for at, (role, cell) in enumerate(given) if not role and cell.isdecimal()]
    pair = next((titles[at : at + 2] for at in unknown if at + 1 in unknown), [])
    if pair and all(re.fullmatch(r"\D{1,11}\d?", title) for title in pair):
        remedy = "call them Row and Column, each counted from 1"
        raise line.fault(f"the headings {' and '.join(map(quoted, pair))} are ambiguous; {remedy}")
    rows, columns = ([at for at, x in enumerate(roles) if x == role] for role in ("row", "column"))
    for row, column in zip(rows, columns, strict=False):
        parts = cells[row : row + 1] + cells[column : column + 1]
        if len(parts) == 2 and all(re.fullmatch(r"\d+|[a-zA-Z]", part) for part in parts):
            given[min(row, column)] = "square", " ".join(sorted(parts, key=str.isdecimal))
            given[max(row, column)] = "square", ""
        elif column < row and any(parts):
            raise line.fault(f"it does not fit the headings on line {heading.number}")
    # A column such as Shot holds either the shot's number or its square.
    number = [cell for role, cell in given if role == "number" and cell.isdecimal()][:1]
    kept = [(x, cell) for x, cell in given if x != "notes" and (x, [cell]) != ("number", number)]
    kept = [("square" if role == "number" else role, cell) for role, cell in kept if cell]
    if len(cells) <= len(roles) and all(role in order for role, _ in kept):
        kept.sort(key=lambda item: order.index(item[0]))
    words = [*(f"{n}." for n in number), *(cell for _, cell in kept), *cells[len(roles) :]]
    return Line(line.number, "\t".join(words))
