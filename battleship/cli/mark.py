"""`battleship mark`."""

import argparse
import json
from itertools import count
from pathlib import Path

from ..core.errors import BattleshipError
from ..core.rules import Rules
from ..notation import read_file
from .output import deliver, make_folder

HELP = "mark homework without running it, and write a gradebook and each student's feedback"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="the hand-ins: a folder or a zip")
    parser.add_argument(
        "--key", help="the homework's folder, or its key.json; default: the one here"
    )
    parser.add_argument("--out", metavar="FOLDER", default="marks", help="default: marks")


def run(args: argparse.Namespace, rules: Rules) -> int:
    from ..classroom.handins.arrivals import receive
    from ..classroom.handins.faults import one_line
    from ..classroom.homework.course import read_key
    from ..classroom.homework.gradebook import feedback_page, gradebook, out_of
    from ..classroom.homework.marking import mark_all

    homework = read_file(_key(args.key), read_key)
    sent, skipped = receive(args.folder)
    rows, unmarked, superseded = mark_all(homework, sent)
    skipped = sorted([*skipped, *superseded])
    marked = [row for row in rows if row.files]
    present = [row for row in rows if row.status != "missing"]
    missing = [row.issue.student for row in rows if row.status == "missing"]
    # An earlier gradebook may hold the teacher's own marks by now.
    folders = (Path(f"{Path(args.out)}-{n}" if n > 1 else args.out) for n in count(1))
    out = next(x for x in folders if not (x / "gradebook.csv").exists())
    make_folder(out / "feedback")
    files = {out / "gradebook.csv": gradebook(homework, rows)}
    files |= {out / f"feedback/{x.issue.stem}.html": feedback_page(homework, x) for x in marked}
    lines = [f"Marked {len(marked)} of {len(homework.issues)}, each out of {out_of(homework)}."]
    for row in present:
        lines.append(f"{row.total if row.files else '-':>4}  {row.issue.student}")
        lines += (f"        Check: {one_line(note)}" for note in row.notes)
    lines += (f"Missing: {student}" for student in missing)
    lines += (one_line(f"Not marked: {file}: {why}") for file, why in unmarked)
    lines += (one_line(f"Passed over: {file}: {why}") for file, why in skipped)
    lines.append(f"The gradebook and the feedback are in {out}. Parts c are for you to read.")
    report = {
        "out_of": out_of(homework),
        "marked": [
            x.issue.student._asdict()
            | {"sheet": x.issue.code, "file": "".join(x.files[:1]), "files": x.files}
            | {"total": x.total, "notes": x.notes}
            | {"marks": {label: mark.marks for label, mark in x.marks.items()}}
            for x in present
        ],
        "missing": [student._asdict() for student in missing],
        "unmarked": [{"file": file, "reason": why} for file, why in unmarked],
        "skipped": [{"file": file, "reason": why} for file, why in skipped],
        "files": [*map(str, files)],
    }
    deliver(json.dumps(report) if args.json else "\n".join(lines), files)
    return 0


def _key(given: str | None) -> Path:
    from ..classroom.homework.course import KEY_FILE

    if given:
        within = (Path(given, name) for name in (KEY_FILE, Path(KEY_FILE).name))
        return next((path for path in within if path.exists()), Path(given))
    found = sorted([*Path().glob(KEY_FILE), *Path().glob(f"*/{KEY_FILE}")])
    if len(found) != 1:
        here = " and ".join(str(path.parents[1]) for path in found) or "none"
        raise BattleshipError(f"name the homework's folder with --key; this folder has {here}")
    return found[0]
