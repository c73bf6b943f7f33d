"""The search with a sonar that can overlook."""

from functools import reduce
from itertools import islice

from ..core.board import Square
from ..core.dice import MAX_SEED
from ..core.errors import BattleshipError, counted, whole_number
from ..core.rules import one_of
from ..inference import sonar
from ..inference.sonar import ROCKS, SITE, Seabed
from ..notation import links
from ..plots.scene import Scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

_MAPS = {"start": "Chances at the start", "now": "Chances now", "payoff": "Payoff of a look now"}
_MOST_LOOKS = 500


class SonarSearch(Instrument):
    """Search for a wreck with a sonar that can overlook it, then see how the rule would have done.

    Args:
        wreck: The wreck's number, which fixes where it lies and the sonar's luck.
        shows: What the map shows: the chances at the "start" or "now", or each look's "payoff".
    """

    _key = "sonar"
    _passing, _moves = ("map",), "looks"

    def __init__(self, wreck: int = 0, shows: str = "start") -> None:
        super().__init__()
        self._site = sonar.wreck_site()
        self._restore({"wreck": str(wreck), "map": shows})
        act = self._act
        self._view = BoardView(tap=act(self._look))
        self._figures, self._record = controls.html(), controls.html()
        maps = [(label, key) for key, label in _MAPS.items()]
        self._maps = controls.choice("Map, in per cent", maps, act(self._pick_map))
        follow = act(lambda: self._look(self._now.best_look()))
        self._follow = controls.button("Let the rule look", follow, repeats=True)
        another = controls.button("Another wreck", act(lambda: self._begin(self._number + 1, [])))
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                self._figures,
                controls.row(self._maps),
                controls.row(self._follow, another),
                self._record,
            )
        )

    def _begin(self, number: object, looks: list[Square]) -> None:
        self._number = whole_number(number, "the wreck's number", 0, MAX_SEED)
        self._wreck = sonar.sink(self._site, self._number)
        self._looks = looks[: self._wreck.found_on(looks)]
        self._now = reduce(Seabed.after_nothing, self._failures, self._site)
        self._say(self._news())

    @property
    def _found(self) -> bool:
        return self._wreck.found_on(self._looks) is not None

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
        rule = self._wreck.found_on(sonar.looks_by_the_rule(self._site))
        overlooked = self._wreck.seen_on - 1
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

    def _pick_map(self, key: str) -> None:
        self._map = key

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

    def _redraw(self) -> None:
        self._view.show(self._scene())
        by_rule = islice(sonar.looks_by_the_rule(self._site), len(self._looks))
        yours, its = (sonar.chance_of_finding(self._site, each) for each in (self._looks, by_rule))
        self._figures.value = controls.readout(
            {
                "looks so far": len(self._looks),
                "your chance of a find by now": _per_cent(float(yours)),
                "the rule's chance": _per_cent(float(its)),
            }
        )
        looked = " ".join(map(SITE.name, self._looks)) or "none"
        self._record.value = controls.paragraph(f"Wreck {self._number}. Looks: {looked}")
        self._maps.value = self._map
        self._follow.disabled = self._found

    def _summary(self) -> str:
        looks = counted(len(self._looks), "look")
        return f"wreck {self._number}, {'found' if self._found else 'not found'} in {looks}"

    def _state(self) -> links.State:
        looks = links.squares_text(SITE, self._looks)
        return {"wreck": str(self._number), "looks": looks, "map": self._map}

    def _restore(self, state: links.State) -> None:
        shows = one_of(tuple(_MAPS), state.get("map", "start"), "the map")
        looks = [SITE.square(name) for name in state.get("looks", "").split(",") if name]
        whole_number(len(looks), "the number of looks", 0, _MOST_LOOKS)
        self._begin(state.get("wreck", 0), looks)
        self._map = shows


def _per_cent(chance: float) -> str:
    return f"{min(chance, 0.999):.1%}"  # no number of looks makes it certain
