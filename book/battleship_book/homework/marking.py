"""Marking a class: a student's files are read together, and every doubt is noted in their row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from battleship.core.errors import BattleshipError

from ..handins.arrivals import Sent
from ..handins.unpacking import SetAside
from .course import Homework, Issue
from .judges import Credit
from .labels import Written, read_answers
from .owners import owners
from .papers import wording
from .questions import Problem
from .readings import credit

_SENTENCE = re.compile(r"(?:[^\W\d_],? ?){25}")


@dataclass
class Marked:
    """A student's row. `answers` and `marks` go by labels such as 1a.

    A part that is left for the teacher has no entry in `marks`, and has a note.
    """

    issue: Issue
    files: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    marks: dict[str, Credit] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        """The marks given so far for parts a and b."""
        return sum(mark.marks for mark in self.marks.values())

    @property
    def status(self) -> str:
        """`check` if the teacher must look, or else `marked` or `missing`."""
        return "check" if self.notes else "marked" if self.files else "missing"


class Marking(NamedTuple):
    """A row for every student, and the files that count for nobody."""

    rows: list[Marked]
    unmarked: list[SetAside]
    superseded: list[SetAside]


def mark_all(homework: Homework, files: Sequence[Sent]) -> Marking:
    """Mark what a class sent."""
    rows = {issue: Marked(issue) for issue in homework.issues}
    marking = Marking(list(rows.values()), [], [])
    work: dict[Issue, list[tuple[Sent, list[Written]]]] = defaultdict(list)
    for sent, owner, doubt, concerns in owners(homework, files):
        unread, written = sent.unread, []
        if owner and not unread:
            issued = wording(homework.problems(owner))
            try:
                written = _answers_in(sent, issued)
            except BattleshipError as error:
                unread = str(error)
        if owner and written:
            work[owner].append((sent, written))
            note = doubt and f"{sent.file}: {doubt}."
        else:
            marking.unmarked.append(SetAside(sent.file, unread or doubt))
            note = f"{sent.file} is not marked: {unread or doubt}."
        for issue in filter(None, {owner, *concerns} if note else ()):
            rows[issue].notes.append(note)
    for issue, own in work.items():
        answers = _together(rows[issue], own)
        _judge(rows[issue], homework.problems(issue), answers)
        earlier = (sent.file for sent, _ in own if sent.file not in rows[issue].files)
        marking.superseded.extend(SetAside(file, "an earlier attempt") for file in earlier)
    return marking


def _answers_in(sent: Sent, issued: Sequence[str]) -> list[Written]:
    written = read_answers(sent.cells, issued)
    if not any(x.text for x in written):
        raise BattleshipError("no answer was found; each needs a label, such as 1a")
    return written


def _together(row: Marked, own: list[tuple[Sent, list[Written]]]) -> dict[str, list[Written]]:
    """The answers in all of a student's files. For each part, the last attempt at it counts."""
    latest: dict[str, str] = defaultdict(str)
    for sent, written in own:
        for label in {x.label for x in written if x.text}:
            latest[label] = max(latest[label], sent.origin.attempt)
    answers: dict[str, list[Written]] = defaultdict(list)
    for sent, written in own:
        attempt = sent.origin.attempt
        current = [x for x in written if not (x.text and "" < attempt < latest[x.label])]
        if labels := ", ".join(dict.fromkeys(x.label for x in current if x.text)):
            row.files.append(sent.file)
            for x in current:
                answers[x.label].append(x)
            if "" < attempt < max(latest.values()):
                row.notes.append(f"{labels}: taken from an earlier attempt, {sent.file}.")
    return answers


def _judge(row: Marked, problems: Sequence[Problem], found: dict[str, list[Written]]) -> None:
    """Mark each part that can be read, and leave a note on each that cannot."""
    given = {label: own for label in found if (own := [x for x in found[label] if x.text])}
    parts = {f"{n}{x}": getattr(p, x) for n, p in enumerate(problems, 1) for x in "ab"}
    arguments = [f"{number}c" for number in range(1, len(problems) + 1)]
    for label, answers in given.items():
        try:
            if label in parts:
                row.marks[label] = credit(parts[label], answers)
            elif label not in arguments:
                raise BattleshipError("it is not on the sheet")
        except BattleshipError as error:
            row.notes.append(f"{label} is left for you: {error}. It says: {_joined(answers)}")
    # A label that is in doubt may be only a line of the argument above it, which then keeps it.
    for label in given.keys() - arguments:
        for answer in given[label]:
            answer.doubtful = label not in row.marks or len(given[label]) > 1
    row.answers = {label: _joined(answers) for label, answers in given.items()}
    blank = [label for label in parts if label not in given]
    row.marks |= dict.fromkeys(blank, Credit(0, "No answer was found."))
    row.notes += _unlabelled(found, blank, [label for label in arguments if label not in given])


def _unlabelled(
    found: dict[str, list[Written]], blank: list[str], unargued: list[str]
) -> Iterator[str]:
    """Notes on parts that seem unanswered, where the answer may only have lost its label."""
    stray = (line for own in found.values() for x in own for line in x.nearby)
    figures = any(re.search(r"\d", line) for line in stray)
    if unfound := [label for label in blank if figures or label not in found]:
        yield f"No answer was found to {', '.join(unfound)}."
    for label in unargued:
        parts = [*found.get(f"{label[:-1]}a", []), *found.get(f"{label[:-1]}b", [])]
        text = "\n".join(line for x in parts for line in x.lines[1:] + x.nearby).strip()
        if _SENTENCE.search(text):
            yield f"{label} was not found, but may be this: {text}"


def _joined(answers: Sequence[Written]) -> str:
    return "\n\n".join(dict.fromkeys(answer.text for answer in answers))
