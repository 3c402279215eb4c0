"""The moves that lost a player's latest games, set as puzzles."""

from functools import partial
from itertools import starmap

from game.coach import (
    Puzzle,
    puzzle_from_loss,
)
from game.match import Picture, describe_pairing
from game.records import Game, latest_losses
from game.rules import Player, Position
from game.ui.board import PuzzleCard
from game.ui.scenes.common import empty_page
from game.ui.scenes.training.exercise import progress_of
from game.ui.scenes.training.puzzles import PuzzleScene
from game.ui.shell import Context, Page, Scene, is_roomy, page_width
from game.ui.toolkit import (
    MARGIN,
    SMALL,
    STRONG,
    Column,
    Element,
    GridLayout,
    Paragraph,
    Space,
    listed,
)
from game.words import date_text, sentence

_LEAST_CARD = 160


def _reason(game: Game, why: str) -> Element:
    when = date_text(game.when, "MMMd Hm") if game.when else ""
    which = listed(game.board.title(), describe_pairing(game.pairing, game.board), when)
    return Column(Paragraph(which), Paragraph(why, SMALL, quiet=True), gap=0)


class MistakesScene(Scene):
    """A player's own losing moves, as puzzles. They are made afresh from the latest lost games."""

    help = "mistakes"
    focus = "mistake-0"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._unseen = latest_losses(context.player.player, context.records.games)
        self._puzzles: dict[str, Puzzle] = {}
        self._left_out: list[tuple[Game, str]] = []
        """The lost games that give no puzzle, each with the reason."""

    def show(self) -> None:
        self._done = progress_of(self.context).done
        if self._unseen:
            game = self._unseen[0]
            side = Player.O if game.winner is Player.X else Player.X
            self.submit(partial(puzzle_from_loss, game.record, side), self._add)
        elif not self._puzzles:
            self.focus = "play"

    def layout(self) -> Element:
        context, title = self.context, sentence("Your mistakes")
        if not (self._puzzles or self._unseen):
            how = sentence(
                "When you lose a game, the move that lost it comes back here as a puzzle."
            )
            return Page(context, title, empty_page(context, "icons/again", how), self._reasons())
        columns = max(1, int(page_width(context) // _LEAST_CARD))
        if is_roomy(context.canvas.area):  # A few cards are larger.
            columns = min(columns, max(2, len(self._puzzles) + len(self._unseen)))
        cards = (
            self._card(f"mistake-{number}", puzzle).sized(
                height=page_width(context) / columns + MARGIN
            )
            for number, puzzle in enumerate(self._puzzles.values())
        )
        busy = sentence("The coach is looking through your games\N{HORIZONTAL ELLIPSIS}")
        return Page(
            context,
            title,
            Paragraph(
                sentence("Each is from a game that you lost. Find the better move."), quiet=True
            ),
            Space(),
            GridLayout(cards, columns=columns),
            Paragraph(busy, quiet=True) if self._unseen else None,
            self._reasons(),
        )

    def _reasons(self) -> Element | None:
        """Each game that gives no puzzle, and why."""
        heading = Paragraph(sentence("Games with no puzzle"), STRONG)
        return (
            Column(Space(), heading, starmap(_reason, self._left_out)) if self._left_out else None
        )

    def _card(self, key: str, puzzle: Puzzle) -> Element:
        return PuzzleCard(
            key,
            puzzle.goal.label,
            partial(self._open, key, puzzle),
            picture=Picture(Position.after(puzzle.board, puzzle.moves)),
            done=puzzle.key in self._done,
        )

    def _add(self, found: Puzzle | str) -> None:
        game = self._unseen.pop(0)
        if isinstance(found, Puzzle):
            self._puzzles.setdefault(found.key, found)
        else:
            self._left_out.append((game, found))
        self.show()

    def _open(self, key: str, puzzle: Puzzle) -> None:
        self.focus, title = key, sentence("From your own game")
        self.context.play_sound("click")
        self.context.open(PuzzleScene(self.context, puzzle, title))
