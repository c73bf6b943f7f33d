"""Answers as students type them. They are only ever read as text."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction

from ...core.board import Board, Placement, Square
from ...core.errors import BattleshipError, quoted
from ...notation.phrases import read_run
from ...notation.text import plain

LONGEST = 3_000
_LABEL = re.compile(  # 1a:  Q1 (a)  answer_1a =  or b) alone, but never the square A1 or A-1
    r"[\s#>*_|\"'-]*(?:(?:answer|ans|question|problem|part|q)[\s_.]*)*"
    r"(?:(?P<number>\d\d?)(?:[._]?(?=[a-c])|[\s._)]*\(?(?=[a-c](?:[).:=]| [a-z]?\d|$)))"
    r"|\(?(?=[a-c](?:[):]|\.\s)))(?P<letter>[a-c])(?![^\W_]|-\d)[\s)*_.:=|,;\"']*(?:- )?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[\s#*]*(?:(?:question|problem|q) ?(\d\d?)\b.*|(\d\d?)[.):]\s*)", re.I)
_SQUARE = r"[a-z] ?-?\d{1,3}"
_FILLER = r"\b(and|then|at|on|the|squares?|shots?|carrier|battleship|cruiser|destroyer)s?\b"
_NUMBER = r"(?<![\d.,])-?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})"
_CODE = r"\w\(|\w\[|[a-z]\.[a-z]|\w_\w"


def read_answers(cells: Iterable[str], issued: Collection[str] = ()) -> dict[str, list[str]]:
    r"""The different answers under each label. Words that were `issued` are not the student's.

    An answer runs on to the next label, heading or cell, or a blank line unless it is an argument.

    >>> read_answers(['answer_1a = "A1 B2"', "Q2 (a) 5/12\nb) C3,\nD4"])
    {'1a': ['A1 B2'], '2a': ['5/12'], '2b': ['C3,\nD4']}
    """
    found: list[tuple[str, list[str]]] = []
    for cell in map(plain, cells):
        for wording in issued:
            cell = cell.replace(plain(wording), "")
        found += _labelled(line[:LONGEST] for line in cell.splitlines())
    answers: dict[str, list[str]] = {}
    for label, lines in found:
        if lines and (text := "\n".join(lines)[:LONGEST]) not in answers.get(label, ()):
            answers.setdefault(label, []).append(text)
    return answers


def _labelled(lines: Iterable[str]) -> list[tuple[str, list[str]]]:
    found: list[tuple[str, list[str]]] = []
    number = label = ""
    for line in lines:
        start, heading = _LABEL.match(line), _HEADING.fullmatch(line)
        if start and label.endswith("c") and start["number"] in (None, number):
            start = start if start["number"] and re.search("[:=]", start[0]) else None  # "1a shows"
        if start and (number := start["number"] or number):
            label, line = f"{int(number)}{start['letter'].lower()}", line[start.end() :]
            found.append((label, []))
        elif heading and (heading[1] or not label or found[-1][1]):  # or else "21." is the answer
            number, label = heading[1] or heading[2], ""
        if label and not label.endswith("c"):
            line = line.lstrip("# ").partition("#")[0]
        if label and (line := line.strip(" \t\"'`*|")) and line != "...":
            found[-1][1].append(line)
        elif label and found[-1][1] and not label.endswith("c"):
            label = ""
    return found


def _unread(text: str, advice: str) -> BattleshipError:
    why = "code is never run, so type its result" if re.search(_CODE, text) else advice
    return BattleshipError(f"cannot read {quoted(text)}: {why}")


def read_squares(text: str, board: Board) -> list[Square]:
    """Squares in the order given, with any punctuation between them."""
    bare = re.sub(_FILLER, " ", text.lower())
    if re.search(r"[^\W_]", re.sub(_SQUARE, "", bare)) or not re.search(_SQUARE, bare):
        raise _unread(text, "give only squares, such as A1 B2")
    return [board.square(name.replace(" ", "")) for name in re.findall(_SQUARE, bare)]


def read_places(text: str, board: Board, length: int = 0) -> list[Placement]:
    """Ships given by their ends, or square by square. A known `length` can part a bare list."""
    bare = re.sub(r" *(?:-+>?|\bto\b|→) *(?=[a-z] ?-?\d)", "~", text.lower())
    bare = re.sub(r"(?m)^\W*\d\d?[.)] ", "", re.sub(_FILLER, ";", bare))
    try:
        squares = read_squares(bare, board)
    except BattleshipError as error:
        raise error if "is off" in str(error) else _unread(text, "write ships as A1-A3") from None
    ways = [re.split(marks, bare) for marks in (r"[\s,;]", r"[,;\n]", r"[;\n)\]}]")]
    partings = [[read_squares(x, board) for x in way if re.search(_SQUARE, x)] for way in ways]
    if length:
        for size in (length, 2):
            partings.append([squares[at : at + size] for at in range(0, len(squares), size)])
    for groups in partings:
        if all(2 <= len(group) <= (length or 5) for group in groups):
            spans = [board.span(tuple(sorted(group))) for group in groups]
            try:
                places = [read_run(span, board, None) for span in spans]
            except BattleshipError:  # some ends are not in line
                continue
            if all(len(g) == 2 or (*sorted(g),) == p for g, p in zip(groups, places, strict=True)):
                return places
    raise _unread(text, "give each ship by its ends, in one row or column, such as A1-A3, B2-C2")


def read_number(text: str) -> Fraction:
    """A number, fraction or percentage. In working, it is what follows the last equals sign.

    >>> [str(read_number(text)) for text in ("0,25", "25%", "3 out of 12", "1 + 4/3 = 2 1/3 shots")]
    ['1/4', '1/4', '1/4', '7/3']
    """
    last = re.split("[=≈]", text.lower())[-1]
    last = re.sub(r"(?:\\d?frac|fraction)[({](\d+)(?:, ?|\}\{)(\d+)[)}]", r" \1/\2", last)
    value = rf"(?:(\d{{1,9}}) +(?=\d+[/⁄]))?({_NUMBER})(?: *(?:[/⁄]|out of|in) *([1-9]\d{{0,9}}))?"
    found = re.findall(rf"{value}(?: *(%|per ?cent))?", last)
    numbers = [
        (int(whole or 0) + Fraction(top.replace(",", ".")) / int(bottom or 1))
        / (100 if cent else 1)
        for whole, top, bottom, cent in found
    ]
    # One number may be said twice, as in "5/12 (0.417)".
    again = len(numbers) == 2 and re.search(r"\(|\bor\b", last) and found[0] != found[1]
    single = len(numbers) == 1 or (again and abs(numbers[0] - numbers[1]) <= 0.005)
    if not single or re.search(rf"{_CODE}|\d{{21}}|(?<![.,\d])\d{{10}}|/ *0", last):
        raise _unread(text, "give one number, such as 12, 0.417 or 5/12")
    exact = re.search(r"(?:^|=) *(\d{1,9}/[1-9]\d{0,8}) *[=≈][^=≈]*$", text)  # 10/3 = 3.3
    return (
        Fraction(exact[1]) if exact and abs(Fraction(exact[1]) - numbers[0]) <= 0.05 else numbers[0]
    )


def read_interval(text: str) -> tuple[Fraction, Fraction]:
    """An interval's ends, given as such or as a middle and a reach."""
    last = re.sub(r"95 ?%|(?<=\d) ?-(?= ?\d)", " ", re.split("[=≈]", text.lower())[-1])
    last = re.sub(r"(\.\d+),", r"\1 ", last)  # this comma cannot be a decimal mark too
    last, reach = re.subn(r"±|plus or minus|\+/?-|\\pm", " ", last)
    numbers = [Fraction(x.replace(",", ".")) for x in re.findall(_NUMBER, last)]
    if len(numbers) != 2 or re.search(_CODE, last):
        raise _unread(text, "give the two ends, such as 1.25 to 3.75")
    a, b = numbers
    return (a - b, a + b) if reach else (min(a, b), max(a, b))
