"""Testing the checks: plant a fault, and see whether a claim notices.

Each fault goes into a fresh copy of the package, imported under another name. So the copy starts
with empty caches, and neither the files nor the running package are ever altered.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from .claims import PlantedFault, all_topics, judge, statement

_PACKAGE = __name__.partition(".")[0]
_COPY = f"{_PACKAGE}_with_a_fault"


class FaultReport(NamedTuple):
    """A fault, the claim that caught it (None if none did), and the evidence."""

    fault: str
    module: str
    caught_by: str | None
    evidence: str


def trials() -> Iterator[FaultReport]:
    """Try each topic's faults against its claims. This means little unless the claims hold."""
    for topic in all_topics():
        for fault in topic.FAULTS:
            yield try_fault(fault, topic)


def try_fault(fault: PlantedFault, topic: ModuleType) -> FaultReport:
    """Plant one fault, and run a topic's claims until one objects."""
    source = Path(_file_of(f"{_PACKAGE}.{fault.module}")).read_text(encoding="utf-8")
    if (count := source.count(fault.right)) != 1:
        why = f"not planted: {fault.right!r} occurs {count} times in the module, not once"
        return FaultReport(fault.name, fault.module, None, why)
    with _copy_with(fault.module, source.replace(fault.right, fault.wrong)):
        claims = import_module(topic.__name__.replace(_PACKAGE, _COPY, 1)).CLAIMS
        first = fault.aimed_at and fault.aimed_at.__name__
        for claim in sorted(claims, key=lambda claim: claim.__name__ != first):
            verdict = judge(statement(claim), claim(), stop_early=True)
            if verdict.disagreements:
                return FaultReport(
                    fault.name, fault.module, verdict.claim, verdict.disagreements[0]
                )
    return FaultReport(fault.name, fault.module, None, "every check still agreed")


def _file_of(module: str) -> str:
    spec = find_spec(module)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"no source for {module}")
    return spec.origin


@contextmanager
def _copy_with(module: str, source: str) -> Iterator[None]:
    """Make the copy importable for a while, with this source in place of one module's."""

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:  # neither reads nor writes a .pyc file
            return compile(source, self.path, "exec")

    class Finder(MetaPathFinder):
        def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
            if name == _COPY:
                return spec_from_file_location(name, _file_of(_PACKAGE))
            if name == f"{_COPY}.{module}":
                file = _file_of(f"{_PACKAGE}.{module}")
                return spec_from_file_location(name, file, loader=Loader(name, file))
            return None

    finders = sys.meta_path[:]
    sys.meta_path.insert(0, Finder())
    try:
        yield
    finally:
        sys.meta_path[:] = finders
        for name in [name for name in sys.modules if name.partition(".")[0] == _COPY]:
            del sys.modules[name]
