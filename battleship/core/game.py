"""The strategy interface, and the loop that plays a strategy against the referee."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from math import ceil
from typing import NamedTuple

from .answers import Answer
from .board import Board, Square, by_square
from .dice import Dice
from .errors import BattleshipError
from .fleets import Fleet
from .referee import Referee
from .rules import Rules
from .shown import ShownAsBoard
from .view import View, view_after

SHOTS_PER_SQUARE = 10
"""A game that passes this many shots for each square of the board ends unfinished."""


class Shot(NamedTuple):
    """A square to fire at, with the reason for choosing it.

    Attributes:
        square: Where to fire.
        mode: What the strategy is doing, in a word, such as "hunt" or "target".
        reason: Why this square, in a phrase.
        queue: The squares waiting their turn, the next one first.
        ranking: A score for each square considered; higher is better. It may be an array.
    """

    square: Square
    mode: str = ""
    reason: str = ""
    queue: Sequence[Square] = ()
    ranking: Mapping[Square, float] | None = None


Move = Square | str | Shot
Strategy = Callable[[View, Dice], Move | Iterator[Move]]
"""A function that returns the next move, or a generator that yields move after move.

Either way it is given the player's view, kept up to date after every turn, and a random source.
"""


@dataclass(frozen=True, repr=False)
class Game(ShownAsBoard):
    """The record of one game: each move that the strategy made, and each answer."""

    fleet: Fleet
    moves: list[Move]
    log: list[Answer]
    finished: bool

    @property
    def shots(self) -> int:
        """How many shots were fired."""
        return len(self.log)

    def view(self, shots: int | None = None) -> View:
        """What the player knew after so many shots, or at the end."""
        return view_after(self.fleet.rules, self.log[:shots])

    def __repr__(self) -> str:
        return f"<Game: {'sunk in' if self.finished else 'unfinished after'} {self.shots} shots>"


def play(strategy: Strategy, fleet: Fleet, seed: int = 0, game: int = 0) -> Game:
    """Play one game, and keep its record. The seed and game number fix the strategy's dice."""
    referee, moves, log = Referee(fleet), [], []
    for move, answer in turns(strategy, referee, shooters_dice(seed, game)):
        moves.append(move)
        log.append(answer)
    return Game(fleet, moves, log, referee.all_sunk)


def turns(strategy: Strategy, referee: Referee, dice: Dice) -> Iterator[tuple[Move, Answer]]:
    """The game loop: take a turn's moves, have each answered, and let the player hear."""
    view, size = View(referee.rules), shots_a_turn(referee.rules)
    squares = len(view.board.squares)
    moves = islice(moves_of(strategy, view, dice), SHOTS_PER_SQUARE * squares)
    while True:
        salvo = []
        for move in moves:
            view.aim(square_of(move, view.board))
            salvo.append(move)
            if len(salvo) == size or len(view.fired) == squares:
                break
        if not salvo:
            return
        for move in salvo:
            answer = referee.fire(view.pending[0])
            yield move, answer
            if referee.all_sunk:
                return
            view.hear(answer)


def shots_a_turn(rules: Rules) -> int:
    """The size of a salvo, for a player who has no fleet of their own."""
    if isinstance(rules.salvo, str):
        raise BattleshipError("a shot for each ship afloat needs two sides; set salvo to a number")
    return rules.salvo


def turns_taken(shots: int, salvo: int) -> int:
    """How many turns so many shots take. The last may be cut short by the end of the game."""
    return ceil(shots / salvo)


def shooters_dice(seed: int, game: int) -> Dice:
    """The dice that a strategy is given. They tell nothing of the dice that dealt the fleet."""
    return Dice("shots", seed, game)


def moves_of(strategy: Strategy, view: View, dice: Dice) -> Iterator[Move]:
    """A strategy's moves one by one, whether it is a generator or a plain function."""
    first = strategy(view, dice)
    if isinstance(first, Iterator):
        return first
    later = (strategy(view, dice) for _ in count())
    return chain([first], later)  # type: ignore[arg-type]  # square_of checks each


def scores_of(shot: Shot, board: Board) -> Mapping[Square, float]:
    """A shot's ranking, which may have been given as an array."""
    if shot.ranking is None or isinstance(shot.ranking, Mapping):
        return shot.ranking or {}
    return by_square(board, shot.ranking)


def square_of(move: Move | None, board: Board) -> Square:
    """The square that a move fires at."""
    if move is None:
        raise BattleshipError("None is not a square; is the strategy missing a return?")
    return board.square(move.square if isinstance(move, Shot) else move)
