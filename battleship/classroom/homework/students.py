"""A class list, as a spreadsheet or a learning platform saves it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...core.errors import BattleshipError
from ...notation.text import MAX_HEADINGS, Line, lines_of, pass_over, plain

MAX_STUDENTS = 500
_HEADINGS = {  # each is matched against a heading's `words`, less any "student" in front
    "first": r"(first|given|fore|christian) ?(names?)?|vorname|prenom|nombres?|voornaam|名",
    "last": r"(last|family|sur) ?(names?)?|nachname|nom de famille|apellidos?|achternaam|姓",
    "name": r"(full |display |sortable )?names?|students?|pupils?|nom|naam|nome|姓名|氏名",
    "id": r"(sis )?(user |login )?id( number)?|(candidate|roll|admission) n(o|umber)|user ?name"
    r"|(student|pupil) ?(id|no|number)|matrikelnummer|学号",
    "email": r"e ?mail( ?ad+ress?e?)?",
}
_NOBODY = r"|points possible|student test|test student|(total|count)( students| pupils)?( \d+)?"
_EMAIL = r"[^\s<>]+@[^\s<>]+\.\w+"
_ADVICE = "put a heading row above them, with Name, or First name and Last name"


class Student(NamedTuple):
    """A student, with whatever the class list gave."""

    name: str
    id: str = ""
    email: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id or self.email})" if self.id or self.email else self.name


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and c not in "'’")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in kept).split()


def read_roster(text: str) -> list[Student]:
    r"""The students, in order. A row that repeats an id or an address is passed over.

    >>> read_roster("Surname;First name;ID\nLee;Ada;17")
    [Student(name='Ada Lee', id='17', email='')]
    """
    lines = [line for line in lines_of(text) if not line.blank]
    # The heading is the line that names most columns, since a title may be "Students".
    top = max(lines[: MAX_HEADINGS + 1], key=lambda line: len(_columns(line)), default=None)
    if top and (columns := _columns(top)):
        pass_over(*(line for line in lines if line.number < top.number))
        read = [(line, _under(line, cells, columns)) for line, cells in _rows(text, top)]
    else:
        read = [(line, _unheaded(line)) for line in lines]
    students: list[Student] = []
    for line, student in read:
        twin = next((x for x in students if known_as(x) & known_as(student)), None)
        if twin and sorted(words(twin.name)) != sorted(words(student.name)):
            raise BattleshipError(f"line {line.number}: {student} has the id or address of {twin}")
        if twin or re.fullmatch(_NOBODY, " ".join(words(student.name))):
            pass_over(f"{line}{' (listed twice)' if twin else ''}")
        else:
            students.append(student)
        if len(students) > MAX_STUDENTS:
            raise BattleshipError(f"there are more students than the limit of {MAX_STUDENTS}")
    if not students:
        raise BattleshipError("no students are listed; write one name on each line")
    return students


def known_as(student: Student) -> set[str]:
    """What tells a student from a namesake: their id, and their address."""
    return {student.id.lower().lstrip("0"), student.email.lower()} - {""}


def _columns(line: Line) -> dict[str, int]:
    """The first column of each kind that a line heads."""
    found: dict[str, int] = {}
    for at, cell in enumerate(line.cells):
        heading = " ".join(words(cell))
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(rf"((students?|pupils?|legal) )?({pattern})", heading):
                found.setdefault(role, at)
    if "name" in found and len(halves := {"first", "last"} & set(found)) == 1:
        found["last" if "first" in halves else "first"] = found.pop("name")  # Vorname and Name
    return found


def _rows(text: str, heading: Line) -> Iterator[tuple[Line, list[str]]]:
    """The rows below a heading, split as it is. A cell may hold a line break, or a #."""
    lines = re.split(r"\r*\n|\r", plain(text))[heading.number :]
    delimiter = next((mark for mark in "\t;|," if mark in heading.text), "\t")
    reader = csv.reader((f"{x}\n" for x in lines), delimiter=delimiter, skipinitialspace=True)
    number, width = heading.number + 1, len(heading.cells)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            line = Line(number, delimiter.join(cells))
            number = heading.number + reader.line_num + 1
            if "".join(lines[line.number - heading.number - 1 : reader.line_num]).count('"') % 2:
                raise BattleshipError(f"line {line.number}: a quotation mark is not closed")
            if re.match(r"#(?!\d|N/A)", line.text):
                pass_over(line)
            elif any(cells[width:]):
                raise BattleshipError(f"{line}: it has more cells than the headings")
            elif any(cells) and cells != heading.cells:
                yield line, [re.sub(r"^#(N/A|\S+[!?])$", "", cell) for cell in cells]
    except csv.Error:
        raise BattleshipError(f"line {number}: a quotation mark is not closed") from None


def _under(line: Line, cells: list[str], columns: dict[str, int]) -> Student:
    first, last, name, number, email = (
        "".join(cells[columns[role] : columns[role] + 1]) if role in columns else ""
        for role in _HEADINGS
    )
    eastern = all(unicodedata.east_asian_width(letter) == "W" for letter in first + last)
    name = (last + first if eastern else f"{first} {last}".strip()) or name or email or number
    if not name and len([*filter(None, cells)]) > 1:
        raise BattleshipError(f"{line}: it has no name; give one, or start the line with #")
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", number):
        raise BattleshipError(f"{line}: its id may have lost digits; save that column as text")
    if re.fullmatch(r"\d{1,3}([ .,]\d{3})+", number):
        number = re.sub(r"\D", "", number)
    return Student(name, re.sub(r"^['#]|(?<=\d)[.,]0+$", "", number), email)


def _unheaded(line: Line) -> Student:
    """A row with no heading over it: a name in one or two cells, and perhaps an id or address."""
    emails = re.findall(_EMAIL, " ".join(line.cells))
    cells = [re.sub(rf"<?{_EMAIL}>?|^(\d+[.)]|[-*•]) ", "", cell).strip() for cell in line.cells]
    ids = [cell for cell in cells if re.fullmatch(r"\S*\d\S*", cell)]
    names = [cell for cell in cells if cell and cell not in ids]
    if len(names) > 2 or len(ids) > 1 or len(emails) > 1:
        raise BattleshipError(f"{line}: its columns are unclear; {_ADVICE}")
    return Student(" ".join(names or emails or ids), "".join(ids), "".join(emails))
