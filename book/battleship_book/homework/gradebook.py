"""What marking writes: a gradebook, and a page for each student."""

from collections.abc import Sequence
from html import escape

from battleship.notation.spreadsheets import csv_text
from battleship.plots import svg
from battleship.plots.boards import side_by_side
from battleship.plots.scene import Scene

from .course import Homework
from .judges import FULL
from .marking import Marked

_STYLE = (
    "body{font:1rem/1.5 system-ui,sans-serif;max-width:42rem;margin:auto;padding:1rem}"
    "section{border-top:1px solid #888;break-inside:avoid}"
    "pre{white-space:pre-wrap;overflow-wrap:anywhere;background:#f2f2f2;padding:.5rem}"
)


def out_of(homework: Homework) -> int:
    """The most that parts a and b can earn."""
    return 2 * FULL * len(homework.kinds)


def gradebook(homework: Homework, scripts: Sequence[Marked]) -> str:
    """A row for each student, with their written arguments. What is not marked stays blank."""
    kinds = list(enumerate(homework.kinds, 1))
    marked = {f"{n}{letter}": kind for n, kind in kinds for letter in "ab"}
    written = {f"{n}c": kind for n, kind in kinds}
    headings = ["Name", "ID", "Email", "Sheet", "Status", "Total", "Out of"]
    headings += [*(f"{x} {kind}" for x, kind in (marked | written).items()), "File", "Notes"]
    rows: list[list[object]] = []
    for script in scripts:
        row: list[object] = [*script.issue.student, script.issue.code, script.status]
        row += [script.total, out_of(homework)] if script.files else ["", ""]
        row += (script.marks[label].marks if label in script.marks else "" for label in marked)
        row += (script.answers.get(label, "") for label in written)
        rows.append([*row, "\n".join(script.files), "\n".join(script.notes)])
    return "\ufeff" + csv_text(headings, rows)  # without this mark, Excel garbles accented names


def feedback_page(homework: Homework, script: Marked) -> str:
    """A page that needs no other file, and names no other student."""
    title = escape(f"{script.issue.student.name}: sheet {script.issue.code}")
    so_far = " so far" if FULL * len(script.marks) < out_of(homework) else ""
    total = f"{script.total} out of {out_of(homework)}{so_far} for parts a and b."
    body = [f"<h1>{title}</h1><p>{total}</p>"]

    def asked(label: str, question: str) -> str:
        given = f"<pre>{escape(script.answers[label])}</pre>" if label in script.answers else ""
        return f"<p><b>{label}.</b> {escape(question)}</p>{given}"

    for number, problem in enumerate(homework.problems(script.issue), 1):
        body.append(f"<section><h2>Problem {number}</h2><p>{escape(problem.setting)}</p>")
        for label, part in ((f"{number}a", problem.a), (f"{number}b", problem.b)):
            body.append(asked(label, part.question))
            if label not in script.marks:
                body.append("<p>For your teacher to mark: the program could not be sure of it.</p>")
                continue
            marks, comment, scene = script.marks[label]
            right = f" A right answer is {part.answer}." if marks < FULL else ""
            body.append(f"<p><b>{marks} of {FULL}.</b> {escape(comment + right)}</p>")
            body.append(_drawn(scene or problem.solved) if marks < FULL else "")
        argued = "For your teacher to read" if f"{number}c" in script.answers else "Not answered"
        body.append(f"{asked(f'{number}c', problem.argue)}<p>{argued}.</p></section>")
    return (
        '<!doctype html><html lang="en-GB"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>\n" + "\n".join(body) + "</html>\n"
    )


def _drawn(scene: Scene | None) -> str:
    return svg.document(side_by_side([scene], 1)) if scene else ""
