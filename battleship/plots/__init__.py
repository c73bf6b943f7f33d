"""Pictures and tables for a notebook. Start with `Scene` and `draw` for boards, and with `Chart`.

A picture is made in three steps. You describe it (`scene`, `charts` and `marks`, `trees`). The
description becomes a list of four kinds of plain shape (`shapes`). Then matplotlib draws those
where it is installed (`ink`), and elsewhere they become SVG (`svg`), so a picture looks the same in
a notebook, in a page and on paper. Only `chart` and the class `Picture` need matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .scene import Scene, chances_scene

if TYPE_CHECKING:
    from .boards import draw
    from .charts import Chart, Rows
    from .listings import source
    from .marks import Bars, Curve, Dots, Guide, Histogram, Interval, Note
    from .media import chart
    from .picture import Picture
    from .prose import table
    from .stepper import Stepper
    from .trees import tree

__all__ = [
    "Bars",
    "Chart",
    "Curve",
    "Dots",
    "Guide",
    "Histogram",
    "Interval",
    "Note",
    "Picture",
    "Rows",
    "Scene",
    "Stepper",
    "chances_scene",
    "chart",
    "draw",
    "source",
    "table",
    "tree",
]
# Loaded only when a name is asked for, so that an instrument starts without them.
_MODULES = ("prose", "media", "boards", "marks", "charts", "trees", "stepper", "listings")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    if name == "Picture":
        from .media import SvgPicture, has_matplotlib

        return import_module(".picture", __name__).Picture if has_matplotlib() else SvgPicture
    modules = (import_module(f".{module}", __name__) for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
