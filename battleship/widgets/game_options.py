"""The choice of what game to play, as controls and as a link."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..core.rules import one_of
from ..hiders import HIDERS
from ..hiders.dial import dial_setting
from ..match import FRIEND, LEVELS, Setup, commentary
from ..notation import links
from .parts import ui
from .parts.settings import edition_row, rule_settings

_OPPONENTS = {commentary.opponent_label(name): name for name in (*LEVELS, FRIEND)}
_USUAL_HIDER = "the level's own"
_NO_JOKE, _JOKE = "No", "Yes: it cannot be won"


def setup_options(
    setup: Callable[[], Setup], change: Callable[[Setup], None], open_more: Callable[[], None]
) -> tuple[ui.Widget, ui.Widget]:
    """The usual controls, and the further ones. Each calls `change` with the setup asked for."""

    def alter(**changes: Any) -> None:
        change(replace(setup(), **changes))

    def pick_opponent(label: str) -> None:
        name = _OPPONENTS[label]  # a friend has no dial, joke or hider
        change(Setup(setup().rules, name) if name == FRIEND else replace(setup(), opponent=name))

    opponent = ui.choice(
        "Opponent", _OPPONENTS, lambda: commentary.opponent_label(setup().opponent), pick_opponent
    )
    hider = ui.choice(
        "Hider",
        [_USUAL_HIDER, *HIDERS],
        lambda: setup().hider or _USUAL_HIDER,
        lambda name: alter(hider=None if name == _USUAL_HIDER else name),
    )
    dial = ui.entry(
        "Hiding dial, 0 to 1",
        lambda: "" if setup().dial is None else f"{setup().dial:g}",
        lambda text: alter(dial=text.strip() or None),
        hint="the level's own",
    )
    joke = ui.choice(
        "Dyk's joke",
        [_NO_JOKE, _JOKE],
        lambda: _JOKE if setup().joke else _NO_JOKE,
        lambda label: alter(joke=label == _JOKE),
    )
    rules = (lambda: setup().rules), (lambda new: alter(rules=new))
    computer = ui.when(lambda: not setup().two_people, ui.row(ui.wide(hider), dial, joke))
    usual = edition_row("Rules", *rules, open_more, [ui.wide(opponent)])
    return usual, ui.column(rule_settings(*rules, "salvo", "again"), computer)


def setup_state(setup: Setup) -> links.State:
    """A setup as a link holds it."""
    state = {**links.rules_state(setup.rules), "opponent": setup.opponent}
    if setup.dial is not None:
        state["dial"] = str(setup.dial)
    if setup.joke:
        state["joke"] = "yes"
    if setup.hider:
        state["hider"] = setup.hider
    return state


def setup_from(state: links.State) -> Setup:
    """The setup in a link."""
    dial = dial_setting(state["dial"]) if "dial" in state else None
    joke = one_of(("yes", "no"), state.get("joke", "no"), "joke") == "yes"
    opponent = state.get("opponent", Setup.opponent)
    return Setup(links.rules_from(state), opponent, dial, joke, state.get("hider"))
