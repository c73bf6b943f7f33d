"""A place to type Python."""

from collections.abc import Callable
from html import escape
from typing import Any

import traitlets

from .views import Scripted, asset


class CodeEditor(Scripted):
    """A text area, which the site swaps for its editor on first use.

    Each change is passed to `take`, and Ctrl+Enter calls `run`.
    """

    _esm = asset("code_editor.js")
    description = traitlets.Unicode("Your code").tag(sync=True)
    code = traitlets.Unicode().tag(sync=True)
    blamed = traitlets.Int().tag(sync=True)
    locked = traitlets.Bool().tag(sync=True)

    def __init__(self, code: str, take: Callable[[str], None], run: Callable[[], None]) -> None:
        plain = 'spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"'
        art = f'<textarea aria-label="Your code" {plain}>\n{escape(code)}</textarea>'
        super().__init__("code", art=art, code=code)
        self.take, self._run = take, run
        self.observe(lambda _: self.act(lambda: take(self.code)), "code")

    @property
    def value(self) -> str:
        """Its code, by the name that other boxes use."""
        return self.code

    def _hear(self, content: dict[str, Any]) -> None:
        if not self.locked:
            self.code = content["code"]  # the last keystroke may still be on its way
            self.act(self._run)
