"""Every third square, and fewer."""

from collections.abc import Iterable
from fractions import Fraction

from battleship import Board, Rules
from battleship.classroom.checks.contact import check_contact
from battleship.core.berths import margin
from battleship.core.board import Square, squares_in
from battleship.guarantees import guarantee, hiding_places
from battleship.plots.scene import Scene

from . import Verdict, Wrong, exercise, expect_number

TEN = Board()


def _fewest(length: int) -> int:
    """The fewest shots that are sure to touch a ship of this length."""
    return len(guarantee(TEN, length).squares)


@exercise("3.1", backdrop=Scene(TEN))
def a_longer_ship(shots: Iterable[Square | str]) -> Verdict:
    return check_contact(shots, Rules(TEN, [6]), most=_fewest(6))


@exercise("3.2")
def changing_nets(cruiser: int, battleship: int) -> str:
    dark = set(TEN.dark)
    forced = {b for a, b, c in TEN.placements(3) if dark & {a, b, c} == {b}}
    hint = "For the cruiser: which dark squares are the only dark square of some placement?"
    slips = {_fewest(3): f"That class has light squares too. {hint}"}
    expect_number(cruiser, len(forced), hint, slips=slips)
    hint = "The cruiser is right. For the battleship, look at its best pattern in a mirror."
    expect_number(battleship, _fewest(4), hint)
    return "Keeping to one colour is free for the battleship, and dear for the cruiser."


@exercise("3.3", backdrop=Scene(TEN))
def two_cruisers(shots: Iterable[Square | str]) -> Verdict:
    # Two shots short of the packing would leave a run for each ship.
    return check_contact(shots, Rules(TEN, [3, 3]), most=_fewest(3) - 1)


@exercise("3.4", backdrop=Scene(TEN))
def off_the_diagonals(shots: Iterable[Square | str]) -> Verdict:
    fired = sorted(squares_in(TEN, shots))
    for square in fired:
        if near := margin(TEN, "never", (square,)).intersection(fired):
            pair = square, min(near)
            raise Wrong(
                f"{' and '.join(map(TEN.name, pair))} meet. Shift each row further from the last.",
                Scene(TEN, "Two that meet", shots=fired, rings=pair),
            )
    return check_contact(fired, Rules(TEN, [5]), most=_fewest(5))


@exercise("3.5")
def the_wrong_net(placements: int) -> str:
    net = TEN.diagonals(3)
    left = hiding_places(TEN, 2, net)
    slips = {
        len(TEN.placements(2)) - len(left): "Those are the ones that are caught.",
        len(left) // 2: "A destroyer can lie down as well as across.",
    }
    hint = "A destroyer covers two consecutive remainders. Which two let it through?"
    scene = Scene(TEN, "One that slips through", net, ships=left[:1], shots=net)
    expect_number(placements, len(left), hint, slips=slips, scene=scene)
    return f"That is {Fraction(len(left), len(TEN.placements(2)))} of them."
