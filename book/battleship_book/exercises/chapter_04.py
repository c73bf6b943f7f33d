"""Open loop, closed loop."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from battleship import Board, Fleet, Game, Rules, deal, play
from battleship.classroom.checks.shooters import FRESH_SEED, check_strategy
from battleship.core.fleets import on_one_line
from battleship.core.game import Strategy
from battleship.plots.scene import Scene
from battleship.strategies import mod3_queue

from . import Verdict, Wrong, attempted, exercise, expect_number

TEN = Board()


@exercise("4.1")
def firing_at_random(mean: float) -> str:
    def last_hit(targets: int) -> Fraction:
        squares = len(TEN.squares)
        total = sum(shot * comb(shot - 1, targets - 1) for shot in range(1, squares + 1))
        return Fraction(total, comb(squares, targets))

    hint = "Into how many groups do their squares cut the water? Only the last group is saved."
    slips = {
        last_hit(17): "That is for the standard fleet. Two cruisers have fewer squares.",
        last_hit(2): "There are two ships, but every square of each must be hit.",
    }
    expect_number(mean, last_hit(6), hint, within=0.01, slips=slips)
    return f"It is exactly {last_hit(6)}."


@exercise("4.2")
def a_smaller_net(bound: int) -> str:
    net = set(TEN.diagonals(3, 1))
    rings = ({n for square in ship for n in TEN.neighbours[square]} for ship in TEN.placements(3))
    extra = max(len(ring - net) for ring in rings)
    hint = "Count the pattern, then what each ship and its neighbours add that is not in it."
    expect_number(bound, len(net) + 2 * extra, hint)
    return f"The pattern has {len(net)} squares, and each ship adds at most {extra}."


def _expect_targeting(game: Game) -> None:
    """Raise `Wrong` if a shot is fired away from every hit while a ship lies wounded."""
    hits: set[int] = set()
    for shot, answer in enumerate(game.log):
        wounded = any(hits & {*ship} and {*ship} - hits for ship in game.fleet.placements)
        if wounded and hits.isdisjoint(TEN.neighbours[answer.square]):
            raise Wrong(
                f"That is not hunt and target. Shot {shot + 1}, at {TEN.name(answer.square)}, is"
                " next to no hit, though a ship is hit and still afloat. Keep the queue.",
                Scene(TEN, "The stray shot", log=game.log[:shot], rings=[answer.square]),
            )
        hits |= {answer.square} & game.fleet.squares


@exercise("4.3")
def the_smallest_repair(strategy: Strategy) -> Verdict:
    if verdict := check_strategy(strategy):
        for number in range(10):
            _expect_targeting(play(strategy, deal(Rules(), game=number), game=number))
    return verdict


@exercise("4.4")
def predict_the_failures(escapes: Callable[[Fleet], bool]) -> str:
    """Check a prediction of the standard fleets that `mod3-queue` leaves unfinished."""
    games = 500
    for number in range(games):
        fleet = deal(Rules(), FRESH_SEED, number)
        game, board = play(mod3_queue, fleet, FRESH_SEED, number), fleet.rules.board
        if bool(attempted(escapes(fleet))) == game.finished:
            said, truth = ("escapes", "is sunk") if game.finished else ("is sunk", "escapes")
            raise Wrong(
                f"You say that this fleet {said}, but it {truth}: {on_one_line(fleet)}.",
                Scene(
                    board, f"It {truth}", board.diagonals(3), ships=fleet.placements, log=game.log
                ),
            )
    return f"It predicts all {games} games."


@exercise("4.5")
def six_holes(sections: int) -> str:
    readings = 2**6
    hint = "Each hole has two possible readings. In how many ways can six come out?"
    slips = {
        readings - 1: "That is how many joints it has. How many sections?",
        6 + 1: "That is the most if you mark all the holes in advance.",
    }
    expect_number(sections, readings, hint, slips=slips)
    return "So no digger can be sure of 100 sections with six."
