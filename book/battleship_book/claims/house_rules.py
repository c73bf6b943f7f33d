"""Land, salvoes, and firing again after a hit."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from battleship.core.board import Square
from battleship.core.dealing import deal
from battleship.core.dice import Dice
from battleship.core.fleets import every_fleet
from battleship.core.game import play
from battleship.core.rules import TOUCHING, Rules
from battleship.core.view import View
from battleship.inference import analyse
from battleship.match import FRIEND, Match, Setup
from battleship.verify import plain
from battleship.verify.claims import Check, PlantedFault
from battleship.verify.translate import cells_of, ships_of

CHAPTER = 9


def land() -> Iterator[Check]:
    """With land on the board, the fleets and their count are just those that keep to the water."""
    for touching in TOUCHING:
        rules = Rules("4x5", [3, 2], touching, land="A2,C3,D5")
        theirs = list(plain.fleets((4, 5), [3, 2], touching, [(0, 1), (2, 2), (3, 4)]))
        ours = [ships_of(rules.board, fleet.placements) for fleet in every_fleet(rules) or []]
        yield Check(f"the fleets under {touching}", Counter(ours), Counter(theirs))
        yield Check(f"their count under {touching}", analyse("", rules).fleets, len(theirs))


def salvoes() -> Iterator[Check]:
    """In a salvo no answer comes until the turn is over, and the game ends at the sinking shot."""
    for size in (1, 2, 3, 7):
        fleet, heard = deal(Rules(5, [3, 2], salvo=size), game=size), list[int]()

        def scan(view: View, dice: Dice, heard: list[int] = heard) -> Square:
            heard.append(len(view.log))
            return view.unfired[0]

        shots = play(scan, fleet).shots
        turn_starts = [shot - shot % size for shot in range(len(heard))]
        yield Check(f"answers heard before each shot, {size} a turn", heard, turn_starts)
        yield Check(f"shots counted, {size} a turn", shots, max(fleet.squares) + 1)


def whose_turn() -> Iterator[Check]:
    """Under each mix of salvo and firing again, both engines give each shot to the same side."""
    for game, (salvo, again) in enumerate(product(("1", "3", "afloat"), (False, True))):
        rules = Rules(5, [3, 2, 1], salvo=salvo, again=again)
        fleets = [deal(rules, side, game) for side in (0, 1)]
        match = Match(Setup(rules, FRIEND), fleets, 0, "")
        while not match.over:
            match.fire(match.views[match.turn].unfired[0])
        ours = [(side, cells_of(rules.board, [said.square])) for side, said in match.history]
        ships = [ships_of(rules.board, fleet.placements) for fleet in fleets]
        theirs = [(side, {cell}) for side, cell in plain.duel((5, 5), ships, rules.salvo, again)]
        yield Check(f"the shots with salvo {salvo} and again {again}", ours, theirs)


CLAIMS = (land, salvoes, whose_turn)
FAULTS = (
    PlantedFault(
        "a ship may lie across land",
        "core.board",
        "land.isdisjoint(run)",
        "land.isdisjoint(run[:1])",
    ),
    PlantedFault(
        "each shot of a salvo is answered at once",
        "core.game",
        "len(salvo) == size",
        "len(salvo) == 1",
    ),
    PlantedFault(
        "a salvo's hits earn only one shot",
        "match.engine",
        "self._salvo = earned",
        "self._salvo = 1",
    ),
    PlantedFault(
        "a damaged ship loses its shot",
        "match.engine",
        "not struck.issuperset(place)",
        "struck.isdisjoint(place[:-1])",
    ),
)
