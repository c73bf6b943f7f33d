"""Hand-ins as they arrive: a folder or a zip, in which every file is accounted for."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...core.errors import BattleshipError
from ...notation.text import decoded
from .senders import Origin, labels, origin
from .unpacking import SetAside, Unpacked

_KINDS = (".py", ".ipynb", ".txt")


class HandIn(NamedTuple):
    """One file of a pupil's work. A pupil who sent two has two.

    Attributes:
        name: A short label, which no other hand-in has.
        who: All that identifies the sender: names and numbers, or else the folder or file's name.
        file: Its path inside the folder or zip.
        text: Its source. For a notebook, the code cells joined.
        cells: The text of every cell, markdown included. Any other file is one cell.
        data: The files beside it, by the paths that its code would use.
        code: A notebook's code cells. None for any other file.
    """

    name: str
    who: str
    file: str
    text: str
    cells: list[str]
    data: dict[str, bytes]
    code: list[str] | None


class Arrivals(NamedTuple):
    """Each file is in one of these lists.

    Attributes:
        handins: The work.
        refused: Files that a pupil may have meant as work.
        skipped: The rest: data for a hand-in, receipts, earlier attempts and system files.
    """

    handins: list[HandIn]
    refused: list[SetAside]
    skipped: list[SetAside]


def collect(
    path: str | Path, taken: Collection[str] = (), apart_from: Collection[str | Path] = ()
) -> Arrivals:
    """Read a folder or a zip of hand-ins. No code is run.

    None is given a name in `taken`. The files in `apart_from` are the teacher's, and are not read.
    """
    unpacked = Unpacked(Path(path), apart_from)
    found = Arrivals([], unpacked.refused, unpacked.skipped)
    wrapper = _wrapper(unpacked.files)
    senders: dict[str, dict[str, Origin]] = defaultdict(dict)
    for file in sorted(unpacked.files):
        source = origin(file.removeprefix(wrapper))
        senders[source.sender][file] = source
    choices = []
    for sender, sent in senders.items():
        full_name, current = _current(sent, unpacked.files, found)
        for handin in _work(current, unpacked.files, found):
            source = current[handin.file]
            name, own = full_name or source.name, PurePosixPath(source.file)
            who = f"{full_name} {sender}".strip() or source.name
            # With its suffix, a spreadsheet cannot take 007 or jan12 for a number or a date.
            first = name + own.suffix if sender and re.search(r"\d", name) else name
            longer = [f"{name}/{own.parent.name or own.name}", f"{name}/{own.name}", who]
            choices.append([first, *(longer if sender else [name] * 3)])
            found.handins.append(handin._replace(who=who))
    names = zip(found.handins, labels(choices, taken), strict=True)
    handins = [handin._replace(name=name) for handin, name in names]
    return Arrivals(handins, sorted(found.refused), sorted(found.skipped))


def _is_work(file: str) -> bool:
    return file.lower().endswith(_KINDS)


def _wrapper(files: Collection[str]) -> str:
    """The folders that hold the whole class, as when a folder is zipped."""
    work, wrapper = [file for file in files if _is_work(file)], ""
    while len(work) > 1:
        top = work[0].partition("/")[0] + "/"
        by_platform = origin(f"{top}file").sender != top[:-1]
        if by_platform or not all(file.startswith(top) for file in work):
            break
        work, wrapper = [file.removeprefix(top) for file in work], wrapper + top
    return wrapper


def _current(
    sent: dict[str, Origin], files: dict[str, bytes], found: Arrivals
) -> tuple[str, dict[str, Origin]]:
    """The name on a sender's receipt, if any, and their files less any that were sent again."""
    latest = max((source.attempt for source in sent.values() if source.file), default="")
    newest = {source.file: source.upload for source in sorted(sent.values())}
    name, current = "", {}
    for file, source in sent.items():
        if not source.file and source.attempt > latest:
            found.refused.append(SetAside(file, "it is a receipt for an attempt with no file"))
        elif not source.file:
            found.skipped.append(SetAside(file, "a receipt"))
            line = re.match(r"\W*Name: *(.*\S) *\(", files[file][:200].decode(errors="replace"))
            name = line[1] if line else name
        elif source.attempt < latest or source.upload < newest[source.file]:
            found.skipped.append(SetAside(file, "an earlier attempt"))
        else:
            current[file] = source
    return name, current


def _work(sent: dict[str, Origin], files: dict[str, bytes], found: Arrivals) -> list[HandIn]:
    """One sender's hand-ins, or the loose ones, each with its data."""
    read, reasons = {}, dict.fromkeys(sent, "it is not a .py, .ipynb or .txt file")
    for file in filter(_is_work, sent):
        try:
            read[file] = _read(file, decoded(files[file]))
        except BattleshipError as error:
            reasons[file] = str(error)
    data = set()
    for file, handin in read.items():
        folder = sent[file].file[: sent[file].file.rfind("/") + 1]
        quoted = set(re.findall(r"""(?<=["'/])[^"'/\n]+(?=["'])""", handin.text))
        imported = re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", handin.text)
        for other, source in sent.items():
            if other == file or not source.file.startswith(folder):
                continue
            path = source.file.removeprefix(folder)
            named = PurePosixPath(path).name in quoted and not path.endswith((".py", ".ipynb"))
            module = bool(source.sender) and path in (f"{name}.py" for name in imported)
            if named or source.sender:
                handin.data[path] = files[other]
            if file not in data and (named or module):
                data.add(other)
    found.skipped.extend(SetAside(file, "data for a hand-in") for file in data)
    found.refused.extend(SetAside(file, reasons[file]) for file in sent.keys() - read.keys() - data)
    return [handin for file, handin in read.items() if file not in data]


def _read(file: str, text: str) -> HandIn:
    text = re.sub(r"\r+\n?", "\n", text.removeprefix("\ufeff"))
    if not file.lower().endswith((".ipynb", ".ipynb.txt")):
        return HandIn("", "", file, text, [text], {}, None)
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BattleshipError("it is not a whole notebook; save it again from Jupyter") from None
    code = [source for kind, source in cells if kind == "code"]
    return HandIn("", "", file, "\n".join(code), [source for _, source in cells], {}, code)
