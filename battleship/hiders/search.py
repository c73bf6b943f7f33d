"""A search for the fleet that one shooter finds hardest."""

from ..core.dealing import deal
from ..core.dice import Dice
from ..core.errors import whole_number
from ..core.fleets import Fleet, trusted_fleet
from ..core.game import Strategy, play
from ..core.rules import Rules, as_rules
from ..strategies import batch, named
from .habits import room_for

_GAMES_AT_ONCE, _MOST = 60, 10**9


def hardest(strategy: str | Strategy, rules: Rules, steps: int, seed: int, games: int = 1) -> Fleet:
    """Move one ship at a time, and keep each move that costs the shooter no fewer shots.

    Each fleet is tried on `games` throws of the shooter's dice. A harder fleet may well exist.
    """

    rules, (_, shooter) = as_rules(rules), named(strategy)
    steps = whole_number(steps, "the number of steps", 0, _MOST)
    games = whole_number(games, "the number of games", 1, _MOST)
    scorer = batch.scorer_for(shooter, rules)

    def shots(fleets: list[Fleet]) -> list[int]:
        if not scorer:
            return [
                sum(play(shooter, f, seed, game).shots for game in range(games)) for f in fleets
            ]
        numbered = batch.catalogue(rules).numbered(fleets).repeat(games, axis=1)
        fired = batch.shots_fired(scorer, numbered, seed, [*range(games)] * len(fleets))
        return [int(total) for total in (fired >= 0).sum(axis=0).reshape(-1, games).sum(axis=1)]

    dice, fleet = Dice("search", seed), deal(rules, seed)
    [record] = shots([fleet])
    while steps > 0:
        # Most moves are refused, so try several at once, and go back to the first that is kept.
        at_once = min(steps, max(_GAMES_AT_ONCE // games, 1) if scorer else 1)
        moves = [(with_one_ship_moved(fleet, dice), dice.getstate()) for _ in range(at_once)]
        for (moved, dice_after), score in zip(moves, shots([f for f, _ in moves]), strict=True):
            steps -= 1
            if score >= record:
                fleet, record = moved, score
                dice.setstate(dice_after)
                break
    return fleet


def with_one_ship_moved(fleet: Fleet, dice: Dice) -> Fleet:
    """The fleet with one ship, chosen by the dice, put down afresh."""
    rules, placements = fleet.rules, list(fleet.placements)
    ship = dice.below(len(placements))
    room = room_for(rules, rules.lengths[ship], placements[:ship] + placements[ship + 1 :])
    placements[ship] = dice.choice(room).placement
    return trusted_fleet(rules, placements)
