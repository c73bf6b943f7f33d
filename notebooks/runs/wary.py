"""Train `wary`, search for its worst fleet, and bracket the value of the game. See the Makefile.

Training uses seed 1 and searching seeds from 100 up. Whatever is reported is played on seed 2026.
"""

import argparse
import json
from collections.abc import Sequence
from itertools import product
from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battleship import Board, Dice, Fleet, Rules, deal
from battleship.core.board import Placement
from battleship.core.game import Strategy
from battleship.experiments import estimate, simulate
from battleship.hiders import by_prior, wary_mixture
from battleship.hiders.search import with_one_ship_moved
from battleship.priors import Prior
from battleship.strategies import Suspicious, batch, best, density, wary
from battleship.strategies.suspicious import pulls
from battleship.strategies.trained import WEIGHTS, kind_of_place

RULES, FRESH = Rules(), 2026
KINDS = sorted(
    {kind_of_place(RULES.board, p) for p in batch.catalogue(RULES).placements}
)
STEP = 0.04

SHOOTERS: dict[str, Strategy] = {
    "best": best,
    "prior": Suspicious(wary.prior),
    "dice": wary.replace(beside=0),
    "wary": wary,
}


def prior_of(weights: dict[tuple[int, int, int], float]) -> Prior:
    def prior(board: Board, placement: Placement) -> int:
        return round(weights[kind_of_place(board, placement)])

    return prior


def shots(
    shooter: Strategy, fleets: Sequence[Fleet], games: int, seed: int
) -> NDArray[Any]:
    """Each fleet's mean shots, no two games sharing their dice."""
    numbered = batch.catalogue(RULES).numbered(fleets).repeat(games, axis=1)
    scorer, every = batch.scorer_for(shooter, RULES), range(numbered.shape[1])
    assert scorer
    size = batch.batch_size(RULES)
    fired = [
        batch.shots_fired(
            scorer, numbered[:, at : at + size], seed, every[at : at + size]
        )
        for at in every[::size]
    ]
    means: NDArray[Any] = (
        (np.hstack(fired) >= 0).sum(axis=0).reshape(-1, games).mean(axis=1)
    )
    return means


