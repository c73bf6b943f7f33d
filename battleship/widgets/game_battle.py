"""The game's two boards, with its log and the computer's commitment."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from ..core.board import Square
from ..core.view import View
from ..inference import Analysis
from ..match import Match, Series, commentary, scenes
from ..plots.scene import Scene
from .game_effects import effects
from .parts import ui
from .parts.views import BoardView


class Battle(NamedTuple):
    """A game as one side may see it. If `covered`, even that side's own ships are left out."""

    match: Match
    side: int
    covered: bool
    hint: Analysis | None
    aimed: Sequence[Square]

    def owner(self, theirs: bool) -> int:
        """Whose fleet is on their board, or on ours."""
        return 1 - self.side if theirs else self.side

    def shooter(self, theirs: bool) -> View:
        """What is known to the one who fires at that board."""
        return self.match.views[1 - self.owner(theirs)]

    def waters(self, theirs: bool) -> Scene:
        """That board. Theirs also has any hint, and the salvo that is being aimed."""
        scene = scenes.waters(self.match, self.owner(theirs), None if self.covered else self.side)
        if theirs and self.hint:
            scene = scenes.hinted(scene, self.hint)
        if theirs and self.aimed:
            labels = {**dict.fromkeys(self.aimed, "?"), **scene.labels}
            scene = replace(scene, rings=self.aimed, labels=labels)
        return scene


def battle_panel(battle: Callable[[], Battle], fire: ui.Set, hint_button: ui.Widget) -> ui.Widget:
    """Both boards, with the ships afloat."""
    their_ships = ui.html(lambda: _ships(battle().shooter(theirs=True)))
    boards = ui.row(
        ui.styled(_titled_board(battle, BoardView(tap=fire), theirs=True), "theirs"),
        ui.styled(ui.row(their_ships, hint_button), "their-ships"),
        ui.styled(_titled_board(battle, BoardView(), theirs=False), "ours"),
        ui.styled(ui.html(lambda: _ships(battle().shooter(theirs=False))), "our-ships"),
    )
    return ui.styled(boards, "battle", "stage")


def _titled_board(battle: Callable[[], Battle], view: BoardView, theirs: bool) -> ui.Widget:
    def title() -> str:
        name, shooter = escape(battle().waters(theirs).title), battle().shooter(theirs)
        return f"<p><b>{name}</b>: {len(shooter.hits)} of {sum(shooter.rules.lengths)} hit</p>"

    def update() -> None:
        match, scene = battle().match, battle().waters(theirs)
        if scene != view.scene:  # drawing it again would cut short what is moving on it
            cheer = _person_won(match) and match.winner != battle().owner(theirs)
            view.show(scene, over=effects(view.scene, scene, cheer))

    return ui.column(ui.html(title), ui.on_redraw(view, update))


def score(series: Series) -> str:
    """Markup for the running score, which stands beside the result once there is one."""
    setup, match = series.setup, series.match
    against = "" if setup.two_people else f" against {setup.opponent.capitalize()}"
    joke = f" {commentary.JOKE}" if setup.joke else ""
    line = ui.paragraph(f"Score{against}: {commentary.score_line(series)}.{joke}")
    if not (match and match.over):
        return line
    kind, result = "won" if _person_won(match) else "lost", escape(commentary.who_wins(match))
    return f'<div class="bs-result bs-{kind}"><b>{result}</b> {line}</div>'


def _person_won(match: Match) -> bool:
    return match.over and (match.winner == 0 or match.setup.two_people)


def _ships(shooter: View) -> str:
    """A fleet as small hulls, struck through once the shooter knows that they have sunk."""
    items = []
    for ship in shooter.rules.ships:
        item = f'<i style="width:{ship.length * 0.5}em"></i>{escape(ship.name)}'
        said = f"{escape(ship.name)}, length {ship.length}"
        if shooter.all_sunk or ship not in shooter.afloat:
            item, said = f"<s>{item}</s>", f"{said}, sunk"
        items.append(f'<span role="img" aria-label="{said}">{item}</span>')
    return f'<div class="bs-ships">{"".join(items)}</div>'


def shot_log(match: Match) -> str:
    """Markup for the shots so far, the latest first."""
    rows, headings = commentary.rounds(match), ("Shot", *match.setup.names)
    return ui.scrolling_table("Shot log", headings, reversed(rows)) if rows else ""


def seal(match: Match) -> str:
    """Markup for the computer's commitment to its fleet, which is opened at the end."""
    if match.setup.two_people:
        return ""
    lines = [f"SHA-256 of the computer's fleet: <samp>{match.commitment}</samp>"]
    if match.over:
        lines.append(f"Opened: <samp>{escape(match.opening)}</samp>")
        lines.append(escape(commentary.audit_report(match)))
    return f'<div class="bs-seal">{"".join(f"<p>{line}</p>" for line in lines)}</div>'
