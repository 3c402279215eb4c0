"""The front of a player's page: their crowns, what they overlook, and the ways to the puzzles."""

from dataclasses import replace
from functools import partial

from game.coach import puzzle_sets
from game.match import Stroke, menu_boards, person_name
from game.records import CROWN_LEVELS, Crowns, Overlooked, overlooked_by, streak
from game.rules import VARIANTS, LineKind, Player
from game.steps import Steps
from game.ui.board import LineExample, StillBoard
from game.ui.scenes.common import play_a_game
from game.ui.scenes.profile.pictures import Calendar, PlayerButton, Shelf, panel
from game.ui.scenes.profile.players import PlayersScene
from game.ui.scenes.training import (
    MistakesScene,
    RunScene,
    open_daily_puzzle,
    open_practice,
    progress_of,
    puzzle_rating,
)
from game.ui.shell import Scene, page_width
from game.ui.toolkit import (
    HEADING,
    MARGIN,
    Button,
    Column,
    Element,
    GridLayout,
    Label,
    Paragraph,
    PicturedButton,
    Row,
    Space,
    Sprite,
)
from game.words import Phrase, plural, sentence

_WARNINGS = {
    LineKind.STRAIGHT: Phrase("Look out for rows and columns!"),
    LineKind.FLAT_DIAGONAL: Phrase("Look out for flat diagonals!"),
    LineKind.VERTICAL: Phrase("Look out for upright lines!"),
    LineKind.DIAGONAL_ACROSS_LAYERS: Phrase("Look out for diagonals across layers!"),
    LineKind.SPACE_DIAGONAL: Phrase("Look out for corner to corner!"),
}


class Trophies:
    """What a player has won, beside what to do next. Their games are read between frames."""

    def __init__(self, scene: Scene) -> None:
        self._context = scene.context
        self._crowns: Crowns = {}
        self._overlooked: Overlooked | None = None

    def read(self) -> None:
        context, self._progress = self._context, progress_of(self._context)
        self._rating = puzzle_rating(self._progress)
        context.jobs.interleave(self._read_games(context.player.player), lambda _: None)

    def _read_games(self, player: str) -> Steps[None]:
        self._crowns = (yield from self._context.records.career(player)).crowns
        yield
        self._overlooked = overlooked_by(player, self._context.records.games)

    def layout(self) -> Element:
        context, count = self._context, sum(map(len, self._crowns.values()))
        hero = PlayerButton(
            "players",
            person_name(context.player),
            lambda: context.open(PlayersScene(context)),
            seat=context.player,
            crowns=count,
            caption=sentence("Change player"),
        ).sized(height=88)
        shelves = (
            Shelf(board, self._crowns.get(name, ())).sized(height=60, grow=1)
            for name, board in menu_boards().items()
        )
        cabinet = panel(Column(shelves, gap=0), inset=(8, 12))
        tip = self._warning(self._overlooked) if self._overlooked else self._invitation(count)
        if page_width(context) < 600:
            first = (cabinet, tip) if count and not self._overlooked else (tip, cabinet)
            return Column(hero, first, self._puzzles(), gap=MARGIN)
        left = Column(hero, cabinet.sized(height=324, grow=1), gap=MARGIN)
        right = Column(tip, self._puzzles().sized(height=344, grow=1), gap=MARGIN)
        return Row(
            left.sized(grow=1.4 if page_width(context, 900) == 900 else 1), right, gap=MARGIN
        ).sized(grow=1)

    def _invitation(self, count: int) -> Element:
        headline = sentence("More crowns to win!") if count else sentence("Win your first crown!")
        if count == len(CROWN_LEVELS) * len(menu_boards()):
            headline = sentence("You have every crown!")
        elif not self._crowns:
            headline = sentence("Working\N{HORIZONTAL ELLIPSIS}")
        how = sentence("Beat an opponent with no help, and its crown goes on your shelf.")
        crown = Sprite("icons/crown", self._context.canvas.theme.gold).sized(80, 80)
        return _tip(crown, headline, how, play_a_game(self._context))

    def _warning(self, found: Overlooked) -> Element:
        board, line, times, losses = found
        picture = replace(LineExample("", board, line).picture, strokes=(Stroke(line, Player.X),))
        blanks = {"times": times, "losses": losses, "board": board.title()}
        # Translators: beside a picture of a line. Both numbers are 3 or more.
        why = sentence(
            "{board}: {times} of your last {losses} losses were on lines like this.", **blanks
        )
        if picture.position.points:
            why = sentence(
                "{board}: lines like this cost you most in {times} of your last {losses} losses.",
                **blanks,
            )
        button = Button(
            "practise",
            sentence("Practise these"),
            partial(open_practice, self._context, board, found.kind),
            primary=True,
            sprite="icons/puzzle",
            enabled=bool(puzzle_sets(board)),
        )
        small = StillBoard(picture, self._context.canvas.theme.panel).sized(112, 128)
        return _tip(small, str(_WARNINGS[found.kind]), why, button)

    def _puzzles(self) -> Element:
        context, today = self._context, self._context.records.clock().date()
        done, best = self._progress.done, self._progress.stored.best_run
        days, board = streak(done, today), VARIANTS[context.settings.board]
        daily = plural("{count}-day streak", "{count:,}-day streak", days)
        rating = sentence("Rating {rating}", rating=self._rating)
        buttons = (
            PicturedButton(
                "daily",
                sentence("Today's puzzle"),
                partial(open_daily_puzzle, context),
                sprite="icons/calendar",
                caption=sentence("New each day"),
            ),
            PicturedButton(
                "puzzles",
                sentence("Puzzles"),
                partial(open_practice, context, board),
                sprite="icons/puzzle",
                caption=rating if self._rating else sentence("Picked for you"),
            ),
            PicturedButton(
                "run",
                sentence("Three-minute run"),
                lambda: context.open(RunScene(context)),
                sprite="icons/timer",
                caption=sentence("Your best: {best}", best=best)
                if best
                else sentence("Beat the clock"),
            ),
            PicturedButton(
                "mistakes",
                sentence("Your mistakes"),
                lambda: context.open(MistakesScene(context)),
                sprite="icons/again",
                caption=sentence("Try them again"),
            ),
        )
        return panel(
            Column(
                Label(daily if days else sentence("Solve a puzzle each day"), HEADING),
                Calendar(today, done).sized(height=144, grow=1),
                Space(),
                GridLayout((each.sized(height=52) for each in buttons), columns=2),
            )
        )


def _tip(picture: Element, headline: str, words: str, button: Button) -> Element:
    text = Column(Paragraph(headline, HEADING), Paragraph(words, quiet=True))
    return panel(Column(Row(picture, text, gap=MARGIN), button.sized(height=52)))
