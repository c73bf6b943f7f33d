"""Testing the checks: plant a fault, and see whether a claim notices.

A fault is a function that stands in for one of the library's for a while. It is handed the real
one, so most faults only spoil what goes into it or what comes out. No source is read or changed.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, wraps
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.rules import Rules
from .claims import Claim, all_topics, claims_of, statement

Function = Callable[..., Any]


class PlantedFault(NamedTuple):
    """A slip that someone might make. See `fault`."""

    target: str
    slip: Function
    aimed_at: Claim | None = None


class FaultReport(NamedTuple):
    """A fault, the claim that caught it (None if none did), and the evidence."""

    fault: str
    module: str
    caught_by: str | None
    evidence: str


def fault(target: str, aimed_at: Claim | None = None) -> Callable[[Function], PlantedFault]:
    """Make a function a fault in a function or method, named as in "core.board:Board.run".

    It is called in the target's place, with the real target as an extra first argument, and its
    docstring says what the slip is. The claim that it is `aimed_at` is tried first, to save time.
    """
    return lambda slip: PlantedFault(target, slip, aimed_at)


def faults_of(topic: ModuleType) -> list[PlantedFault]:
    """A topic's faults, in the order in which they are written."""
    return [value for value in vars(topic).values() if isinstance(value, PlantedFault)]


def trials() -> Iterator[FaultReport]:
    """Try each topic's faults against its claims. This means little unless the claims hold."""
    return (try_fault(fault, topic) for topic in all_topics() for fault in faults_of(topic))


def try_fault(fault: PlantedFault, topic: ModuleType) -> FaultReport:
    """Plant one fault, and run a topic's claims until one objects.

    A crash is not a catch: it says nothing about the checks. So a fault whose target has gone, or
    now takes other arguments, is reported as missed.
    """
    name, module = statement(fault.slip), fault.target.partition(":")[0]
    try:
        with _planted(fault, topic):
            for claim in sorted(claims_of(topic), key=lambda claim: claim is not fault.aimed_at):
                for check in claim():
                    if not check.agrees:
                        return FaultReport(name, module, statement(claim), str(check))
    except Exception as error:
        return FaultReport(name, module, None, f"stopped by {type(error).__name__}: {error}")
    return FaultReport(name, module, None, "every check still agreed")


@contextmanager
def _planted(fault: PlantedFault, topic: ModuleType) -> Iterator[None]:
    """Put the slip in its target's place, in the library and the book, and then undo that."""
    module, _, path = fault.target.partition(":")
    class_name, _, name = path.rpartition(".")
    owner = resolve_name(f"battleship.{module}:{class_name}")  # the class, or else the module
    real, packages = getattr(owner, name), ("battleship", topic.__name__.partition(".")[0])

    @wraps(real)
    def faulty(*arguments: Any, **options: Any) -> Any:
        return fault.slip(real, *arguments, **options)

    def exchange(old: Function, new: Function) -> None:
        # Each module that has imported the function has its own name for it.
        modules = [m for key, m in sys.modules.items() if key.partition(".")[0] in packages]
        for holder in (owner, *modules):
            if vars(holder).get(name) is old:
                setattr(holder, name, new)
        for value in [real, *(value for each in modules for value in vars(each).values())]:
            _forget(value)

    try:
        exchange(real, faulty)
        yield
    finally:
        exchange(faulty, real)


def _forget(value: Any) -> None:
    """Empty a cache. A sound result would hide a fault, and a faulty one would outlive it."""
    if hasattr(type(value), "cache_clear"):
        value.cache_clear()
    board = value.board if isinstance(value, Rules) else value
    if isinstance(board, Board):
        for name in list(vars(board)):
            if isinstance(getattr(Board, name), cached_property):
                del vars(board)[name]
