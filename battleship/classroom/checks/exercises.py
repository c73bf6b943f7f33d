"""The book's exercises by number, such as "2.1", and the one call that checks any of them."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from inspect import signature
from typing import Any, NamedTuple

from ...core.errors import BattleshipError, quoted
from ...core.rules import Rules
from ...plots.scene import Scene
from ...plugins import book_part
from .verdicts import Verdict, attempted, self_check

Judge = Callable[..., str | Verdict]
"""Given the answers, it returns praise or another check's verdict, or raises `Wrong`."""


class Exercise(NamedTuple):
    """How an answer is judged, and how it is painted if it can be.

    Attributes:
        judge: What judges it. A painted answer comes as a list of squares, or as a `Fleet`.
        backdrop: The board to paint on, with anything that is already drawn there.
        ships: The rules whose fleet is to be arranged. Without them, squares are painted.
        ordered: Whether the order in which the squares are painted matters.
    """

    judge: Judge
    backdrop: Scene | None = None
    ships: Rules | None = None
    ordered: bool = False


_EXERCISES: dict[str, Exercise] = {}
LATEST: deque[Verdict] = deque(maxlen=1)
"""The last verdict, by which a host can tick an exercise however the verdict was shown."""


def exercise(number: str, **painting: Any) -> Callable[[Judge], Judge]:
    """Make a function the judge of an exercise, in the book's module for its chapter."""

    def register(judge: Judge) -> Judge:
        _EXERCISES[number] = Exercise(judge, **painting)
        return judge

    return register


def exercise_numbered(number: str) -> Exercise:
    """An exercise, such as "2.1" for the first of chapter 2."""
    if chapter := re.match(r"(\d{1,2})\.", str(number)):
        with suppress(ModuleNotFoundError):
            import_module(f".chapter_{chapter[1]:0>2}", book_part("exercises").__name__)
    if str(number) not in _EXERCISES:
        raise BattleshipError(f"there is no check for an exercise {quoted(number)}")
    return _EXERCISES[str(number)]


def check(number: str, *answers: Any) -> Verdict:
    """Check the answer to one of the book's exercises, such as "2.1". A wrong one gets a hint."""
    judge = exercise_numbered(number).judge
    try:
        signature(judge).bind(*answers)
    except TypeError:
        wanted = ", ".join(signature(judge).parameters)
        raise BattleshipError(f'write it as check("{number}", {wanted})') from None
    # A function comes first, so that a slip in it is reported by its own line.
    suspect = next(filter(callable, answers), None)
    verdict = self_check(lambda _: judge(*map(attempted, answers)))(suspect)
    LATEST.append(verdict)
    return verdict
