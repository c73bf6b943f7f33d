"""Results in order, and their ranking as a picture."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import TYPE_CHECKING

from ..plots import Guide, Interval, Rows
from ..plots.media import rendered
from ..plots.scales import TEXT
from ..plots.shapes import Drawing, Label, placed
from .trials.ranking import Standing, standings

if TYPE_CHECKING:
    from ..plots import Picture

__all__ = ["leaderboard", "standings"]

_MAX_NAME = 34  # a hand-in's name, and a number to tell it from another
_COLUMN, _GUTTER = 17, 1  # their widths, in rows


def leaderboard(
    ranking: Sequence[Standing], starred: Collection[str] = (), unwritten: Collection[str] = ()
) -> "Picture":
    """Each entry's gap to the leader, with its paired 95% interval, and its mean beside it.

    A hollow mark is an entry that these games cannot tell from the leader. A long ranking is set
    in columns, to fit a screen. `starred` names the entries that import a built-in player, and
    `unwritten` those whose names no font can write.
    """
    level = ranking[0].level if ranking else []
    rows = []
    for place, result, behind, _ in ranking:
        name = "(see the table)" if result.strategy in unwritten else _short(result.strategy)
        name = f"{place}. {name} *" if result.strategy in starred else f"{place}. {name}"
        hollow = any(result is other for other in level)
        note = f"mean {result.estimate}"
        rows.append(Interval(behind, name, note=note, hollow=hollow, colour="blue"))
    # The number of columns that lets the text be largest on a screen of 16 by 9.
    columns = min(range(1, 6), key=lambda n: max(n * _COLUMN / 16, ceil(len(rows) / n) / 9))
    if columns == 1:
        label = "Shots behind the leader, with paired 95% intervals"
        parts = [Rows(label, *rows, Guide(x=0), width=7.5).drawing()]
    else:
        each, ends = ceil(len(rows) / columns), [0, *(x for row in rows for x in row.xs)]
        room = max((max(ends) - min(ends)) / 20, 0.5)
        span, label = (min(ends) - room, max(ends) + room), "Shots behind, with 95% intervals"
        parts = [
            Rows(label, *rows[first : first + each], Guide(x=0), x_range=span, width=5).drawing()
            for first in range(0, len(rows), each)
        ]
    shapes, width, height = list(parts[0].shapes), parts[0].width, parts[0].height
    for part in parts[1:]:
        shapes += [placed(shape, width + _GUTTER, 0) for shape in part.shapes]
        width += _GUTTER + part.width
    if starred:
        shapes.append(Label(0.5, height + 0.2, "* imports a built-in player", TEXT, anchor="start"))
        height += 0.7
    said = "; ".join(part.description for part in parts)
    return rendered(Drawing(shapes, width, height, parts[0].inches, said))


def _short(name: str) -> str:
    return name if len(name) <= _MAX_NAME else name[: _MAX_NAME - 1] + "…"
