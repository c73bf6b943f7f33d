"""Fifty shots."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from battleship import Board, Fleet, Rules
from battleship.classroom.checks.contact import check_contact, check_hunt_order, check_witness
from battleship.core.board import Square, squares_in
from battleship.guarantees import guarantee, hiding_places
from battleship.plots.scene import Scene

from . import Verdict, Wrong, exercise, expect_number

NINE, TEN, APART = Board(9, 9), Board(), Rules(touching="never")
LAND = dict.fromkeys(squares_in(TEN, "A1 J10"), "land")


@exercise("2.1", backdrop=Scene(NINE))
def an_odd_board(shots: Iterable[Square | str]) -> Verdict:
    return check_contact(shots, Rules(NINE, [2]), most=len(guarantee(NINE, 2).squares))


@exercise("2.2")
def another_fifty(sets: int) -> str:
    # Every row needs five shots, so has just five. Stack such rows, leaving no gap over a gap.
    line = Board(1, TEN.columns)
    rows = [row for row in combinations(line.squares, 5) if not hiding_places(line, 2, row)]
    ways = dict.fromkeys(rows, 1)
    for _ in range(TEN.rows - 1):
        ways = {a: sum(ways[b] for b in rows if {*a, *b} == {*line.squares}) for a in rows}
    hint = "How can two shots guard a 2 by 2 block? What does that leave the block beside it?"
    free = {2**25: "Each block has two choices, but can it choose without regard to the next?"}
    expect_number(sets, sum(ways.values()), hint, slips=free)
    return "One block's choice settles every other's."


@exercise("2.3", backdrop=Scene(APART.board, shaded=APART.board.dark), ships=APART)
def ships_that_never_touch(ships: str | Fleet) -> Verdict:
    return check_witness(str(ships), APART)


@exercise("2.4", backdrop=Scene(TEN, labels=LAND))
def two_squares_of_land(shots: Iterable[Square | str]) -> str:
    fired = set(squares_in(TEN, shots))
    if left := hiding_places(TEN, 2, [*fired, *LAND]):
        raise Wrong(
            f"A destroyer on {TEN.span(left[0])} is never touched.",
            Scene(TEN, "The escape", ships=left[:1], shots=fired, labels=LAND),
        )
    if len(fired) > min(len({*colour} - {*LAND}) for colour in (TEN.dark, TEN.light)):
        raise Wrong(
            f"Nothing escapes, but {len(fired)} is not the fewest. What colour is the land?"
        )
    return f"Nothing escapes your {len(fired)} shots, so your friend is wrong."


def _mean_wait(order: Iterable[Square]) -> Fraction:
    """For an order of one colour: each shot finds as many destroyers as it has neighbours."""
    total = sum(turn * len(TEN.neighbours[square]) for turn, square in enumerate(order, 1))
    return Fraction(total, len(TEN.placements(2)))


@exercise("2.5")
def the_average_case(average: float, order: Iterable[Square | str]) -> Verdict:
    reading = _mean_wait(TEN.dark)
    hint = "Each placement has one dark square. On which shot is that square's turn?"
    slips = {reading - 1: "Count the shot that hits, too."}
    expect_number(average, reading, hint, within=0.01, slips=slips)
    best = _mean_wait(sorted(TEN.dark, key=lambda square: -len(TEN.neighbours[square])))
    verdict = check_hunt_order(order, TEN, best)
    if not verdict:
        hint = verdict.message.removeprefix("Not yet. ")
        raise Wrong(f"Your average is right; now the order. {hint}", verdict.scene)
    return verdict
