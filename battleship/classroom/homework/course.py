"""The teacher's key: the secret seed, and who has which sheet."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from ...core.dice import Dice
from ...core.errors import BattleshipError
from .questions import KINDS, Problem, problem
from .students import Student, known_as, words

KEY_FILE = "teacher/key.json"
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # which spell no word, and look like no digit or square
CODE = re.compile(rf"(?<![A-Z])[{_LETTERS}]{{4}}-[{_LETTERS}]{{4}}(?![A-Z])", re.IGNORECASE)


class Issue(NamedTuple):
    """A student's sheet: its code, the run that made it, and a digest of what it asks."""

    student: Student
    code: str
    batch: int
    digest: str

    @property
    def stem(self) -> str:
        """A name for this student's files that is safe on any system."""
        name = re.sub(r"[\s\x00-\x26(-/:-@[-`{-\x9f']+", "-", self.student.name)
        return f"{name[:40].strip('-')}-{self.code}".lstrip("-")


@dataclass
class Homework:
    """One homework for one class. Everything in it follows from the seed by SHA-512."""

    seed: str
    kinds: Sequence[str]
    issues: list[Issue] = field(default_factory=list)
    _drawn: dict[str, list[Problem]] = field(default_factory=dict, compare=False)

    def problems(self, issue: Issue) -> list[Problem]:
        """The problems on a sheet, which must be those that the student was given."""
        if self._digest(issue.code) != issue.digest:
            raise BattleshipError(
                f"the key does not give the sheet that {issue.student} had: it has been edited,"
                " or was made by another version of battleship"
            )
        return self._drawn[issue.code]

    def _draw(self, code: str) -> list[Problem]:
        if code not in self._drawn:
            self._drawn[code] = [problem(kind, self.seed, code) for kind in self.kinds]
        return self._drawn[code]

    def _digest(self, code: str) -> str:
        asked = [(p.setting, p.a.question, p.b.question) for p in self._draw(code)]
        return sha256(json.dumps(asked).encode()).hexdigest()[:12]

    def enrol(self, students: Iterable[Student]) -> list[Issue]:
        """Give a sheet to each student who has none, and return those sheets."""
        spare, unknown, new = list(self.issues), [], []
        for student in students:  # ids first, so that a namesake cannot take another's sheet
            if own := [x for x in spare if known_as(x.student) & known_as(student)]:
                if {*words(own[0].student.name)}.isdisjoint(words(student.name)):  # no mere slip
                    raise BattleshipError(f"{student} has the id or address of {own[0].student}")
                spare.remove(own[0])
            else:
                unknown.append(student)
        batch = max((issue.batch for issue in self.issues), default=0) + 1
        for student in unknown:
            if own := [x for x in spare if _may_be(x.student, student)]:
                spare.remove(own[0])
                continue
            code = self._new_code()
            new.append(Issue(student, code, batch, self._digest(code)))
            self.issues.append(new[-1])
        return new

    def _new_code(self) -> str:
        """The code of a sheet that has no problem in common with another."""
        dice = Dice("sheet", self.seed, *self.kinds, len(self.issues))
        taken = {p.setting for issue in self.issues for p in self.problems(issue)}
        while True:
            code = "-".join("".join(dice.choice(_LETTERS) for _ in range(4)) for _ in range(2))
            if taken.isdisjoint(p.setting for p in self._draw(code)):
                return code

    def __str__(self) -> str:
        sheets = [x._asdict() | {"student": x.student._asdict()} for x in self.issues]
        key = {"seed": self.seed, "kinds": self.kinds, "sheets": sheets}
        return json.dumps(key, ensure_ascii=False, indent=1) + "\n"


def _may_be(a: Student, b: Student) -> bool:
    """Whether the names are the same, and no id or address tells the two apart."""
    apart = (a.id and b.id) or (a.email and b.email)
    return not apart and sorted(words(a.name)) == sorted(words(b.name))


def read_key(text: str) -> Homework:
    """The homework that `str` wrote."""
    try:
        key = json.loads(text)
        issues = [Issue(**x | {"student": Student(**x["student"])}) for x in key["sheets"]]
        sound = (
            CODE.fullmatch(x.code) and x.batch > 0 and all(isinstance(y, str) for y in x.student)
            for x in issues
        )
        if key["kinds"] and set(key["kinds"]) <= set(KINDS) and all(sound):
            return Homework(key["seed"], key["kinds"], issues)
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise BattleshipError("this is not the key.json of a homework, or it is damaged")
