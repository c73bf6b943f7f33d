"""A game under way, drawn as a grid. It becomes a log that says just what the drawing says.

Misses and hits are simply answers. The work is in the wrecks: a log must say which shot sank which
ship, so the sunk squares are split into ships, and a drawing with two such splits is refused.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import BattleshipError, quoted
from ..core.rules import Rules, Ship
from .grids import drawn_width, read_grid
from .phrases import spaced, take_ship, unknown_ship
from .rows import Line, lines_of, unix_lines
from .splitting import Layout, layouts
from .text import blaming, pass_over

_HASH = "▣"  # stands in for # in a row, where it starts no comment
_MARKS = {"o": "miss", "m": "miss", "x": "hit", "h": "hit", _HASH: "sunk", "^": "land"}
# A line with a # and no word, that is not all #. Only h, m, o and x may stand side by side.
_ROW_WITH_HASH = re.compile(r"(?im)^(?![^\n]*[a-gi-ln-wyz]{2})(?!#+ *[\r\n])[^\n]*#[^\n]*$")
# A row as the terminal prints it: a letter, and then marks or chances, perhaps with a >.
_PRINTED_ROW = re.compile(r"[A-Z]( *[ >][oX▣^.?]| *[ >]?[<~]?\d{1,3}\b)+ *")
_CHANCE = re.compile(r"[<~]?\d+|\?")
_SHOT = re.compile(r"\b[a-z]-?\d+\W+(miss|hit|sunk)\b", re.IGNORECASE)
_SUNK = re.compile(r"\W*sunk\b\W*(.*)", re.IGNORECASE)
_GLANCE = 5_000  # characters, which hold the first rows of any grid


class Drawn(NamedTuple):
    """A drawing's answers, and in words what was assumed in order to list them."""

    log: list[Answer]
    assumed: str


def is_drawn(text: str, rules: Rules) -> bool:
    """Whether a text is a grid, and not a log."""
    top = text[:_GLANCE]
    lines = _lines(top + '"' * (top.count('"') % 2))  # it may have been cut inside a quoted cell
    rows = sum(_is_row(line, rules) for line in lines)
    return rows >= min(rules.board.rows, 2) and not any(_SHOT.search(x.text) for x in lines)


def read_position(text: str, rules: Rules) -> Drawn:
    r"""The position in a grid, with any line such as `Sunk: Cruiser, Destroyer`.

    >>> [answer.result for answer in read_position("# # o X . . .", Rules("1x7", [3, 2])).log]
    ['hit', 'sunk', 'miss', 'hit']
    """
    board, sunk, rows = rules.board, [], []
    for line in _lines(text):
        if named := _SUNK.fullmatch(line.text):
            sunk.append(named[1])
        elif line.blank or _is_row(line, rules) or not re.search(r"[^\W\d]{3}", line.text):
            rows.append(line)
        else:
            pass_over(line)
    # With room for a mark on every square, the commonest is never taken for water.
    marks = read_grid(_without_chances(rows), board, [Ship("", len(board.squares))])
    results = {square: _MARKS.get(mark.lower(), "") for square, mark in marks.items()}
    for square, result in results.items():
        if not result:
            raise BattleshipError(
                f"{board.name(square)}: cannot read {quoted(marks[square])}; mark a miss o or M,"
                " a hit X or H, a sunk ship #, land ^, and any other square with a dot"
            )
        if (result == "land") != (square in board.land):
            raise BattleshipError(f"the grid and the rules differ on land at {board.name(square)}")
    drawn = position_of(results, ",".join(sunk), rules)
    if unnamed_hits(drawn.log, rules):
        raise BattleshipError("with announce set to name, a hit must name its ship: give a log")
    return drawn


def unnamed_hits(log: Iterable[Answer], rules: Rules) -> list[Square]:
    """The hits that should name their ship, which a drawing cannot do."""
    named = rules.announcement.name_when_hit
    return [answer.square for answer in log if named and answer.result == "hit" and not answer.ship]


