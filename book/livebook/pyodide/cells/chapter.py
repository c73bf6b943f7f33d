"""A page's cells in one namespace, where each sees what it would in a run from top to bottom.

Each run of a cell is recorded: the values that it saw, and those that it left. Before a cell runs,
the namespace is wound back to what the cells above it left. A cell need not run again while it
would see the very same values, and none of them has been changed in place.
"""

import ast
import linecache
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from battleship import hosting

from .needs import Binding, Kind, Needs

_CHANGED_BY_USE = (Iterator, Random, *hosting.CHANGED_BY_USE)
_NUMPY_DICE = {"Generator", "RandomState"}  # by name, as a page may not have numpy
_GONE = object()  # the value of a name that is not set


class _Run(NamedTuple):
    """What a cell saw and left, the last time that it ran.

    Attributes:
        time: When, by a clock that counts runs.
        finished: False if it failed, or if what it left has since been spoilt.
        saw: The values that it read.
        drafts: The ships that stood on the instruments among those.
        changers: The earlier cells that change those values in place, with when each had run.
        changed: The earlier values that it may itself have changed in place.
        left: The names that it set or deleted.
        laid: The ships with which each instrument among those opened, by its name.
        widget: The widget that it showed, if any.
    """

    time: int
    finished: bool
    saw: dict[Binding, object]
    drafts: dict[Binding, object]
    changers: dict[int, int]
    changed: set[Binding]
    left: dict[str, object]
    laid: dict[str, object]
    widget: object


