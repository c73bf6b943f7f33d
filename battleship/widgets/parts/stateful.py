"""A console whose state is its declared fields."""

from collections.abc import Callable
from typing import Any

from ...notation.links import State
from . import ui
from .console import Console
from .fields import Field, value_of


class Stateful(Console):
    """Whether new values come from a control, a link or storage, they arrive in the same way.

    The fields are set, any job is stopped, and `_rebuild` works out the rest. An error at any point
    leaves the instrument as it was. A move may also just set a field, if a rebuild would be slow.
    """

    def __init__(self) -> None:
        super().__init__()
        members = (each for kind in reversed(type(self).__mro__) for each in vars(kind).values())
        self._fields = {field.name: field for field in members if isinstance(field, Field)}

    def _rebuild(self) -> None:
        """Work out all that follows from the fields, and say where things stand.

        It may refuse them with an error. It runs no code that the reader has typed.
        """
        raise NotImplementedError

    def _change(self, **changes: object) -> None:
        """Set some fields, by name. Progress that is not among them starts again."""
        assert changes.keys() <= self._fields.keys(), "no such field"
        self._set_fields(lambda field: field.after(self, changes))

    def _load(self, state: State) -> None:
        """Take up a state that `_kept` gave."""
        self._set_fields(lambda field: field.load(self, state))

    def _follow_link(self, state: State) -> None:
        """Take up a state that `_linked` gave."""
        self._set_fields(lambda field: field.from_link(self, state))

    def _set_fields(self, new_value: Callable[[Field[Any]], object]) -> None:
        before = dict(self.__dict__)
        try:
            for name, field in self._fields.items():
                setattr(self, f"_{name}", new_value(field))
            self._stop()
            self._rebuild()
        except Exception:
            self.__dict__ = before
            raise

    def _kept(self) -> State:
        """What the browser keeps."""
        return dict(item for field in self._fields.values() for item in field.store(self).items())

    def _linked(self) -> State:
        """What a link holds."""
        return dict(item for field in self._fields.values() for item in field.to_link(self).items())

    def _setting(self, name: str, **also: object) -> tuple[ui.Get, ui.Set]:
        """The two functions for a control that changes a field, and perhaps others with it."""

        def change(given: object) -> None:
            # Typing "10" over "10x10" must not cost the reader's work.
            if self._fields[name].after(self, {name: given}) != value_of(self, name):
                self._change(**{name: given}, **also)

        return lambda: value_of(self, name), change
