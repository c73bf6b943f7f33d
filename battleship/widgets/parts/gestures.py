"""Whether a press was meant for the instrument as it now stands."""

from typing import Any

import traitlets

from .ui import Widget
from .views import Scripted, asset


class Gestures(Scripted):
    """An invisible child of an instrument. Its view drops the second tap of a double tap, and says
    with each press what the reader saw: the button's label, and how many presses had been drawn.
    """

    _esm = asset("gestures.js")
    presses = traitlets.Int().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("hidden")
        self._seen: dict[str, Any] = {}
        self._just_pressed = False

    def _hear(self, content: dict[str, Any]) -> None:
        self._seen = content

    def is_late(self, button: Widget) -> bool:
        """Whether this press was made before the last one's result showed, or on another label."""
        seen, self._seen = self._seen, {}
        if not seen or button.repeats:
            return False
        unseen_press = self._just_pressed and seen["presses"] != self.presses
        return bool(unseen_press or seen["label"] != button.description)

    def drawn(self, pressed: bool) -> None:
        """Note that a gesture's result is drawn. After a tap or a setting, a press is a new one."""
        self._just_pressed = pressed
        self.presses += pressed
