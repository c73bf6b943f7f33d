"""The review of a finished game."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..match import Match
from ..match.review import HEADINGS, Judged, review, verdict
from ..plots.scene import chances_scene
from .parts import controls
from .parts.console import Act
from .parts.views import BoardView


class ReviewPanel:
    """One side's shots, each against the best chance, with the map that it was fired from."""

    def __init__(self, act: Act, pick_side: Callable[[int], None]) -> None:
        self.judged: list[Judged] = []
        self.side: int | None = None
        self._shot = 0
        self._sides = controls.choice(
            "Whose shots", [], act(lambda name: pick_side(self._sides.options.index(name)))
        )
        self._slider = controls.slider("Shot", act(self._pick_shot))
        self._board = BoardView()
        self._caption, self._table = controls.html(), controls.html()
        shot = controls.column(self._slider, self._board, self._caption)
        self.box = controls.styled(controls.desk(shot, self._sides, self._table), "review")

    def _pick_shot(self, shot: int) -> None:
        self._shot = shot

    def job(self, match: Match, side: int, say: Callable[[str], None]) -> Iterator[None]:
        """Open the review, and return the work of filling it in, a shot at a step."""
        self.side, self.judged, self._shot = side, [], 0
        log = match.views[side].log

        def steps() -> Iterator[None]:
            for judged in review(log, match.setup.rules):
                self.judged.append(judged)
                yield
            say(verdict(self.judged, len(log)))

        return steps()

    def show(self, match: Match | None) -> None:
        """Draw the review so far, or hide it if none is open."""
        controls.show_if(match and self.side is not None, self.box)
        scene, caption = None, ""
        if match and self.side is not None:
            self._sides.options = match.setup.names
            self._sides.index = self.side
            self._slider.max = max(len(self.judged) - 1, 0)
            self._slider.value = self._shot
            self._table.value = controls.scrolling_table(
                "Review", HEADINGS, map(Judged.cells, self.judged)
            )
            if self.judged:
                answer, before = judged = self.judged[self._shot]
                scene = chances_scene(
                    before.rules.board, before.log, before.chances, "Chances", before.errors
                )
                scene = replace(scene, rings=[answer.square])
                caption = "Shot {} (ringed): {}. Its chance was {}; best was {}."
                caption = caption.format(*judged.cells())
        if scene:
            self._board.show(scene)
        else:
            self._board.blank()
        self._caption.value = controls.paragraph(caption)
