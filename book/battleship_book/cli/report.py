"""What a command hands to `main`."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Report(NamedTuple):
    """What a command has to give: `words` for people, or `data` for `--json`, and its files."""

    words: str
    data: object
    files: Mapping[Any, str | bytes] = {}
    status: int = 0
    names_its_files: bool = False
