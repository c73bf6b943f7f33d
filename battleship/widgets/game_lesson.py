"""What the learner has learned of the player, shown between games."""

from collections.abc import Callable

from ..match import Series, lessons
from .parts import controls
from .parts.views import BoardView


class LessonPanel:
    """A sentence, a map, and a button that makes it forget."""

    def __init__(self, forget: Callable[[], None]) -> None:
        self._words, self._caption, self._map = controls.html(), controls.html(), BoardView()
        self._forget = controls.button("Make it forget", forget)
        self._drawn: object = None
        self.box = controls.styled(
            controls.column(self._words, self._map, self._caption, controls.row(self._forget)),
            "lesson",
        )

    def show(self, series: Series) -> None:
        """Draw it if the next game is against the learner, and otherwise hide it."""
        wanted = series.setup.learns and not series.under_way
        learner, rules = series.learned, series.setup.rules
        controls.show_if(wanted, self.box)
        if not wanted or self._drawn == (learner, rules):  # it is asked at each step of a drag
            return
        self._drawn, scene = (learner, rules), lessons.as_map(learner, rules)
        self._words.value = controls.paragraph(lessons.in_words(learner, rules))
        self._caption.value = controls.paragraph(scene.title)
        self._map.show(scene)
        controls.show_if(learner.fleets_on(rules.board), self._map, self._caption)
        controls.show_if(learner.seen, self._forget)
