"""Harley Dyk's way of hiding, reconstructed from his article: ships are shy of one another."""

from ..core.berths import berths
from ..core.board import Placement
from ..core.dealing import deal
from ..core.dice import Dice
from ..core.errors import BattleshipError, quoted
from ..core.fleets import Fleet, trusted_fleet
from ..core.rules import Rules
from .habits import room_for

DYK_DIAL = 0.85
_ATTEMPTS = 200


def dial(rules: Rules, seed: int = 0, game: int = 0, refusal: float = DYK_DIAL) -> Fleet:
    """Place the ships in turn. A place that shares an edge with a ship is refused with this chance.

    On a board so crowded that this keeps running out of room, the fleet is dealt uniformly.
    """
    refusal, dice = dial_setting(refusal), Dice("dial", seed, game)
    for _ in range(_ATTEMPTS):
        if placements := in_turn(rules, dice, refusal):
            return trusted_fleet(rules, placements)
    apart = refusal == 1 and rules.touching == "allowed"
    dealt = deal(rules.replace(touching="corners") if apart else rules, seed, game)
    return trusted_fleet(rules, dealt.placements)


def dial_setting(value: object) -> float:
    """A number or text as a setting of the dial."""
    try:
        if 0 <= (setting := float(str(value))) <= 1:
            return setting
    except ValueError:
        pass
    raise BattleshipError(f"the dial is a chance from 0 to 1, such as 0.85; not {quoted(value)}")


def in_turn(rules: Rules, dice: Dice, refusal: float) -> list[Placement] | None:
    """One attempt at placing the ships in turn. None if it runs out of room."""
    placements: list[Placement] = []
    beside = 0
    for length in rules.lengths:
        legal = room_for(rules, length, placements)
        # Drawing until a place is not refused comes to the same as drawing with these weights.
        weights = [1 - refusal if berth.covers & beside else 1 for berth in legal]
        if not any(weights):
            return None
        [berth] = dice.choices(legal, weights)
        placements.append(berth.placement)
        beside |= berths(rules.board, "corners", length)[berth.placement].denies
    return placements