def position_of(results: Mapping[Square, str], sunk: str, rules: Rules) -> Drawn:
    """The position with these results, in which the ships listed in `sunk`, if any, have sunk.

    The wrecks come first in its log, so that each can lie nowhere else. After them the order
    tells nothing: it says only that no other ship has been hit on every square.
    """
    board, told = rules.board, rules.announcement
    with blaming("the ships sunk"):
        listed = _ships_in(sunk, rules)
    if not told.sinkings and (listed or "sunk" in results.values()):
        raise BattleshipError("with announce set to hit, sinkings are not announced: mark hits X")
    log, wrecks = [], []
    afloat = [*listed, *(ship for ship in rules.ships if ship not in listed)]
    for place in sorted(_wrecks(results, listed, rules), key=len):
        ship = next(ship for ship in afloat if ship.length == len(place))
        could_be_shorter = min(other.length for other in afloat) < ship.length
        if could_be_shorter and rules.touching == "allowed" and not told.name_when_sunk:
            raise BattleshipError(
                f"where ships may touch and sink unnamed, {board.span(place)} need not be one"
                " ship; give the shots in order, or if you are sure set announce to sunk-name"
            )
        afloat.remove(ship)
        log += [told.answer(square, ship.name, place, square == place[-1]) for square in place]
        wrecks.append(f"{ship.name} {board.span(place)}")
    done = {answer.square for answer in log} | board.land
    log += [Answer(square, results[square]) for square in sorted(results.keys() - done)]
    if not told.sinkings:
        return Drawn(log, "With no sinkings announced, the order of the shots does not matter.")
    fate = f"only these have sunk: {', '.join(wrecks)}" if wrecks else "no ship has sunk"
    return Drawn(log, f"The order of the shots is unknown. It is assumed that {fate}.")


def _lines(text: str) -> list[Line]:
    """The lines, with each # that marks a wreck kept from starting a comment."""
    kept = _ROW_WITH_HASH.sub(lambda row: row[0].replace("#", _HASH), unix_lines(text))
    return list(lines_of(kept))


def _is_row(line: Line, rules: Rules) -> bool:
    """Whether a line is marks and no words, and wide enough to be a row."""
    wordless = not re.search(r"[a-gi-ln-wyz]{2}|miss|hit", line.text, re.IGNORECASE)
    return wordless and drawn_width(line, rules.board, ()) >= min(rules.board.columns, 4)


def _without_chances(rows: list[Line]) -> list[Line]:
    """Undo what the terminal adds. Small numbers alone may be somebody's marks, and so stay."""
    printed = {row: row.text.replace(">", " ") for row in rows if _PRINTED_ROW.fullmatch(row.text)}
    if any(re.search(r"[4-9?]|\d\d", text) for text in printed.values()):
        printed = {row: _CHANCE.sub(" .", text) for row, text in printed.items()}
    return [row._replace(text=printed.get(row, row.text)) for row in rows]


def _ships_in(text: str, rules: Rules) -> list[Ship]:
    """The ships in a list of names or lengths."""
    ships: list[Ship] = []
    rest = spaced(text).strip(" .")
    while rest := re.sub(r"(?i)^(and|none)\b", "", rest).strip():
        ship, rest = take_ship(rest, rules)
        if not ship:
            word, _, rest = rest.partition(" ")
            alike = [each for each in rules.ships if str(each.length) == word]
            if not alike:
                raise unknown_ship(word, rules)
            ship = next((each for each in alike if each not in ships), alike[0])
        if ship in ships:
            raise BattleshipError(f"{ship.name} is listed twice")
        ships.append(ship)
    return ships


def _wrecks(results: Mapping[Square, str], listed: list[Ship], rules: Rules) -> Layout:
    """Where the sunk ships lie. Readings that use the same squares and ships are as one."""

    def gist(reading: Layout) -> object:
        return frozenset(chain(*reading)), *sorted(map(len, reading))

    struck = {square: result for square, result in results.items() if result in ("hit", "sunk")}
    sunk = [square for square in struck if struck[square] == "sunk"]
    marks = dict.fromkeys(struck, "hit") if listed else struck  # a listed ship may be drawn as hits
    lengths = sorted(ship.length for ship in listed or rules.ships)
    readings = layouts(marks, sunk, lengths, rules, every_ship=bool(listed), gist=gist)
    if len(readings) > 1:
        raise BattleshipError(
            "the wrecks can be read in more than one way: mark all their squares as sunk, and list"
            " the ships, as in Sunk: Cruiser, Destroyer"
        )
    if readings:
        return readings[0]
    whose = "the ships listed as sunk" if listed else "whole ships of this fleet"
    raise BattleshipError(f"the wrecks are not {whose}: mark every square of a sunk ship as sunk")
