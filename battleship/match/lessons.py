"""What the learner has learned of a player, in words and as a map."""

from ..core.errors import counted
from ..core.rules import Rules
from ..plots.scene import Scene
from ..strategies.learning import Learner, beliefs, closeness

__all__ = ["as_map", "in_words"]

_HABITS = {
    "edges": "lay your ships along the edges",
    "one edge": "lay your shortest ship along an edge",
    "inland": "keep off the edges",
    "light squares": "keep off A1's colour of the checkerboard",
    "dark squares": "favour A1's colour of the checkerboard",
    "old places": "go back to your old places",
    "mirrors": "use mirror images of your old places",
}
_WORTH_SAYING = 0.3  # a habit's share of the belief
_APART, _TOGETHER = 0.4, 2.5  # closeness that dice seldom reach


def in_words(learner: Learner, rules: Rules) -> str:
    """The habits that it suspects, the likeliest first."""
    if not (fleets := learner.fleets_on(rules.board)):
        return "The learner has seen no fleet of yours on this board. It looks when a game is over."
    shares, close = beliefs(fleets), closeness(fleets)
    likeliest = sorted(_HABITS, key=lambda habit: -shares[habit])
    found = [_HABITS[habit] for habit in likeliest if shares[habit] >= _WORTH_SAYING]
    if not _APART < close < _TOGETHER:
        found.append("keep your ships apart" if close < 1 else "let your ships touch")
    finding = f"suspects that you {', and '.join(found)}" if found else "has found no clear habit"
    return f"From {counted(len(fleets), 'fleet')} of yours, the learner {finding}."


def as_map(learner: Learner, rules: Rules) -> Scene:
    """Roughly each square's chance of a ship, in per cent: each ship is taken by itself."""
    lifts, board = learner.lifts(rules), rules.board
    empty = dict.fromkeys(board.water, 1.0)
    for places in map(board.placements, rules.lengths):
        covered = dict.fromkeys(board.water, 0.0)
        for place in places:
            for square in place:
                covered[square] += lifts[place] / len(places)
        empty = {square: empty[square] * (1 - covered[square]) for square in empty}
    heat = {square: 1 - chance for square, chance in empty.items()}
    labels = {square: round(100 * chance) for square, chance in heat.items()}
    return Scene(board, "Where it expects you (rough %)", heat=heat, labels=labels)
