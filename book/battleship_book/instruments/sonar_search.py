"""The search with a sonar that can overlook."""

from functools import reduce
from itertools import islice

from battleship.core.board import Square
from battleship.core.errors import BattleshipError, counted, plural, whole_number
from battleship.inference import sonar
from battleship.inference.sonar import ROCKS, SITE, Seabed
from battleship.notation import links
from battleship.plots.scene import Scene
from battleship.widgets.parts import Field, Instrument, Role, board_view, fields, ui

_MAPS = {"start": "Chances at the start", "now": "Chances now", "payoff": "Payoff of a look now"}
_MOST_LOOKS = 500


def _read_looks(_: object, text: str) -> list[Square]:
    """Unlike shots, looks may fall on one square many times."""
    looks = [SITE.square(name) for name in text.split(",") if name]
    whole_number(len(looks), "the number of looks", 0, _MOST_LOOKS)
    return looks


class SonarSearch(Instrument):
    """Search for a wreck with a sonar that can overlook it, then see how the rule would have done.

    Args:
        wreck: The wreck's number, which fixes where it lies and the sonar's luck.
        shows: What the map shows: the chances at the "start" or "now", or each look's "payoff".
    """

    _key = "sonar"
    _wreck = fields.number("the wreck's number")
    _looks = Field(Role.MOVES, "", _read_looks, lambda _, looks: links.squares_text(SITE, looks))
    _map = fields.word("the map", _MAPS, Role.LINKED)

    def __init__(self, wreck: int = 0, shows: str = "start") -> None:
        super().__init__()
        self._site = sonar.wreck_site()
        self._change(wreck=wreck, map=shows)
        maps = [(label, key) for key, label in _MAPS.items()]
        follow = ui.button(
            "Let the rule look", self._follow_the_rule, repeats=True, disabled=lambda: self._found
        )
        desk = ui.desk(
            board_view(self._scene, tap=self._look),
            self._message,
            ui.figures(self._figures),
            ui.row(ui.choice("Map, in per cent", maps, *ui.attribute(self, "_map"))),
            ui.row(follow, ui.button("Another wreck", lambda: self._change(wreck=self._wreck + 1))),
            ui.words(lambda: f"Wreck {self._wreck}. Looks: {SITE.names(self._looks) or 'none'}"),
        )
        self._lay_out(desk)

    def _rebuild(self) -> None:
        self._sunk = sonar.sink(self._site, self._wreck)
        self._looks = self._looks[: self._sunk.found_on(self._looks)]
        self._now = reduce(Seabed.after_nothing, self._failures, self._site)
        self._say(self._news())

    @property
    def _found(self) -> bool:
        return self._sunk.found_on(self._looks) is not None

    @property
    def _failures(self) -> list[Square]:
        return self._looks[:-1] if self._found else self._looks

    def _news(self) -> str:
        if not self._looks:
            sand, rock = max(self._site.clarity), min(self._site.clarity)
            return (
                f"Tap a square to look. The sonar sees a wreck on sand {float(sand):.0%} of the"
                f" time, and among the rocks (outlined) {float(rock):.0%}."
            )
        name, looks = SITE.name(self._looks[-1]), len(self._looks)
        if not self._found:
            return f"Look {looks}, at {name}: nothing. It may still be there."
        rule = self._sunk.found_on(sonar.looks_by_the_rule(self._site))
        overlooked = self._sunk.seen_on - 1
        slips = f" The sonar had overlooked it {counted(overlooked, 'time')}." if overlooked else ""
        return (
            f"Found at {name}, on look {looks}!{slips}"
            f" With the same luck, the rule finds it on look {rule}."
        )

    def _look(self, square: Square) -> None:
        if self._found:
            raise BattleshipError("you have found it already. Press Another wreck")
        if len(self._looks) == _MOST_LOOKS:
            raise BattleshipError(f"the search is called off after {_MOST_LOOKS} looks")
        self._looks.append(square)
        if not self._found:
            self._now = self._now.after_nothing(square)
        self._say(self._news())

    def _follow_the_rule(self) -> None:
        self._look(self._now.best_look())

    def _scene(self) -> Scene:
        seabed = self._site if self._map == "start" else self._now
        value = seabed.payoff if self._map == "payoff" else seabed.chances.__getitem__
        heat = {square: float(value(square)) for square in SITE.squares}
        labels = {square: f"{100 * chance:.1f}" for square, chance in heat.items()}
        found = self._looks[-1:] if self._found else []
        return Scene(
            SITE,
            _MAPS[self._map],
            heat=heat,
            ships=[(square,) for square in found],
            tiles=[(rock,) for rock in ROCKS],
            shots=found,
            rings=self._looks[-1:],
            labels={s: "<0.1" if heat[s] < 0.0005 else labels[s] for s in heat if s not in found},
        )

    def _figures(self) -> dict[str, object]:
        by_rule = islice(sonar.looks_by_the_rule(self._site), len(self._looks))
        yours, its = (sonar.chance_of_finding(self._site, each) for each in (self._looks, by_rule))
        return {
            f"{plural(len(self._looks), 'look')} so far": len(self._looks),
            "your chance of a find by now": _per_cent(float(yours)),
            "the rule's chance": _per_cent(float(its)),
        }

    def _summary(self) -> str:
        looks = counted(len(self._looks), "look")
        return f"wreck {self._wreck}, {'found' if self._found else 'not found'} in {looks}"


def _per_cent(chance: float) -> str:
    return f"{min(chance, 0.999):.1%}"  # no number of looks makes it certain
