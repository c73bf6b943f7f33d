"""Hints during a game and a review after it. Both use only what the shooter had heard."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import BattleshipError, counted
from ..core.rules import Rules
from ..core.view import View
from ..inference import Analysis, analyse
from ..inference.posterior import analyse_in_steps
from ..inference.salvo import salvo_in_steps, spread_shots
from ..inference.steps import Steps, part, result_of

HEADINGS = ("Shot", "Result", "Chance", "Best")


def _chance(analysis: Analysis, square: Square) -> str:
    """In whole per cents; an estimate comes with its error."""
    return f"{analysis.chances[square]:.0%}" if analysis.exact else analysis.chance_text(square)


class Judged(NamedTuple):
    """A shot, judged on what had been heard when its salvo was aimed.

    Attributes:
        answer: Its answer.
        before: The analysis of that position.
        number: Its place among the side's shots, from 1.
        best: The hint's square that it displaced, if that was likelier; or else its own.
    """

    answer: Answer
    before: Analysis
    number: int
    best: Square

    @property
    def chance(self) -> float:
        """The shot's chance of a hit."""
        return self.before.chances[self.answer.square]

    @property
    def best_chance(self) -> float:
        """The chance that was on offer."""
        return self.before.chances[self.best]

    def cells(self) -> tuple[str, str, str, str]:
        """A row under `HEADINGS`."""
        name = self.before.rules.board.name
        return (
            f"{self.number}. {name(self.answer.square)}",
            self.answer.result,
            _chance(self.before, self.answer.square),
            f"{name(self.best)} {_chance(self.before, self.best)}",
        )


def hint(view: View, shots: int = 1) -> tuple[Analysis, str]:
    """Every square's chance, and in words the three best, or a salvo of so many shots."""
    return result_of(hint_in_steps(view, shots))


def hint_in_steps(view: View, shots: int = 1) -> Steps[tuple[Analysis, str]]:
    """`hint` as a generator, which yields the fraction done."""
    try:
        analysis = yield from part(analyse_in_steps(view.log, view.rules), 0, 1 / max(shots, 1))
    except BattleshipError:
        raise BattleshipError("there is no hint: no full fleet was found to fit") from None
    if shots > 1 or view.pending:
        salvo = yield from part(salvo_in_steps(analysis, shots, view.pending), 1 / max(shots, 1), 1)
        return analysis, f"A well-spread salvo: {view.board.names(salvo)}."
    best = (f"{view.board.name(s)} {_chance(analysis, s)}" for s in analysis.ranked[:3])
    return analysis, f"Best chances{'' if analysis.exact else ', estimated'}: {', '.join(best)}."


def review(log: Sequence[Answer], rules: Rules, salvoes: Iterable[int] = ()) -> Iterator[Judged]:
    """Judge each shot in turn. In the joke this ends early, once no full fleet fits.

    `salvoes` is a side's `Match.salvoes`. It is needed only where they follow the ships afloat.
    """
    sizes, heard, earned = iter(salvoes), 0, 0
    while heard < len(log):
        if isinstance(size := next(sizes, earned or rules.salvo), str):
            raise BattleshipError("with salvo set to afloat, give the size of each salvo")
        try:
            before = analyse(log[:heard], rules)
        except BattleshipError:
            return
        salvo = log[heard : heard + size]
        better = _better(before, [answer.square for answer in salvo], size)
        for number, answer in enumerate(salvo, heard + 1):
            yield Judged(answer, before, number, better.get(answer.square, answer.square))
        heard += size
        earned = sum(answer.result != "miss" for answer in salvo) if rules.again else 0


def _better(before: Analysis, fired: list[Square], size: int) -> dict[Square, Square]:
    """Where a salvo left the hint, its squares are paired with the hint's in order of chance."""
    hinted, chance = spread_shots(before, size), before.chances.__getitem__
    own = sorted((square for square in fired if square not in hinted), key=chance)
    spare = sorted((square for square in hinted if square not in fired), key=chance)
    return {a: b for a, b in zip(own, spare, strict=False) if chance(b) > chance(a)}


def verdict(judged: Sequence[Judged], shots: int) -> str:
    """Skill (the chances taken, against those on offer) and luck, in a game of so many shots."""
    if not judged:
        return "There are no shots to review."
    taken, offered = sum(j.chance for j in judged), sum(j.best_chance for j in judged)
    hits = sum(j.answer.result != "miss" for j in judged)
    hopeless = sum(j.chance == 0 < j.best_chance for j in judged)
    luck = round(hits - taken, 1) + 0.0  # adding 0.0 turns -0.0 into 0.0
    signed_luck = f"{luck:+.1f}".replace("-", "−")
    wasted = f", and {hopeless} could not have hit" if hopeless else ""
    text = (
        f"Skill: {counted(len(judged), 'shot')} took {taken / offered:.0%} of the best chances on"
        f" offer{wasted}. Luck: they were worth {taken:.1f} hits and made {hits}, so {signed_luck}."
    )
    if len(judged) < shots:
        text += f" The review stops there, short of all {shots}."
    return text
