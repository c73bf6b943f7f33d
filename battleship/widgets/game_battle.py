"""The game's two boards, with its log and the computer's commitment."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape

from ..core.board import Square
from ..core.view import View
from ..inference import Analysis
from ..match import Match, Series, commentary, scenes
from .game_effects import effects
from .parts import controls
from .parts.controls import Widget
from .parts.views import BoardView


class BattlePanel:
    """Both boards, with the ships afloat. It draws only what one side may see."""

    def __init__(self, fire: Callable[[Square], None], hint_button: Widget) -> None:
        self._boards = BoardView(tap=fire), BoardView()
        self._titles, self._ships = ([controls.html(), controls.html()] for _ in range(2))
        styled, column = controls.styled, controls.column
        self.box = styled(
            controls.row(
                styled(column(self._titles[0], self._boards[0]), "theirs"),
                styled(controls.row(self._ships[0], hint_button), "their-ships"),
                styled(column(self._titles[1], self._boards[1]), "ours"),
                styled(self._ships[1], "our-ships"),
            ),
            "battle",
            "stage",
        )
        self.log, self.seal = controls.html(), controls.html()

    def show(
        self,
        match: Match | None,
        side: int,
        covered: bool,
        hint: Analysis | None,
        aimed: Sequence[Square],
    ) -> None:
        """Draw a game from one side. If `covered`, even that side's own ships are left out."""
        controls.show_if(match, self.box, self.log, self.seal)
        if not match:
            for board in self._boards:
                board.blank()
            self.log.value = self.seal.value = ""
            return
        total = sum(match.setup.rules.lengths)
        for place, owner in enumerate((1 - side, side)):
            scene = scenes.waters(match, owner, None if covered else side)
            shooter = match.views[1 - owner]
            if hint and owner != side:
                scene = scenes.hinted(scene, hint)
            if aimed and owner != side:
                labels = {**dict.fromkeys(aimed, "?"), **scene.labels}
                scene = replace(scene, rings=aimed, labels=labels)
            board = self._boards[place]
            if scene != board.scene:  # drawing it again would cut short what is moving on it
                cheer = _person_won(match) and match.winner != owner
                board.show(scene, over=effects(board.scene, scene, cheer))
            title = f"<p><b>{escape(scene.title)}</b>: {len(shooter.hits)} of {total} hit</p>"
            self._titles[place].value = title
            self._ships[place].value = _ships(shooter)
        self.log.value, self.seal.value = _log(match), _seal(match)


def score(series: Series) -> str:
    """Markup for the running score, which stands beside the result once there is one."""
    setup, match = series.setup, series.match
    against = "" if setup.two_people else f" against {setup.opponent.capitalize()}"
    joke = f" {commentary.JOKE}" if setup.joke else ""
    line = controls.paragraph(f"Score{against}: {commentary.score_line(series)}.{joke}")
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


def _log(match: Match) -> str:
    rows = commentary.rounds(match)
    return (
        controls.scrolling_table("Shot log", ("Shot", *match.setup.names), reversed(rows))
        if rows
        else ""
    )


def _seal(match: Match) -> str:
    if match.setup.two_people:
        return ""
    lines = [f"SHA-256 of the computer's fleet: <samp>{match.commitment}</samp>"]
    if match.over:
        lines += [
            f"Opened: <samp>{escape(match.opening)}</samp>",
            escape(commentary.audit_report(match)),
        ]
    return f'<div class="bs-seal">{"".join(f"<p>{line}</p>" for line in lines)}</div>'
