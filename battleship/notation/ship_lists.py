"""Fleets written a ship to a line.

Most of this file tells what a line is meant as: a ship, a title, or a row of a grid. A line that
is meant as a ship is then read strictly, so that a slip in it is reported and not passed over.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from ..core.board import Board
from ..core.errors import BattleshipError, counted
from ..core.fleets import Fleet
from ..core.rules import MAX_SHIPS, Rules, Ship
from .grids import drawn_width
from .headings import below_titles
from .phrases import DIRECTION, NAMED_SQUARE, read_run, spaced, take_known_ship, take_ship
from .rows import Line
from .splitting import HOW_TO_LIST, Entry, fleet_of
from .text import blaming, pass_over

# "1.", "2)", "-" and the like. A bare number is one only before a letter: 2 5 is a square.
_BULLET = re.compile(r"(?:\d{1,2}|[-*•]) (?=[^\W\d])|\d+[.)] ")
# A square at the start, such as B5, B-5 or 2 5.
_SQUARES_FIRST = re.compile(r"(?:[a-z] ?-? ?|\d\d? )\d\d?\b", re.IGNORECASE)


def listed_fleet(lines: Iterable[Line], rules: Rules) -> Fleet:
    """The fleet that has a ship on each line. A run with no name takes a ship of its length."""
    entries: list[Entry] = []
    for line in (line for line in lines if not line.blank):
        _, placement, named = entry = _entry(line, rules, rules.board)
        twins = [f"it is already on {x.where}" for x in entries if named and x.named == named]
        if twins or len(entries) == len(rules.ships):
            ship = f"{named[0].name if named else 'the ship'} at {rules.board.span(placement)}"
            why = twins[0] if twins else f"the rules have {counted(len(entries), 'ship')}"
            raise line.fault(f"{ship} is one ship too many: {why}")
        entries.append(entry)
    return fleet_of(entries, rules)


def ships_listed(lines: Iterable[Line], known: Rules, board: Board) -> list[Ship | int]:
    """Each ship that a list names, and the length of each that it does not, longest first."""
    listed: list[Ship | int] = []
    for line in islice(from_first_ship(lines, known), MAX_SHIPS):
        _, placement, named = _entry(line, known, board)
        listed += [ship for ship in named if ship not in listed] if named else [len(placement)]
    if not listed:
        raise BattleshipError(f"no ships are given; {HOW_TO_LIST}")
    return sorted(listed, key=lambda ship: -(ship if isinstance(ship, int) else ship.length))


def fleet_blocks(lines: Iterable[Line], rules: Rules) -> Iterator[list[Line]]:
    """The lines of each fleet in a file of many, without a title such as "Fleet 2" above them."""
    size, blocks = len(rules.ships), list[list[Line]]()

    def titles(block: list[Line]) -> int:
        return int(not _is_entry(block[0], rules) and not take_ship(_words(block[0]), rules)[0])

    paragraphs = groupby(from_first_ship(lines, rules), key=lambda line: line.blank)
    for block in (list(group) for blank, group in paragraphs if not blank):
        so_far = len(blocks[-1]) - titles(blocks[-1]) if blocks else size
        if not so_far or so_far + len(block) <= size:
            blocks[-1] += block  # after a title, or a stray blank line within a fleet
        else:
            blocks.append(block)
    for block in blocks:
        start = titles(block) if len(block) > 1 else 0  # a title alone is a faulty fleet
        pass_over(*block[:start])
        # Whole fleets can be told apart even without their blank lines.
        step = len(block) if (len(block) - start) % size else size
        yield from (block[at : at + step] for at in range(start, len(block), step))


def from_first_ship(lines: Iterable[Line], rules: Rules) -> Iterable[Line]:
    """The lines from the first that is data, blank ones included. A row of a grid is no title."""

    def is_data(line: Line) -> bool:
        widest = max(rules.board.columns, 4)
        return _is_entry(line, rules) or drawn_width(line, rules.board, rules.ships) >= widest

    return below_titles(lines, is_data, ["ship", "length", "square", "direction"], rules)


def lists_a_ship(line: Line, rules: Rules) -> bool:
    """Whether a line is surely no row of a grid."""
    ship, rest = take_ship(spaced(line.text), rules)
    # B 5, 2 5 or 2 5 down could be marks in a row, but not after a name that is longer than a mark.
    spread = re.search(rf"^(?:[a-z]|[1-9]\d?) [1-9]|\d \d+ {DIRECTION}$", rest, re.IGNORECASE)
    if ship and len(ship.name) > 1 and spread:
        return True
    return bool(NAMED_SQUARE.search(line.text)) and _is_entry(line, rules)


def _is_entry(line: Line, rules: Rules) -> bool:
    """Whether a line is meant as a ship and not a title.

    It is if a square comes first, or after a name or a word, which may be a name misspelt. So is a
    line with two clues, out of its squares, a direction and a ship's name.
    """
    text = _words(line)
    after_name = take_ship(text, rules)[1]
    rests = (text, after_name, text.partition(" ")[2], after_name.partition(" ")[2])
    clues = len(NAMED_SQUARE.findall(text)) + bool(re.search(DIRECTION, text, re.IGNORECASE))
    return any(map(_SQUARES_FIRST.match, rests)) or clues + (after_name != text) > 1


def _words(line: Line) -> str:
    """A line's words, without a bullet or number in front, or a spreadsheet's notes behind."""
    text = spaced(line.text)
    if text != line.text and len(cells := line.cells) > 3:
        ends, notes = cells[1:3], " ".join(cells[3:])
        more_squares = NAMED_SQUARE.search(f"{cells[0]} {notes}")
        if all(map(NAMED_SQUARE.fullmatch, ends)) and not more_squares:
            text = spaced(" ".join(cells[:3]))
            if notes.strip():
                pass_over(Line(line.number, notes))
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _entry(line: Line, rules: Rules, board: Board) -> Entry:
    """The ship on a line. Its name may come first or last, or be left out."""
    with blaming(where := f"line {line.number}"):
        ship, rest = take_known_ship(_words(line), rules)
        if not ship and (word := re.search(r"(?<= )(?!to )[^\W\d]{2}.*", rest)):
            last, after = take_ship(word[0], rules)
            if last and not after:
                ship, rest = last, rest[: word.start()].strip()
        if not ship:
            return Entry(where, read_run(rest, board, None), [])
        its_length = rf"^\(?{ship.length}\)? (?=[a-zA-Z]|\d+ \d+ \D)"  # as in Carrier (5) B5-B9
        with blaming(ship.name):
            return Entry(where, read_run(re.sub(its_length, "", rest), board, ship.length), [ship])
