"""How an instrument answers its reader: one action a gesture, errors in words, stoppable work."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import ipywidgets

from ...core.errors import BattleshipError
from . import ui
from .gestures import Gestures
from .refusals import Refusals
from .views import Message

Action = Callable[[], object]


class Console(ipywidgets.VBox):  # type: ignore[misc]
    """State is held in attributes. Every gesture goes through `_act`, which redraws afterwards.

    `_act` shows an error instead of losing it in a log. It drops a press that came too late, and
    leaves a refused setting on screen, where it blocks the run.
    """

    _key: ClassVar[str]
    """Names the instrument on a page, and so in links to it."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("bs-instrument")
        self.add_class(f"is-{self._key}")
        self._message, self._gestures, self._refusals = Message(), Gestures(), Refusals()
        self._say = self._message.say
        self._acting = False
        self._job: Iterator[object] | None = None
        self._to_confirm: Action | None = None

    def _summary(self) -> str:
        """The key numbers, for the text that a notebook stores and checks."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}  # not cut short

    # Drawing

    def _lay_out(self, *children: ui.Widget) -> None:
        """End construction: set the children, and draw the opening picture."""
        self.children = [ui.styled(child) for child in (*children, self._gestures)]
        self._acting = True
        self._draw()
        self._acting = False

    def _draw(self) -> None:
        with self._refusals.staying():
            self._redraw()
        self._message.warning = self._warning()

    def _redraw(self) -> None:
        """Make every widget show the state. A console within this one draws itself."""

        def visit(widget: ui.Widget, parent_shown: bool) -> None:
            widget.act = self._act
            shown = ui.redraw(widget, parent_shown)
            for child in getattr(widget, "children", ()):
                if not isinstance(child, Console):
                    visit(child, shown)

        visit(self, True)

    def _warning(self) -> str:
        """What stays under the message, whatever is said."""
        return self._refusals.reminder

    # Gestures

    def _act(self, action: Action, control: ui.Widget = None) -> None:
        """Do something, and redraw. `control` is the one that the reader worked, if any."""
        if self._acting:  # a redraw is setting a control: that is no act of the reader's
            return
        pressed = isinstance(control, ipywidgets.Button)
        if pressed and not self._is_live(control):
            return
        self._acting = True
        ui.mark_if(True, "busy", self._message)  # which shows only if it lasts
        try:
            self._attempt(lambda: self._obey(control, action))
            self._attempt(self._draw)
        finally:
            self._acting = False
            ui.mark_if(False, "busy", self._message)
        if control:
            self._gestures.drawn(pressed and not control.repeats)

    def _is_live(self, button: ui.Widget) -> bool:
        late = self._gestures.is_late(button)
        return not (late or button.disabled) and button in ui.within(self, hidden=False)

    def _obey(self, control: ui.Widget, action: Action) -> None:
        asked = self._to_confirm
        try:
            if isinstance(control, ipywidgets.ValueWidget):
                self._refusals.offer(control, action)
            else:
                if getattr(control, "runs", False) and not self._job:
                    self._check_ready()
                action()
        finally:
            if control and self._to_confirm is asked:  # any gesture answers an open question
                self._to_confirm = None
        if isinstance(control, ipywidgets.ValueWidget | ipywidgets.Button):
            self._refusals.retry()

    def _attempt(self, action: Action) -> None:
        """Do something, and show any error as the message."""
        try:
            action()
        except BattleshipError as error:
            self._say(_sentence(str(error)), error=True)
        except Exception as error:
            logging.getLogger(__name__).exception("%s failed", type(self).__name__)
            self._say(f"This instrument has a fault: {error!r}", error=True)

    def _check_ready(self) -> None:
        """Raise an error if what is on screen is not fit to be run, or sent in a link."""
        self._refusals.block()

    def _confirm(self, question: str, action: Action) -> None:
        """Ask before what cannot be undone. The layout must have `_answers`."""
        self._to_confirm = action
        self._say(question)

    def _answers(self, yes: str) -> ui.Widget:
        """The two buttons that answer `_confirm`, to stand below the one that asks."""
        no = ui.button("No", lambda: self._say("Nothing has changed."))
        agree = ui.button(yes, lambda: self._to_confirm and self._to_confirm())
        return ui.when(lambda: self._to_confirm, ui.guarded(no, agree))

    # Long work

    def _start(self, job: Iterator[object], pause: float = 0) -> None:
        """Run a job a step at a time, redrawing and hearing the reader between steps."""
        self._job = job

        def step() -> None:
            self._job = None  # and it stays so if the step fails, or was the last
            for _ in job:
                self._job = job
                break

        async def run() -> None:
            while self._job is job:
                self._act(step)
                await asyncio.sleep(max(pause, 0.001))

        try:
            self._task = asyncio.get_running_loop().create_task(run())
        except RuntimeError:  # a plain script has no event loop, and nobody to wait for
            while self._job is job:
                step()

    def _stop(self) -> None:
        self._job = None


def _sentence(text: str) -> str:
    """An error's message with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"