class Chapter:
    """Says which cell to run next, and runs it.

    Attributes:
        names: The namespace.
        files: For each file name that a traceback may hold, the number of its cell.
    """

    def __init__(self, sources: Sequence[str]) -> None:
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.files: dict[str, int] = {}
        self._empty = dict(self.names)
        self._originals, self._sources = list(sources), list(sources)
        self._runs: dict[int, _Run] = {}
        self._clock = count()
        self._needs = self._fresh_needs()

    def edit(self, sources: Sequence[str]) -> None:
        """Take the cells as they now read, and forget what the altered ones did."""
        altered = [n for n, source in enumerate(sources) if source != self._sources[n]]
        self._sources = list(sources)
        for cell in altered:
            if run := self._runs.pop(cell, None):
                self._forget(run.changed, run.time)
        if altered:
            self._needs = self._fresh_needs()

    def needs(self, cell: int) -> list[int]:
        """The cells that this one's result depends on."""
        return sorted(self._needs.all(cell))

    def touched_by(self, cell: int) -> list[int]:
        """The later cells that depend on this one, if it has been edited."""
        edited = self._sources[cell] != self._originals[cell]
        later = range(cell + 1, len(self._sources)) if edited else ()
        return [other for other in later if cell in self._needs.all(other)]

    def moved_fleets(self) -> list[dict[str, object]]:
        """The instruments whose ships have left their opening places, and the cells that read them.

        See `MovedFleet` in book/javascript.d.ts.
        """
        moved: list[dict[str, object]] = []
        for owner, run in self._runs.items():
            for name, opening in run.laid.items():
                if (ships := _ships_on(run.left[name])) != opening:
                    readers = self._readers(Binding(owner, name))
                    moved += [{"owner": owner, "readers": readers, "ships": repr(ships)}]
        return [fleet for fleet in moved if fleet["readers"]]

    def _readers(self, binding: Binding) -> list[int]:
        """The cells that name a value, apart from instruments, which follow a fleet unasked."""
        return [
            cell
            for cell, source in enumerate(self._sources)
            if binding.name in source
            and binding in self._needs.used(cell)
            and not (cell in self._runs and self._runs[cell].widget)
        ]

    def next_for(self, target: int) -> int:
        """The first cell that has to run on the way to the target, which comes last."""
        wanted = self._needs.all(target)
        cell = next((cell for cell in sorted(wanted) if not self._is_current(cell)), target)
        if self.widget(cell) is None and self._forget_spoilt(cell):
            return self.next_for(target)
        return cell

    def widget(self, cell: int) -> object:
        """The widget that a cell shows, if running it again would only lose the reader's work."""
        run = self._runs.get(cell)
        return run.widget if run and self._is_current(cell) else None

    def run(self, cell: int) -> object:
        """Run one cell, and return the value of its last line."""
        used, changed = self._needs.used(cell), self._needs.changed(cell)
        saw = {binding: self._value(binding) for binding in used}
        changers = self._changers(cell)
        self._wind_to(cell)
        before, value, finished = dict(self.names), None, False
        try:
            value, finished = self._execute(cell), True
        finally:
            own = self._needs.binds(cell)
            left = {
                name: self.names.get(name, _GONE)
                for name in {*before, *self.names}
                if self.names.get(name, _GONE) is not before.get(name, _GONE) or name in own
            }
            widget = value if is_widget(value) else None
            # An instrument follows an editor by itself. Any other cell has to run again.
            drafts = {b: _ships_on(v) for b, v in saw.items() if not widget and _ships_on(v)}
            laid = {name: ships for name, made in left.items() if (ships := _ships_on(made))}
            self._runs[cell] = _Run(
                next(self._clock), finished, saw, drafts, changers, changed, left, laid, widget
            )
            self._needs = self._fresh_needs()
            self._wind_to(len(self._sources))
        return value

    def _execute(self, cell: int) -> object:
        # Each run has a file name of its own, so a traceback quotes the code as it then read.
        source, file = self._sources[cell], f"<cell {cell + 1}, run {len(self.files) + 1}>"
        self.files[file] = cell
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[file] = (len(source), None, lines, file)
        main, sys.modules["__main__"] = sys.modules["__main__"], self.module
        try:
            return evaluate(source, file, self.names)
        finally:
            sys.modules["__main__"] = main

    def _wind_to(self, cell: int) -> None:
        """Put in the namespace what the cells before this one left, and nothing else."""
        names = dict(self._empty)
        for earlier in sorted(self._runs):
            names |= self._runs[earlier].left if earlier < cell else {}
        self.names.clear()
        self.names.update({name: value for name, value in names.items() if value is not _GONE})

    def _is_current(self, cell: int) -> bool:
        """Whether a cell has run on the very values that it would be given now."""
        run = self._runs.get(cell)
        return bool(
            run
            and run.finished
            and run.saw.keys() == self._needs.used(cell)
            and all(self._value(binding) is value for binding, value in run.saw.items())
            and all(_ships_on(self._value(binding)) == was for binding, was in run.drafts.items())
            and run.changers == self._changers(cell)
        )

    def _changers(self, cell: int) -> dict[int, int]:
        runs = self._runs
        return {n: runs[n].time if n in runs else -1 for n in self._needs.changers(cell)}

    def _forget_spoilt(self, cell: int) -> bool:
        """Forget the values that a cell reads, if it or a later one has changed them since."""
        watched = self._needs.changeable(cell)
        later = [run for other, run in self._runs.items() if other >= cell]
        return sum(self._forget(run.changed & watched, run.time) for run in later) > 0

    def _forget(self, bindings: set[Binding], changed_at: int) -> bool:
        """Forget the runs that made these values. A widget is kept: it holds the reader's work."""
        cells = {binding.cell for binding in bindings if not is_widget(self._value(binding))}
        spoilt = [n for n in cells if n in self._runs and self._runs[n].time < changed_at]
        for cell in spoilt:
            run = self._runs[cell]
            self._runs[cell] = run._replace(finished=False, time=next(self._clock))
            self._forget(run.changed, run.time)
        return bool(spoilt)

    def _value(self, binding: Binding) -> Any:
        run = self._runs.get(binding.cell)
        return run.left.get(binding.name, _GONE) if run else _GONE

    def _fresh_needs(self) -> Needs:
        return Needs(self._sources, self._originals, lambda binding: kind_of(self._value(binding)))


def evaluate(source: str, file: str, names: dict[str, Any]) -> object:
    """Run some code, and return what a notebook would show: its last line, unless a ; ends it."""
    tree = ast.parse(source, file)
    shown = tree.body and isinstance(tree.body[-1], ast.Expr)
    last: Any = tree.body.pop() if shown and not source.rstrip().endswith(";") else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


def is_widget(value: object) -> bool:
    """Whether a value is shown as a widget."""
    return hasattr(type(value), "model_id")


def _ships_on(value: object) -> object:
    return is_widget(value) and hosting.ships_on(value)


def kind_of(value: object) -> Kind:
    """How a value can come to change."""
    if value is _GONE:
        return Kind.UNMADE
    if isinstance(value, _CHANGED_BY_USE) or type(value).__name__ in _NUMPY_DICE:
        return Kind.CHANGED_BY_USE
    if value is None or callable(value):
        return Kind.FIXED
    if type(value).__hash__ in (None, object.__hash__):
        return Kind.PLAIN
    try:
        hash(value)  # by its contents, so they cannot change
    except TypeError:
        return Kind.PLAIN
    return Kind.FIXED
