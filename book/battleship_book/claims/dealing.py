"""How many fleets there are, and whether each is dealt as often as the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import factorial, prod

from battleship.core.dealing import Dealer, dealer
from battleship.core.dice import Dice
from battleship.core.rules import TOUCHING, Rules
from battleship.hiders.dial import in_turn
from battleship.inference.exact import swept_opening
from battleship.inference.sweep import Sweep
from battleship.verify import plain
from battleship.verify.claims import Check, PlantedFault
from battleship.verify.translate import ships_of, size_of

CHAPTER = 1


class _OutOfRolls(Exception):
    """Carries the number of sides of the die that was wanted next."""


class _Script(Dice):
    """Dice that give the rolls they were told to."""

    def __init__(self) -> None:
        self.rolls: Iterator[int] = iter(())

    def below(self, bound: int) -> int:
        roll = next(self.rolls, None)
        if roll is None:
            raise _OutOfRolls(bound)
        return roll

    _randbelow = below

    def random(self) -> float:
        """The middle of one of 12 equal slices: exact for a choice among 1, 2, 3 or 4 things."""
        return (self.below(12) + 0.5) / 12


def exact_chances(rules: Rules, deal: Dealer, most_rolls: int) -> dict[plain.Fleet, Fraction]:
    """Each fleet's chance among deals done in so many rolls, found by trying every roll."""
    chances: dict[plain.Fleet, Fraction] = defaultdict(Fraction)
    dice = _Script()
    waiting: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while waiting:
        rolls, one_in = waiting.pop()
        dice.rolls = iter(rolls)
        try:
            chances[ships_of(rules.board, deal(dice))] += Fraction(1, one_in)
        except _OutOfRolls as wanted:
            (sides,) = wanted.args
            if len(rolls) < most_rolls:
                waiting += [((*rolls, roll), one_in * sides) for roll in range(sides)]
    total = sum(chances.values())
    return {fleet: chance / total for fleet, chance in chances.items()}


def _all_fleets(rules: Rules) -> list[plain.Fleet]:
    return list(plain.fleets(size_of(rules.board), rules.lengths, rules.touching))


def _swept(rules: Rules) -> Sweep:
    sweep = swept_opening(rules)
    assert sweep, "these boards are small"
    return sweep


def _named(rules: Rules) -> str:
    return f"ships {rules.lengths} on {rules.board}, touching {rules.touching}"


def fleet_counts() -> Iterator[Check]:
    """Ships 3 and 2 make 6 fleets on 1x6, 36 on 3x3, 264 on 4x4; other small counts agree too."""
    stated = {Rules("1x6", [3, 2]): 6, Rules(3, [3, 2]): 36, Rules(4, [3, 2]): 264}
    others = product(("3x4", "5x3", "4x4"), ([3, 3], [3, 2, 1], [2, 2, 2]), TOUCHING)
    for rules in [*stated, *(Rules(*settings) for settings in others)]:
        swaps = prod(map(factorial, Counter(rules.lengths).values()))
        counts = _swept(rules).total * swaps, len(_all_fleets(rules))
        yield Check(f"fleets of {_named(rules)}", *counts, stated.get(rules, ...))


def dealing_in_turn() -> Iterator[Check]:
    """Placed in turn on 1x6, ships 3 and 2 give four fleets a chance of 1/8, and two 1/4."""
    rules = Rules("1x6", [3, 2])
    dealt = exact_chances(rules, lambda dice: in_turn(rules, dice, refusal=0) or [], most_rolls=2)
    by_plain = plain.chances_in_turn((1, 6), [3, 2])
    yield Check("the fleets dealt", set(dealt), set(by_plain))
    yield Check(
        "the six chances",
        [dealt.get(fleet) for fleet in by_plain],
        list(by_plain.values()),
        [Fraction(1, n) for n in (8, 8, 4, 4, 8, 8)],
    )


def dealing_fairly() -> Iterator[Check]:
    """Over every roll of the dice, both dealers give each fleet of a small board one chance."""
    for (board, ships), touching in product([("1x6", [3, 2]), ("2x4", [2, 2])], TOUCHING):
        rules = Rules(board, ships, touching)
        fleets = _all_fleets(rules)
        fair = dict.fromkeys(fleets, Fraction(1, len(fleets)))
        for how, deal in (("throwing", dealer(rules)), ("counting", _swept(rules).draw)):
            chances = exact_chances(rules, deal, most_rolls=3)
            what = f"{_named(rules)}, by {how}"
            found, due = (sorted(map(str, set(table.values()))) for table in (chances, fair))
            yield Check(f"the different chances of {what}", found, due)
            yield Check(f"the fleets of {what}", set(chances), set(fair))


CLAIMS = (fleet_counts, dealing_in_turn, dealing_fairly)
FAULTS = (
    PlantedFault(
        "ships placed in turn shun one another",
        "hiders.dial",
        "1 - refusal if",
        "0.5 - refusal if",
        aimed_at=dealing_in_turn,
    ),
    PlantedFault(
        "after a clash, only the last ship is thrown again",
        "core.dealing",
        "        if covers & denied:\n            return None\n",
        "        while covers & denied and any(not c.covers & denied for c in choices):\n"
        "            placement, covers, denies = choices[dice.below(len(choices))]\n"
        "        if covers & denied:\n            return None\n",
        aimed_at=dealing_fairly,
    ),
    PlantedFault(
        "the dealer forgets the touching rule",
        "core.dealing",
        "denied |= denies",
        "denied |= covers",
        aimed_at=dealing_fairly,
    ),
    PlantedFault(
        "equal ships are never swapped",
        "inference.sweep",
        "dice.shuffle(berths)",
        "pass",
        aimed_at=dealing_fairly,
    ),
    PlantedFault(
        "a draw by the counts favours water",
        "inference.sweep",
        "ticket < ways",
        "ticket <= ways > 0",
        aimed_at=dealing_fairly,
    ),
    PlantedFault(
        "one corner is left out of 'never'", "core.berths", "(1, -1), (1, 1))", "(1, -1))"
    ),
    PlantedFault(
        "'corners' forbids corners too",
        "verify.plain",
        "down + along <= 1",
        "max(down, along) <= 1",
    ),
)
