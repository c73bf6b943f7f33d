"""One strategy's game in a replay, as a board and in words."""

from collections.abc import Iterator

from ..core.answers import Answer
from ..core.arrays import unmasked
from ..core.dice import Dice
from ..core.fleets import Fleet
from ..core.game import Move, Shot, Strategy, scores_of, turns
from ..core.referee import Referee
from ..plots.scene import Scene
from .parts.draft import Draft

_QUEUE_SHOWN = 8
SUNK = "The fleet is sunk."


class ReplayPane:
    """One strategy's side of the replay. Its game is worked out only as far as is wanted.

    Attributes:
        turns: Each move so far, with its answer.
        ending: How the game ended, in words; or nothing while there is more to work out.
    """

    def __init__(self, name: str, draft: Draft) -> None:
        self.name, self._draft = name, draft
        self.turns: list[tuple[Move, Answer]] = []
        self.ending = "There is no fleet to fire at."
        self._playing: Iterator[None] = iter(())

    @property
    def pending(self) -> bool:
        """Whether there is more of the game to work out."""
        return not self.ending

    def begin(self, strategy: Strategy, fleet: Fleet, dice: Dice) -> None:
        """Start a new game, and work out none of it yet."""
        self.ending, self._playing = "", self._play(strategy, fleet, dice)

    def advance(self) -> None:
        """Work out one more shot, or find that the game is over."""
        next(self._playing, None)

    def _play(self, strategy: Strategy, fleet: Fleet, dice: Dice) -> Iterator[None]:
        """Record a game, pausing after each shot."""
        referee, board = Referee(fleet), fleet.rules.board
        squares = board.squares
        unfired = set(squares)
        try:
            for move, answer in turns(strategy, referee, dice):
                unfired.discard(answer.square)
                if isinstance(move, Shot):  # copied, since the strategy may go on to change them
                    ranking = {
                        s: float(x) for s, x in scores_of(move, board).items() if s in squares
                    }
                    queue = [
                        s for s in dict.fromkeys(unmasked(move.queue, board.shape)) if s in unfired
                    ]
                    move = move._replace(queue=queue, ranking=ranking)
                self.turns.append((move, answer))
                if not referee.all_sunk:
                    yield
        except Exception as error:  # a reader's strategy may fail in any way
            self.ending = f"It stops with an error: {type(error).__name__}: {error}."
        else:
            self.ending = SUNK if referee.all_sunk else "It stops, unfinished."

    def describe(self, shots: int) -> str:
        """The latest shot in words: where, what was heard, and why it was chosen."""
        if not (shots and self.turns):
            return "No shot yet." if self.turns or self.pending else self.ending
        number = min(shots, len(self.turns))
        move, answer = self.turns[number - 1]
        heard = " ".join(filter(None, [answer.result, answer.ship]))
        words = [f"Shot {number}, {self._draft.board.name(answer.square)}: {heard}."]
        if isinstance(move, Shot):
            if why := ": ".join(map(str, filter(None, [move.mode, move.reason]))):
                words.append(f"{why[0].upper()}{why[1:]}.")
            if queue := list(move.queue):
                more = " …" if len(queue) > _QUEUE_SHOWN else ""
                words.append(f"Waiting: {self._draft.board.names(queue[:_QUEUE_SHOWN])}{more}.")
        if number == len(self.turns) and self.ending:
            words.append(self.ending)
        return " ".join(words)

    def scene(self, shots: int) -> Scene:
        """The game after so many shots."""
        ships, played = tuple(self._draft.placements), self.turns[:shots]
        log = [answer for _, answer in played]
        move = played[-1][0] if played else None
        shot = move if isinstance(move, Shot) else Shot(0)
        heat = shot.ranking or {}
        return Scene(
            self._draft.board,
            self.name,
            heat=heat,
            ships=() if heat else ships,  # solid ships would hide the heat
            tiles=ships if heat else (),
            log=log,
            rings=[answer.square for answer in log[-1:]],
            labels={square: place for place, square in enumerate(shot.queue, 1)},
        )
