"""The two things that ipywidgets lacks: a board to tap, and a message that is read aloud."""

from collections.abc import Callable, Collection
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from ...core.board import Board, Square
from ...plots import svg
from ...plots.scene import Scene
from .controls import report


def asset(name: str) -> str:
    """The text of a script or style sheet in the folder `static`."""
    return files("battleship.widgets").joinpath("static", name).read_text(encoding="utf-8")


class BoardView(anywidget.AnyWidget):
    """Shows a scene, and reports what mouse, finger or keyboard does on its squares.

    Events are "tap", "hover", "leave", "rotate", and for a drag "grab", then "hover" and "drop".
    """

    _esm = asset("board.js")
    art = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
    columns = traitlets.Int(1).tag(sync=True)
    names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    handles = traitlets.List(traitlets.Int()).tag(sync=True)
    events = traitlets.List(traitlets.Unicode()).tag(sync=True)
    scene: Scene

    def __init__(self, **listeners: Callable[[Square], None]) -> None:
        super().__init__(events=list(listeners))
        self._listeners = listeners
        self.add_class("bs-board")
        self.on_msg(self._hear)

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
        self.show(Scene(Board(1, 1)))

    def _hear(self, _view: object, content: dict[str, Any], _buffers: object) -> None:
        # An event can be overtaken by a change to a smaller board.
        if content["event"] in self._listeners and content["square"] in self.scene.board.squares:
            source = self if content["event"] == "tap" else None
            report(source, self._listeners[content["event"]], content["square"])


class Message(anywidget.AnyWidget):
    """An instrument's line of talk. Every instrument has one, so it also brings the styles."""

    _esm = asset("message.js")
    _css = asset("style.css") + asset("game.css")
    text = traitlets.Unicode().tag(sync=True)
    error = traitlets.Bool().tag(sync=True)
    warning = traitlets.Unicode().tag(sync=True)  # it stays, whatever is said

    def __init__(self) -> None:
        super().__init__()
        self.add_class("bs-message")

    def say(self, text: str, error: bool = False) -> None:
        """Show a sentence, and have a screen reader announce it."""
        with self.hold_sync():
            self.text, self.error = text, error
