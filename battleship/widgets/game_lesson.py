"""What the learner has learned of the player, shown between games."""

from collections.abc import Callable
from functools import lru_cache

from ..match import Series, lessons
from ..plots.scene import Scene
from .parts import board_view, ui

# A lesson is asked for at each step of a drag, and changes only between games.
_as_map, _in_words = lru_cache(1)(lessons.as_map), lru_cache(1)(lessons.in_words)


def lesson_panel(series: Callable[[], Series], forget: Callable[[], None]) -> ui.Widget:
    """A sentence, a map, and a button that makes it forget; if it is the next opponent."""

    def chart() -> Scene:
        return _as_map(series().learned, series().setup.rules)

    def has_map() -> bool:
        return bool(series().learned.fleets_on(series().setup.rules.board))

    panel = ui.column(
        ui.words(lambda: _in_words(series().learned, series().setup.rules)),
        ui.when(has_map, board_view(chart)),
        ui.when(has_map, ui.words(lambda: chart().title)),
        ui.row(ui.when(lambda: series().learned.seen, ui.button("Make it forget", forget))),
    )
    ui.styled(panel, "lesson")
    return ui.when(lambda: series().setup.learns and not series().under_way, panel)
