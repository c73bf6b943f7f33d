"""Checks on strategies, and on measuring them."""

from collections.abc import Callable, Sequence
from math import isclose
from numbers import Real

from ...core.dealing import deal
from ...core.errors import counted
from ...core.fleets import Fleet, on_one_line
from ...core.game import Strategy, play
from ...core.rules import Rules
from ...experiments import estimate, simulate
from ...experiments.comparing import unpaired_gap
from ...plots.scene import Scene
from ...strategies import mod3_queue
from .verdicts import Wrong, attempted, self_check

_SEED = 2  # not the chapters' own, so that a strategy tuned on theirs meets fresh fleets


@self_check
def check_strategy(
    strategy: Strategy, under: float | None = None, rules: Rules | None = None, games: int = 200
) -> str:
    """Check that a strategy finishes every game, and averages `under` so many shots if given."""
    rules, played = rules or Rules(), []
    for number in range(games):
        game = play(strategy, deal(rules, _SEED, number), _SEED, number)
        played.append(game)
        if not game.finished:
            fired = game.view().fired
            afloat = [ship.name for ship, place in game.fleet if not fired.issuperset(place)]
            raise Wrong(
                f"Game {number} ends after {counted(game.shots, 'shot')} at"
                f" {counted(len(fired), 'square')}. Still afloat: {', '.join(afloat)}.",
                Scene(rules.board, "The escape", ships=game.fleet.placements, log=game.log),
            )
    mean = estimate(game.shots for game in played)
    if under is not None and mean.mean >= under:
        worst = max(played, key=lambda game: game.shots)
        order = {answer.square: shot for shot, answer in reversed([*enumerate(worst.log, 1)])}
        raise Wrong(
            f"It averages {mean} shots, and the target is under {under}. Its worst game took"
            f" {worst.shots}. Which of those shots could not have hit?",
            Scene(rules.board, "The worst game, in order", log=worst.log, labels=order),
        )
    return f"It finishes all {games} games (seed {_SEED}), in {mean} shots."


@self_check
def check_escape_rule(escapes: Callable[[Fleet], bool]) -> str:
    """Check a prediction of the standard fleets that `mod3-queue` leaves unfinished."""
    games = 500
    for number in range(games):
        fleet = deal(Rules(), _SEED, number)
        game, board = play(mod3_queue, fleet, _SEED, number), fleet.rules.board
        if bool(attempted(escapes(fleet))) == game.finished:
            said, truth = ("escapes", "is sunk") if game.finished else ("is sunk", "escapes")
            raise Wrong(
                f"You say that this fleet {said}, but it {truth}: {on_one_line(fleet)}.",
                Scene(
                    board, f"It {truth}", board.diagonals(3), ships=fleet.placements, log=game.log
                ),
            )
    return f"It predicts all {games} games."


@self_check
def check_paired_interval(
    interval: Callable[[Sequence[int | None], Sequence[int | None]], tuple[float, float]],
) -> str:
    """Check a 95% interval for the paired difference of two lists: the first less the second."""
    for games in (100, 400):
        first, second = simulate("parity-hybrid", "parity-then-finish", games=games, seed=_SEED)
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
