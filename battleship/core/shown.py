"""How the things of the game show themselves in a notebook."""

from collections.abc import Callable
from typing import Any

draw: Callable[[object], Any] = NotImplemented
"""Makes a picture. The game has no pictures of its own, so the package sets this."""


class ShownAsBoard:
    """Shown as a board when it is the last line of a cell."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = draw(self)._repr_mimebundle_(**options)
        return {**data, "text/plain": repr(self)}, metadata
