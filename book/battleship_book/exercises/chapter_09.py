"""Play the computer."""

from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import count
from math import comb

from battleship import Answer, Fleet, Rules, deal, play, read_fleet
from battleship.classroom.checks.shooters import FRESH_SEED
from battleship.experiments import Result
from battleship.match import audit
from battleship.match.commitment import digest_of, opening_of
from battleship.plots.scene import Scene
from battleship.strategies import hunt_target

from . import Wrong, attempted, exercise, expect_number


def _tail(wins: int, games: int, p: float) -> float:
    """The chance of at least so many wins, if each game is won with chance p."""
    return sum(comb(games, k) * p**k * (1 - p) ** (games - k) for k in range(wins, games + 1))


@exercise("9.1")
def best_of_five(chance: float, games: int) -> str:
    right, exactly_three = _tail(3, 5, 0.6), _tail(3, 5, 0.6) - _tail(4, 5, 0.6)
    hint = "For the chance, from 0 to 1: imagine playing all five games. How many must you win?"
    slip = "That is exactly three wins. Four or five would do as well."
    expect_number(chance, right, hint, within=0.01, slips={exactly_three: slip})
    length = next(n for n in count(1, 2) if _tail(n // 2 + 1, n, 0.6) >= 0.95)
    hint = "Your chance is right. For the length, try each odd n in turn with at_least."
    slip = "That is how many games you must win. How long is the match?"
    expect_number(games, length, hint, slips={length // 2 + 1: slip})
    return "A small edge takes a long match to show."


@exercise("9.2")
def an_envelope_of_glass(ship: str | Fleet, digest: str) -> str:
    text = str(read_fleet(str(ship), Rules(ships=[2])))
    if (own := sha256(text.encode()).hexdigest()) != digest:
        raise Wrong(
            f'The hash of "{text}" begins {own[:8]}, not {digest[:8]}. A hash never says'
            ' "warmer", but there are few enough places for a loop to try them all.'
        )
    return "The hashes agree, and you have not fired a shot."


@exercise("9.3")
def a_head_start(free: int, weak: Result, strong: Result) -> str:
    ours, theirs = weak.tally, strong.tally

    def wins(start: int) -> float:
        won = sum(ours[a] * theirs[b] for a in ours for b in theirs if a - start <= b)
        return won / (ours.total() * theirs.total())

    fair = min(range(max(ours)), key=lambda start: abs(wins(start) - 0.5))
    hint = "Take the free shots off each of the weaker player's games, and race them again."
    expect_number(free, fair, hint)
    return f"The weaker player then wins {wins(fair):.0%} of the games."


@exercise("9.4")
def stop_while_you_are_ahead(chance: float) -> str:
    records = Counter({0: 1})  # how many with each number of wins have not yet boasted
    for games in range(1, 101):
        records += Counter({wins + 1: ways for wins, ways in records.items()})
        if _tail(max(records), games, 0.5) < 0.05:  # the bar never falls, so only the best pass it
            del records[max(records)]
    hint = "Follow a match game by game, and stop the first time that at_least is under 0.05."
    slip = "That is for one look, at a time fixed beforehand. You look after every game."
    expect_number(chance, 1 - records.total() / 2**100, hint, within=0.02, slips={0.05: slip})
    return "Looking after every game gives luck many more tries."


HIDDEN_FLEETS = 10


def _hiders(rules: Rules, game: int) -> Iterator[tuple[str, str, Fleet, list[Answer]]]:
    """Six hiders of one fleet: two honest, one who promised another fleet, and three who lie."""
    fleet, salt = deal(rules, FRESH_SEED, game), f"{game:032x}"
    opening, log = opening_of(fleet, salt), play(hunt_target, fleet, FRESH_SEED, game).log
    digest = digest_of(opening)
    yield digest, opening, fleet, log
    yield digest, opening, fleet, log[:20]
    yield (
        digest_of(opening_of(deal(rules, FRESH_SEED, HIDDEN_FLEETS + game), salt)),
        opening,
        fleet,
        log,
    )
    for truth, lie in (("hit", "miss"), ("miss", "hit"), ("sunk", "hit")):
        at = max(shot for shot, answer in enumerate(log) if answer.result == truth)
        yield digest, opening, fleet, [*log[:at], Answer(log[at].square, lie), *log[at + 1 :]]


@exercise("9.5")
def catch_the_cheat(honest: Callable[[str, str, list[Answer]], bool]) -> str:
    """Check `honest(digest, opening, log)` on hiders who play fair, move their ships, or lie."""
    rules, cases = Rules(), 0
    for game in range(HIDDEN_FLEETS):
        for digest, opening, fleet, log in _hiders(rules, game):
            cases += 1
            fault = audit(digest, opening, log, rules)
            if bool(attempted(honest(digest, opening, log[:]))) == bool(fault):
                raise Wrong(
                    f"You trust a cheat: {fault}." if fault else "You accuse an honest hider.",
                    Scene(rules.board, "The opened fleet", ships=fleet.placements, log=log),
                )
    return f"It judges all {cases} hiders correctly."
