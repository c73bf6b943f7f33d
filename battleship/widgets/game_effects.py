"""What moves over a board when shots land. This says where, and game.css says how."""

from ..core.board import Square
from ..plots.scene import Scene
from ..plots.svg import UNIT

_BLAST = (
    '<path d="M0-62 14-30 46-46 32-13 64 2 31 15 44 47 12 31'
    '-2 64-15 31-47 44-31 12-63-2-30-15-44-47-13-31z"/>'
)
_RIPPLES, _SPARKS = '<circle r="50"/>' * 3, '<circle class="bs-sparks" r="50" pathLength="12"/>'
_PARTS = {
    "miss": _RIPPLES + _SPARKS,
    "hit": _BLAST + _SPARKS,
    "sunk": _RIPPLES + _BLAST + _SPARKS,
}
_ROCKETS = ((0.3, 0.3), (0.72, 0.4), (0.45, 0.7), (0.62, 0.22), (0.24, 0.62), (0.75, 0.72))


def effects(before: Scene, now: Scene, cheer: bool) -> str:
    """SVG for each square whose result is new, and for fireworks if those results earn a `cheer`.

    It is empty unless `now` follows from `before`, so a reload or another game sets nothing off.
    """
    same_waters = (before.board, before.title) == (now.board, now.title)
    if not same_waters or _fired(before) != _fired(now)[: len(before.log)]:
        return ""
    board, known = now.board, before.results()
    news = [(square, said) for square, said in now.results().items() if known.get(square) != said]
    drawn = []
    for order, (square, result) in enumerate(news):
        row, column = board.position(square)
        drawn.append(_effect(result, column + 0.5, row + 0.5, order / len(news), _PARTS[result]))
    for order, (x, y) in enumerate(_ROCKETS if news and cheer else ()):
        drawn.append(_effect("win", x * board.columns, y * board.rows, order, _SPARKS * 2))
    return "".join(drawn)


def _fired(scene: Scene) -> list[Square]:
    return [answer.square for answer in scene.log]


def _effect(kind: str, x: float, y: float, order: float, parts: str) -> str:
    place = f'transform="translate({x * UNIT:g} {y * UNIT:g})" style="--order:{order:.2f}"'
    return f'<g class="bs-effect bs-{kind}" {place}>{parts}</g>'
