"""Controls for the rules."""

from collections.abc import Callable
from functools import partial

from ...core.rules import ANNOUNCE, EDITIONS, TOUCHING, Rules
from ...notation import links
from . import controls

Change = Callable[[str, str], None]
"""Is given a setting's name and its new text."""

_LABELS = {"dyk": "Dyk's: hits name the ship"} | {
    f"sea-battle-{side}": f"Sea Battle, {side} by {side}" for side in (8, 9)
}
_EDITIONS = {_LABELS.get(name, name.title()): name for name in EDITIONS}
_SETTINGS = {label: Rules(edition=name).settings() for label, name in _EDITIONS.items()}


class EditionList:
    """The editions, and "Your own" for any other rules. Picking that one calls `own`."""

    def __init__(self, label: str, change: Change, own: Callable[[], None]) -> None:
        def pick(picked: str) -> None:
            own() if picked == controls.OWN else change("edition", _EDITIONS[picked])

        self.field = controls.styled(controls.choice(label, [], pick), "wide")

    def show(self, rules: Rules) -> None:
        """Name the edition that these rules are."""
        controls.show_name(self.field, _SETTINGS, rules.settings())


class RuleSettings:
    """A row of controls, with those of "edition", "salvo" and "again" that are asked for."""

    def __init__(self, change: Change, *extras: str) -> None:
        fields = {
            "board": controls.entry("Board", partial(change, "board")),
            "ships": controls.entry("Ships", partial(change, "ships")),
            "touching": controls.choice("Touching", TOUCHING, partial(change, "touching")),
            "announce": controls.choice("Announce", ANNOUNCE, partial(change, "announce")),
            "land": controls.entry("Land", partial(change, "land")),
        }
        fields["land"].placeholder = "such as A2,A4"
        if "salvo" in extras:
            fields["salvo"] = controls.entry("Salvo", partial(change, "salvo"))
        if "again" in extras:
            fields["salvo"].description = 'Salvo, or "afloat"'
            fields["again"] = controls.choice(
                "Again after a hit", ("no", "yes"), partial(change, "again")
            )
        self._fields = fields
        self._editions = [EditionList("Edition", change, lambda: None)] * ("edition" in extras)
        lists = (edition.field for edition in self._editions)
        self.box = controls.styled(controls.row(*lists, *fields.values()), "pairs")

    def show(self, rules: Rules) -> None:
        """Make the controls show these rules."""
        unused = {"land": "", "salvo": "1", "again": "no"}
        texts = {**unused, **rules.settings(), "ships": links.ships_text(rules)}
        for setting, field in self._fields.items():
            field.value = texts[setting]
        for edition in self._editions:
            edition.show(rules)
