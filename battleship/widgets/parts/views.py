"""What ipywidgets lacks: a board to tap, a message that is read aloud, and a base for the rest."""

from collections.abc import Callable, Collection
from functools import partial
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from ...core.board import Board, Square
from ...plots import svg
from ...plots.scene import Scene
from . import ui


def asset(name: str) -> str:
    """The text of a script or style sheet in the folder `static`."""
    return files("battleship.widgets").joinpath("static", name).read_text(encoding="utf-8")


class Scripted(anywidget.AnyWidget):
    """A widget whose view is a script in `static`, which sends it messages.

    Attributes:
        art: Its markup, which is also what a page shows before Python has started.
        act: Does something as a gesture of the reader's. The console that draws it sets this.
    """

    art = traitlets.Unicode().tag(sync=True)
    act: Callable[..., None]

    def __init__(self, style: str, **traits: object) -> None:
        super().__init__(**traits)
        self.add_class(f"bs-{style}")
        self.on_msg(lambda _view, content, _buffers: self._hear(content))

    def _hear(self, content: dict[str, Any]) -> None:
        raise NotImplementedError


class BoardView(Scripted):
    """Shows a scene, and reports what mouse, finger or keyboard does on its squares.

    Events are "tap", "hover", "leave", "rotate", and for a drag "grab", then "hover" and "drop".
    """

    _esm = asset("board.js")
    title = traitlets.Unicode().tag(sync=True)
    columns = traitlets.Int(1).tag(sync=True)
    names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    handles = traitlets.List(traitlets.Int()).tag(sync=True)
    events = traitlets.List(traitlets.Unicode()).tag(sync=True)
    scene = Scene(Board(1, 1))

    def __init__(self, **listeners: Callable[[Square], object]) -> None:
        super().__init__("board", events=list(listeners))
        self._listeners = listeners

    def show(self, scene: Scene, draggable: Collection[Square] = (), over: str = "") -> None:
        """Draw a scene, and any SVG that goes `over` it. Its title is the board's spoken name."""
        self.scene = scene
        with self.hold_sync():
            self.art = svg.board_picture(scene).replace("</svg>", f"{over}</svg>")
            self.title = scene.title or "Board"
            self.columns = scene.board.columns
            self.names = svg.spoken_names(scene)
            self.handles = sorted(draggable)

    def blank(self) -> None:
        """Draw nothing, so that the page does not hold what a hidden board showed."""
        self.show(BoardView.scene)

    def _hear(self, content: dict[str, Any]) -> None:
        event, square = content["event"], content["square"]
        # An event can be overtaken by a change to a smaller board.
        if event in self._listeners and square in self.scene.board.squares:
            self.act(partial(self._listeners[event], square), self if event == "tap" else None)


def board_view(scene: ui.Get, **listeners: Callable[[Square], object]) -> ui.Widget:
    """A board that asks for its scene at each redraw."""
    view = BoardView(**listeners)
    return ui.on_redraw(view, lambda: view.show(scene()))


class Message(anywidget.AnyWidget):
    """An instrument's line of talk. Every instrument has one, so it also brings the styles."""

    _esm = asset("message.js")
    _css = asset("style.css") + asset("game.css")
    text = traitlets.Unicode().tag(sync=True)
    error = traitlets.Bool().tag(sync=True)
    warning = traitlets.Unicode().tag(sync=True)  # it stays, whatever is said
    turns = traitlets.Int().tag(sync=True)  # so that the same words, said again, are news

    def __init__(self) -> None:
        super().__init__()
        self.add_class("bs-message")

    def say(self, text: str, error: bool = False) -> None:
        """Show a sentence, and have a screen reader announce it."""
        with self.hold_sync():
            self.text, self.error, self.turns = text, error, self.turns + 1
