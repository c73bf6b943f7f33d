"""Class lists as people save them."""

import pytest

from battleship import BattleshipError
from battleship.notation.text import decoded
from battleship_book.homework.students import Student, read_roster

from ..support.workbooks import workbook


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
        "sep=;\nStudents\nAda;Lee;17,0;a@example.org\nZoë;Max;18;n/a",
        "Name,Student #,Email\nAda Lee,17,a@example.org\nName,Student #,Email\nZoë Max,18",
        "Ada Lee <a@example.org>, 17\n# left: Bo\nZoë Max, 18",
    ],
)
def test_every_form_gives_the_same_class(text):
    assert read_roster(text) == [
        Student("Ada Lee", "17", "a@example.org"),
        Student("Zoë Max", "18"),
    ]


EXPORTS = {
    "Blackboard": '"Last Name","First Name","Username","Quiz [Total Pts: 5 Score] |88"\n'
    '"Lee","Ada","u17","4.00"\n"Max","Zoë","u18",""',
    "Brightspace": "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    "#u17,Lee,Ada,#\n#u18,Max,Zoë,#",
    "Canvas": 'Student,ID,Section,"Sets; maps (7)",Quiz #2 (8)\n,,,Manual Posting,\n'
    '    Points Possible,,,5,5\nAda Lee,u17,B,1,2\nZoë Max,u18,B,,\n"Student, Test",9,B,,',
    "Classroom": "Last Name,First Name,Email Address,Quiz\nDate,,,2-Mar-2026\nPoints,,,100\n"
    "Lee,Ada,a@example.org,3\nMax,Zoë,z@example.org,",
    "Moodle": "Prénom,Nom de famille,Numéro d’identification,Institution,Adresse de courriel\n"
    "Ada,Lee,,Lycée,a@example.org\nZoë,Max,,Lycée,z@example.org",
    "Moodle's worksheet": "Identifier,Full name,Email address,Status\n"
    "Participant 4,Ada Lee,a@example.org,Draft\nParticipant 5,Zoë Max,z@example.org,Draft",
    "Teams": "Maths 12\nFirst Name,Last Name,Email Address,Quiz,Points,Feedback\n"
    "Ada,Lee,a@example.org,3,5,Good\nZoë,Max,z@example.org,,5,",
}


@pytest.mark.parametrize("platform", EXPORTS)
def test_a_platform_s_export_needs_no_question(platform):
    assert [str(student) for student in read_roster(EXPORTS[platform])] in (
        ["Ada Lee (u17)", "Zoë Max (u18)"],
        ["Ada Lee (a@example.org)", "Zoë Max (z@example.org)"],
    )


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Sukunimi;Etunimi\nLee;Ada\nMax;Zoë", "last=1,first=2"),
        ("Luokka 7\nOppilas,Numero\nAda Lee,17\nZoë Max,18", "name=1"),
        ("Name,Cyfenw\nAda,Lee\nZoë,Max", "first=1, last=2"),
        ("Nombre,Primer apellido\nAda,Lee\nZoë,Max", "first=1,last=2"),
        ("Ad,Soyad\nAda,Lee\nZoë,Max", "first=1,last=2"),
        ("Name,Rhif\nAda Lee,20261\nZoë Max,20262", "name=1,id=2"),
        ("Ada,Lee,Red\nZoë,Max,Blue", "first=1,last=2"),
        ("Un,Dau,Tri\nAda,Lee,Red\nZoë,Max,Blue", "first=1,last=2,headings=1"),
    ],
)
def test_columns_in_doubt_are_shown_and_the_teacher_settles_them(text, columns):
    with pytest.raises(BattleshipError, match="which column is which.*'Ada.*--columns"):
        read_roster(text)
    assert [student.name for student in read_roster(text, columns)] == ["Ada Lee", "Zoë Max"]


def test_a_student_called_christian_is_no_heading():
    assert len(read_roster("Ada,Lee\nChristian,Roy\nZoë,Max")) == 3


def test_a_student_taken_for_headings_can_be_kept():
    assert len(read_roster("Anna,Hanna\nBo,Roy", "first=1,last=2,headings=0")) == 2


@pytest.mark.parametrize("columns", ["1,2", "name=0", "name=x", "name=3", "id=1,id=2"])
def test_columns_that_make_no_sense_are_refused(columns):
    with pytest.raises(BattleshipError, match="cannot use|whole number|is empty"):
        read_roster("Name,ID\nAda,1", columns)


@pytest.mark.parametrize("shared", ["-", "n/a", "#N/A", "parent@example.org"])
def test_students_with_different_ids_are_two_whatever_their_address(shared):
    assert len(read_roster(f"Name,ID,Email\nAda Lee,1,{shared}\nAda Lee,2,{shared}")) == 2


def test_a_name_keeps_its_comma_under_a_single_heading():
    assert read_roster("Name\nLee, Ada\nMax, Zoë") == [Student("Lee, Ada"), Student("Max, Zoë")]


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
        ("Name,Form,House\nAda Lee,12A,Red\n,12B,Red", "line 3.*no name"),
        ("Ada,Lee,Red,Maths", "which column is which.* 3: 'Red'.*--columns"),
        ('Name\n"Ada', "line 2: a quotation mark"),
        ("Ada\n" * 501, "limit of 500"),
    ],
    ids=lambda text: text[:20],
)
def test_a_list_that_is_unclear_is_refused(text, why):
    with pytest.raises(BattleshipError, match=why):
        read_roster(text)
