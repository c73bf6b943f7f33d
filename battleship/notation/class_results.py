"""A class's results: how many shots each pupil took."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from ..core.board import MAX_SIDE
from ..core.errors import BattleshipError, quoted, whole_number
from ..core.game import SHOTS_PER_SQUARE
from .text import MAX_HEADINGS, Line, blaming, lines_of, pass_over

MAX_RESULTS, MAX_SIZE = 10_000, 1_000_000
_MAX_SHOTS = SHOTS_PER_SQUARE * MAX_SIDE**2
_NUMBER = r"[-+]?\d[\d.,]*(?:e\+\d\d)?(?: ?shots?)?"
_IS_NUMBER = re.compile(_NUMBER, re.IGNORECASE).fullmatch
_NAME_THEN_NUMBER = re.compile(rf"(?=.*[^\W\d])(.+?)(?: - | ?[:=] ?| )({_NUMBER})", re.IGNORECASE)
_WHOLE = re.compile(r"(\d+)(?:[.,]0{0,2})?(?: ?shots?)?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(\.\d+)?e\+0\d", re.IGNORECASE)
_SHOTS_HEADINGS = [r"\bshots?\b", r"\b(count|score|result|turn|move|guesse|trie)s?\b"]
_NAME_HEADINGS = [
    r"name",
    r"\b(pupil|student|player|team|pair|group|who|sheet)s?\b|^(game|no\.?|id)$",
]
_TIMES_HEADINGS = [r"^freq|^(tally|count|n|f)$|\b(pupils|students|people|games|times|many)\b"]
_TITLE = r"\b(battleships?|class|year|grade|period|form|lesson|week|results?|room|game|round)\b"
_NOT_A_SCORE = re.compile(  # Year 9, or a date
    rf"{_TITLE}(?: for| of)?[ ,;:\t]+(1[0-3]|\d)[a-z]?\b|\b\d\d?([/.-])\d\d?\3\d+|\b\d\d?:\d\d\b"
    r"|\b(\d\d?\w* [a-z]+ |[a-z]+ \d\d?, )?(19|20)\d\d(-\d\d)*\b|\b\d+x\d+\b",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"((grand|class) )?(total|mean|average|avg|median|mode|range|count|m(in|ax)imum"
    r"|lowest|highest|sd|std|st(d|andard)?\.? ?(dev\w*|error))( shots| score)?[.:]?|class sum",
    re.IGNORECASE,
)
_NAME_OR_SUMMARY: dict[str, list[Callable[[list[float]], float]]] = {
    "sum": [sum],
    "min": [min],
    "max": [max],
    "best": [min],
    "worst": [max],
    "": [sum, lambda scores: sum(scores) / len(scores)],
}
_TOO_MANY = f"there are more results than the limit of {MAX_RESULTS:,}"
_SEVERAL = "which of its numbers is the shots? Add a heading row, with Shots over that column"
SUMMARY, UNFINISHED, ABSENT, DOUBTFUL = "a summary", "unfinished", "absent", "perhaps a summary"


class Score(NamedTuple):
    """A score as it was written, how many pupils had it, and any reason not to count it."""

    line: int
    name: str
    score: str
    times: int = 1
    left_out: str = ""

    def shots(self) -> int:
        """The score as a number, or an error that names the line and not the pupil."""
        cell = str(float(self.score)) if _SCIENTIFIC.fullmatch(self.score) else self.score
        with blaming(f"line {self.line}"):
            found = _WHOLE.fullmatch(cell)
            return whole_number(found[1] if found else cell, "the number of shots", 1, _MAX_SHOTS)


class Sheet(NamedTuple):
    """What a text holds. It has no rows while there is a choice of columns to be made."""

    rows: Sequence[Score] = ()
    titles: Sequence[Line] = ()
    columns: Sequence[str] = ()
    column: str = ""
    has_names: bool = False
    line: int = 0  # where the columns start


def read_results(text: str) -> list[tuple[str, int]]:
    r"""Each pupil's name, or "" if none is given, and number of shots.

    >>> read_results("Name;Shots\nAda;47\nBo;61")
    [('Ada', 47), ('Bo', 61)]
    >>> read_results("47, 61")
    [('', 47), ('', 61)]
    """
    sheet, results = read_sheet(text), []
    if not sheet.rows:
        both = f"both {' and '.join(map(quoted, sheet.columns[:2]))} could hold the shots; keep one"
        raise BattleshipError(
            f"line {sheet.line}: {_SEVERAL if sheet.columns[0].startswith('Column ') else both}"
        )
    for row in sheet.rows:
        if row.left_out == DOUBTFUL or (row.left_out == ABSENT and not row.score):
            fault = "may be a summary of the others" if row.score else "has no number of shots"
            raise BattleshipError(
                f"line {row.line}: {quoted(row.name) if row.name else 'the nameless row'} {fault};"
                " give a pupil's full name and score, or start the line with # to skip it"
            )
        if row.left_out not in (SUMMARY, UNFINISHED):
            results += [(row.name, row.shots())] * row.times
    if not results:
        raise BattleshipError("no results are given, apart from summaries and unfinished games")
    pass_over(
        *sheet.titles,
        *(f"the column {quoted(other)}" for other in sheet.columns if other != sheet.column),
        *(f"{Line(row.line, row.name)} ({row.left_out})" for row in sheet.rows if row.left_out),
    )
    return results


def read_sheet(text: str, column: str = "") -> Sheet:
    """Every line of some results, with the scores under the heading `column` if there is one."""
    most = MAX_RESULTS + MAX_HEADINGS
    lines = list(islice((line for line in lines_of(text) if not line.blank), most + 1))
    if len(lines) > most:
        raise BattleshipError(_TOO_MANY)
    if sum(len(line.text) for line in lines) > MAX_SIZE:
        raise BattleshipError(f"the results are longer than the limit of {MAX_SIZE:,} characters")
    if split := [line for line in lines if line.text.count('"') % 2]:
        raise BattleshipError(f"line {split[0].number}: a quotation mark is not closed")
    titles, heading, lines = _parts(lines)
    sheet = _by_heading(heading.cells, lines, column) if heading else _by_shape(lines, column)
    if sum(row.times for row in sheet.rows) > MAX_RESULTS:
        raise BattleshipError(_TOO_MANY)
    line = heading.number if heading else sheet.line
    named = any(re.search(r"[^\W\d]{2}|[^\W\d\x00-\x7f]", line.text) for line in [*titles, *lines])
    return sheet._replace(rows=_sifted(sheet.rows), titles=titles, has_names=named, line=line)


def _parts(lines: list[Line]) -> tuple[list[Line], Line | None, list[Line]]:
    """The titles, the headings if there are any, and the lines of data."""
    worded = False
    for at, line in enumerate(lines[: MAX_HEADINGS + 1]):
        if _is_heading(line, lines[at + 1 : at + 3]):
            rest = [row for row in lines[at + 1 :] if _filled(row) != _filled(line)]
            return lines[:at], line if len(_filled(line)) > 1 else None, rest
        if _has_score(line):
            if worded or len(_filled(line)) > 1 or _filled(line)[0][0].isdigit():
                break
            worded = True  # one line such as "Maths 7" is a title, if headings follow
    start = next((at for at, line in enumerate(lines[: MAX_HEADINGS + 1]) if _has_score(line)), -1)
    if start < 0:
        raise BattleshipError("no results are given; write each on a line, like Ada, 47")
    # "Ada, absent" above the first score is a pupil's row, and must not vanish as a title.
    while start and len(_filled(above := lines[start - 1])) == len(_filled(lines[start])) > 1:
        if re.search(_TITLE, above.text, re.IGNORECASE) or _NOT_A_SCORE.search(above.text):
            break
        start -= 1
    words = [len(cells) == 1 and not cells[0][0].isdigit() for cells in map(_filled, lines[start:])]
    if len(words) > 2 and words[0] and not any(words[1:]):
        raise BattleshipError(
            f"line {lines[start].number}: it is unlike the rest; if it is a title, start it with #"
        )
    return lines[:start], None, lines[start:]


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell] or [line.text]


def _has_score(line: Line) -> bool:
    """Whether a line holds something like a score, even a mistyped one."""
    cells = Line(line.number, _NOT_A_SCORE.sub("_", line.text)).cells
    return any(re.search(r"^[-+]?\d|\d\w? ?(shots?)?$", cell, re.IGNORECASE) for cell in cells)


def _is_heading(line: Line, below: list[Line]) -> bool:
    """Whether it stands over numbers, and says what they are or is too wide to be a pupil's."""
    cells = _filled(line)
    if not below or any(cell[0].isdigit() or _IS_NUMBER(cell) for cell in cells):
        return False
    if len(cells) == 1 or all(map(_NAME_THEN_NUMBER.fullmatch, cells)):
        return bool(re.fullmatch(_SHOTS_HEADINGS[0], cells[0].lower()))
    under = [cell for row in below for cell in row.cells[: len(line.cells)]]
    if not any(map(_IS_NUMBER, under)) or _is_heading(below[0], below[1:]):
        return False
    if _NOT_A_SCORE.search(line.text) and not _columns(cells, _NAME_HEADINGS):
        return False
    known = _columns(cells, _SHOTS_HEADINGS + _NAME_HEADINGS) and len(_filled(below[0])) > 1
    wide = len(cells) > 2 or all(map(_IS_NUMBER, under))
    shots = _columns(cells, _SHOTS_HEADINGS[:1])
    return bool(known or shots) or (
        wide and len(below) > 1 and len(cells) == len(_filled(below[0]))
    )


