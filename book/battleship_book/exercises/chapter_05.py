"""Hunt or finish?"""

from collections.abc import Callable
from functools import cache
from math import isclose
from numbers import Real

from battleship import Rules, deal, play
from battleship.classroom.checks.shooters import FRESH_SEED
from battleship.core.game import Strategy
from battleship.experiments import simulate
from battleship.experiments.comparing import unpaired_gap
from battleship.plots.scene import Scene
from battleship.strategies import parity_hybrid, parity_then_finish

from . import Wrong, attempted, exercise, expect_number

REVEAL = Rules(announce="reveal")


@exercise("5.1")
def how_many_games(games: float) -> str:
    shrink = 6.8 / 0.01
    hint = "The standard error is s divided by the square root of the number of games."
    expect_number(games, shrink**2, hint, within=0.05 * shrink**2)
    return f"An error {shrink:.0f} times smaller takes {shrink:.0f} × {shrink:.0f} games."


@cache
def _means_of_twenty() -> list[float]:
    """The mean of 20 games under each of 50 seeds: the runs that a seed shopper picks among."""
    return [simulate(parity_hybrid, rules=REVEAL, games=20, seed=s)[0].mean for s in range(50)]


@exercise("5.2")
def seed_shopping(reported: float) -> str:
    means = _means_of_twenty()
    honest = sum(means) / len(means)
    hint = "Find the standard error of 20 games. The best of 50 runs is about two of those out."
    slips = {honest: "That is what a typical run gives. They publish the luckiest."}
    expect_number(reported, min(means), hint, within=1, slips=slips)
    return f"They report {min(means):.1f}, though their own runs average {honest:.1f}."


def _require_highest_first(strategy: Strategy) -> None:
    """Raise `Wrong` at the first shot that departs from the policy that exercise 5.3 asks for."""
    board = REVEAL.board
    for number in range(10):
        game = play(strategy, deal(REVEAL, 2, number), 2, number)
        for shot, answer in enumerate(game.log):
            view = game.view(shot)
            leads = {s for hit in view.unresolved for s in board.neighbours[hit]} - view.fired
            due = max(leads) if leads else min(set(board.dark) - view.fired)
            if answer.square != due:
                rule = "the highest-numbered square beside a hit" if leads else "the next dark one"
                raise Wrong(
                    f"Here you fire at {board.name(answer.square)}, but {board.name(due)} is"
                    f" {rule}.",
                    Scene(board, "Your shot is ringed", log=view.log, rings=[answer.square]),
                )
        if not game.finished:
            raise Wrong("Your strategy stops with a ship still afloat.")


@exercise("5.3")
def where_pairing_shines(strategy: Strategy, times: float) -> str:
    _require_highest_first(strategy)
    high, low = simulate(strategy, parity_hybrid, rules=REVEAL, games=1000, seed=2)
    ratio = (unpaired_gap(high.estimate, low.estimate).stderr / high.minus(low).stderr) ** 2
    hint = "Compare the spread of a difference, unpaired and paired, as the chapter did."
    slips = {ratio**0.5: "That is the ratio of the errors. What does the square-root law add?"}
    expect_number(times, ratio, hint, within=1, slips=slips)
    return f"In 1,000 games (seed 2) it saves {low.minus(high)} shots, with a ratio of {ratio:.1f}."


@cache
def _gap_on_low_fleets() -> float:
    """The shots that H saves over P, against fleets with a ship in the last row."""
    dealt = (deal(REVEAL, 3, game) for game in range(2000))
    low = [f for f in dealt if max(f.squares) >= REVEAL.board.square("J1")]
    first, second = simulate(parity_then_finish, parity_hybrid, fleets=low, games=len(low))
    return first.minus(second).mean


@exercise("5.4")
def a_spiteful_fleet(saving: float) -> str:
    right = _gap_on_low_fleets()
    hint = "H gains by stopping early. How early can it stop now?"
    slips = {-right: "That is H minus P. Give the shots that H saves, a positive number."}
    expect_number(saving, right, hint, within=0.5, slips=slips)
    return "H still wins, but by less."


@exercise("5.5")
def an_interval_of_your_own(interval: Callable[..., tuple[float, float]]) -> str:
    """Check a 95% interval for the paired difference of two lists: the first less the second."""
    for games in (100, 400):
        first, second = simulate(
            "parity-hybrid", "parity-then-finish", games=games, seed=FRESH_SEED
        )
        low, high = attempted(interval(first.shots[:], second.shots[:]))
        if not (isinstance(low, Real) and isinstance(high, Real) and low <= high):
            raise Wrong("Return two numbers: the low end, then the high end.")
        middle, reach = (low + high) / 2, (high - low) / 2
        gap = first.minus(second)
        right = gap.interval[1] - gap.mean
        if not isclose(middle, gap.mean, abs_tol=0.01):
            raise Wrong(
                f"Your interval is centred on {middle:.2f}, but the first list less the second"
                f" averages {gap.mean:.2f}."
            )
        unpaired = unpaired_gap(first.estimate, second.estimate).stderr / gap.stderr
        slips = {
            gap.stderr: "That is one standard error. How many does a 95% interval reach?",
            right * games**0.5: "That is how far one game strays. A mean strays less.",
            right / games**0.5: "Divide by the square root of the number of games.",
            right * unpaired: "That ignores the pairing. Subtract game by game first.",
        }
        if not isclose(reach, right, rel_tol=0.025):  # 2 will do for 1.96
            hints = (hint for slip, hint in slips.items() if isclose(reach, slip, rel_tol=0.025))
            raise Wrong(
                f"Over {games} games it reaches {reach:.2f} either side, and should reach"
                f" {right:.2f}. {next(hints, 'Start from the spread of the differences.')}"
            )
    return "Both its centre and its width are as they should be."
