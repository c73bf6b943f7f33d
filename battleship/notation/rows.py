"""The one reader of tables: from text to lines and cells, and from lines to titles and headings.

`lines_of` finds the separator and takes out the comments. `find_table` then parts the titles and
the heading from the rows. It knows nothing of ships or pupils: each reader says what its data and
its headings look like.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..core.errors import BattleshipError, quoted
from .text import MAX_BYTES, check_limit, plain, words

MAX_LINE = 5_000
MAX_LINES = 1_000_000
MAX_HEADINGS = 10
_SAMPLE = 200  # lines, from which the separator is decided
_EMPTY = ' \t,;|"'
_QUOTED = re.compile(r'"[^"]*"')
# A # that heads a column, numbers a shot or starts a spreadsheet's error is no comment.
_NUMBER_SIGN = re.compile(r"^#(?=[,;\t] ?[^\W\d]{2}|\d+[.:)]? [a-zA-Z]\d|N/A|[A-Z/0]+[!?][,;\t])")
_COMMENT = re.compile(r"#(?!\d+\W.*\d)")  # but not that of Team #1 17
# In a table a cell may hold a #, so a comment is set off by spaces, and follows the last cell.
_COMMENT_AFTER_ROW = re.compile(r"  # |(?<=[^\s,;|]) +#+ ?[^\W\d][^\t,;|]*$")


class Line(NamedTuple):
    """One line of input, without its comment. Lines are numbered from 1."""

    number: int
    text: str
    separator: str = "\t"

    def __str__(self) -> str:
        return f"line {self.number}, {quoted(self.text.strip(_EMPTY))}"

    def fault(self, message: str) -> BattleshipError:
        """An error that names this line."""
        return BattleshipError(f"line {self.number}: {message}")

    @property
    def blank(self) -> bool:
        """Whether it holds nothing, or only a spreadsheet's empty cells."""
        return not self.text.strip(_EMPTY)

    @property
    def cells(self) -> list[str]:
        """The line as a spreadsheet's row, without the empty cells at its end."""
        [row] = csv.reader([self.text], delimiter=self.separator, skipinitialspace=True)
        while row and not row[-1].strip(_EMPTY):
            row.pop()
        return [" ".join(cell.split()) for cell in row]

    def cell(self, column: int) -> str:
        """What it has in a column, counted from 0."""
        return "".join(self.cells[column : column + 1])


class Table(NamedTuple):
    """Some rows, and what stands above them."""

    titles: list[Line]
    heading: Line | None
    rows: list[Line]


def lines_of(text: str, skip: str = "#", first: int = 1) -> Iterator[Line]:
    """The lines of a text, blank ones included, but none that starts with `skip`.

    Code fences and Excel's `sep=` line go too. The rest share one separator. A quoted cell that
    runs over several lines makes them one. They are numbered from `first`.
    """
    lines = _split(text)
    sample = _QUOTED.sub("x", plain("\n".join(islice(filter(None, lines), _SAMPLE)))).split("\n")
    separator = _separator(sample)
    if separator and 2 * sum(bool(re.match(r"#\d", line)) for line in sample) > len(sample):
        skip = "# "  # the rows are numbered #1, #2 and so on
    numbered = enumerate(map(plain, lines), first)
    for number, line in numbered:
        line = _NUMBER_SIGN.sub("", line)
        if f"{line.lstrip(_EMPTY)} ".startswith((skip, "```", "sep=")):
            continue
        # A quotation mark opens a cell only at its start. Elsewhere it is text, as in 5".
        if line.count('"') % 2 and re.search(r'(^|[\t,;|]) *"[^"]*$', _QUOTED.sub("x", line)):
            while line.count('"') % 2:
                if len(line) > MAX_LINE or not (more := next(numbered, None)):
                    raise BattleshipError(f"line {number}: a quotation mark is not closed")
                line += f" {more[1]}"
        if "#" in line:
            unquoted = _QUOTED.sub(lambda cell: "x" * len(cell[0]), line)
            in_table = separator and separator in unquoted
            if comment := (_COMMENT_AFTER_ROW if in_table else _COMMENT).search(unquoted):
                line = line[: comment.start()]
        yield Line(number, line, separator or "\t")


def _split(text: str) -> list[str]:
    """The lines of a text with any line ends, if it is within the limits."""
    if not isinstance(text, str):
        raise BattleshipError(f"give the text to read, not {quoted(text)}")
    check_limit("the input", len(text) / 1e6, MAX_BYTES // 10**6, "MB")
    text = unix_lines(text)
    check_limit("the input", text.count("\n"), MAX_LINES, "lines")
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > MAX_LINE:
        raise Line(lines.index(longest) + 1, longest).fault(f"longer than {MAX_LINE:,} characters")
    return lines


def unix_lines(text: str) -> str:
    """A text with one kind of line end. A CSV written carelessly on Windows has two returns."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _separator(sample: list[str]) -> str:
    """The mark that parts the most lines, if any does. A comma, which prose has too, comes last."""
    lines = [re.split(r"(?:^|\s)# ", line)[0] for line in sample]

    def parted(mark: str) -> tuple[int, int]:
        return sum(mark in line.strip() for line in lines), sum(mark in line for line in lines)

    best = max("\t;|,", key=parted)
    return best if any(parted(best)) else ""


def roles_of(headings: Iterable[str], known: Mapping[str, str]) -> list[str]:
    """For each heading, the first role whose pattern matches its `words`, or else ""."""
    spelt = (" ".join(words(heading.replace("#", " number "))) for heading in headings)
    return [next((role for role in known if re.fullmatch(known[role], x)), "") for x in spelt]


def find_table(
    lines: Iterable[Line], is_data: Callable[[Line], object], named: Callable[[Line], Sequence[str]]
) -> Table:
    """Part the titles and the heading from the rows, which may be blank.

    Of the lines above the first that `is_data`, the heading is the last of those in which most
    roles are `named`. With no data near the top, only a line that names a role is a heading.
    `is_data` should accept even mistyped data, so that a slip is reported and not passed over.
    """
    rest, top, first = iter(lines), list[Line](), list[Line]()  # `first` is the first data, if any
    for line in (line for line in rest if not line.blank):
        if is_data(line):
            first = [line]
            break
        top.append(line)
        if len(top) > MAX_HEADINGS:
            break
    heading = max(reversed(top), key=lambda line: len({*named(line)} - {""}), default=None)
    if not heading or not (first or any(named(heading))):
        return Table([], None, [*top, *first, *rest])
    # A heading may come again, as on each printed page. The first one counts, and the rest go.
    repeats = heading.text.casefold()
    top.remove(heading := next(line for line in top if line.text.casefold() == repeats))
    titles = [line for line in top if line.number < heading.number]
    below = chain(top[len(titles) :], first, rest)
    return Table(titles, heading, [row for row in below if row.text.casefold() != repeats])
