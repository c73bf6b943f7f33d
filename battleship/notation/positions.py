"""A game under way, drawn as a grid. It becomes a log that says just what the drawing says."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from typing import NamedTuple

from ..core.answers import Answer
from ..core.berths import margin
from ..core.board import Placement, Square, placements_over
from ..core.errors import BattleshipError, quoted
from ..core.rules import Rules, Ship
from .grids import drawn_width, read_grid
from .phrases import spaced, take_ship, unknown_ship
from .rows import Line, lines_of
from .text import blaming, pass_over

_HASH = "▣"  # stands in for # in a row, where it starts no comment
_MARKS = {"o": "miss", "m": "miss", "x": "hit", "h": "hit", _HASH: "sunk", "^": "land"}
_ROW_WITH_HASH = re.compile(r"(?im)^(?![^\n]*[a-gi-ln-wyz]{2})(?!#+ *[\r\n])[^\n]*#[^\n]*$")
_PRINTED_ROW = re.compile(r"[A-Z]( *[ >][oX▣^.?]| *[ >]?[<~]?\d{1,3}\b)+ *")
_CHANCE = re.compile(r"[<~]?\d+|\?")
_SHOT = re.compile(r"\b[a-z]-?\d+\W+(miss|hit|sunk)\b", re.IGNORECASE)
_SUNK = re.compile(r"\W*sunk\b\W*(.*)", re.IGNORECASE)
_GLANCE = 5_000  # characters, which hold the first rows of any grid
_MOST_TRIALS = 50_000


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
    for square, mark in marks.items():
        if mark.lower() not in _MARKS:
            raise BattleshipError(
                f"{board.name(square)}: cannot read {quoted(mark)}; mark a miss o or M, a hit X or"
                " H, a sunk ship #, land ^, and any other square with a dot"
            )
    results = {square: _MARKS[mark.lower()] for square, mark in marks.items()}
    for square, result in results.items():
        if (result == "land") != (square in board.land):
            raise BattleshipError(f"the grid and the rules differ on land at {board.name(square)}")
    return position_of(results, ",".join(sunk), rules)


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
    if told.name_when_hit and any(a.result == "hit" and not a.ship for a in log):
        raise BattleshipError("with announce set to name, a hit must name its ship: give a log")
    if not told.sinkings:
        return Drawn(log, "With no sinkings announced, the order of the shots does not matter.")
    fate = f"only these have sunk: {', '.join(wrecks)}" if wrecks else "no ship has sunk"
    return Drawn(log, f"The order of the shots is unknown. It is assumed that {fate}.")


def _lines(text: str) -> list[Line]:
    text = re.sub(r"\r+\n|\r", "\n", text)
    return list(lines_of(_ROW_WITH_HASH.sub(lambda row: row[0].replace("#", _HASH), text)))


def _is_row(line: Line, rules: Rules) -> bool:
    wordless = not re.search(r"[a-gi-ln-wyz]{2}|miss|hit", line.text, re.IGNORECASE)
    return wordless and drawn_width(line, rules.board, ()) >= min(rules.board.columns, 4)


def _without_chances(rows: list[Line]) -> list[Line]:
    """Undo what the terminal adds. Small numbers alone may be somebody's marks, and so stay."""
    printed = {row for row in rows if _PRINTED_ROW.fullmatch(row.text)}
    mapped = any(re.search(r"[4-9?]|\d\d", row.text) for row in printed)
    return [
        row._replace(text=(_CHANCE.sub(" .", row.text) if mapped else row.text).replace(">", " "))
        if row in printed
        else row
        for row in rows
    ]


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


def _wrecks(results: Mapping[Square, str], listed: list[Ship], rules: Rules) -> list[Placement]:
    """Where the sunk ships lie. Readings that use the same squares and ships are as one."""
    board, trials = rules.board, count()
    struck = {square for square, result in results.items() if result in ("hit", "sunk")}
    marked = {square for square in struck if results[square] == "sunk"}
    unclear = BattleshipError(
        "the wrecks can be read in more than one way: mark all their squares as sunk, and list"
        " the ships, as in Sunk: Cruiser, Destroyer"
    )

    def readings(free: set[Square], lengths: list[int]) -> Iterator[list[Placement]]:
        if next(trials) > _MOST_TRIALS:
            raise unclear
        first = sorted(free & marked)[:1]
        if not first and not (listed and lengths):
            yield []
            return
        for length in sorted(set(lengths if first else lengths[:1])):
            others, over = list(lengths), placements_over(board, length)
            others.remove(length)
            for place in sorted({place for square in first or free for place in over[square]}):
                apart = struck.isdisjoint(margin(board, rules.touching, place))
                if apart and free.issuperset(place):
                    yield from ([place, *more] for more in readings(free - {*place}, others))

    def gist(reading: list[Placement]) -> object:
        return sorted(chain(*reading)), sorted(map(len, reading))

    found = readings(struck if listed else marked, [s.length for s in listed or rules.ships])
    for reading in islice(found, 1):
        if any(gist(other) != gist(reading) for other in found):
            raise unclear
        return reading
    whose = "the ships listed as sunk" if listed else "whole ships of this fleet"
    raise BattleshipError(f"the wrecks are not {whose}: mark every square of a sunk ship as sunk")
