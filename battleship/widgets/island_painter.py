"""A destroyer among islands: patterns that catch it, and the matching that gives the least."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, reduce

from ..core.board import Board, Placement, Square, as_board, squares_in
from ..core.errors import BattleshipError, counted, plural, whole_number
from ..core.rules import one_of
from ..guarantees import (
    alternating_paths,
    augmenting_path,
    flipped,
    guarantee,
    hiding_places,
)
from ..guarantees.matching import pattern_from
from ..notation import links
from ..plots.scene import Scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

_LAND = "B5 C4 D2 E3 F2 F5"
_BRUSHES = ("shots", "land")


class Islands(Instrument):
    """Paint land, try a pattern against a destroyer, and watch a matching of dominoes grow.

    Args:
        board: The size of the board, such as 6 or "8x12". A board with land brings its own.
        land: The squares of land, such as "B5 C4".
    """

    _key = "islands"
    _passing = ("paint",)

    def __init__(
        self, board: Board | int | str = 6, land: str | Iterable[Square | str] = _LAND
    ) -> None:
        super().__init__()
        board, self._brush = as_board(board), "shots"
        more = [] if board.land and land is _LAND else squares_in(board, land)
        self._set(replace(board, land=board.land.union(more)), [])
        act = self._act
        self._view = BoardView(tap=act(self._paint))
        self._figures = controls.html()
        self._brushes = controls.choice("A tap paints", _BRUSHES, act(self._pick_brush))
        self._patterns = controls.choice("Pattern", [], act(self._pick_pattern))
        self._size = controls.entry("Board", act(self._resize))
        advance = act(lambda: self._show(self._step + 1))
        self._next = controls.button("", advance, main=True, repeats=True)
        self._skip = controls.button("Lay the easy ones", act(self._lay_easy_ones))
        self._finish = controls.button("Finish", act(lambda: self._show(self._last_step)))
        self._lift = controls.button("Lift the dominoes", act(lambda: self._show(0)))
        flood = act(lambda: self._set(replace(self._board, land=frozenset()), self._shots))
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                self._figures,
                controls.row(self._next, self._skip, self._finish, self._lift),
                controls.row(self._brushes),
                controls.fold("Other boards and patterns"),
                controls.row(self._patterns, self._size, controls.button("Clear the land", flood)),
            )
        )

    def _set(self, board: Board, shots: Iterable[Square], step: object = 0) -> None:
        least = _least(board)
        # Two steps for each domino, one for the search that fails, and one for the pattern.
        last = 2 * least + 2
        self._step = whole_number(step, "the step", 0, last)
        self._board, self._least, self._last_step = board, least, last
        self._shots = set(shots) - board.land
        self._places = hiding_places(board, 2, self._shots)
        paths = _growth(board) if self._step else []
        self._dominoes: set[Placement] = reduce(flipped, paths[: self._step // 2], set())
        self._scene, words = self._matching(paths) if self._step else self._own_pattern()
        self._say(words)

    def _own_pattern(self) -> tuple[Scene, str]:
        board, shots, places = self._board, self._shots, self._places
        scene = Scene(board, "Your pattern", board.dark, shots=shots)
        if not self._least:
            return scene, "No two squares of water are side by side, so no destroyer fits."
        if not shots:
            return scene, "Paint shots that leave a destroyer nowhere to hide, or paint more land."
        if places:
            cover = Counter(square for place in places for square in place)
            return replace(scene, ships=places[:1], labels=cover), (
                f"A destroyer can still hide in {counted(len(places), 'place')}, as on"
                f" {board.span(places[0])}. The number on a square counts the places there."
            )
        spare = len(shots) - self._least
        verdict = f"It can be done with {spare} fewer." if spare else "No pattern has fewer."
        return scene, f"Nothing can hide from {counted(len(shots), 'shot')}. {verdict}"

    def _matching(self, paths: list[list[Square]]) -> tuple[Scene, str]:
        board = self._board
        scene = Scene(board, "The dominoes", board.dark, tiles=sorted(self._dominoes))
        if self._step == self._last_step:
            pattern = pattern_from(board, self._dominoes)
            return replace(scene, title="A least pattern", shots=pattern), (
                "Fire at the light squares that were reached, and the dark squares that were not."
                f" That is {counted(len(pattern), 'shot')}, one on each domino, and nothing can"
                " hide. Each domino needs a shot of its own, so no pattern has fewer."
            )
        if self._step == self._last_step - 1:
            routes = alternating_paths(board, self._dominoes)
            reached = {square: len(route) for square, route in routes.items()}
            starts = [square for square in reached if reached[square] == 1]
            why = (
                "Paths from a bare dark square (ringed) reach only the numbered squares, and no"
                " light one among them is bare."
                if reached
                else "No dark square is bare, so no path can start."
            )
            scene = replace(scene, rings=starts, labels=reached)
            return scene, f"{why} The matching can grow no more."
        path = paths[(self._step - 1) // 2]
        scene = replace(scene, labels={square: n for n, square in enumerate(path, 1)})
        start, end, lifted = board.name(path[0]), board.name(path[-1]), len(path) // 2 - 1
        if self._step % 2:
            return replace(scene, rings=[path[0], path[-1]]), (
                f"Follow {board.names(path)}: from a bare dark square, along"
                f" {_dominoes(lifted)}, to a bare light one. Flip it to cover both ends."
                if lifted
                else f"Dark {start} and light {end} are both bare, and side by side: an easy path."
            )
        change = (
            f"{_dominoes(lifted)} lifted and {lifted + 1} laid: {start} and {end} are now covered,"
            " and so is all that was before."
            if lifted
            else f"A domino now covers {start} and {end}."
        )
        return scene, f"{change} That makes {len(self._dominoes)}."

    def _show(self, step: int) -> None:
        self._set(self._board, self._shots, step)

    def _lay_easy_ones(self) -> None:
        paths = _growth(self._board)
        hard = (n for n in range(self._step // 2, len(paths)) if len(paths[n]) > 2)
        self._show(2 * next(hard, len(paths)))
        self._say(
            f"With {_dominoes(len(self._dominoes))} down, no two bare squares are side by side."
            " Could moving some make room for another?"
        )

    def _paint(self, square: Square) -> None:
        board = self._board
        if self._brush == "land":
            self._set(replace(board, land=board.land ^ {square}), self._shots)
        elif square in board.land:
            raise BattleshipError(f"{board.name(square)} is land, and needs no shot")
        else:
            self._set(board, self._shots ^ {square})

    def _named_patterns(self) -> dict[str, set[Square]]:
        board = self._board
        return {"No shots": set(), "All dark": set(board.dark), "All light": set(board.light)}

    def _pick_pattern(self, name: str) -> None:
        self._set(self._board, self._named_patterns().get(name, self._shots))

    def _pick_brush(self, brush: str) -> None:
        self._brush = brush

    def _resize(self, size: str) -> None:
        old, new = self._board, as_board(size)
        if str(new) != str(old):
            land = (new.at(*at) for at in map(old.position, old.land) if new.holds(*at))
            self._set(replace(new, land=frozenset(land)), [])

    def _redraw(self) -> None:
        board, step, left = self._board, self._step, self._last_step - self._step
        self._view.show(self._scene)
        laid = len(self._dominoes)
        self._figures.value = controls.readout(
            {
                **({plural(laid, "domino", "dominoes"): laid} if step else {}),
                "your shots": len(self._shots),
                "all dark": len(board.dark),
                "all light": len(board.light),
                "fewest possible": self._least,
            }
        )
        controls.show_name(self._patterns, self._named_patterns(), self._shots)
        self._brushes.value, self._size.value = self._brush, str(board)
        self._next.description = (
            "Show the pattern" if left < 2 else "Flip the path" if step % 2 else "Find a path"
        )
        self._next.disabled = self._finish.disabled = not (left and self._least)
        self._skip.disabled = left < 2 or not hiding_places(board, 2, sum(self._dominoes, ()))
        self._lift.disabled = not step

    def _summary(self) -> str:
        board = self._board
        return (
            f"{board} with {len(board.land)} of land, dark {len(board.dark)},"
            f" light {len(board.light)}, least {self._least};"
            f" {counted(len(self._shots), 'shot')}, {_dominoes(len(self._dominoes))}"
        )

    def _state(self) -> links.State:
        board = self._board
        return {
            "board": str(board),
            "land": links.squares_text(board, sorted(board.land)),
            "shots": links.squares_text(board, sorted(self._shots)),
            "step": str(self._step),
            "paint": self._brush,
        }

    def _restore(self, state: links.State) -> None:
        brush = one_of(_BRUSHES, state.get("paint", "shots"), "what a tap paints")
        board = as_board(state.get("board", 6))
        land, shots = (links.squares_from(board, state.get(key, "")) for key in ("land", "shots"))
        if ashore := [square for square in shots if square in land]:
            raise BattleshipError(f"the shot at {board.name(ashore[0])} is on land")
        self._set(replace(board, land=frozenset(land)), shots, state.get("step", 0))
        self._brush = brush


@lru_cache(maxsize=1)
def _least(board: Board) -> int:
    return len(guarantee(board, 2).squares) if board.placements(2) else 0


@lru_cache(maxsize=1)
def _growth(board: Board) -> list[list[Square]]:
    """The paths that are flipped in turn, from no dominoes to as many as fit."""
    paths, dominoes = [], set[Placement]()
    while path := augmenting_path(board, dominoes):
        paths.append(path)
        dominoes = flipped(dominoes, path)
    return paths


def _dominoes(number: int) -> str:
    return f"{number} {plural(number, 'domino', 'dominoes')}"
