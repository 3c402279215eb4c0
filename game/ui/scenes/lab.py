"""Train a learner, and watch its results change."""

from collections.abc import Callable, Mapping
from typing import Any

from game.learning.menace import Menace
from game.play.lab import EXAMINERS
from game.play.settings import LAB_SPEEDS
from game.play.wording import board_title, player_title
from game.players.seats import HUMAN
from game.players.strategies import ITSELF, LEARNER_NAMES, LEVEL_NAMES, USUAL_PARTNERS, plays
from game.rules.board import BOARDS, Board, board_named
from game.ui.components.trainer import Trainer, after_other_jobs
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import BODY, GAP, MARGIN, SMALL, SMALL_BOLD, TOUCH
from game.ui.input.inputs import Action
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.play import start_match
from game.ui.scenes.wall import WallScene
from game.ui.shell.context import Context
from game.ui.shell.frame import BoardFrame, ButtonAt
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.chart import Chart
from game.ui.widgets.choice import Choice
from game.ui.widgets.labels import Label, Paragraph, Status
from game.ui.widgets.widget import Widget
from game.words import plural, sentence

_CHOICES_HEIGHT = 3 * TOUCH + 2 * GAP
_ABOUT = {
    "menace": "A matchbox of beads for every position. It draws a bead to choose its move, and "
    "gains beads for a win or a draw, or loses them for a loss.",
    "self-taught": "One won game teaches it that completing a line is good, and that alone beats "
    "Random more often than not. What each pattern of lines is worth takes far longer to learn.",
}


