"""Where to hide."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from numbers import Real

from battleship import Board, Fleet, Rules, play
from battleship.core.board import Placement
from battleship.core.errors import quoted
from battleship.experiments import estimate, simulate
from battleship.inference import Solver
from battleship.strategies import Suspicious, density
from battleship.strategies.learning import mirror_images

from . import Wrong, attempted, exercise, expect_number


@exercise("8.1")
def crossing_lines(p: float, q: float) -> str:
    (edge_1, middle_1), (edge_2, middle_2) = (6, 21 / 4), (5, 53 / 8)
    slope = edge_1 - middle_1 - edge_2 + middle_2
    hide, shoot = (middle_2 - middle_1) / slope, (middle_2 - edge_2) / slope
    hint = "For p: against plan 1 the hider gets 6p + (21/4)(1 − p). And against plan 2?"
    expect_number(p, hide, hint, within=0.001, slips={1 - hide: "That p is for the middle."})
    hint = "Your p is right. For q: an edge lasts 6q + 5(1 − q). And the middle?"
    expect_number(q, shoot, hint, within=0.001, slips={1 - shoot: "That q is for plan 2."})
    return "At those odds, neither player gains by knowing the other's."


TABLES_AND_MIXES: list[tuple[list[list[float]], list[float]]] = [
    ([[6, 5], [4, 8]], [1, 0]),
    ([[6, 5], [4, 8]], [0.5, 0.5]),
    ([[44, 50, 47], [52, 24, 34]], [0.75, 0.25]),
    ([[3, 9], [8, 2], [5, 5]], [0.25, 0.25, 0.5]),
]


@exercise("8.2")
def what_a_mix_promises(promise: Callable[[list[list[float]], list[float]], float]) -> str:
    """Check `promise(shots, mix)`: the mean shots that a hider's mix gets from the best reply."""
    for shots, mix in TABLES_AND_MIXES:
        given = attempted(promise([row[:] for row in shots], mix[:]))
        if not isinstance(given, Real):
            raise Wrong(f"Return a number of shots, not {quoted(given)}.")
        means = [
            sum(share * cell for share, cell in zip(mix, column, strict=True))
            for column in zip(*shots, strict=True)
        ]
        if not abs(float(given) - min(means)) < 1e-9:
            most = abs(float(given) - max(means)) < 1e-9
            slip = " The shooter wants the fewest shots." if most else ""
            raise Wrong(
                f"For the table {shots} and the mix {mix}, the shooters average {means}, and you"
                f" return {float(given):g}.{slip}"
            )
    return f"It finds the best reply to {len(TABLES_AND_MIXES)} mixes."


@cache
def _held_to(twelfths: int) -> Fraction:
    """The best reply's mean on 3 by 3. Twice as many placements share the edge as the centre."""
    on_edge, on_centre = twelfths, 2 * (12 - twelfths)
    return Solver(Rules(3, [2]), lambda f: on_centre if 4 in f.squares else on_edge).expected()


@exercise("8.3")
def a_smaller_board_still(p: float) -> str:
    best = max(range(1, 12), key=_held_to)
    hint = "Find the weights that hold out longest, and total them over the placements."
    slip = "Equal weights do not give each kind an equal chance. Count the placements."
    expect_number(p, best / 12, hint, within=0.01, slips={1 / 2: slip})
    return f"That is uniform hiding, and it gets {_held_to(best)} shots."


@exercise("8.4")
def turn_the_board(mean: float, fleet: Fleet) -> str:
    images = [mirror_images(fleet.rules.board, place) for place in fleet.placements]
    turnings = [Fleet(fleet.rules, places) for places in zip(*images, strict=True)]
    shots = [play(density, turned).shots for turned in turnings]
    hint = "Play density against each fleet in turnings(...), and average the shots."
    slip = "That is the fleet as it was found. There are seven other ways to turn it."
    expect_number(mean, estimate(shots).mean, hint, within=0.5, slips={shots[0]: slip})
    return f"The eight turnings take {', '.join(map(str, sorted(shots)))} shots."


@exercise("8.5")
def an_eighth_shooter(prior: Callable[[Board, Placement], float]) -> str:
    attempted(prior(Board(), Board().placements(2)[0]))
    shooter = Suspicious(prior)
    plain, knowing = simulate("density", shooter, fleets="off-dark", games=600, seed=2026)
    saved = plain.minus(knowing)
    if not saved.mean >= 1:
        raise Wrong(
            f"It saves {saved} shots a game. A ship of odd length can cover more dark squares"
            " than light, or fewer. Which does this hider never choose?"
        )
    return f"It saves {saved} shots a game over density, in 600 games with seed 2026."


@exercise("8.6")
def how_soon_can_you_be_sure(games: int) -> str:
    board = Board()
    places = board.placements(2)
    on_edge = sum(all(len(board.neighbours[s]) < 4 for s in place) for place in places)
    factor = Fraction(len(places), on_edge)
    needed, from_evens = (
        next(n for n in range(99) if odds * factor**n >= 19) for odds in (Fraction(1, 9), 1)
    )
    hint = "How many times likelier is an edge under the habit? Each game multiplies the odds so."
    slip = "That starts from even odds, but only one friend in ten has the habit."
    expect_number(games, needed, hint, within=0, slips={from_evens: slip})
    return f"Each game multiplies the odds by {factor}."
