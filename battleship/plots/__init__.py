"""Pictures and tables for a notebook.

A picture is a description that becomes shapes. Matplotlib draws them where it is installed, and
elsewhere they become SVG. Only `chart` and the class `Picture` need matplotlib.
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
# Loaded when first asked for, so that an instrument starts without them.
_LAZY = {
    **dict.fromkeys(["Bars", "Dots", "Guide", "Histogram", "Interval", "Curve", "Note"], "marks"),
    "Chart": "charts",
    "Picture": "picture",
    "Rows": "charts",
    "Stepper": "stepper",
    "chart": "media",
    "draw": "boards",
    "source": "listings",
    "table": "prose",
    "tree": "trees",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(name)
    if name == "Picture":
        from .media import SvgPicture, has_matplotlib

        if not has_matplotlib():
            return SvgPicture
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)
