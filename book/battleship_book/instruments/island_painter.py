"""A destroyer among islands: patterns that catch it, and the matching that gives the least."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial, reduce

from battleship.core.board import Board, Placement, Square, as_board, squares_in
from battleship.core.errors import BattleshipError, counted, plural
from battleship.guarantees import (
    alternating_paths,
    augmenting_path,
    flipped,
    guarantee,
    hiding_places,
)
from battleship.guarantees.matching import pattern_from
from battleship.plots.scene import Scene
from battleship.widgets.parts import Instrument, Role, board_view, fields, ui

_LAND = "B5 C4 D2 E3 F2 F5"
_BRUSHES = ("shots", "land")


class Islands(Instrument):
    """Paint land, try a pattern against a destroyer, and watch a matching of dominoes grow.

    Args:
        board: The size of the board, such as 6 or "8x12". A board with land brings its own.
        land: The squares of land, such as "B5 C4".
    """

    _key = "islands"
    _board = fields.board(usual=6)  # open water; `_sea` has the land as well
    _land = fields.square_set()
    _shots = fields.square_set()
    _step = fields.number("the step", most=lambda islands: islands._last_step)
    _paint = fields.word("what a tap paints", _BRUSHES, Role.LINKED)

    def __init__(
        self, board: Board | int | str = 6, land: str | Iterable[Square | str] = _LAND
    ) -> None:
        super().__init__()
        board = as_board(board)
        more = [] if board.land and land is _LAND else squares_in(board, land)
        self._change(board=replace(board, land=frozenset()), land={*board.land, *more})
        patterns = ui.named_choice("Pattern", self._patterns, lambda: self._shots, self._pick)
        flood = ui.button("Clear the land", lambda: self._change(land=set(), step=0))
        desk = ui.desk(
            board_view(lambda: self._scene, tap=self._tap),
            self._message,
            ui.figures(self._figures),
            self._step_buttons(),
            ui.row(ui.choice("A tap paints", _BRUSHES, *ui.attribute(self, "_paint"))),
            ui.fold("Other boards and patterns"),
            ui.row(patterns, ui.entry("Board", lambda: self._board, self._resize), flood),
        )
        self._lay_out(desk)

    def _step_buttons(self) -> ui.Widget:
        def next_label() -> str:
            if self._last_step - self._step < 2:
                return "Show the pattern"
            return "Flip the path" if self._step % 2 else "Find a path"

        def finished() -> bool:
            return self._step == self._last_step or not self._least

        def none_easy() -> bool:
            bare_pairs = hiding_places(self._sea, 2, sum(self._dominoes, ()))
            return self._last_step - self._step < 2 or not bare_pairs

        def advance() -> None:
            self._change(step=self._step + 1)

        lift = partial(self._change, step=0)
        return ui.row(
            ui.button(next_label, advance, main=True, repeats=True, disabled=finished),
            ui.button("Lay the easy ones", self._lay_easy_ones, disabled=none_easy),
            ui.button("Finish", lambda: self._change(step=self._last_step), disabled=finished),
            ui.button("Lift the dominoes", lift, disabled=lambda: not self._step),
        )

    @property
    def _sea(self) -> Board:
        return replace(self._board, land=frozenset(self._land))

    @property
    def _last_step(self) -> int:
        """Two steps for each domino, one for the search that fails, and one for the pattern."""
        return 2 * _least(self._sea) + 2

    def _rebuild(self) -> None:
        board = self._sea
        if ashore := self._shots & self._land:
            raise BattleshipError(f"the shot at {board.name(min(ashore))} is on land")
        self._least = _least(board)
        paths = _growth(board) if self._step else []
        self._dominoes: set[Placement] = reduce(flipped, paths[: self._step // 2], set())
        self._scene, words = self._matching(paths) if self._step else self._own_pattern()
        self._say(words)

    def _own_pattern(self) -> tuple[Scene, str]:
        board, shots = self._sea, self._shots
        scene = Scene(board, "Your pattern", board.dark, shots=shots)
        if not self._least:
            return scene, "No two squares of water are side by side, so no destroyer fits."
        if not shots:
            return scene, "Paint shots that leave a destroyer nowhere to hide, or paint more land."
        if places := hiding_places(board, 2, shots):
            cover = Counter(square for place in places for square in place)
            return replace(scene, ships=places[:1], labels=cover), (
                f"A destroyer can still hide in {counted(len(places), 'place')}, as on"
                f" {board.span(places[0])}. The number on a square counts the places there."
            )
        spare = len(shots) - self._least
        advice = f"It can be done with {spare} fewer." if spare else "No pattern has fewer."
        return scene, f"Nothing can hide from {counted(len(shots), 'shot')}. {advice}"

    def _matching(self, paths: list[list[Square]]) -> tuple[Scene, str]:
        board = self._sea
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

    def _lay_easy_ones(self) -> None:
        paths = _growth(self._sea)
        hard = (n for n in range(self._step // 2, len(paths)) if len(paths[n]) > 2)
        self._change(step=2 * next(hard, len(paths)))
        laid, colours = len(self._dominoes), (len(self._sea.dark), len(self._sea.light))
        if laid < min(colours):
            state = "no two bare squares are side by side. Could moving some make room for another?"
        elif laid < max(colours):
            state = "one colour is all covered, so there is no room for another."
        else:
            state = "all the water is covered."
        self._say(f"With {_dominoes(laid)} down, {state}")

    def _tap(self, square: Square) -> None:
        if self._paint == "land":
            self._change(land=self._land ^ {square}, shots=self._shots - {square}, step=0)
        elif square in self._land:
            raise BattleshipError(f"{self._board.name(square)} is land, and needs no shot")
        else:
            self._change(shots=self._shots ^ {square}, step=0)

    def _patterns(self) -> dict[str, set[Square]]:
        board = self._sea
        return {"No shots": set(), "All dark": set(board.dark), "All light": set(board.light)}

    def _pick(self, name: str) -> None:
        self._change(shots=self._patterns().get(name, self._shots), step=0)

    def _resize(self, size: str) -> None:
        if (new := as_board(size)) != self._board:
            land = {new.at(*at) for at in map(self._board.position, self._land) if new.holds(*at)}
            self._change(board=new, land=land, shots=set(), step=0)

    def _figures(self) -> dict[str, int]:
        laid = len(self._dominoes)
        return {
            **({plural(laid, "domino", "dominoes"): laid} if self._step else {}),
            f"{plural(len(self._shots), 'shot')} of yours": len(self._shots),
            "all dark": len(self._sea.dark),
            "all light": len(self._sea.light),
            "fewest possible": self._least,
        }

    def _summary(self) -> str:
        board = self._sea
        return (
            f"{board} with {len(board.land)} of land, dark {len(board.dark)},"
            f" light {len(board.light)}, least {self._least};"
            f" {counted(len(self._shots), 'shot')}, {_dominoes(len(self._dominoes))}"
        )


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
