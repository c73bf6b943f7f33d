"""Buttons that save a file to the reader's machine, or open one from it."""

import base64
from collections.abc import Callable
from html import escape
from typing import Any

import traitlets

from ...notation.text import MAX_BYTES
from .views import Scripted, asset


class FileButton(Scripted):
    """A button that calls `press`: with a chosen file's bytes if it `opens`, or else with nothing.

    Files travel as text in messages, so the same code serves JupyterLab and the site.
    """

    _esm = asset("files.js")
    opens = traitlets.Bool().tag(sync=True)
    limit = traitlets.Int(MAX_BYTES + 1).tag(sync=True)

    def __init__(self, label: str, press: Callable[..., None], opens: bool = False) -> None:
        art = f'<button class="bs-button">{escape(label)}</button>'
        super().__init__("file", art=art, opens=opens)
        self.label, self._press = label, press
        self._pieces: list[str] = []

    def _hear(self, content: dict[str, Any]) -> None:
        if not self.opens:
            self.act(self._press)
            return
        self._pieces.append(content["data"])
        if not content.get("more"):
            data, self._pieces = "".join(self._pieces), []
            self.act(lambda: self._press(base64.b64decode(data)))

    def download(self, name: str, text: str) -> None:
        """Have the browser save a text file."""
        self.send({"name": name, "text": text})
