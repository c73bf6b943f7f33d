"""Checks on patterns of shots, and on fleets that dodge them."""

from collections.abc import Iterable
from fractions import Fraction

from ...core.board import Board, Square, squares_in
from ...core.errors import counted
from ...core.fleets import find_fleet, on_one_line
from ...core.rules import Rules
from ...guarantees import hiding_places
from ...notation import read_fleet
from ...plots.scene import Scene
from .verdicts import Wrong, self_check


@self_check
def check_contact(shots: Iterable[Square | str], rules: Rules, most: int) -> str:
    """Check that these shots, at most so many, touch some ship of every fleet."""
    fired = set(squares_in(rules.board, shots))
    search = find_fleet(rules, avoiding=fired)
    if search.fleet:
        raise Wrong(
            f"This escapes your {counted(len(fired), 'shot')}: {on_one_line(search.fleet)}.",
            Scene(rules.board, "The escape", ships=search.fleet.placements, shots=fired),
        )
    if not search.complete:
        raise Wrong("There are too many fleets to be sure that none escapes.")
    if len(fired) > most:
        raise Wrong(f"Nothing escapes, but you fire {len(fired)} shots, and {most} are enough.")
    return f"Nothing escapes your {counted(len(fired), 'shot')}."


@self_check
def check_witness(text: str, rules: Rules) -> str:
    """Check that a fleet is legal, and covers as few dark squares as its ships allow."""
    fleet, board = read_fleet(text, rules), rules.board
    dark = set(board.dark)
    for ship, place in fleet:
        if len(covered := dark.intersection(place)) > ship.length // 2:
            raise Wrong(
                f"{ship.name} covers {len(covered)} dark squares, and could manage on"
                f" {ship.length // 2}. Look at the colour of its ends.",
                Scene(board, "One too many", dark, ships=fleet.placements, rings=covered),
            )
    return f"That fleet is legal, and dodges {len(dark - fleet.squares)} dark shots."


@self_check
def check_hunt_order(order: Iterable[Square | str], board: Board, target: Fraction) -> str:
    """Check that these shots first touch a lone, uniform destroyer this soon on average."""
    shots = squares_in(board, order)
    if left := hiding_places(board, 2, shots):
        raise Wrong(
            f"A destroyer on {board.span(left[0])} is never touched.",
            Scene(board, "The escape", ships=left[:1], shots=shots),
        )
    waits = [len(hiding_places(board, 2, shots[:fired])) for fired in range(len(shots))]
    mean = Fraction(sum(waits), waits[0])
    if mean > target:
        numbers = {square: shots.index(square) + 1 for square in shots}
        raise Wrong(
            f"Your order takes {mean} shots on average, and {target} is possible. The placements"
            f" left before each shot are {', '.join(map(str, filter(None, waits)))}.",
            Scene(board, "Your order", shots=shots, labels=numbers),
        )
    return f"It takes {mean} shots on average."
