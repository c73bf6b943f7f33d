"""A whole fleet that moves out of the way, for as long as every answer so far stays true."""

from collections.abc import Sequence

from ..core.answers import Answer
from ..core.berths import Berth, berths
from ..core.board import Placement, Square, mask_of
from ..core.dealing import deal
from ..core.fleets import Fleet
from ..core.game import Game, Strategy, shooters_dice, turns
from ..core.referee import Referee
from ..core.rules import Rules, Ship, as_rules
from ..strategies import named


def fleet_that_says(log: Sequence[Answer], like: Fleet) -> Fleet | None:
    """A fleet that would give these answers, by complete search. Ships try staying put first."""
    rules, order = like.rules, {said.square: n for n, said in enumerate(log)}

    def fits(ship: Ship, place: Placement) -> bool:
        """Whether this ship, lying here, would have given the answers heard on its squares."""
        struck = [log[n] for n in sorted(order[square] for square in place if square in order)]
        return all(
            said == rules.announcement.answer(said.square, ship.name, place, n == len(place))
            for n, said in enumerate(struck, 1)
        )

    def settle(options: dict[Ship, list[Berth]], hits: int) -> dict[Ship, Placement] | None:
        """Place these ships so as to cover these hits, taking the narrowest choice first."""
        if not options:
            return None if hits else {}
        scarcest = min(options, key=lambda ship: len(options[ship]))
        choices = [(scarcest, berth) for berth in options[scarcest]]
        if hits:  # some ship must be on the first of them
            over = [(s, b) for s in options for b in options[s] if b.covers & hits & -hits]
            choices = min(over, choices, key=len)
        for ship, berth in choices:
            others = {
                other: [clear for clear in places if not clear.covers & berth.denies]
                for other, places in options.items()
                if other != ship
            }
            if (rest := settle(others, hits & ~berth.covers)) is not None:
                return {ship: berth.placement, **rest}
        return None

    def berths_for(ship: Ship, now: Placement) -> list[Berth]:
        every = berths(rules.board, rules.touching, ship.length)
        return [every[place] for place in sorted(every, key=now.__ne__) if fits(ship, place)]

    hits = mask_of(said.square for said in log if said.result != "miss")
    found = settle({ship: berths_for(ship, place) for ship, place in like}, hits)
    return None if found is None else Fleet(rules, [found[ship] for ship in rules.ships])


class DodgingReferee(Referee):
    """Says "miss" if any legal fleet could, and otherwise "hit" before "sunk".

    Attributes:
        fleet: One fleet that agrees with every answer so far.
        log: The answer to the first shot at each square.
    """

    def __init__(self, fleet: Fleet) -> None:
        super().__init__(fleet)
        self.fleet = fleet
        self.log: list[Answer] = []

    @property
    def all_sunk(self) -> bool:
        """Whether every square of every ship has been hit."""
        return self.fleet.squares <= {said.square for said in self.log}

    def fire(self, square: Square | str) -> Answer:
        """Move the fleet if that helps it, and then answer the shot."""
        square, fired = self.rules.board.square(square), [said.square for said in self.log]
        if square in fired:
            return Answer(square, "miss")
        if square in self.fleet.squares:
            wishes = ([*self.log, Answer(square, result)] for result in ("miss", "hit"))
            refuges = (fleet_that_says(wish, self.fleet) for wish in wishes)
            self.fleet = next(filter(None, refuges), self.fleet)
        honest = Referee(self.fleet)
        self.log = [honest.fire(shot) for shot in (*fired, square)]
        return self.log[-1]


def play_dodging(strategy: str | Strategy, rules: Rules, seed: int = 0) -> Game:
    """Play against the fleet that dodges. The game's fleet is where the ships ended up."""
    _, shooter = named(strategy)
    referee = DodgingReferee(deal(as_rules(rules)))
    record = list(turns(shooter, referee, shooters_dice(seed, 0)))
    moves, log = [move for move, _ in record], [said for _, said in record]
    return Game(referee.fleet, moves, log, referee.all_sunk)
