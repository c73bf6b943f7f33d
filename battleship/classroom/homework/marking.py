"""Whose each hand-in is, and what it earns."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...core.errors import BattleshipError
from ..handins.arrivals import HandIn
from .course import CODE, Homework, Issue
from .judges import Credit, Part
from .papers import wording
from .students import words
from .typed import read_answers


class Marked(NamedTuple):
    """A student's marked work. `answers` and `marks` go by labels such as 1a."""

    issue: Issue
    file: str
    answers: dict[str, str]
    marks: dict[str, Credit]
    notes: list[str]

    @property
    def total(self) -> int:
        """The marks for parts a and b."""
        return sum(mark.marks for mark in self.marks.values())


def mark_all(
    homework: Homework, handins: Iterable[HandIn]
) -> tuple[dict[Issue, Marked], list[tuple[str, str]]]:
    """Each student's best script, and every other file with the reason that it does not count."""
    scripts: dict[Issue, list[Marked]] = {}
    unmarked: list[tuple[str, str]] = []
    for handin in handins:
        issue, notes = _owner(homework.issues, handin)
        script = issue and _script(homework, issue, handin, notes)
        if script and script.answers:
            scripts.setdefault(script.issue, []).append(script)
        else:
            why = "no answer was found; each needs a label, such as 1a:" if issue else notes[0]
            unmarked.append((handin.file, why))
    for issue, own in scripts.items():
        own.sort(key=lambda script: (-script.total, -len(script.answers)))
        why = f"{issue.student} also handed in {own[0].file}, which earns at least as much"
        unmarked += ((script.file, why) for script in own[1:])
        if len(own) > 1:
            own[0].notes.append(f"The best of {len(own)} files.")
    return {issue: own[0] for issue, own in scripts.items()}, unmarked


def _owner(issues: Sequence[Issue], handin: HandIn) -> tuple[Issue | None, list[str]]:
    """The platform's word counts for more than the code, so a copied file meets the wrong sheet."""
    codes = {code.upper() for code in CODE.findall("\n".join([handin.file, *handin.cells]))}
    coded = [issue for issue in issues if issue.code in codes]
    who = f"{handin.who} {handin.file}"
    for issue in coded:  # the name that we gave the file says no more than its code does
        who = " ".join(words(who)).replace(" ".join(words(issue.stem)), " ")
    named = _named(issues, who)
    found = [issue for issue in coded if issue in named] or named or coded
    if len(found) != 1:
        whose = " or ".join(str(issue.student) for issue in found)
        whose = f"it could be from {whose}" if found else "it names no student or sheet in this key"
        return None, [f"{whose}; put the sheet's code in the file's name"]
    others = [f"It has the code of {x.student}'s sheet." for x in coded if x != found[0]]
    strange = [f"Its code, {code}, is not in this key." for code in sorted(codes) if not coded]
    return found[0], others + strange


def _named(issues: Sequence[Issue], who: str) -> list[Issue]:
    """The students whom some text names: by id or address, or else by the longest whole name."""
    said = words(who)
    runs = {"".join(said[at : at + size]) for at in range(len(said)) for size in range(1, 9)}

    def evidence(issue: Issue) -> tuple[bool, int]:
        name, number, email = map(words, issue.student)
        login = words(issue.student.email.partition("@")[0])
        # A short number could be a date, or a homework's own number.
        ids = filter(re.compile(r"\d{5}|(?=.*\D)...").match, map("".join, (number, email, login)))
        turned = {"".join(name[at:] + name[:at]) for at in range(len(name))}  # Lee Ada, or leeada
        return not runs.isdisjoint(ids), len("".join(name)) * (not runs.isdisjoint(turned))

    best = max(map(evidence, issues), default=(False, 0))
    return [issue for issue in issues if any(best) and evidence(issue) == best]


def _script(homework: Homework, issue: Issue, handin: HandIn, notes: list[str]) -> Marked:
    problems = homework.problems(issue)
    given = read_answers(handin.cells, wording(problems))
    parts = {f"{n}{x}": getattr(p, x) for n, p in enumerate(problems, 1) for x in "ab"}
    marks = {}
    for label, part in parts.items():
        try:
            marks[label] = _judged(part, given.get(label, []))
        except BattleshipError as error:
            marks[label] = Credit(0, f"Not marked: {error}.")
            notes.append(f"{label}: {error}.")
    asked = {f"{number}{letter}" for number in range(1, len(problems) + 1) for letter in "abc"}
    notes += (f"{x} is answered, but is not on the sheet." for x in given if x not in asked)
    return Marked(issue, handin.file, {x: "\n".join(given[x]) for x in given}, marks, notes)


def _judged(part: Part, answers: list[str]) -> Credit:
    if len(answers) > 1:
        raise BattleshipError(f"it has {len(answers)} different answers; keep one")
    return part.judge(answers[0]) if answers else Credit(0, "No answer was found.")
