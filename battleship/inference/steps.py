"""Long work as a generator, which yields the fraction done and returns its result."""

from collections.abc import Generator
from time import perf_counter
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]

_PAUSE_EVERY = 0.03  # seconds


def result_of(steps: Steps[Result]) -> Result:
    """The result, with no pauses."""
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            result: Result = finished.value
            return result


def part(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """The same work, as the part of a larger one that lies between two fractions."""
    while True:
        try:
            done = next(steps)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        yield start + (end - start) * done


def paced(steps: Steps[Result]) -> Steps[Result]:
    """The same work in fewer and even steps, whose fractions never fall."""
    done, resumed = 0.0, perf_counter()
    while True:
        try:
            done = max(done, next(steps))
        except StopIteration as finished:
            result: Result = finished.value
            return result
        if perf_counter() - resumed >= _PAUSE_EVERY:
            yield min(done, 1.0)
            resumed = perf_counter()
