"""Fleets written a ship to a line."""

import re
from collections.abc import Iterable
from itertools import groupby, islice
from typing import NamedTuple

from ..core.board import Board, Placement
from ..core.errors import BattleshipError, counted
from ..core.fleets import Fleet, check_placement, trusted_fleet
from ..core.rules import MAX_SHIPS, Rules, Ship
from .grids import drawn_width
from .headings import below_titles
from .phrases import DIRECTION, NAMED_SQUARE, read_run, spaced, take_known_ship, take_ship
from .rows import Line
from .text import blaming, pass_over

_HOW = "write each ship on a line, like Carrier B5-B9"
_BULLET = re.compile(r"(?:\d{1,2}|[-*•]) (?=[^\W\d])|\d+[.)] ")
_SQUARES_FIRST = re.compile(r"(?:[a-z] ?-? ?|\d\d? )\d\d?\b", re.IGNORECASE)


class _Entry(NamedTuple):
    line: int
    ship: Ship | None
    placement: Placement


def listed_fleet(lines: Iterable[Line], rules: Rules) -> Fleet:
    """The fleet that has a ship on each line. A run with no name takes a ship of its length."""
    entries: list[_Entry] = []
    for line in (line for line in lines if not line.blank):
        with blaming(f"line {line.number}"):
            entry = _entry(line, rules, rules.board)
            if first := next((e for e in entries if e.ship and e.ship == entry.ship), None):
                raise _one_too_many(entry, rules, f"it is already on line {first.line}")
            if len(entries) == len(rules.ships):
                raise _one_too_many(entry, rules, f"the rules have {counted(len(entries), 'ship')}")
        entries.append(entry)

    spare = [ship for ship in rules.ships if ship not in {entry.ship for entry in entries}]
    unnamed_lengths = [len(entry.placement) for entry in entries if not entry.ship]
    placed: dict[Ship, Placement] = {}
    for entry in entries:
        with blaming(f"line {entry.line}"):
            ship = entry.ship or _claim(spare, len(entry.placement), unnamed_lengths)
            if ship is None:
                raise _one_too_many(entry, rules, "its place in the fleet is already taken")
            check_placement(rules.board, rules.touching, ship, entry.placement, placed.items())
        placed[ship] = entry.placement
    if missing := [ship.name for ship in rules.ships if ship not in placed]:
        lack = "no ships are given" if not placed else f"the fleet lacks {', '.join(missing)}"
        raise BattleshipError(f"{lack}; {_HOW}")
    return trusted_fleet(rules, (placed[ship] for ship in rules.ships))


def ships_listed(lines: Iterable[Line], known: Rules, board: Board) -> list[Ship | int]:
    """Each ship that a list names, and the length of each that it does not, longest first."""
    listed: list[Ship | int] = []
    for line in islice(from_first_ship(lines, known), MAX_SHIPS):
        with blaming(f"line {line.number}"):
            entry = _entry(line, known, board)
        if not (entry.ship and entry.ship in listed):
            listed.append(entry.ship or len(entry.placement))
    if not listed:
        raise BattleshipError(f"no ships are given; {_HOW}")
    listed.sort(key=lambda ship: -(ship if isinstance(ship, int) else ship.length))
    return listed


def fleet_blocks(lines: Iterable[Line], rules: Rules) -> list[list[Line]]:
    """The lines between blank ones, without a title such as "Fleet 2" above them."""
    blocks: list[list[Line]] = []
    title: list[Line] = []
    for blank, group in groupby(from_first_ship(lines, rules), key=lambda line: line.blank):
        block = [] if blank else list(group)
        at_start = not blocks or len(blocks[-1]) % len(rules.ships) == 0
        if block and at_start and not title and _is_title(block[0], rules):
            title, block = block[:1], block[1:]
            pass_over(*title)
        if not block:
            continue
        title = []
        if at_start or len(blocks[-1]) + len(block) > len(rules.ships):
            blocks.append(block)
        else:
            blocks[-1] += block  # a stray blank line within a fleet
    if title:  # with no fleet below it, so it must be reported as a faulty one
        blocks.append(title)
    return blocks


def from_first_ship(lines: Iterable[Line], rules: Rules) -> Iterable[Line]:
    """The lines from the first that is data, blank ones included. A row of a grid is no title."""

    def is_data(line: Line) -> bool:
        widest = max(rules.board.columns, 4)
        return _is_entry(line, rules) or drawn_width(line, rules.board, rules.ships) >= widest

    return below_titles(lines, is_data, ["ship", "length", "square", "direction"], rules)


def lists_a_ship(line: Line, rules: Rules) -> bool:
    """Whether a line is surely no row of a grid."""
    ship, rest = take_ship(spaced(line.text), rules)
    if ship and len(ship.name) > 1 and re.match(r"(?:[a-zA-Z]|[1-9]\d?) [1-9]", rest):
        return True
    if re.search(rf"\d \d+ {DIRECTION}$", rest, re.IGNORECASE) and ship and len(ship.name) > 1:
        return True
    return bool(NAMED_SQUARE.search(line.text)) and _is_entry(line, rules)


def _is_entry(line: Line, rules: Rules) -> bool:
    """Whether a line is meant as a ship and not a title: it names squares."""
    text = _words(line)
    after_name = take_ship(text, rules)[1]
    rests = (text, after_name, text.partition(" ")[2], after_name.partition(" ")[2])
    clues = len(NAMED_SQUARE.findall(text)) + bool(re.search(DIRECTION, text, re.IGNORECASE))
    return any(map(_SQUARES_FIRST.match, rests)) or clues + (after_name != text) > 1


def _is_title(line: Line, rules: Rules) -> bool:
    return not _is_entry(line, rules) and not take_ship(_words(line), rules)[0]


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


def _entry(line: Line, rules: Rules, board: Board) -> _Entry:
    ship, rest = take_known_ship(_words(line), rules)
    if not ship and (word := re.search(r"(?<= )(?!to )[^\W\d]{2}.*", rest)):  # a name may come last
        last, after = take_ship(word[0], rules)
        if last and not after:
            ship, rest = last, rest[: word.start()].strip()
    if not ship:
        return _Entry(line.number, None, read_run(rest, board, None))
    its_length = rf"^\(?{ship.length}\)? (?=[a-zA-Z]|\d+ \d+ \D)"  # as in Carrier (5) B5-B9
    rest = re.sub(its_length, "", rest)
    with blaming(ship.name):
        return _Entry(line.number, ship, read_run(rest, board, ship.length))


def _claim(spare: list[Ship], length: int, lengths_given: list[int]) -> Ship | None:
    """Take the ship that an unnamed run must be: one of its length, or else one left over."""
    fitting = [ship for ship in spare if ship.length == length]
    left_over = [
        ship
        for ship in spare
        if [other.length for other in spare].count(ship.length) > lengths_given.count(ship.length)
    ]
    lengths_given.remove(length)
    ship = next(iter(fitting + left_over), None)
    if ship:
        spare.remove(ship)
    return ship


def _one_too_many(entry: _Entry, rules: Rules, why: str) -> BattleshipError:
    name = entry.ship.name if entry.ship else "the ship"
    where = rules.board.span(entry.placement)
    return BattleshipError(f"{name} at {where} is one ship too many: {why}")
