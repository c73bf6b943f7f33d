"""The exception that bad input raises."""

import re


class BattleshipError(ValueError):
    """Input that the game cannot accept. The message names the cause, in one line."""


class TooCrowded(BattleshipError):
    """The fleet may well fit, but no fair way to deal it, or to weigh its places, is in reach."""


def quoted(value: object) -> str:
    """A user's value as a message shows it: quoted, on one line, and short."""
    text = repr(value[:40]) if isinstance(value, str) else " ".join(repr(value).splitlines())
    return text if len(text) <= 40 else text[:37] + "..."


def plural(number: int, noun: str, several: str = "") -> str:
    """A noun, or other words, to suit a number."""
    return noun if number == 1 else several or f"{noun}s"


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 shot', '2,000 shots'."""
    return f"{number:,} {plural(number, noun)}"


def whole_number(value: object, what: str, least: int, most: int) -> int:
    """`value` as an integer from `least` to `most`, or an error that says what `what` must be.

    Thousands may be set apart, as in 20,000. But 20.000 and 2,5 could be fractions, so are refused.
    """
    if type(value) is int and least <= value <= most:
        return value
    text = str(value).strip()
    if re.fullmatch(r"[1-9]\d{0,2}([,_ \xa0\u2009\u202f])\d{3}(\1\d{3})*", text):
        text = re.sub(r"\D", "", text)
    if not (text.isdecimal() and len(text) < 30 and least <= int(text) <= most):
        raise BattleshipError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}"
        )
    return int(text)
