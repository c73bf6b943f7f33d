"""What a claim is, and how it is judged."""

from collections.abc import Callable, Iterator
from importlib import import_module
from inspect import getdoc, isgeneratorfunction, signature
from pkgutil import iter_modules
from types import ModuleType
from typing import NamedTuple

from ..core.rules import Rules, as_rules
from ..plugins import book_part


class Check(NamedTuple):
    """One quantity, by the package, by the plain engine, and in the book (`...` if not stated)."""

    what: str
    package: object
    plain: object
    book: object = ...

    @property
    def agrees(self) -> bool:
        """Whether all the values are equal."""
        return self.package == self.plain and (self.book is ... or self.book == self.plain)

    def __str__(self) -> str:
        values = {"package": self.package, "plain": self.plain, "book": self.book}
        told = (f"{who} {_brief(value)}" for who, value in values.items() if value is not ...)
        return f"{self.what}: {', '.join(told)}"


Claim = Callable[[], Iterator[Check]]
"""A generator of checks, whose docstring states the claim."""


class Finding(NamedTuple):
    """A claim, how many checks were made of it, and a line on each that failed."""

    claim: str
    checks: int
    disagreements: list[str]


def all_topics() -> list[ModuleType]:
    """Every module of the book's claims, in the order of the chapters."""
    topics = book_part("claims")
    modules = (found for found in iter_modules(topics.__path__) if not found.ispkg)
    names = [f"{topics.__name__}.{found.name}" for found in modules]
    return sorted(map(import_module, names), key=lambda topic: (topic.CHAPTER, topic.__name__))


def claims_of(topic: ModuleType) -> list[Claim]:
    """A topic's claims, in the order written. Every generator that needs no argument is one."""
    generators = filter(isgeneratorfunction, vars(topic).values())
    return [g for g in generators if g.__module__ == topic.__name__ and not signature(g).parameters]


def judge(claim: str, checks: Iterator[Check]) -> Finding:
    """Make all of a claim's checks. It fails too if it crashes, or checks nothing."""
    count, disagreements = 0, []
    try:
        for check in checks:
            count += 1
            if not check.agrees:
                disagreements.append(str(check))
    except Exception as error:  # a broken engine may fail in any way, and that is a finding
        disagreements.append(f"stopped by {type(error).__name__}: {error}")
    if not count and not disagreements:
        disagreements.append("nothing was checked")
    return Finding(claim, count, disagreements)


def statement(function: Callable[..., object]) -> str:
    """A claim or a fault in words: its docstring, on one line."""
    return " ".join((getdoc(function) or function.__name__).split())


def verdicts(rules: Rules | str | int | None = None) -> Iterator[Finding]:
    """Judge each of the book's claims, then any claims that can be made under the given rules."""
    for topic in all_topics():
        for claim in claims_of(topic):
            yield judge(statement(claim), claim())
    if rules is not None:
        rules = as_rules(rules)
        general = [topic for topic in all_topics() if hasattr(topic, "under")]
        checks = (check for topic in general for check in topic.under(rules))
        settings = " ".join(f"--{key} {text}" for key, text in rules.settings().items())
        yield judge(f"The engines also agree under {settings}.", checks)


def _brief(value: object) -> str:
    text = _in_order(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _in_order(value: object) -> str:
    """A value in writing, with its sets sorted, since their own order differs in a browser."""
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_in_order, value))) + "}"
    if isinstance(value, dict):
        return _in_order({f"{_in_order(key)}: {_in_order(item)}" for key, item in value.items()})
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        inside = ", ".join(map(_in_order, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return str(value)
