"""The check on a strategy: that it finishes its games, and soon enough."""

from ...core.dealing import deal
from ...core.errors import counted
from ...core.game import Strategy, play
from ...core.rules import Rules
from ...experiments import estimate
from ...plots.scene import Scene
from .verdicts import Wrong, self_check

FRESH_SEED = 2  # not the chapters' own, so that a strategy tuned on theirs meets fresh fleets


@self_check
def check_strategy(
    strategy: Strategy, under: float | None = None, rules: Rules | None = None, games: int = 200
) -> str:
    """Check that a strategy finishes every game, and averages `under` so many shots if given."""
    rules, played = rules or Rules(), []
    for number in range(games):
        game = play(strategy, deal(rules, FRESH_SEED, number), FRESH_SEED, number)
        played.append(game)
        if not game.finished:
            fired = game.view().fired
            afloat = [ship.name for ship, place in game.fleet if not fired.issuperset(place)]
            raise Wrong(
                f"Game {number} ends after {counted(game.shots, 'shot')} at"
                f" {counted(len(fired), 'square')}. Still afloat: {', '.join(afloat)}.",
                Scene(rules.board, "The escape", ships=game.fleet.placements, log=game.log),
            )
    mean = estimate(game.shots for game in played)
    if under is not None and mean.mean >= under:
        worst = max(played, key=lambda game: game.shots)
        order = {answer.square: shot for shot, answer in reversed([*enumerate(worst.log, 1)])}
        raise Wrong(
            f"It averages {mean} shots, and the target is under {under}. Its worst game took"
            f" {worst.shots}. Which of those shots could not have hit?",
            Scene(rules.board, "The worst game, in order", log=worst.log, labels=order),
        )
    return f"It finishes all {games} games (seed {FRESH_SEED}), in {mean} shots."
