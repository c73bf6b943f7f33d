"""Class lists as people save them."""

import pytest

from battleship import BattleshipError
from battleship.classroom.homework.students import Student, read_roster
from battleship.notation.text import decoded

from ...support.workbooks import workbook


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID,Email\nAda Lee,17,a@example.org\nZoë Max,18,",
        "Students\nSurname;Forename;Student no.;Email\nLee;Ada;17;a@example.org\n;;;\nMax;Zoë;18;",
        "sep=;\nName;Vorname;Matrikelnummer;E-Mail\nLee;Ada;17,0;a@example.org\nMax;Zoë;18;",
        "Student\tID\tSection\tEmail\nPoints Possible\t\t\t\nAda Lee\t17\tB\ta@example.org\n"
        'Zoë Max\t18\tB\t\n"Student, Test"\t19\tB\t',
        'ID,Notes,Name,Email\n-,-,-,-\n#17,"two\nlines",Ada Lee,a@example.org\n# 19,,Bo\n'
        "18,a; b\t#3,Zoë Max,#N/A",
        "17,Ada,Lee,a@example.org\n18,Zoë,Max\n17,Ada,Lee,a@example.org",
        "Ada Lee <a@example.org>, 17\n# left: Bo\nZoë Max, 18",
    ],
)
def test_every_form_gives_the_same_class(text):
    assert read_roster(text) == [
        Student("Ada Lee", "17", "a@example.org"),
        Student("Zoë Max", "18"),
    ]


@pytest.mark.slow
def test_a_workbook():
    rows = [["Year 12"], ["Last Name", "First Name", "Student ID"], ["李", "伟", 20261003]]
    assert read_roster(decoded(workbook(rows))) == [Student("李伟", "20261003")]


@pytest.mark.parametrize("number", ["20 261 001", "20.261.001", "20,261,001", "20261001.00"])
def test_an_id_that_was_formatted_as_a_number(number):
    assert read_roster(f"Name;ID\nAda;{number}") == [Student("Ada", "20261001")]


def test_namesakes_are_two_students_and_a_repeated_id_is_one(capsys):
    assert len(read_roster("Wei Li\nWei Li\nمحمد علي")) == 3
    assert len(read_roster("Name,ID\nWei Li,1\nWei Li,2\nLi Wei,1")) == 2
    assert "line 4, 'Li Wei,1' (listed twice)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no students"),
        ("Name,ID\nAda,2.03E+11", "line 2.*lost digits"),
        ("Name,ID", "no students"),
        ("Name,ID\nAda,1\nBo,1", r"line 3: Bo \(1\) has the id or address of Ada"),
        ("Name,ID\nLee, Ada,1", "line 2.*more cells than the headings"),
        ("Name,Form,House\n,12B,Red", "line 2.*no name"),
        ("Ada,Lee,Red,Maths", "line 1.*put a heading row"),
        ('Name\n"Ada', "line 2: a quotation mark"),
        ("Ada\n" * 501, "limit of 500"),
    ],
    ids=lambda text: text[:20],
)
def test_a_list_that_is_unclear_is_refused(text, why):
    with pytest.raises(BattleshipError, match=why):
        read_roster(text)
