"""Controls for the rules."""

from collections.abc import Callable, Sequence

from ...core.rules import ANNOUNCE, EDITIONS, TOUCHING, Rules
from ...match.commentary import stated
from ...notation import links
from . import ui

_LABELS = {"dyk": "Dyk's: hits name the ship"} | {
    f"sea-battle-{side}": f"Sea Battle, {side} by {side}" for side in (8, 9)
}
_EDITIONS = {_LABELS.get(name, name.title()): name for name in EDITIONS}
_SETTINGS = {label: Rules(edition=name).settings() for label, name in _EDITIONS.items()}


def edition_row(
    label: str,
    rules: Callable[[], Rules],
    change: ui.Set,
    own: Callable[[], None] = lambda: None,
    beside: Sequence[ui.Widget] = (),
) -> ui.Widget:
    """The editions, and "Your own", which calls `own`; and below them the rules in force.

    Any edition may be played in salvoes, so choosing one leaves the salvo as it is.
    """

    def pick(name: str) -> None:
        own() if name == ui.OWN else change(Rules(edition=_EDITIONS[name], salvo=rules().salvo))

    def settings() -> dict[str, str]:
        return {name: text for name, text in rules().settings().items() if name != "salvo"}

    editions = ui.wide(ui.named_choice(label, lambda: _SETTINGS, settings, pick))
    words = ui.styled(ui.words(lambda: stated(rules())), "rules")
    return ui.column(ui.row(editions, *beside), words)


def rule_settings(rules: Callable[[], Rules], change: ui.Set, *extras: str) -> ui.Widget:
    """A row of controls, with those of "edition", "salvo" and "again" that are asked for."""

    def setting(name: str, unused: str = "") -> tuple[ui.Get, ui.Set]:
        def text() -> str:
            settings = rules().settings()
            return links.ships_text(rules()) if name == "ships" else settings.get(name, unused)

        return text, lambda typed: change(rules().replace(**{name: typed}))

    controls = [
        ui.entry("Board", *setting("board")),
        ui.entry("Ships", *setting("ships")),
        ui.choice("Touching", TOUCHING, *setting("touching")),
        ui.choice("Announce", ANNOUNCE, *setting("announce")),
        ui.entry("Land", *setting("land"), hint="such as A2,A4"),
    ]
    if "salvo" in extras:
        label = 'Salvo, or "afloat"' if "again" in extras else "Salvo"
        controls.append(ui.entry(label, *setting("salvo", "1")))
    if "again" in extras:
        controls.append(ui.choice("Again after a hit", ("no", "yes"), *setting("again", "no")))
    row = ui.styled(ui.row(*controls), "pairs")
    return ui.column(edition_row("Edition", rules, change), row) if "edition" in extras else row