def _columns(headings: list[str], patterns: list[str]) -> list[int]:
    """The columns whose headings match the first pattern that any of them does."""
    cells = [cell.lower().replace("_", " ") for cell in headings]
    found = ([at for at, cell in enumerate(cells) if re.search(p, cell)] for p in patterns)
    return next(filter(None, found), [])


def _by_heading(headings: list[str], lines: list[Line], column: str) -> Sheet:
    width = len(headings)
    table = {line.number: line.cells + [""] * width for line in lines}
    for number, cells in table.items():
        if any(map(_IS_NUMBER, cells[width:])):
            raise BattleshipError(f"line {number}: it has more cells than the heading row")
    held = [{row[at] for row in table.values()} for at in range(width)]
    numeric = [at for at, x in enumerate(held) if UNFINISHED in x or any(map(_IS_NUMBER, x))]
    if not numeric:
        raise BattleshipError("no results are given under the headings")
    shots = [at for at in _columns(headings, _SHOTS_HEADINGS) if at in numeric]
    named = [at for at in _columns(headings, _NAME_HEADINGS) if at not in shots]
    worded = [at for at in range(width) if at not in numeric and headings[at]]
    times = [at for at in _columns(headings, _TIMES_HEADINGS) if at in numeric and at not in shots]
    times = [at for at in times if not worded and (at or "freq" in headings[at].lower())][:1]
    choices = [at for at in numeric if at not in named + times] or numeric[-1:]
    labels = {
        headings[at]
        if headings[at] and headings.count(headings[at]) == 1
        else f"Column {at + 1}": at
        for at in choices
    }
    if column not in labels:
        column, *rivals = [label for label, at in labels.items() if at in shots] or labels
        if rivals:
            return Sheet(columns=list(labels))
    named = [at for at in named if at not in [*times, labels[column]]] or worded[:1]
    rows = []
    for number, cells in table.items():
        name, first = " ".join(filter(None, (cells[at] for at in named))), cells[0]
        if _SUMMARY.fullmatch(first) or (first.lower() in _NAME_OR_SUMMARY and not name):
            name = first
        count = cells[times[0]] or "0" if times and not name else "1"
        with blaming(f"line {number}"):
            pupils = whole_number(count, "the number of pupils", 0, MAX_RESULTS)
        rows.append(Score(number, name, cells[labels[column]], pupils))
    return Sheet(rows, columns=list(labels), column=column)


