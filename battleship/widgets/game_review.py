"""The review of a finished game."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..match import Match
from ..match.review import HEADINGS, Judged, review, verdict
from ..plots.scene import Scene, chances_scene
from .parts import board_view, ui


class ReviewPanel:
    """One side's shots, each against the best chance, with the map that it was fired from.

    Attributes:
        side: Whose shots are reviewed, or None while the review is closed.
        judged: The shots that have been judged so far.
    """

    def __init__(self, match: Callable[[], Match], pick_side: Callable[[int], None]) -> None:
        self.judged: list[Judged] = []
        self.side: int | None = None
        self._match, self._shot = match, 0
        sides = ui.choice(
            "Whose shots",
            lambda: match().setup.names,
            lambda: match().setup.names[self.side or 0],
            lambda name: pick_side(match().setup.names.index(name)),
        )
        shot = ui.column(
            ui.slider("Shot", 0, lambda: len(self.judged[1:]), *ui.attribute(self, "_shot")),
            ui.when(lambda: self.judged, board_view(self._scene)),
            ui.when(lambda: self.judged, ui.words(self._caption)),
        )
        desk = ui.styled(ui.desk(shot, sides, ui.html(self._table)), "review")
        self.box = ui.when(lambda: self.side is not None, desk)

    def job(self, side: int, say: Callable[[str], None]) -> Iterator[None]:
        """Open the review, and return the work of filling it in, a shot at a step."""
        self.side, self.judged, self._shot = side, [], 0

        def steps() -> Iterator[None]:
            match = self._match()
            for judged in review(match.views[side].log, match.setup.rules, match.salvoes[side]):
                self.judged.append(judged)
                yield
            say(self.findings())

        return steps()

    def findings(self) -> str:
        """What the shots that have been judged show."""
        return verdict(self.judged, len(self._match().views[self.side or 0].log))

    def _scene(self) -> Scene:
        answer, known, *_ = self.judged[self._shot]
        scene = chances_scene(known.rules.board, known.log, known.chances, "Chances", known.errors)
        return replace(scene, rings=[answer.square])

    def _caption(self) -> str:
        cells = self.judged[self._shot].cells()
        return "Shot {} (ringed): {}. Its chance was {}; best was {}.".format(*cells)

    def _table(self) -> str:
        return ui.scrolling_table("Review", HEADINGS, map(Judged.cells, self.judged))
