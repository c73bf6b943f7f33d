"""A class's results: how many shots each pupil took.

`read_sheet` takes three steps. It finds the table, and stands it upright if it runs across. It
picks out each name and score, by the headings or else by the shape of the line. Last, it gives a
reason to each row that is no pupil's, or may not be, such as a total. An instrument shows those
rows for the teacher to tick. `read_results` has nobody to ask, and so refuses any that is in doubt.
"""

import re
from collections.abc import Callable, Sequence
from itertools import islice, takewhile, zip_longest
from statistics import fmean
from typing import NamedTuple

from ..core.board import MAX_SIDE
from ..core.errors import BattleshipError, quoted, whole_number
from ..core.game import SHOTS_PER_SQUARE
from .rows import MAX_HEADINGS, Line, Table, find_table, lines_of, roles_of
from .text import blaming, check_limit, pass_over

MAX_RESULTS, MAX_SIZE = 10_000, 1_000_000
_MAX_SHOTS = SHOTS_PER_SQUARE * MAX_SIDE**2
# Anything meant as a number, even one that is no score, such as -3 or 47.5.
_NUMBER = r"[-+]?\d[\d.,]*(?:e\+\d\d)?(?: ?shots?)?"
_IS_NUMBER = re.compile(_NUMBER, re.IGNORECASE).fullmatch
# Ada 47, Ada: 47 or Ada - 47, in one cell.
_NAME_THEN_NUMBER = re.compile(rf"(?=.*[^\W\d])(.+?)(?: - | ?[:=] ?| )({_NUMBER})", re.IGNORECASE)
# 47, 47.0 or 47 shots. Three noughts could be thousands.
_WHOLE = re.compile(r"(\d+)(?:[.,]0{0,2})?(?: ?shots?)?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(\.\d+)?e\+0\d", re.IGNORECASE)
# For each role, the headings that give a column that role. "times" is a frequency.
_ROLES = {
    "shots": r".*\bshots?\b.*",
    "name": r".*name.*",
    "times": r"freq.*|tally|n|f|.*\b(pupils|students|people|games|times|many)\b.*",
    "score": r".*\b(count|score|result|turn|move|guesse|trie)s?\b.*",
    "label": r".*\b(pupil|student|player|team|pair|group|who|sheet)s?\b.*|game|no|id",
}
_TITLE = r"\b(battleships?|class|year|grade|period|form|lesson|week|results?|room|game|round)\b"
# Numbers that belong to a title: Year 9, 3/5/26, 10:30, 3 May 2026 or 10x10.
_NOT_A_SCORE = re.compile(
    rf"{_TITLE}(?: for| of)?[ ,;:\t]+(1[0-3]|\d)[a-z]?\b|\b\d\d?([/.-])\d\d?\3\d+|\b\d\d?:\d\d\b"
    r"|\b(\d\d?\w* [a-z]+ |[a-z]+ \d\d?, )?(19|20)\d\d(-\d\d)*\b|\b\d+x\d+\b",
    re.IGNORECASE,
)
# Labels that are surely nobody's name.
_SUMMARY = re.compile(
    r"((grand|class) )?(total|mean|average|avg|median|mode|range|count|m(in|ax)imum"
    r"|lowest|highest|sd|std|st(d|andard)?\.? ?(dev\w*|error))( shots| score)?[.:]?|class sum",
    re.IGNORECASE,
)
# Words that put a longer label in doubt, as in "Average for class".
_LIKE_A_SUMMARY = re.compile(
    r"\b(totals?|mean|average|avg|median|m(in|ax)imum|(low|high|few)est|deviation|overall"
    r"|number of|scores?|results?|shots|pupils|students)\b"
)
_Statistic = Callable[[list[float]], float]
# Labels that are also names, and what each would stand for.
_STATISTICS: dict[str, _Statistic] = {"sum": sum, "min": min, "max": max, "best": min, "worst": max}
_SEVERAL = "which of its numbers is the shots? Add a heading row, with Shots over that column"
# Why a row is left out. The last two are doubts: by its figure, and by its label or place.
SUMMARY, UNFINISHED, ABSENT = "a summary", "unfinished", "absent"
DOUBTFUL, NO_PUPIL = "perhaps a summary", "perhaps no pupil"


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
        unheaded = sheet.columns[0].startswith("Column ")
        raise BattleshipError(f"line {sheet.line}: {_SEVERAL if unheaded else both}")
    for row in sheet.rows:
        if row.left_out in (DOUBTFUL, NO_PUPIL) or (row.left_out == ABSENT and not row.score):
            fault = "may be a summary or a title" if row.score else "has no number of shots"
            raise BattleshipError(
                f"line {row.line}: {quoted(row.name) if row.name else 'the nameless row'} {fault};"
                " start the line with # to skip it, or give a pupil's full name and score"
                " among the rest"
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
    lines = list(islice((x for x in lines_of(text) if not x.blank), MAX_RESULTS + MAX_HEADINGS + 1))
    check_limit("the class", len(lines) - MAX_HEADINGS, MAX_RESULTS, "results")
    check_limit("the input", sum(len(line.text) for line in lines), MAX_SIZE, "characters")
    titles, heading, lines = _upright(_table(lines))
    sheet = _by_heading(heading.cells, lines, column) if heading else _by_shape(lines, column)
    check_limit("the class", sum(row.times for row in sheet.rows), MAX_RESULTS, "results")
    line = heading.number if heading else sheet.line
    # Any word may be a name, which an instrument must then keep off the projector.
    named = any(re.search(r"[^\W\d]{2}|[^\W\d\x00-\x7f]", line.text) for line in [*titles, *lines])
    rows = _sifted(sheet.rows)
    for at in range(0 if heading else _likely_titles(rows, lines)):
        rows[at] = rows[at]._replace(left_out=rows[at].left_out or NO_PUPIL)
    return sheet._replace(rows=rows, titles=titles, has_names=named, line=line)


def _table(lines: list[Line]) -> Table:
    """The titles, the heading if there is one, and the rows."""
    table = titles, heading, rows = find_table(lines, _has_number, _roles)
    if heading and rows:
        # A line above the numbers is a heading, and no title, if it fits the row below it.
        cells, roles = _filled(heading), set(_roles(heading)) - {""}
        wide = len(cells) > 2 or all(map(_IS_NUMBER, rows[0].cells))
        dated = _NOT_A_SCORE.search(heading.text) and not roles & {"name", "label"}
        fits = (roles and len(_filled(rows[0])) > 1) or (wide and len(rows[0].cells) >= len(cells))
        if len(cells) == 1 and re.fullmatch("shots?", cells[0].lower()):
            return Table(titles, None, rows)
        scores = all(map(_NAME_THEN_NUMBER.fullmatch, cells))
        if len(cells) > 1 and not (dated or scores) and (fits or "shots" in roles):
            return table
    start = next((at for at, line in enumerate(lines[: MAX_HEADINGS + 1]) if _has_score(line)), -1)
    if start < 0:
        raise BattleshipError("no results are given; write each on a line, like Ada, 47")
    # "Ada, absent" above the first score is a pupil's row, and must not vanish as a title.
    while start and len(_filled(above := lines[start - 1])) == len(_filled(lines[start])) > 1:
        if re.search(_TITLE, above.text, re.IGNORECASE) or _NOT_A_SCORE.search(above.text):
            break
        start -= 1
    return Table(lines[:start], None, lines[start:])


def _upright(table: Table) -> Table:
    """The table with a pupil on each row, if it has one in each column."""
    titles, heading, rows = table
    if not heading or {"shots", "score"} & {*_roles(heading)[1:]}:
        return table
    # It runs across if a row is labelled Shots, or if its only row is three numbers or more.
    labels = roles_of((row.cell(0) for row in rows), _ROLES)
    numbers = sum(bool(_IS_NUMBER(cell)) for cell in rows[0].cells)
    numbered = _IS_NUMBER(rows[0].cell(0)) and _roles(heading)[0]
    if labels[0] not in ("shots", "score") and (len(rows) > 1 or numbers < 3 or numbered):
        return table
    columns = zip_longest(heading.cells, *(row.cells for row in rows), fillvalue="")
    turned = [Line(rows[0].number, "\t".join(column)) for column in columns]
    if _IS_NUMBER(rows[0].cell(0)):
        return Table(titles, None, turned)
    return Table(titles, turned[0], turned[1:])


def _roles(line: Line) -> list[str]:
    return roles_of(line.cells, _ROLES)


def _filled(line: Line) -> list[str]:
    """The cells that are not empty."""
    return [cell for cell in line.cells if cell] or [line.text]


def _undated(line: Line) -> list[str]:
    """The cells, less any date or other number that belongs to a title."""
    return line._replace(text=_NOT_A_SCORE.sub("_", line.text)).cells


def _has_number(line: Line) -> bool:
    """Whether some cell starts with a number, as none does in a heading."""
    return any(re.match(r"[-+]?\d", cell) for cell in _undated(line))


def _has_score(line: Line) -> bool:
    """Whether a line holds something like a score, even a mistyped one."""
    return any(re.search(r"(?i)^[-+]?\d|\d\w? ?(shots?)?$", cell) for cell in _undated(line))


def _likely_titles(rows: list[Score], lines: list[Line]) -> int:
    """How many rows at the top, such as Maths 7, are far from the rest, or laid out otherwise."""
    top = min(3, len(rows) // 2)
    scores = [*filter(None, map(_value, rows[top:]))]

    def far(row: Score) -> bool:
        value = _value(row) if row.name and scores and _IS_NUMBER(row.score) else None
        return bool(value and not min(14, min(scores) / 1.5) <= value <= max(100, 2 * max(scores)))

    # Whether each line is one cell that starts with a word.
    first, *rest = (len(_filled(x)) == 1 and not _filled(x)[0][0].isdigit() for x in lines)
    return len([*takewhile(far, rows[:top])]) or int(first and len(rest) > 1 and not any(rest))


def _by_heading(headings: list[str], lines: list[Line], column: str) -> Sheet:
    """The scores in a table, or only a choice of columns if several could hold them."""
    width, roles = len(headings), roles_of(headings, _ROLES)
    table = [line.cells + [""] * width for line in lines]
    for line, cells in zip(lines, table, strict=True):
        if any(map(_IS_NUMBER, cells[width:])):
            raise line.fault("it has more cells than the heading row")
    held = [{row[at] for row in table} for at in range(width)]
    numeric = [at for at, x in enumerate(held) if UNFINISHED in x or any(map(_IS_NUMBER, x))]
    if not numeric:
        raise BattleshipError("no results are given under the headings")
    # Each of the lists below is of columns, by their numbers.
    under = {role: [at for at in range(width) if roles[at] == role] for role in _ROLES}
    shots, named = under["shots"] or under["score"], under["name"] or under["label"]
    worded = [at for at in range(width) if at not in numeric and headings[at]]
    # Frequencies stand in a table with no names, and after the scores unless so headed.
    times = under["times"] or [at for at in numeric if headings[at].lower() == "count"]
    times = [at for at in times if at in numeric and [at] != shots and not worded]
    times = [at for at in times if at or "freq" in headings[at].lower()][:1]
    choices = [at for at in numeric if at not in named + times] or numeric[-1:]
    unique = [x if x and headings.count(x) == 1 else "" for x in headings]
    labels = {unique[at] or f"Column {at + 1}": at for at in choices}
    # Unless the teacher has chosen, take the one column of shots, or else the only choice.
    if column not in labels:
        column, *rivals = [label for label, at in labels.items() if at in shots] or labels
        if rivals:
            return Sheet(columns=list(labels))
    named = [at for at in named if at not in [*times, labels[column]]] or worded[:1]
    rows = []
    for line, cells in zip(lines, table, strict=True):
        name, first = " ".join(filter(None, (cells[at] for at in named))), cells[0]
        if _SUMMARY.fullmatch(first) or not (name or re.search(r"\d", first)):
            name = first
        count = cells[times[0]] or "0" if times and not name else "1"
        with blaming(f"line {line.number}"):
            pupils = whole_number(count, "the number of pupils", 0, MAX_RESULTS)
        rows.append(Score(line.number, name, cells[labels[column]], pupils))
    return Sheet(rows, columns=list(labels), column=column)


def _by_shape(lines: list[Line], column: str) -> Sheet:
    """The scores in lines with no heading, or a choice of columns if a line has several."""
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
            raise line.fault(_SEVERAL)
    pairs = zip(lines, found, strict=True)
    return Sheet([Score(line.number, *score) for line, scores in pairs for score in scores])


def _scores_on(line: Line) -> list[tuple[str, str]]:
    """Each name and score on a line with no heading, or none if it has numbers to choose from."""
    cells = _filled(line)
    for numbers in (re.sub(r"(?i)^(shots|scores):? ", "", " ".join(cells)).split(), cells):
        if all(map(_IS_NUMBER, numbers)):
            return [("", number) for number in numbers]
    pairs = [pair for cell in cells if (pair := _NAME_THEN_NUMBER.fullmatch(cell))]
    if len(pairs) == len(cells):
        if re.search(r" \d{2,}$", pairs[0][1]) and not re.search("[:=]| - ", pairs[0][0]):
            raise line.fault("it ends in two numbers; add a comma")
        return [(pair[1], pair[2]) for pair in pairs]
    if cells[0].isdecimal() and not _IS_NUMBER(cells[1]) and any(map(_IS_NUMBER, cells[2:])):
        cells = cells[1:]  # the rows are numbered
    numbers = [cell for cell in cells if _IS_NUMBER(cell)]
    if not numbers:
        has_a_score = len(cells) > 1 or cells[0][0].isdigit()
        return [(cells[0], cells[-1] if has_a_score else "")]
    name = " ".join(cells[: cells.index(numbers[0])]) or cells[1]
    return [(name, numbers[0])] if len(numbers) == 1 else []


def _value(row: Score) -> float | None:
    """A score's rough value, for comparing rows. It need not be a possible score."""
    found = re.match(r"\d{1,9}(\.\d+)?", row.score.replace(",", "."))
    return float(found[0]) if found else None


def _sifted(rows: Sequence[Score]) -> list[Score]:
    """The rows, with a reason on each that is no pupil's score.

    Sum, Min and Max are also names. Such a row, or a nameless one among named ones, is a pupil's
    unless it stands above or below all the others, and is just what they come to.
    """
    labels = [row.name.lower().rstrip(":") for row in rows]
    worded = {x for x in labels if _SUMMARY.fullmatch(x) or _LIKE_A_SUMMARY.search(x)}
    suspects = {at for at, x in enumerate(labels) if x in worded or x in _STATISTICS or not x}
    plain = [at for at in range(len(rows)) if at not in suspects]
    foot = _foot({at: value for at in plain if (value := _value(rows[at]))})
    scores = [value for at in plain if at not in foot and (value := _value(rows[at]))]
    sifted = []
    for at, (row, label) in enumerate(zip(rows, labels, strict=True)):
        why, value = "", _value(row)
        if _SUMMARY.fullmatch(label):
            why = SUMMARY
        elif not re.search(r"\d", row.score):
            why = UNFINISHED if row.score == UNFINISHED else ABSENT
        elif label in worded or at in foot:
            why = NO_PUPIL
        elif value and len(scores) > 1 and at in suspects and len(suspects) < 20:
            meanings: list[_Statistic] = [_STATISTICS[label]] if label else [sum, fmean]
            if not plain[0] < at < plain[-1] and _sums_up(value, scores, *meanings):
                why = SUMMARY if label == "sum" or (label and len(suspects) > 1) else DOUBTFUL
            else:
                scores.append(value)
        sifted.append(row._replace(left_out=why))
    return sifted


def _foot(values: dict[int, float]) -> list[int]:
    """The last rows, in any language, if they sum up those above too well for it to be chance."""
    scores = list(values.values())
    for start in range(max(3, len(scores) - 6), len(scores)):
        above, foot = scores[:start], scores[start:]
        fit = all(_sums_up(value, above, sum, fmean, min, max, len) for value in foot)
        # A pupil may well tie with the best or the mean, but not with a fraction or the sum.
        unlike = any(x % 1 or x == sum(above) or x < min(above) / 2 for x in foot)
        if fit and (unlike or len(set(foot)) > 2):
            return list(values)[start:]
    return []


def _sums_up(value: float, scores: list[float], *statistics: _Statistic) -> bool:
    """Whether a value is one of these statistics of the scores, to the nearest whole number."""
    return any(abs(statistic(scores) - value) <= 0.5 for statistic in statistics)