def train(rounds: int, games: int, seed: int = 1) -> dict[str, Any]:
    """Hide by the weights and shoot by them. A kind of place that lasts longer gains weight."""
    weights, history = dict.fromkeys(KINDS, 60.0), []
    for number in range(rounds):
        prior = prior_of(weights)
        hider = by_prior(prior)
        fleets = [
            hider(RULES, seed, number * games + game) for game in range(games)
        ]
        lasted = shots(wary.replace(prior=prior), fleets, 1, seed * 1000 + number)
        excess: dict[tuple[int, int, int], list[float]] = {
            kind: [] for kind in KINDS
        }
        for fleet, more in zip(
            fleets, (lasted - lasted.mean()).tolist(), strict=True
        ):
            for place in fleet.placements:
                excess[kind_of_place(RULES.board, place)].append(more)
        means = [sum(excess[kind]) / (len(excess[kind]) or 1) for kind in KINDS]
        history.append(
            {
                "weights": [round(weights[kind], 1) for kind in KINDS],
                "excess": [round(mean, 2) for mean in means],
                "mean": round(float(lasted.mean()), 2),
            }
        )
        for kind, mean in zip(KINDS, means, strict=True):
            weights[kind] *= exp(
                STEP * mean * kind[0] / 2
            )  # a long ship needs a longer step
    # The rounds wobble about the answer, so it is the average of the last half.
    settled = np.mean(
        [entry["weights"] for entry in history[rounds // 2 :]], axis=0
    ).round()
    run = {"seed": seed, "games": games, "kinds": KINDS, "rounds": history}
    return run | {"weights": settled.astype(int).tolist()}


def offspring(fleet: Fleet, dice: Dice) -> Fleet:
    """Move one ship. Hard fleets wall the destroyer in, so half of the moves lean that way."""

    def walls(moved: Fleet) -> int:
        return sum(
            pulls(RULES.board, moved.placements[-1])[square]
            for square in moved.squares
        )

    return max(
        (with_one_ship_moved(fleet, dice) for _ in range(dice.choice([1, 6]))),
        key=walls,
    )


def breed(shooter: Strategy, seed: int, generations: int, size: int = 500) -> Fleet:
    """Keep a crowd of fleets. Replace the easiest by the hardest, each with a ship moved."""
    dice, crowd = (
        Dice("breed", seed),
        [deal(RULES, seed, game) for game in range(size)],
    )
    score = np.full(size, 45.0)
    for generation in range(generations):
        # A running mean, since a few games say little about a shooter with dice.
        score += 0.2 * (shots(shooter, crowd, 4, seed * 1000 + generation) - score)
        order = np.argsort(-score, kind="stable").tolist()
        for child in order[size * 3 // 4 :] * (generation < generations - 1):
            parent = dice.choice(order[: size // 4])
            crowd[child] = offspring(crowd[parent], dice)
            score[child] = score[parent] - 1
    for keep, games in ((size // 5, 60), (size // 25, 300), (size // 100, 1200)):
        crowd = [
            crowd[number] for number in np.argsort(-score, kind="stable")[:keep]
        ]
        score = shots(shooter, crowd, games, seed * 1000 + 900 + keep % 100)
    return crowd[int(score.argmax())]


def summary(shooter: Strategy, fleets: Any, games: int) -> dict[str, Any]:
    """A run on the fresh seed, with its first games, so that a test can replay them."""
    [result] = simulate(shooter, fleets=fleets, games=games, seed=FRESH)
    mean, error = estimate(result.shots)
    first = result.shots[:20]
    return {
        "games": games,
        "mean": round(mean, 3),
        "stderr": round(error, 3),
        "first": first,
    }


def search(name: str, restarts: range, generations: int) -> dict[str, Any]:
    """The winner of each restart, scored on fresh dice, and the mean against uniform fleets."""
    shooter = SHOOTERS[name]
    winners = {seed: breed(shooter, seed, generations) for seed in restarts}
    found = [
        {"seed": seed, "fleet": str(fleet)} | summary(shooter, fleet, 5000)
        for seed, fleet in winners.items()
    ]
    uniform = summary(shooter, deal, 400_000 if shooter is wary else 50_000)
    return {
        "shooter": name,
        "generations": generations,
        "uniform": uniform,
        "found": found,
    }


def replies() -> dict[str, Strategy]:
    """Shooters to try against the hider who uses `wary`'s weights."""
    shooters: dict[str, Strategy] = {"density": density, "best": best, "wary": wary}
    for power in (0.5, 1):
        prior = prior_of(
            {k: 60 * (WEIGHTS[k[0]][k[1]][k[2]] / 60) ** power for k in KINDS}
        )
        for pattern, thrift in ((0.1, 0.1), (0.3, 0.15), (0.3, 0.3)):
            name = (
                f"weights to the power {power}, pattern {pattern}, thrift {thrift}"
            )
            shooters[name] = Suspicious(
                prior, pattern=pattern, thrift=thrift, noise=0.01
            )
    return shooters


def bracket(games: int, seed: int = 1) -> dict[str, Any]:
    """Choose the best of the replies on one seed, and score it on the fresh one."""
    shooters = replies()
    fleets = [wary_mixture(RULES, seed, game) for game in range(games // 4)]
    pilot = {
        name: float(shots(reply, fleets, 1, seed).mean())
        for name, reply in shooters.items()
    }
    chosen = min(pilot, key=lambda name: pilot[name])
    scored = {
        name: summary(shooters[name], "wary", games)
        for name in (chosen, "best", "wary")
    }
    return {
        "pilot": {name: round(x, 2) for name, x in pilot.items()},
        "scored": scored,
    }


def train_for_dice(rounds: int, games: int, seed: int = 1) -> dict[str, Any]:
    """The same family, tuned for uniform fleets alone: keep any doubling or halving that helps."""

    def player(settings: dict[str, float]) -> Suspicious:
        gains: dict[str, Any] = dict(settings)
        power = gains.pop("short ships")
        weights = {kind: 200 / kind[0] ** power for kind in KINDS}
        return Suspicious(prior_of(weights), noise=0.01, **gains)

    fleets = [deal(RULES, seed, game) for game in range(games)]
    settings = {"pattern": 0.2, "thrift": 0.1, "short ships": 0.5}
    record = shots(player(settings), fleets, 1, seed).mean()
    for _, name, factor in product(range(rounds), settings, (2, 0.5)):
        tried = settings | {name: settings[name] * factor}
        if (mean := shots(player(tried), fleets, 1, seed).mean()) < record:
            settings, record = tried, mean
    return {
        "settings": settings,
        "uniform": summary(player(settings), deal, 50_000),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=["train", "for-dice", "search", "bracket"])
    parser.add_argument("--shooter", choices=SHOOTERS, default="wary")
    for option in ("--rounds", "--games", "--restarts"):
        parser.add_argument(option, type=int, default=1)
    args = parser.parse_args()
    if args.run == "train":
        run = train(args.rounds, args.games)
    elif args.run == "for-dice":
        run = train_for_dice(args.rounds, args.games)
    elif args.run == "search":
        run = search(args.shooter, range(100, 100 + args.restarts), args.rounds)
    else:
        run = bracket(args.games)
    print(json.dumps(run, separators=(",", ":")))


if __name__ == "__main__":
    main()