def _by_shape(lines: list[Line], column: str) -> Sheet:
    found = [_scores_on(line) for line in lines]
    # Scores may wrap over lines, but rows of two, or all of one width, look more like a table.
    widths = {len(scores) for scores in found}
    tabular = len(lines) > 1 and (len(widths) == 1 or max(widths) == 2)
    for line, scores in zip(lines, found, strict=True):
        if not scores or (tabular and len(scores) > 1 and not scores[0][0]):
            width = max(len(line.cells) for line in lines)
            sheet = _by_heading([""] * width, lines, column) if width > 1 else Sheet()
            if len(sheet.columns) > 1:
                return sheet._replace(line=line.number)
            raise BattleshipError(f"line {line.number}: {_SEVERAL}")
    pairs = zip(lines, found, strict=True)
    return Sheet([Score(line.number, *score) for line, scores in pairs for score in scores])


def _scores_on(line: Line) -> list[tuple[str, str]]:
    """Each name and score on a line with no heading, or none if it has numbers to choose from."""
    cells = _filled(line)
    for numbers in (" ".join(cells).split(), cells):
        if all(map(_IS_NUMBER, numbers)):
            return [("", number) for number in numbers]
    pairs = [pair for cell in cells if (pair := _NAME_THEN_NUMBER.fullmatch(cell))]
    if len(pairs) == len(cells):
        two = re.search(r" \d{2,}$", pairs[0][1]) and not re.search("[:=]| - ", pairs[0][0])
        if two:
            raise BattleshipError(f"line {line.number}: it ends in two numbers; add a comma")
        return [(pair[1], pair[2]) for pair in pairs]
    if cells[0].isdecimal() and not _IS_NUMBER(cells[1]) and any(map(_IS_NUMBER, cells[2:])):
        cells = cells[1:]  # the rows are numbered
    numbers = [cell for cell in cells if _IS_NUMBER(cell)]
    if not numbers:
        has_a_score = len(cells) > 1 or cells[0][0].isdigit()
        return [(cells[0], cells[-1] if has_a_score else "")]
    name = " ".join(cells[: cells.index(numbers[0])]) or cells[1]
    return [(name, numbers[0])] if len(numbers) == 1 else []


