"""Who sent a file, as its path tells, and a short name for each sender."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .faults import one_line

MAX_NAME = 28
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<task>.+)_(?P<name>[^_]+)_attempt_(?P<when>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
_CANVAS = re.compile(
    r"(?P<name>[^_.\s]+)_((LATE|late)_)?(?P<id>\d+)_(?P<when>\d{3,})_(?P<file>.+\..+)"
)


class Origin(NamedTuple):
    """What a path tells.

    Attributes:
        sender: The same for all of one pupil's files. Empty for a loose file.
        name: What to call the pupil.
        file: The path as the pupil knew it. Empty for a Blackboard receipt.
        attempt: Blackboard's time of the attempt, which sorts as text.
        upload: Canvas's number for the file, which is higher for a later one.
    """

    sender: str
    name: str
    file: str
    attempt: str = ""
    upload: int = 0


def origin(path: str) -> Origin:
    """Read a path as Moodle, Blackboard or Canvas writes it, or as a pupil's folder and file."""
    parts = path.split("/")
    for depth, part in enumerate(parts):
        below = parts[depth + 1 :]
        if found := _MOODLE.fullmatch(part):
            file = "/".join(filter(None, [found["file"], *below]))
            return Origin(f"{found['name']} {found['id']}", found["name"], file)
        if found := _BLACKBOARD.fullmatch(part):
            file = "/".join([found["file"] or "", *below])
            return Origin(f"{found['task']} {found['name']}", found["name"], file, found["when"])
        found = _CANVAS.fullmatch(part)
        if found and not re.fullmatch(r"\d\d?_(19|20)\d\d", f"{found['id']}_{found['when']}"):
            file = re.sub(r"-\d\d?(?=\.\w+$)", "", found["file"])  # added to a name sent before
            sender = f"{found['name']} {found['id']}"
            return Origin(sender, found["name"], "/".join([file, *below]), "", int(found["when"]))
    if len(parts) == 1:
        return Origin("", path, path)
    return Origin(parts[0], re.sub(r"(?i)\.zip$", "", parts[0]), "/".join(parts[1:]))


def labels(choices: Sequence[Sequence[str]], taken: Collection[str]) -> list[str]:
    """For each list of names, the first that nobody else would choose, or else a numbered one."""
    rounds = [_shortened(column) for column in zip(*choices, strict=True)]
    counts = [Counter(name.casefold() for name in names) for names in rounds]
    used, chosen = {name.casefold() for name in taken}, []
    for options in zip(*rounds, strict=True):
        own = [n for n, count in zip(options, counts, strict=True) if count[n.casefold()] == 1]
        numbered = (f"{options[0]} ({number})" for number in range(1, len(used) + 2))
        name = next(name for name in (*own, *numbered) if name.casefold() not in used)
        used.add(name.casefold())
        chosen.append(name)
    return chosen


def _shortened(names: Sequence[str]) -> list[str]:
    """Long names lose the words that they all share, and then if need be their middles."""
    words = {name: re.split(r"[\s_]+", name) for name in names if len(name) > MAX_NAME}
    shared = set.intersection(*map(set, words.values())) if len(words) > 1 else set()
    kept = {name: [word for word in words[name] if word not in shared] for name in words}
    short = (one_line(" ".join(kept.get(name, [])) or name) for name in names)
    return [name if len(name) <= MAX_NAME else f"{name[:13]}…{name[-14:]}" for name in short]