class LabScene(Scene):
    help = "lab"
    focus = "start"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        board = board_named(context.settings.lab_board)
        self.trainer = Trainer(
            self.context, _learner_for(board, context.settings.lab_learner), board
        )
        self._charts = Chart(), Chart()

    def show(self) -> None:
        self.trainer.reload()

    def hide(self) -> None:
        super().hide()
        self.trainer.interrupt()

    def update(self) -> None:
        self.trainer.update(self.context.settings.lab_partner, self.context.settings.lab_speed)

    def arrange(self, area: Box) -> list[Widget]:
        zoom = self.context.canvas.text_zoom
        body = _CHOICES_HEIGHT / zoom  # The choices need no more room for larger text.
        frame = BoardFrame.around(
            self.context, area, self._buttons(), back_label="Menu", least_body=body
        )
        status, charts = frame.board.cut_top(
            (72 if frame.roomy else 38) * zoom, 0 if frame.roomy else 4
        )
        panel, *controls = frame.widgets
        return [
            Status(status.inset(4, 0), *self._status()),
            *self._placed_charts(charts, MARGIN if frame.roomy else GAP),
            panel,
            *self._choices(frame.body),
            *controls,
        ]

    def _status(self) -> tuple[str, str]:
        trainer, games = self.trainer, self.trainer.state.learner.games
        headline = plural(
            "{name}: {count:,} game of training",
            "{name}: {count:,} games of training",
            games,
            name=player_title(trainer.name, trainer.board),
        )
        if trainer.is_unreadable:
            return player_title(trainer.name, trainer.board), "Its file cannot be read just now."
        if trainer.running:
            return headline, "Practising, and pausing now and then for a test."
        if not trainer.is_saved:
            return headline, "Its training cannot be saved just now."
        if games:
            return headline, "Saved. Train it further, or play it yourself."
        return headline, "It knows nothing yet. Press Start to watch it learn."

    def _placed_charts(self, box: Box, gap: float) -> list[Widget]:
        exams, rivals = self.trainer.state.exams, EXAMINERS[self.trainer.board.name]
        return [
            chart.placed(
                place,
                sentence("Against {name}", name=player_title(rival, self.trainer.board)),
                {games: exam[rival] for games, exam in exams.items() if rival in exam},
            )
            for chart, rival, place in zip(self._charts, rivals, box.grid(1, 2, gap), strict=True)
        ]

    def _choices(self, rest: Box) -> list[Widget]:
        trainer, settings = self.trainer, self.context.settings
        learners = {name: player_title(name, trainer.board) for name in LEARNER_NAMES}
        boards = {board: board_title(board) for board in BOARDS.values()}
        partners = {ITSELF: "Practises with itself"} | {
            name: sentence("Practises with {name}", name=player_title(name, trainer.board))
            for name in LEVEL_NAMES
        }
        rows: list[tuple[str, str, Mapping[Any, str], object, Callable[[Any], None]]] = [
            ("learner", "Learner", learners, trainer.name, self._choose_learner),
            ("board", "Board", boards, trainer.board, self._choose_board),
            ("partner", "Partner", partners, settings.lab_partner, self._choose_partner),
        ]
        captioned = rest.height >= _CHOICES_HEIGHT + 96
        widgets: list[Widget] = []
        for key, title, labels, chosen, on_choose in rows:
            if captioned:
                caption, rest = rest.cut_top(SMALL.line_height, 4)
                widgets.append(Label(caption.inset(4, 0), title, SMALL_BOLD, quiet=True))
            row, rest = rest.cut_top(TOUCH, GAP)
            widgets.append(Choice(self.context.canvas, row, key, labels, chosen, on_choose))
        about, room = _ABOUT[trainer.name], rest.inset(4, GAP)
        if self.context.canvas.text_height(about, room.width, BODY) <= room.height:
            widgets.append(Paragraph(room, about, quiet=True))
        return widgets

    def _buttons(self) -> list[ButtonAt]:
        trainer, learner = self.trainer, self.trainer.state.learner
        start = "Pause" if trainer.running else "Start"
        speed = f"{self.context.settings.lab_speed}\N{MULTIPLICATION SIGN}"
        buttons: list[ButtonAt] = [
            lambda box: Button(box, "start", start, trainer.toggle, Action.PAUSE, primary=True),
            lambda box: Button(
                box, "speed", speed, self._next_speed, Action.SPEED, repeatable=True
            ),
            lambda box: Button(box, "reset", "Reset", self._ask_reset, enabled=learner.games > 0),
            lambda box: Button(box, "play-it", "Play it", self._stop_and_play),
        ]
        if isinstance(learner, Menace):
            buttons.append(lambda box: Button(box, "boxes", "Boxes", self._open_wall))
        return buttons

    def _choose_learner(self, name: str) -> None:
        board = self.trainer.board
        self._switch(name, next(each for each in (board, *BOARDS.values()) if plays(name, each)))

    def _choose_board(self, board: Board) -> None:
        self._switch(_learner_for(board, self.trainer.name), board)

    def _choose_partner(self, name: str) -> None:
        self.context.change_settings(lab_partner=name)

    def _switch(self, name: str, board: Board) -> None:
        earlier = self.trainer
        if name != earlier.name:
            self._choose_partner(USUAL_PARTNERS[name])
        if (name, board) != (earlier.name, earlier.board):
            earlier.stop()
            self.trainer = Trainer(self.context, name, board)
            self.context.change_settings(lab_learner=name, lab_board=board.name)

    def _next_speed(self) -> None:
        place = LAB_SPEEDS.index(self.context.settings.lab_speed)
        self.context.change_settings(lab_speed=LAB_SPEEDS[(place + 1) % len(LAB_SPEEDS)])

    def _ask_reset(self) -> None:
        trainer, self.focus = self.trainer, "start"
        question = sentence("Reset {name}?", name=player_title(trainer.name, trainer.board))
        loss = plural(
            "It will forget the {count:,} game that it has learnt from on {board}, "
            "and its charts will be cleared. This cannot be undone.",
            "It will forget the {count:,} games that it has learnt from on {board}, "
            "and its charts will be cleared. This cannot be undone.",
            trainer.state.learner.games,
            board=board_title(trainer.board),
        )
        self.context.open(
            ConfirmScene(self.context, question, loss, "Forget it all", trainer.reset)
        )

    def _stop_and_play(self) -> None:
        self.trainer.stop()
        if self.trainer.in_round:
            after_other_jobs(self, self._play)
        else:
            self._play()

    def _play(self) -> None:
        start_match(self.context, self.trainer.board.name, HUMAN, self.trainer.name)

    def _open_wall(self) -> None:
        self.context.open(WallScene(self.context, self.trainer))


def _learner_for(board: Board, wanted: str) -> str:
    return next(name for name in (wanted, *LEARNER_NAMES) if plays(name, board))