def _sifted(rows: Sequence[Score]) -> list[Score]:
    """The rows, with a reason on each that is no pupil's score.

    Sum, Min and Max are also names. Such a row, or a nameless one among named ones, is a pupil's
    unless it stands above or below all the others, and is just what they come to.
    """
    labels = [row.name.lower().rstrip(":") for row in rows]
    values = [re.match(r"\d{1,9}(\.\d+)?", row.score.replace(",", ".")) for row in rows]
    suspects = [at for at, x in enumerate(labels) if x in _NAME_OR_SUMMARY or _SUMMARY.fullmatch(x)]
    plain = sorted(set(range(len(rows))) - set(suspects))
    scores = [float(value[0]) for at in plain if (value := values[at])]
    sifted = []
    for at, (row, label, value) in enumerate(zip(rows, labels, values, strict=True)):
        why = ""
        if _SUMMARY.fullmatch(label):
            why = SUMMARY
        elif not re.search(r"\d", row.score):
            why = UNFINISHED if row.score == UNFINISHED else ABSENT
        elif value and len(scores) > 1 and label in _NAME_OR_SUMMARY and len(suspects) < 20:
            number, outside = float(value[0]), not plain[0] < at < plain[-1]
            if outside and any(abs(f(scores) - number) <= 0.5 for f in _NAME_OR_SUMMARY[label]):
                why = SUMMARY if label == "sum" or (label and len(suspects) > 1) else DOUBTFUL
            else:
                scores.append(number)
        sifted.append(row._replace(left_out=why))
    return sifted
