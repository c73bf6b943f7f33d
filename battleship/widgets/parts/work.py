"""A count that an instrument takes a slice at a time, so as to hear the reader in between."""

import asyncio
from collections.abc import Generator
from math import inf
from time import perf_counter
from typing import Generic, TypeVar

from ...inference.steps import Steps

Result = TypeVar("Result")

_HEAD_START, _SLICE = 0.6, 0.15  # seconds


class Work(Generic[Result]):
    """It begins at once, so that a quick count, or a quick error, needs no job and no bar.

    With `at_once`, it is finished there and then, however long that takes.

    Attributes:
        done: The fraction done.
        result: The result, or None until there is one.
    """

    def __init__(self, steps: Steps[Result], at_once: bool = False) -> None:
        self._steps, self.done = steps, 0.0
        self.result: Result | None = None
        try:
            asyncio.get_running_loop()
        except RuntimeError:  # a plain script has nobody to keep waiting
            at_once = True
        self._advance(inf if at_once else _HEAD_START)

    def _advance(self, seconds: float) -> None:
        until = perf_counter() + seconds
        try:
            while perf_counter() < until:
                self.done = max(self.done, next(self._steps))
        except StopIteration as finished:
            self.result = finished.value

    def slices(self) -> Generator[None, None, Result]:
        """The rest of the work, as part of a job. It returns the result."""
        while self.result is None:
            yield
            self._advance(_SLICE)
        return self.result

    @property
    def bar(self) -> str:
        """Markup that shows how far it has got."""
        return f'<progress aria-label="Counting" value="{self.done:.2f}"></progress>'
