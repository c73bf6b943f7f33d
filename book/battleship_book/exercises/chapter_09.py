"""Play the computer."""

from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from math import comb

from battleship.classroom.checks.exercises import exercise
from battleship.classroom.checks.honesty import check_honest
from battleship.classroom.checks.verdicts import Verdict, Wrong, expect_number
from battleship.core.answers import Answer
from battleship.core.fleets import Fleet
from battleship.core.rules import Rules
from battleship.experiments import Result
from battleship.notation import read_fleet


def _tail(wins: int, games: int, p: float) -> float:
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


@exercise("9.5")
def catch_the_cheat(honest: Callable[[str, str, list[Answer]], bool]) -> Verdict:
    return check_honest(honest)
