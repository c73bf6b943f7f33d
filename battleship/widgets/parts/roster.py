"""The strategies that an instrument offers."""

import re
from collections.abc import Callable
from itertools import chain, count
from typing import Any

from ...core.errors import BattleshipError
from ...core.game import Strategy
from ...notation.links import State
from ...strategies import STRATEGIES, named
from . import ui
from .fields import Field, value_of


class Roster(dict[str, Strategy]):
    """The built-in strategies and the reader's own, each under a name that no other has."""

    def __init__(self) -> None:
        super().__init__(STRATEGIES)

    def enrol(self, strategy: str | Strategy) -> str:
        """The name here of a built-in strategy or a function, which is added if it is new."""
        name, function = named(strategy)
        if known := [key for key in (name, *self) if self.get(key) is function]:
            return known[0]
        names = chain([name, f"{name} (yours)"], (f"{name} (yours, {n})" for n in count(2)))
        name = next(free for free in names if free not in self)
        self[name] = function
        return name


class StrategiesField(Field[list[str]]):
    """Names in the instrument's `_roster`. A link may name only built-in strategies."""

    def load(self, owner: Any, state: State) -> list[str]:
        roster = value_of(owner, "roster")
        names = re.split(",(?! )", state.get(self.key, ""))  # "f (yours, 2)" is one name
        return [name if name in roster else roster.enrol(name) for name in names]

    def store(self, owner: Any) -> State:
        return {self.key: ",".join(value_of(owner, self.name))}

    def from_link(self, owner: Any, state: State) -> list[str]:
        return list(map(value_of(owner, "roster").enrol, state.get(self.key, "").split(",")))

    def to_link(self, owner: Any) -> State:
        if own := [name for name in value_of(owner, self.name) if name not in STRATEGIES]:
            raise BattleshipError(f"a link holds no code, so it cannot hold {own[0]}")
        return self.store(owner)


def strategy_choice(
    label: str, place: int, roster: Callable[[], Roster], names: ui.Get, change: ui.Set
) -> ui.Widget:
    """A list that picks one strategy of several. `change` is given all their names."""

    def pick(name: str) -> None:
        change([*names()[:place], name, *names()[place + 1 :]])

    return ui.choice(label, lambda: list(roster()), lambda: names()[place], pick)
