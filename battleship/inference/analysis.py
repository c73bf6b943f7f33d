"""What a count of the fleets tells: chances, answers to expect, and fleets that fit."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, hypot, log10

from ..core.answers import Answer
from ..core.arrays import interface
from ..core.board import Square, mask_of
from ..core.dealing import throw
from ..core.dice import Dice, checked_seed
from ..core.errors import TooCrowded, counted
from ..core.fleets import Fleet, trusted_fleet
from ..core.rules import Rules
from ..core.shown import ShownAsBoard
from .exact import Draw, count_uses, drawer
from .position import Position, Uses, position_after
from .steps import Steps

_THROWS, _THROWS_WITH_NO_COUNT = 300, 300_000


@dataclass(frozen=True, repr=False)
class Analysis(ShownAsBoard):
    """The fleets that agree with a log, all taken as equally likely.

    `np.asarray(analysis)` has the chance of a ship on each square, which is 1 at a hit.

    Attributes:
        rules: The rules.
        log: The answers heard.
        fleets: How many fleets agree. Ships of equal length are told apart.
        by_ship: For each ship's name and each square, how many of them have that ship there.
        exact: False if the numbers are estimates, because counting would take too long.
        error: The standard error of `fleets`, as a fraction of it. It is 0 if exact, and 1 if
            there is no estimate either, so that the counts show the one fleet that was found.
        errors: For each square, the standard error of its chance. Empty if exact.
        uses: For each ship in order, how many of the fleets give it each of its places.
    """

    rules: Rules
    log: tuple[Answer, ...]
    fleets: int
    by_ship: dict[str, list[int]]
    exact: bool = True
    error: float = 0
    errors: tuple[float, ...] = ()
    uses: Uses = field(default_factory=list, compare=False)

    @property
    def total(self) -> int:
        """What the counts are out of, which is `fleets` unless a prior has weighted them."""
        return self.fleets

    @cached_property
    def counts(self) -> list[int]:
        """For each square, how many of the fleets have a ship on it."""
        return [
            min(sum(column), self.fleets) for column in zip(*self.by_ship.values(), strict=True)
        ]

    @cached_property
    def chances(self) -> dict[Square, float]:
        """For each unfired square of water, the chance of a hit."""
        known = {answer.square for answer in self.log}.union(self.rules.board.land)
        return {s: count / self.total for s, count in enumerate(self.counts) if s not in known}

    @property
    def __array_interface__(self) -> dict[str, object]:
        chances = [count / self.total for count in self.counts]
        return interface(chances, self.rules.board.shape, "f8")

    @property
    def ranked(self) -> list[Square]:
        """The unfired squares that can hold a ship, likeliest first, then in reading order."""
        possible = [square for square in self.chances if self.counts[square]]
        return sorted(possible, key=lambda square: -self.counts[square])

    @property
    def best(self) -> Square | None:
        """The likeliest unfired square, or None if every ship has sunk."""
        return next(iter(self.ranked), None)

    def answers(self, square: Square | str) -> dict[Answer, float]:
        """Each answer that a shot here could get, with its chance, likeliest first.

        >>> from battleship.inference import analyse
        >>> answers = analyse("A3 hit", Rules("1x6", [3, 2])).answers("A2")
        >>> [(answer.result, answer.ship, chance) for answer, chance in answers.items()]
        [('hit', None, 0.8), ('sunk', 'Destroyer', 0.2)]
        """
        square = self.rules.board.square(square)
        if square not in self.chances:
            return {Answer(square, "miss"): 1.0}
        fired = mask_of(answer.square for answer in self.log) | 1 << square
        heard: Counter[Answer] = Counter()
        for ship, own in zip(self.rules.ships, self.uses, strict=True):
            for (placement, covers, _), fleets in own.items():
                if covers >> square & 1:
                    sinks = not covers & ~fired
                    answer = self.rules.announcement.answer(square, ship.name, placement, sinks)
                    heard[answer] += fleets
        total = max(self.total, heard.total())  # an estimate's counts are rounded up
        heard = Counter({Answer(square, "miss"): total - heard.total()}) + heard
        return {answer: fleets / total for answer, fleets in heard.most_common()}

    def deal(self, seed: int = 0, game: int = 0) -> Fleet:
        """One of the fleets that agree with the log, each exactly as likely as the others."""
        dice, position = Dice("fleet that fits", checked_seed(seed), game), self._position
        # A throw that happens to fit is as fair as a draw by the counts, and far quicker.
        for _ in range(_THROWS if self.exact else _THROWS_WITH_NO_COUNT):
            placements = throw(position.places, dice)
            if placements and not position.hits & ~sum(map(mask_of, placements)):
                return trusted_fleet(self.rules, placements)
        if not self.exact:
            raise TooCrowded(
                "no fleet can be drawn fairly: there are too many to count, and random placings"
                " almost never fit the shots"
            )
        return trusted_fleet(self.rules, self._draw(dice))

    def after_a_miss(self, square: Square) -> Steps["Analysis | None"]:
        """The analysis if a shot here missed, or None if that could only be estimated."""
        log = (*self.log, Answer(square, "miss"))
        uses = yield from count_uses(position_after(self.rules, log))
        return None if uses is None else analysis_of(self.rules, log, uses)

    @cached_property
    def _position(self) -> Position:
        return position_after(self.rules, self.log)

    @cached_property
    def _draw(self) -> Draw:
        return drawer(self._position, self.uses)

    def rounded(self, count: int, square: Square | None = None) -> int:
        """`fleets`, or a count for one square, less any digits that an estimate has not earned."""
        if self.exact or self.error == 1 or not count:
            return count
        error = hypot(self.error * count, 0 if square is None else self.errors[square] * self.total)
        return round(count, earned_digits(error))

    def chance_text(self, square: Square | str) -> str:
        """The chance of a hit in words: '21.4%', or for an estimate 'about 21% (± 1)'."""
        square = self.rules.board.square(square)
        if square not in self.chances:
            return "0.0%"
        chance = self.chances[square]
        if self.exact:
            # Only a certainty may read 100%, and only an impossibility 0%.
            if 0 < self.counts[square] < self.total and not 0.0005 < chance < 0.9995:
                return "under 0.1%" if chance < 0.5 else "over 99.9%"
            return f"{chance:.1%}"
        if self.error == 1:
            return "unknown"
        digits = min(earned_digits(self.errors[square]), 3)
        places = max(digits - 2, 0)
        error = ceil(self.errors[square] * 10 ** (places + 2)) / 10**places
        return f"about {round(chance, digits):.{places}%} (± {error:.{places}f})"

    @property
    def headline(self) -> str:
        """The number of fleets, in words that say whether it is exact."""
        if self.exact:
            return counted(self.fleets, "fleet")
        if self.error == 1:
            return "At least 1 fleet"
        return "About {} fleets (± {})".format(*self.rough_count)

    @property
    def rough_count(self) -> tuple[str, str]:
        """An estimated number of fleets, to the digits that it has earned; and its error."""
        power = len(str(self.fleets)) - 1
        digits = max(earned_digits(self.error * (self.fleets / 10**power)), 0)
        percent = float(f"{100 * self.error:.1g}")
        return in_figures(self.fleets, digits), f"{percent:g}%"

    @property
    def summary(self) -> str:
        """The headline, and the best shot."""
        if (best := self.best) is None:
            return f"{self.headline}; all sunk"
        return f"{self.headline}; best {self.rules.board.name(best)}, {self.chance_text(best)}"

    def __repr__(self) -> str:
        return f"<Analysis: {self.summary}>"


def analysis_of(rules: Rules, log: tuple[Answer, ...], uses: Uses) -> Analysis:
    """The exact analysis in which each ship's places are used so often."""
    by_ship = {ship.name: [0] * len(rules.board.squares) for ship in rules.ships}
    for counts, own in zip(by_ship.values(), uses, strict=True):
        for berth, times in own.items():
            for square in berth.placement:
                counts[square] += times
    return Analysis(rules, log, sum(uses[0].values()), by_ship, uses=uses)


def earned_digits(error: float) -> int:
    """The decimal places to round to, so that the last is within about three times of the error."""
    return -round(log10(error))


def in_figures(number: float, decimals: int) -> str:
    """An estimated count, to so many figures after the first: '5,220', '5.22 × 10¹⁷'."""
    figures, _, power = f"{number:.{decimals}e}".partition("e")
    if int(power) < 6:
        return f"{float(f'{figures}e{power}'):,.0f}"
    return f"{figures} × 10{''.join('⁰¹²³⁴⁵⁶⁷⁸⁹'[int(digit)] for digit in str(int(power)))}"
