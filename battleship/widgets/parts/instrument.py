"""The base of all instruments: a state that is kept, can be undone, and can be sent as a link."""

import json
import zlib
from functools import partial
from typing import Any, ClassVar

from ...core.errors import BattleshipError
from ...notation.links import State, read_link, write_link
from ...notation.text import blaming
from . import ui
from .console import Action
from .fields import Role
from .keeper import Keeper
from .stateful import Stateful


class Instrument(Stateful):
    """A subclass declares its fields, and gives `_rebuild` and `_summary`. The rest follows.

    After each redraw, the fields are compared with how they last stood. If they differ, the browser
    keeps them; and if a step was taken, the state before is set aside for Undo.

    A subclass may lay out `_undo_button` itself; otherwise that goes at the foot.
    """

    _bring_back_label: ClassVar[str] = ""
    """If set, Undo has this name, and only goes round the states that were replaced whole."""
    _kin = ""
    """Instruments in one place that give the same name here share their fields that are `ASIDE`."""
    _first_edition_key = ""
    """Where the first edition kept this instrument, if it did."""
    _first_edition_field: ClassVar[str] = ""
    """The key of the one field that it kept there. If this is empty, it kept a link."""

    def __init__(self) -> None:
        super().__init__()
        self._keeper = Keeper(self._hear_keeper)
        self._undo_button = ui.button(self._bring_back_label or "Undo", self._undo)
        self._forward_button = ui.button("Go forward", lambda: self._step_through(forward=True))
        self._reset_button = ui.button("Reset all", self._reset_all)
        self._footer = ui.styled(ui.row(), "footer")
        roles = {field.key: field.role for field in self._fields.values()}
        self._not_steps = {key for key in roles if Role.STEP not in roles[key]}
        moves = (key for key in roles if Role.STEP | Role.PROGRESS in roles[key])
        self._moves_key = next(moves, "")
        self._opening: State = {}
        self._last_drawn: State | None = None  # None: the next state is no change of the reader's
        self._work_replaced = self._must_store = self._nested = False
        self._early_changes: list[Action] = []  # made before the browser said what it holds

    def _lay_out(self, *children: ui.Widget) -> None:
        parts = [part for child in children for part in ui.within(child)]
        for part in parts:
            if isinstance(part, Instrument):
                part.nest()
        undo = [] if self._undo_button in parts else [self._undo_button]
        undo += [self._forward_button] if self._bring_back_label else []
        self._footer.children = [*undo, self._reset_button, ui.styled(self._keeper)]
        super()._lay_out(*children, self._footer)
        self._opening, self._reset_button.disabled = self._kept(), True
        # Instruments that were made differently keep apart. Any change to what is hashed here
        # would cut readers off from the work that they have kept.
        old_key = self._first_edition_key
        made = json.dumps([self._steps_of(self._opening), old_key], sort_keys=True)
        self._keeper.key = f"{self._key}:{zlib.crc32(made.encode()):08x}"
        self._keeper.released_key = old_key and f"battleship:{old_key}"
        self._keeper.kin = self._kin

    def nest(self) -> None:
        """Become part of another instrument, which does the keeping."""
        self._nested, self._footer.children = True, []
        ui.show_if(False, self._footer)

    # Keeping

    def _draw(self) -> None:
        super()._draw()
        if not self._nested:
            self._keep()

    def _warning(self) -> str:
        return f"{super()._warning()} {self._keeper.trouble}".strip()

    def _keep(self) -> None:
        last, state = self._last_drawn, self._kept()
        if last is not None and state != last:
            self._must_store = True
            if self._is_step(last, state):
                self._keeper.set_aside(last)
        if self._must_store:
            self._keeper.keep(state)
        boxes = self._boxes().items()
        self._keeper.hold({name: None if b in self._refusals else b.value for name, b in boxes})
        self._last_drawn, self._work_replaced, self._must_store = state, False, False
        self._undo_button.disabled = not self._can_undo()
        self._reset_button.disabled = state == self._opening and not self._refusals
        ui.show_if(self._keeper.earlier or not self._bring_back_label, self._undo_button)
        ui.show_if(len(self._keeper.earlier) > 1, self._forward_button)

    def _boxes(self) -> dict[str, ui.Widget]:
        """Its own boxes to type in, by label."""
        boxes = (part for part in ui.within(self) if hasattr(part, "take"))
        return {box.description: box for box in boxes if box.act == self._act}

    def _steps_of(self, state: State) -> State:
        """The part of a state that Undo counts."""
        return {key: text for key, text in state.items() if key not in self._not_steps}

    def _is_step(self, last: State, state: State) -> bool:
        """Whether Undo should lead back from this state to the last."""
        if self._bring_back_label:
            return self._work_replaced and last != self._opening
        if self._work_replaced and last == self._opening and not last.get(self._moves_key):
            return not state.get(self._moves_key)  # nothing was lost, so let Undo take moves back
        return self._work_replaced or self._steps_of(state) != self._steps_of(last)

    def _replace_work(self, change: Action) -> None:
        """Make a change that puts something else in place of the reader's work."""
        if not self._keeper.appeared:
            self._early_changes = [change]
        change()
        self._work_replaced = True

    def _forget_history(self) -> None:
        """Keep the state as it is now, and nothing of what came before."""
        self._last_drawn, self._must_store, self._keeper.earlier = None, True, []

    # Undo

    def _go_to(self, state: State, news: str) -> None:
        self._load(state)
        self._refusals.withdraw()
        self._to_confirm = None
        if news:
            self._say(f"{news} {self._message.text}".strip())

    def _can_undo(self) -> bool:
        moves = self._last_drawn and self._last_drawn.get(self._moves_key)
        return bool(self._keeper.earlier or moves or self._refusals)

    def _undo(self) -> None:
        self._step_through(forward=False)

    def _step_through(self, forward: bool) -> None:
        """Go to the state before; or where they go round, perhaps the other way."""
        now, earlier, goes_round = self._kept(), self._keeper.earlier, self._bring_back_label
        if self._refusals and not goes_round:
            self._refusals.withdraw()
            self._say("The settings in use are back.")
            return
        if earlier:
            state = earlier.pop(0 if forward else -1)
        else:  # the moves came in a link, so take back the last of them
            state = {**now, self._moves_key: now[self._moves_key].rpartition(",")[0]}
        with blaming("that earlier state cannot be opened"):
            news = "This is what came next." if forward else "This is what was here before."
            self._go_to(state, news if goes_round else "Undone.")
        if goes_round and now != self._opening:
            earlier.insert(len(earlier) if forward else 0, now)
        self._last_drawn, self._must_store = None, True

    def _reset_all(self) -> None:
        self._replace_work(lambda: self._go_to(self._opening, "This is how it opened."))

    # What the browser says

    def _hear_keeper(self, news: dict[str, Any]) -> None:
        if "trouble" in news:
            self._keeper.note_trouble(news["trouble"])
        elif "overtaken" in news:
            self._keeper.rescue(news["overtaken"])
            self._must_store = True
            way_back = f"{self._undo_button.description} gives what you had here."
            self._say(f"Another tab had moved on, and this one has followed it. {way_back}")
        else:
            self._catch_up(news)

    def _catch_up(self, news: dict[str, Any]) -> None:
        """Follow what the browser holds. Typing goes on top of it, and then any link."""
        keeper, own = self._keeper, self._kept()
        first, early, self._early_changes = not keeper.appeared, self._early_changes, []
        with blaming("what this browser kept cannot be opened, and a change will replace it"):
            state = keeper.read(news["reading"], news["text"])
            if first and state is None and (old := news["released"]):
                key = self._first_edition_field
                state = {**self._steps_of(own), key: old} if key else read_link(old)
            if moved := state is not None and state != own:
                words = "This is as you left it." if first else "This follows your other tab."
                self._go_to(state or {}, "" if early else words)
        if moved and news["appearing"] and not first:  # a notebook's code changed it out of sight
            keeper.set_aside(own)
        self._must_store = state is None and bool(early)
        kin, typed = news.get("kin"), news.get("typed")
        changes: list[Action] = [partial(self._inherit, kin)] if isinstance(kin, dict) else []
        changes += [partial(self._retype, typed)] if typed else []
        on_top = [*changes, *early] if moved or changes else []
        if moved:
            self._last_drawn = self._kept() if on_top else None
        for change in on_top:
            self._replace_work(change)

    def _inherit(self, kin: State) -> None:
        now = self._kept()
        asides = (field.key for field in self._fields.values() if field.role == Role.ASIDE)
        if (state := now | {key: str(kin[key]) for key in asides if key in kin}) != now:
            self._go_to(state, "Your own work has been carried over.")

    def _retype(self, typed: dict[str, object]) -> None:
        """Take what was typed and never heard, as if the reader had just left each box."""
        for label, box in self._boxes().items():
            if isinstance(text := typed.get(label), str):
                take = partial(box.take, text)
                if getattr(box, "refusable", False):
                    box.value, take = text, partial(self._refusals.offer, box, take)
                self._attempt(take)

    # Links

    def link(self) -> str | None:
        """The query that opens this instrument as it is now, or None after saying why not."""
        queries: list[str] = []

        def write() -> None:
            self._check_ready()
            queries.append(write_link(self._linked()))

        self._attempt(write)
        return next(iter(queries), None)

    def open_link(self, query: str) -> None:
        """Take up the state in an address. A damaged one gives a message and changes nothing."""

        def follow() -> None:
            try:
                self._follow_link(read_link(query))
            except BattleshipError as error:
                damaged = f"the link is damaged, so it has changed nothing ({error})"
                raise BattleshipError(damaged) from None
            self._refusals.withdraw()

        self._act(lambda: self._replace_work(follow))
