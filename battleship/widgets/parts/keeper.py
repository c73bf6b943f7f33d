"""An instrument's state and its earlier ones, which outlive the page."""

import json
import os
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import traitlets
from IPython import get_ipython

from ...core.errors import BattleshipError
from ...notation.links import State
from .views import Scripted, asset

_VERSION = 1
_MOST_STATES, _MOST_CHARACTERS = 200, 200_000  # a host's pages share about 5 million
_TROUBLES = {
    "": "",
    "full": "This browser's storage is full, so a reload will lose your latest changes.",
    "off": "This browser's storage is off, so a reload will lose your changes.",
    "newer": "A later edition of the book keeps its work here, so a reload will lose your changes.",
}


class Keeper(Scripted):
    """An invisible child of an instrument, whose view holds a record in the browser's storage.

    Nothing is written until the view has read what is there, nor over another tab's work.

    Args:
        hear: Called with each message from the view, for the instrument to pass to `read`.

    Attributes:
        key: Tells instruments apart that were made differently. The view adds where it stands.
        kin: A name that it shares with those whose typing it takes over, if there are any.
        released_key: Where the first edition kept this instrument's state, if it did.
        now: The state that was last kept, if any.
        earlier: The states that Undo leads to, the latest last.
        trouble: Why nothing can be kept, if that is so.
    """

    _esm = asset("keeper.js")
    key = traitlets.Unicode().tag(sync=True)
    kin = traitlets.Unicode().tag(sync=True)
    released_key = traitlets.Unicode().tag(sync=True)
    notebook = traitlets.Unicode().tag(sync=True)

    def __init__(self, hear: Callable[[dict[str, Any]], None]) -> None:
        super().__init__("hidden", notebook=_notebook_cell())
        self.now: State | None = None
        self.earlier: list[State] = []
        self.trouble = ""
        self._reading, self._pass_on = 0, hear
        self._held: dict[str, str | None] = {}

    def _hear(self, content: dict[str, Any]) -> None:
        self.act(lambda: self._pass_on(content))

    @property
    def appeared(self) -> bool:
        """Whether a view has said what the browser holds."""
        return self._reading > 0

    def set_aside(self, state: State) -> None:
        """Make a state the next that Undo leads to."""
        if self.earlier[-1:] != [state]:
            self.earlier.append(state)

    def keep(self, state: State) -> None:
        """Store a state, with as many earlier ones as there is room for, and always one."""
        sizes = accumulate(sum(map(len, old.values())) for old in reversed(self.earlier))
        room = min(max(sum(size <= _MOST_CHARACTERS for size in sizes), 1), _MOST_STATES)
        self.now, self.earlier = state, self.earlier[-room:]
        if self.appeared and self.trouble != _TROUBLES["newer"]:
            record = {"version": _VERSION, "now": state, "earlier": self.earlier}
            text = json.dumps(record, ensure_ascii=False)
            self.send({"text": text, "after": self._reading, "troubled": bool(self.trouble)})

    def hold(self, texts: dict[str, str | None]) -> None:
        """Tell the view what the boxes hold, by label, so that it can drop its own copies."""
        if self.appeared and (changed := dict(texts.items() - self._held.items())):
            self._held = texts
            self.send({"held": changed})

    def note_trouble(self, trouble: str) -> None:
        """Take the view's word that storage is "full" or "off", or "" once it works again."""
        self.trouble = _TROUBLES[trouble]

    def read(self, reading: int, text: str | None) -> State | None:
        """Take up the record that the view has found, and give its state."""
        self._reading = reading
        if text is None:
            return None
        try:
            record = json.loads(text)
            if record["version"] > _VERSION:
                self.note_trouble("newer")
                return None
            *self.earlier, self.now = map(_state, [*record["earlier"], record["now"]])
        except (ValueError, LookupError, TypeError):
            raise BattleshipError("it is damaged") from None
        return self.now

    def rescue(self, text: str) -> None:
        """Set aside the state of a record that another tab's has overtaken."""
        if (state := json.loads(text)["now"]) != self.now:
            self.set_aside(state)


def _state(found: Any) -> State:
    return {key: str(value) for key, value in dict(found).items()}


def _notebook_cell() -> str:
    """In Jupyter, the file and cell being run, since the address there names neither."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return ""
    cell = kernel.get_parent().get("metadata", {}).get("cellId", "")
    return f"{os.environ.get('JPY_SESSION_NAME', '')}#{cell}"
