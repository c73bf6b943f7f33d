"""The one set of gestures for arranging ships, in the editor and in the game."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain

from ...core.board import Square
from ...core.errors import BattleshipError
from ...core.rules import Ship
from ...plots.scene import Scene
from .console import Act
from .draft import Draft
from .views import BoardView


class Placer:
    """A board on which a ship is dragged, or picked up by one tap and put down by the next.

    A second tap on the same square turns the ship where it lies. R turns the ship in hand, or else
    the one on its square. A gesture changes nothing itself: it offers a legal draft to `changed`.

    Args:
        act: The instrument's wrapper for callbacks.
        say: Shows a sentence.
        changed: Is given the new draft and the news of it, to pass on to `lay`.
        draft: The ships to begin with.
        new_ship: Gives the ship that a tap on the water adds. Without it, only an empty board
            takes one.

    Attributes:
        draft: The ships, with the one in hand still where it was taken from.
        held: The ship in hand.
        across: Whether the next ship put down will lie across.
    """

    def __init__(
        self,
        act: Act,
        say: Callable[[str], None],
        changed: Callable[[Draft, str], None],
        draft: Draft,
        new_ship: Callable[[], Ship] | None = None,
    ) -> None:
        self._say, self._changed, self._new_ship = say, changed, new_ship
        self.draft, self.across, self._news = draft, True, ""
        self._let_go()
        self._act = act
        self.view = self.new_view()

    def new_view(self) -> BoardView:
        """A board that hears these gestures."""
        act = self._act
        view = BoardView(
            tap=act(self._tap),
            hover=act(self._preview),
            leave=act(self._leave),
            rotate=act(self.rotate),
            grab=act(self._grab),
            drop=act(self._drop),
        )
        view.add_class("bs-repeats")  # a second tap turns a ship
        return view

    def follow(self, draft: Draft) -> None:
        """Take up a draft in silence, if it is another."""
        if draft != self.draft:
            self.draft = draft
            self._let_go()

    def lay(self, draft: Draft, news: str = "") -> None:
        """Take up a draft with nothing in hand. The news comes back after each preview."""
        self.draft, self._news = draft, news
        self._let_go()
        self._say(news)

    def _let_go(self) -> None:
        self.held: Ship | None = None
        self._grip: int | None = None  # during a drag, how far along the ship it is held
        self._pivot: Square | None = None  # where a second tap would turn it
        self._bow: Square | None = None  # of the preview

    @property
    def lifted(self) -> bool:
        """Whether a ship has been picked up by a tap, and so may never be put down."""
        return self.held is not None and self._grip is None

    @property
    def rest(self) -> Draft:
        """The ships that are not in hand."""
        return self.draft.without(self.held) if self.held else self.draft

    def _next_ship(self) -> Ship | None:
        if self.held is None and self._new_ship:
            return self._new_ship()
        return self.held if self.draft.ships else self.draft.new_ship(2)

    def pick_up(self, ship: Ship) -> None:
        """Take a ship in hand."""
        placement = dict(self.draft.ships)[ship]
        self.held, self._bow = ship, placement[0]
        self.across = self.draft.lies_across(placement)

    def _aim(self, ship: Ship, square: Square) -> Draft:
        """Preview a ship at the pointer. Gives the draft that would result, or says why not."""
        self._bow = square
        if self.held:
            self._bow = self.draft.bow_for(ship, square, self._grip or 0, self.across)
        return self.rest.adding(ship, self._bow, self.across)

    def _offer(self, ship: Ship, draft: Draft) -> None:
        self._changed(draft, f"{ship.name} is on {draft.board.span(dict(draft.ships)[ship])}.")

    def _tap(self, square: Square) -> None:
        if self.held and square == self._pivot:
            self._offer(self.held, self.draft.turning(self.held, square))
        elif found := self.rest.ship_at(square):
            self._let_go()
            self.pick_up(found[0])
            self._pivot = square
            choices = "Tap a square for its bow, or tap again to turn it"
            if self._new_ship:
                choices += ", or leave it off the board"
            self._say(f"You hold {found[0].name}. {choices}.")
        elif ship := self._next_ship():
            self._offer(ship, self._aim(ship, square))
        else:
            self._say("Tap a ship to pick it up, or drag it.")

    def _preview(self, square: Square) -> None:
        if square != self._pivot:  # once the preview has moved, a tap does what it shows
            self._pivot = None
        if not self.held and self.draft.ship_at(square):
            self._leave(square)
        elif ship := self._next_ship():
            bow = dict(self._aim(ship, square).ships)[ship][0]
            self._say(f"{ship.name} fits with its bow on {self.draft.board.name(bow)}.")

    def _leave(self, _square: Square) -> None:
        if not self.held and self._bow is not None:
            self._bow = None
            self._say(self._news)

    def _grab(self, square: Square) -> None:
        if found := self.draft.ship_at(square):
            ship, placement = found
            self.pick_up(ship)
            self._grip, self._pivot = placement.index(square), None

    def _drop(self, square: Square) -> None:
        if self.held and self._grip is not None:
            try:
                self._offer(self.held, self._aim(self.held, square))
            finally:  # a refused ship goes back to where it was
                self._let_go()

    def rotate(self, square: Square | None = None) -> None:
        """Turn the ship in hand, or else the one on the square, or else the next new one."""
        if square is not None and not self.held and (found := self.draft.ship_at(square)):
            self._offer(found[0], self.draft.turning(found[0], square))
        elif ship := self._next_ship():
            self.across, self._pivot = not self.across, None
            self._say(f"{ship.name} will lie {'across' if self.across else 'down'}.")
            if self._bow is not None:
                self._aim(ship, self._bow)

    def show(self, title: str, shaded: Collection[Square] = ()) -> None:
        """Draw the ships and the preview. A ship that cannot be left off stays in sight."""
        shown = self.rest if self._new_ship else self.draft
        self.show_on(self.view, Scene(shown.board, title, shaded, ships=shown.placements))

    def show_on(self, view: BoardView, scene: Scene) -> None:
        """Draw the preview over a scene that has the ships in it."""
        shown = self.rest if self._new_ship else self.draft
        ship = self._next_ship()
        if ship and self._bow is not None:
            scene = replace(scene, ghost=shown.board.run(self._bow, ship.length, self.across))
            try:
                self.rest.adding(ship, self._bow, self.across)
            except BattleshipError:
                scene = replace(scene, ghost_fits=False)
        view.show(scene, draggable=list(chain(*shown.placements)))
