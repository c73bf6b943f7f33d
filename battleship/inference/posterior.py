"""How many fleets agree with a log, and how many of them put each ship on each square."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.answers import Answer
from ..core.errors import BattleshipError
from ..core.rules import Rules, as_rules
from ..notation.logs import Heard, answer_text, as_log, rules_of
from ..priors import Prior, as_prior, evenly, prior_name, whole_weights
from .analysis import Analysis, analysis_of
from .estimates import count_or_estimate
from .exact import count_uses
from .position import Position, position_after
from .sampling import search
from .steps import Steps, paced, result_of
from .weighing import weigh

_GLANCE = 50_000  # looks, in a search that is quicker than any count


def analyse(
    log: Heard = "", rules: Rules | str | int | None = None, prior: Prior | str = "uniform"
) -> Analysis:
    """Count the fleets that agree with a log, given as text, answers, a view or a game.

    An impossible log raises an error that names the first shot to make it so. With a prior, or
    the name of one, each fleet is as likely as the product of the weights of its ships.

    >>> analyse()
    <Analysis: 30,093,975,536 fleets; best E5, 21.4%>
    >>> analyse("A1 miss", Rules(board="1x6", ships=[3, 2])).counts
    [0, 2, 2, 2, 2, 2]
    """
    return result_of(analyse_in_steps(log, rules, prior))


def analyse_in_steps(
    log: Heard = "", rules: Rules | str | int | None = None, prior: Prior | str = "uniform"
) -> Steps[Analysis]:
    """`analyse` as a generator: it yields the fraction done about every 30 ms, and returns the
    analysis. It may be dropped at any step, and a quick count yields nothing at all.
    """
    rules = as_rules(rules_of(log) if rules is None else rules)
    heard, prior = tuple(as_log(log, rules)), as_prior(prior)
    return paced(_analysed(rules, heard) if prior is evenly else _weighed(rules, heard, prior))


def count_exactly(position: Position, log: tuple[Answer, ...]) -> Analysis | None:
    """The exact analysis, or None if it is beyond the budget."""
    uses = result_of(count_uses(position))
    return None if uses is None else analysis_of(position.rules, log, uses)


def _analysed(rules: Rules, log: tuple[Answer, ...]) -> Steps[Analysis]:
    analysis = yield from count_or_estimate(position_after(rules, log), log)
    if not analysis.fleets:
        raise (yield from _impossible(rules, log))
    return analysis


def _weighed(rules: Rules, log: tuple[Answer, ...], prior: Prior) -> Steps[Analysis]:
    position = replace(position_after(rules, log), weights=whole_weights(prior, rules))
    if analysis := (yield from weigh(position, log, prior_name(prior))):
        return analysis
    yield from _analysed(rules, log)  # if the log is at fault, this says where
    raise BattleshipError("the prior gives a weight of 0 to every fleet that fits the shots")


def _fits(position: Position) -> Steps[bool | None]:
    """Whether any fleet fits, or None if there are too many to tell."""
    if position.hopeless:
        return False
    searched = yield from search(position, _GLANCE)
    if searched.gave_up:
        if (uses := (yield from count_uses(position))) is not None:
            return bool(uses[0])
        searched = yield from search(position)
    return None if searched.gave_up else not searched.none_exists


def _impossible(rules: Rules, log: Sequence[Answer]) -> Steps[BattleshipError]:
    """The error for a log that no fleet fits, naming the first shot that made it so."""
    fits: dict[int, bool | None] = {}
    least, shot = 0, len(log)
    while least < shot:  # halve the range in which the first impossible shot lies
        middle = (least + shot) // 2
        fits[middle] = yield from _fits(position_after(rules, log[:middle]))
        least, shot = (least, middle) if fits[middle] is False else (middle + 1, shot)
    if shot == 0:
        return BattleshipError(f"the fleet cannot fit on the {rules.board} board under these rules")
    answer = log[shot - 1]
    why = "no fleet fits it and the shots before"
    if any(earlier.square == answer.square for earlier in log[: shot - 1]):
        why = "that square was fired at before"
    if fits[shot - 1] is None:
        why += " (an earlier shot may be too, but there are too many fleets to tell)"
    return BattleshipError(f"shot {shot} ({answer_text(answer, rules.board)}) is impossible: {why}")
