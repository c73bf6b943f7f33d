"""Which earlier cells a cell depends on, by the names that they set and change.

A cell needs the cells that set the names which it reads. It also needs those in between that change
such a value in place: after `order = [1, 2]` and `order.reverse()`, a cell that prints `order`
needs both.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from .names import Names, names_in


class Binding(NamedTuple):
    """A name, as one cell sets it."""

    cell: int
    name: str


class Kind(Enum):
    """How a value can come to change."""

    UNMADE = auto()  # not known, as its cell has yet to run
    FIXED = auto()  # never, like a number or a board
    PLAIN = auto()  # when some code sets about it, like a list
    CHANGED_BY_USE = auto()  # by any use at all, like dice or a generator


class Needs:
    """The dependencies among some cells. `kind` tells what it can of each binding's value."""

    def __init__(
        self,
        sources: Sequence[str],
        originals: Sequence[str],
        kind: Callable[[Binding], Kind] = lambda _: Kind.PLAIN,
    ) -> None:
        self._sources, self._originals, self._kind = sources, originals, kind
        self._used: dict[int, set[Binding]] = {}
        self._changed: dict[int, set[Binding]] = {}
        self._direct: dict[int, set[int]] = {}

    def all(self, cell: int) -> set[int]:
        """Every cell that must run before this one."""
        found: set[int] = set()
        waiting = [cell]
        while waiting:
            more = self.direct(waiting.pop()) - found
            found |= more
            waiting += more
        return found

    def direct(self, cell: int) -> set[int]:
        """The cells that set, or may change, a value that this one reads."""
        if cell not in self._direct:
            self._direct[cell] = {used.cell for used in self.used(cell)} | self.changers(cell)
        return self._direct[cell]

    def binds(self, cell: int) -> set[str]:
        """The names that a cell may set."""
        return self._names(cell).binds

    def changers(self, cell: int) -> set[int]:
        """The earlier cells that may change in place a value that this one reads."""
        watched = self.changeable(cell)
        first = min((binding.cell for binding in watched), default=cell)
        return {other for other in range(first + 1, cell) if self.changed(other) & watched}

    def changeable(self, cell: int) -> set[Binding]:
        """The values that a cell reads, or that are part of those, and that could change."""
        return self._with_parts(self.used(cell))

    def used(self, cell: int) -> set[Binding]:
        """The bindings that a cell reads, itself or through the functions that it can call."""
        if cell not in self._used:
            names = self._names(cell)
            wanted = names.reads.union(*names.later.values()) - (names.settles - names.reads)
            used = {found for name in wanted for found in self._bindings(name, cell)}
            seen, waiting = set(used), list(used)
            while waiting:
                home, name = waiting.pop()
                names = self._names(home)
                # A function looks its names up when it is called, which is here.
                late = {b for n in names.later.get(name, ()) for b in self._bindings(n, cell)}
                within = {b for n in names.made_from.get(name, ()) for b in self._seen(n, home)}
                used |= late
                waiting += (late | within) - seen
                seen |= late | within
            self._used[cell] = used
        return self._used[cell]

    def changed(self, cell: int) -> set[Binding]:
        """The earlier cells' values that a cell may change in place."""
        if cell not in self._changed:
            names = self._names(cell)
            touched, rebound = self._effects(names, cell, frozenset())
            touched -= names.settles - names.reads
            found = self._with_parts({b for name in touched for b in self._bindings(name, cell)})
            found |= {b for b in self.changeable(cell) if self._kind(b) is Kind.CHANGED_BY_USE}
            self._changed[cell] = found | {b for n in rebound for b in self._bindings(n, cell)}
        return self._changed[cell]

    def _effects(self, code: Names, cell: int, within: frozenset[str]) -> tuple[set[str], set[str]]:
        """The names that some code, or a function that it names, changes in place and sets."""
        touched, rebound = set(code.changes), set(code.sets_outside)
        for name in (code.reads | set(code.calls)) - within:
            for home, _ in self._seen(name, cell):
                if body := self._names(home).functions.get(name):
                    inside, outside = self._effects(body, cell, within | {name})
                    touched |= inside & body.free
                    rebound |= outside
                    if inside & body.parameters:
                        touched |= code.with_parts(code.calls.get(name, ()))
        return touched, rebound

    def _with_parts(self, bindings: set[Binding]) -> set[Binding]:
        """Those of the bindings that could change, and of all that their values may hold."""
        found: set[Binding] = set()
        waiting = list(bindings)
        while waiting:
            home, name = binding = waiting.pop()
            if binding not in found and (
                self._kind(binding) is not Kind.FIXED or self._declared_global(name)
            ):
                found.add(binding)
                parts = self._names(home).holds.get(name, ())
                waiting += (other for part in parts for other in self._seen(part, home))
        return {binding for binding in found if self._kind(binding) is not Kind.UNMADE}

    def _declared_global(self, name: str) -> bool:
        cells = (cell for cell, source in enumerate(self._sources) if "global " in source)
        bodies = (body for cell in cells for body in self._names(cell).functions.values())
        return any(name in body.sets_outside for body in bodies)

    def _seen(self, name: str, cell: int) -> Iterator[Binding]:
        """The bindings that a name may have at some point within a cell."""
        names = self._names(cell)
        if name in names.binds:
            yield Binding(cell, name)
        if name in names.reads or name not in names.binds:
            yield from self._bindings(name, cell)

    def _bindings(self, name: str, cell: int) -> Iterator[Binding]:
        """The bindings that a name may have as a cell starts, latest first."""
        for earlier in reversed(range(cell)):
            # Most cells need not be parsed, which keeps a page's start quick.
            source = self._sources[earlier]
            if name in source or name in self._originals[earlier] or "import *" in source:
                names = self._names(earlier)
                if name in names.binds or "*" in names.binds:
                    yield Binding(earlier, name)
                if name in names.settles:
                    return

    def _names(self, cell: int) -> Names:
        """An edit that does not parse is taken to set what the book's cell does."""
        return names_in(self._sources[cell]) or names_in(self._originals[cell]) or Names([])
