"""Who gets which sheet, and that setting them ends."""

import pytest

from battleship import BattleshipError
from battleship_book.homework import questions
from battleship_book.homework.course import Homework, read_key
from battleship_book.homework.students import Student


def enrolled(*students):
    homework = Homework("a seed", ["interval"])
    homework.enrol(students)
    return homework


@pytest.mark.parametrize(
    ("early", "late", "same"),
    [
        (Student("Wen Li"), Student("Li Wen"), False),
        (Student("Lê Van"), Student("Lé Van"), False),
        (Student("Wen Li", "1"), Student("Wen Li", "2"), False),
        (Student("Wen Li", "1", "li@example.org"), Student("Bo Li", "2", "li@example.org"), False),
        (Student("Wen Li"), Student("Li, Wen"), True),
        (Student("Wen Li"), Student("WEN LI", "1"), True),
        (Student("Wen Li", "01"), Student("Li Wen", "1"), True),
    ],
)
def test_a_late_student_is_an_enrolled_one_only_if_they_are_the_same(early, late, same):
    assert len(enrolled(early).enrol([late])) == (0 if same else 1)


def test_a_name_that_fits_two_students_is_asked_about():
    homework = enrolled(Student("Wen Li", "1"), Student("Wen Li", "2"))
    with pytest.raises(BattleshipError, match=r"could be Wen Li \(1\) or Wen Li \(2\)"):
        homework.enrol([Student("Wen Li")])
    with pytest.raises(BattleshipError, match="fits 2 students"):
        homework.remove("wen li")


def test_a_removed_student_s_sheet_stays_in_the_key_and_goes_to_nobody_else():
    homework = enrolled(Student("Ada"), Student("Bo"))
    ada, bo = homework.issues
    homework.remove("Bo")
    homework = read_key(str(homework))
    [cy] = homework.enrol([Student("Bo"), Student("Cy")])
    assert homework.issues == [ada, cy] and cy.code != bo.code
    homework.restore(bo.code)
    assert homework.issues[-1] == bo._replace(batch=3) and not homework.removed


@pytest.mark.parametrize(
    ("variants", "why"), [(3, "ran out .* after 3 students"), (0, "no problem")]
)
def test_setting_ends_when_a_kind_has_too_few_problems(monkeypatch, variants, why):
    made = questions.problem("interval", 1)

    def few(dice):
        return made._replace(setting=str(dice.randrange(variants))) if variants else None

    monkeypatch.setitem(questions.KINDS, "interval", few)
    with pytest.raises(BattleshipError, match=why):
        enrolled(*(Student(f"Pupil {n}") for n in range(4)))


def test_a_sheet_is_checked_once_however_many_follow_it(monkeypatch):
    homework, checked = enrolled(*(Student(f"Early {n}") for n in range(20))), []
    monkeypatch.setattr(Homework, "problems", lambda self, issue: checked.append(issue) or [])
    homework.enrol(Student(f"Late {n}") for n in range(20))
    assert len(checked) == 20
