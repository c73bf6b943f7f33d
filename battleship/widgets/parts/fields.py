"""The fields of an instrument's state: what each holds, how it is written, and what it is for.

An instrument declares them in its class, in the order in which a link lists them:

    _length = fields.number("the length", usual=3, least=1, most=26)
    _proof = fields.flag("shown", Role.ASIDE)

`self._length` is then an ordinary attribute, which is stored under the key "length". Readers'
browsers and links hold those keys and texts, so neither may change.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Flag
from typing import Any, Generic, TypeVar

from ...core.board import Board, Square, as_board
from ...core.dice import MAX_SEED
from ...core.errors import whole_number
from ...core.rules import Rules, one_of
from ...notation.links import State, rules_from, rules_state, squares_from, squares_text

T = TypeVar("T")


class Role(Flag):
    """What is done with a field, besides keeping it in the browser."""

    ASIDE = 0
    """Nothing more. Opening a link leaves it as it is."""
    LINKED = 1
    """A link holds it."""
    STEP = 2
    """A change to it is a step for Undo. Its opening value is also part of the storage key."""
    PROGRESS = 4
    """It is progress under the other fields, and so starts again when one of them is changed."""

    SETTING = LINKED | STEP
    PLACE = LINKED | PROGRESS
    """How far something has been watched."""
    MOVES = LINKED | STEP | PROGRESS
    """The reader's moves, which Undo can take back one by one even if they came in a link."""


@dataclass(eq=False)
class Field(Generic[T]):
    """One part of a state. As it comes, it holds any text; the functions below make other kinds.

    Attributes:
        role: Whether links hold it, and Undo counts it.
        usual: What is read when a state leaves it out, or when progress starts again.
        read: Turns text into the value, or raises an error. It is given the instrument first,
            whose earlier fields are already set.
        write: Turns the value into text, or into None if the key is to be left out.
        now: For progress that the instrument holds in another form: gives the value to write,
            or None to leave it out. The attribute then holds only what was last read.
        key: Its key, if that is not the attribute's name.
        checks: Whether `read` also takes a value, and so can check one that a caller gives.
    """

    role: Role = Role.SETTING
    usual: object = ""
    read: Callable[[Any, Any], T] = lambda _, text: text
    write: Callable[[Any, T], str | None] = lambda _, value: str(value)
    now: Callable[[Any], T | None] | None = None
    key: str = ""
    checks: bool = False

    def __set_name__(self, _kind: type, attribute: str) -> None:
        self.name = attribute.removeprefix("_")
        self.key = self.key or self.name

    def __get__(self, owner: Any, _kind: type) -> T:
        """The usual value. Python asks only until the instrument has set a value of its own."""
        return self if owner is None else self.load(owner, {})  # type: ignore[return-value]

    def load(self, owner: Any, state: State) -> T:
        """Its value in a kept state."""
        return self.read(owner, state.get(self.key, self.usual))

    def store(self, owner: Any) -> State:
        """Its part of the state that the browser keeps."""
        value: Any = self.now(owner) if self.now else value_of(owner, self.name)
        text = None if self.now and value is None else self.write(owner, value)
        return {} if text is None else {self.key: text}

    def from_link(self, owner: Any, state: State) -> T:
        """Its value once a link is opened."""
        return self.load(owner, state) if Role.LINKED in self.role else self.after(owner, {})

    def to_link(self, owner: Any) -> State:
        """Its part of a link."""
        return self.store(owner) if Role.LINKED in self.role else {}

    def after(self, owner: Any, changes: dict[str, Any]) -> T:
        """Its value once some fields, given by name, have been changed."""
        value: T
        if self.name in changes:
            value = changes[self.name]
            return self.read(owner, value) if self.checks else value
        value = self.load(owner, {}) if Role.PROGRESS in self.role else value_of(owner, self.name)
        return value


def value_of(owner: Any, name: str) -> Any:
    """What an instrument holds under a field's name."""
    return getattr(owner, f"_{name}")


def number(
    what: str,
    usual: int = 0,
    least: int = 0,
    most: int | Callable[[Any], int] = MAX_SEED,
    role: Role = Role.SETTING,
) -> Field[int]:
    """A whole number. Its upper limit may depend on the instrument. `what` is for errors."""

    def read(owner: Any, given: object) -> int:
        return whole_number(given, what, least, most(owner) if callable(most) else most)

    return Field(role, usual, read, checks=True)


def word(what: str, choices: Collection[str], role: Role = Role.SETTING) -> Field[str]:
    """One of some words, of which the first is the usual one."""
    usual = next(iter(choices))
    return Field(role, usual, lambda _, given: one_of(choices, given, what), checks=True)


def switch(what: str, usual: str) -> Field[bool]:
    """Whether something is "shown" or "hidden". A link holds it, and Undo does not count it."""

    def read(_: object, text: str) -> bool:
        return one_of(("shown", "hidden"), text, what) == "shown"

    return Field(Role.LINKED, usual, read, lambda _, on: "shown" if on else "hidden")


def flag(true: str, role: Role, now: Callable[[Any], bool | None] | None = None) -> Field[bool]:
    """True or false, written as a word or as nothing."""
    return Field(role, "", lambda _, text: bool(text), lambda _, on: true if on else "", now)


def board(usual: int) -> Field[Board]:
    """The size of a board."""
    return Field(usual=usual, read=lambda _, given: as_board(given), checks=True)


def squares(role: Role) -> Field[list[Square]]:
    """Squares of the instrument's `_board`, in order."""
    return Field(role, read=_read_squares, write=_write_squares)


def square_set() -> Field[set[Square]]:
    """Squares of the instrument's `_board`, in no order."""
    return Field(
        read=lambda owner, text: set(_read_squares(owner, text)),
        write=lambda owner, chosen: _write_squares(owner, sorted(chosen)),
    )


def _read_squares(owner: Any, text: str) -> list[Square]:
    return squares_from(value_of(owner, "board"), text)


def _write_squares(owner: Any, chosen: list[Square]) -> str:
    return squares_text(value_of(owner, "board"), chosen)


class RulesField(Field[Rules]):
    """Rules, with a key for each setting that differs from the standard one."""

    def load(self, owner: Any, state: State) -> Rules:
        return rules_from(state)

    def store(self, owner: Any) -> State:
        return rules_state(value_of(owner, self.name))
