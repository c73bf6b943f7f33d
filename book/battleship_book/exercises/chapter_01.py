"""The game and its hiding places."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count

from battleship.classroom.checks.counts import check_placement_count
from battleship.classroom.checks.exercises import exercise
from battleship.classroom.checks.verdicts import Verdict, expect_number
from battleship.core.board import Board
from battleship.core.fleets import find_fleet
from battleship.core.rules import Rules
from battleship.guarantees import hiding_places

TEN, STRIP = Board(), Board(1, 6)


@exercise("1.1")
def any_board(count_placements: Callable[[int, int, int], int]) -> Verdict:
    return check_placement_count(count_placements)


@exercise("1.2")
def the_heat_map(total: int, chance: float) -> str:
    places = TEN.placements(5)
    right = sum(map(len, places))
    hint = "For the total: how much does one placement add to the map?"
    expect_number(total, right, hint, slips={len(places): f"That counts the placements. {hint}"})
    share = Fraction(right, len(places) * len(TEN.squares))
    hint = "The total is right. For the chance: how many squares does the carrier cover?"
    expect_number(chance, share, hint, slips={100 * share: "Give the chance from 0 to 1."})
    return "Adding by placements is quicker than adding by squares."


@exercise("1.3")
def the_other_order(chance: float) -> str:
    room = [len(hiding_places(STRIP, 3, destroyer)) for destroyer in STRIP.placements(2)]
    slips = {
        1 / sum(room): "That would be a fair deal. Do all the destroyers leave equal room?",
        1 / len(room) / room[0]: "One destroyer leaves no room. What becomes of those deals?",
    }
    hint = "Find the chance of that destroyer, and share it among the cruisers that fit."
    right = Fraction(1, sum(map(bool, room)) * room[0])
    expect_number(chance, right, hint, within=0.001, slips=slips)
    return f"A fair deal would give it 1/{sum(room)}."


@exercise("1.4")
def two_cruisers(fleets: int) -> str:
    places = TEN.placements(3)
    right = sum(set(a).isdisjoint(b) for a in places for b in places)
    slips = {
        right // 2: "The ships have different names, so swapping them makes another fleet.",
        len(places) * (len(places) - 1): "Two different placements can still share a square.",
    }
    expect_number(fleets, right, "Keep the pairs for which set(a).isdisjoint(b).", slips=slips)
    return f"That is {right / len(places) ** 2:.0%} of the combinations."


@exercise("1.5")
def no_room(ships: int) -> str:
    most = next(n for n in count(1) if not find_fleet(Rules(4, [3] * (n + 1), "never")).fleet)
    hint = "With its border a ship is a 2 by 4 rectangle. Try to pack those into 5 by 5."
    expect_number(ships, most, hint)
    return "There is area enough for another, but it is the wrong shape."
