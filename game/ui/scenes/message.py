"""A game by message: I move, send a code, and paste the reply."""

from dataclasses import replace
from functools import partial

from game.play.game_list import ListedGame
from game.play.match import Match
from game.play.runner import Change
from game.play.wording import board_title, describe_game, describe_result
from game.rules.board import VARIANTS
from game.rules.position import Player
from game.sharing.codes import write_code
from game.sharing.runner import MessageRunner
from game.sharing.stored import MessageGames, own_side, turn_of
from game.sharing.wording import friend_name
from game.ui.board.view import BOARD_KEY
from game.ui.components.transfer import ask_for_paste
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import GAP, TOUCH
from game.ui.input.inputs import Action, Input
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.review import ReviewScene
from game.ui.scenes.share import CodeScene
from game.ui.shell.context import Context
from game.ui.shell.frame import BoardFrame, ButtonAt, Page
from game.ui.widgets.button import Button
from game.ui.widgets.card import Card
from game.ui.widgets.labels import Status
from game.ui.widgets.line_score import LOW_HEIGHT
from game.ui.widgets.scoreboard import Scoreboard, ScoreRow
from game.ui.widgets.widget import Widget
from game.words import sentence

_ONWARD_KEY = "onward"
"""The one large button, which does what is due: send, paste or rematch."""


def start_message_game(context: Context) -> None:
    """On the board that is chosen in the menu."""
    board = VARIANTS[context.settings.board]
    match = MessageGames(context.matches).begin(board, context.player, Player.X)
    context.open(MessageScene(context, match))


class MessageScene(MatchScene):
    help = "message"
    runner: MessageRunner

    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context, MessageRunner(match, context.matches))
        self._side = own_side(match.pairing)
        if name := context.profiles.names.get((seat := match.pairing.seat(self._side)).player):
            match.pairing = match.pairing.with_seat(self._side, replace(seat, name=name))
        self._focus_on_what_is_due()

    @property
    def is_lost(self) -> bool:
        return self.match.winner is self._side.opponent

    def handle(self, input_: Input) -> None:
        if input_ in (Action.COPY, Action.EXPORT) and self.can_send:
            self.send()
        else:
            super().handle(input_)

    def changed(self, change: Change) -> None:
        super().changed(change)
        self._focus_on_what_is_due()

    @property
    def can_send(self) -> bool:
        return not self.match.awaits_person

    def send(self) -> None:
        """The move counts as sent from here on, since the code is on the screen."""
        self.runner.mark_sent()
        self.context.open(scene := SendScene(self.context, self.match))
        scene.copy()

    def status(self) -> tuple[str, str]:
        match, name = self.match, friend_name(self.match)
        if match.is_over:
            headline, detail = self._resignation() if match.resigned else super().status()
            unsent = sentence("Send the last code, so that your friend sees it.")
            if name:
                unsent = sentence("Send the last code, so that {name} sees it.", name=name)
            return headline, unsent if match.is_unsent else detail
        if match.is_unsent and not match.game.moves:
            return sentence("Invite your friend"), sentence("You are O, so the code goes first.")
        if match.is_unsent:
            return sentence("Now send it"), sentence("Until you do, you can still undo it.")
        if not match.awaits_person and name:
            return sentence("Waiting"), sentence("Paste the code that {name} sends.", name=name)
        if not match.awaits_person:
            return sentence("Waiting"), sentence("Paste the code that your friend sends.")
        if match.sent in (0, 1):  # An invitation may be a player's first sight of this game.
            return sentence("Your move"), match.position.rules.summary(match.position.board)
        advice = sentence("Play, then send your friend the code.")
        if name:
            advice = sentence("Play, then send {name} the code.", name=name)
        return sentence("Your move"), super().status()[1] or advice

    def arrange(self, area: Box) -> list[Widget]:
        context, scored = self.context, self.match.position.rules.keeps_score
        back = sentence("Menu") if len(context.scenes) <= 2 else sentence("Back")
        low = LOW_HEIGHT if scored else TOUCH - 4
        frame = BoardFrame.around(
            context, area, self._buttons(), self.view.tools(), back, low + TOUCH + 80
        )
        # At the foot, the notice about a wrong code would cover the button that pastes another.
        onward, body = frame.body.cut_top(TOUCH, GAP)
        players, words = body.cut_top(128 if frame.roomy else low, GAP)
        panel = [self.line_score(players) if scored else self._scoreboard(players)]
        if self.moment.ending and not frame.roomy:
            panel = self.ending_card(body)
        else:
            panel += self._stage(words) if frame.roomy else [self._status(words)]
        board = self.view.placed(frame.board, self.advice.drawn_on(self.picture()))
        backdrop, *controls = frame.widgets
        return [board, backdrop, self._onward(onward), *controls, *panel]

    def _stage(self, box: Box) -> list[Widget]:
        match, (headline, detail) = self.match, self.status()
        if self.advice.status() or self.tour.words():
            return [self._status(box)]
        if match.position.is_over:
            return self.ending_card(box, note=detail if match.is_unsent else "")
        mover = self._side if match.is_unsent else match.position.to_move
        owner = match.winner or mover
        return [Card(box, self.view.prompt or headline, detail, owner=owner, largest=26)]

    def _status(self, box: Box) -> Widget:
        headline, detail = self.advice.status() or self.tour.words() or self.status()
        return Status(box, self.view.prompt or headline, detail)

    def _scoreboard(self, box: Box) -> Widget:
        match = self.match
        rows = [
            ScoreRow(side, self.name_of(side), match.wins(side), "") for side in self.sides_in_order
        ]
        return Scoreboard(box, rows, match.winner if match.is_over else match.position.to_move)

    def _resignation(self) -> tuple[str, str]:
        match, board = self.match, self.match.position.board
        if match.resigned is self._side:
            return sentence("You resigned"), describe_result(match.pairing, match.winner, board)
        name = self.name_of(self._side.opponent)
        return sentence("You win!"), sentence("{name} resigned.", name=name)

    def _onward(self, box: Box) -> Widget:
        match, button = self.match, partial(Button, box, _ONWARD_KEY, primary=True)
        if match.is_unsent and match.is_over:
            return button(sentence("Send the result"), self.send, Action.COPY)
        if match.is_over:
            return button(sentence("Rematch"), self._rematch, Action.NEW)
        if match.is_unsent and not match.game.moves:
            return button(sentence("Send the invitation"), self.send, Action.COPY)
        if match.awaits_person and not (match.game.moves or match.saved_at or match.game_number):
            return button(sentence("Let my friend start"), self._give_way, primary=False)
        if match.is_unsent or match.awaits_person:
            label = sentence("Send your move")
            return button(label, self.send, Action.COPY, enabled=match.is_unsent)
        paste = partial(ask_for_paste, self.context)
        return button(sentence("Paste the reply"), paste, Action.PASTE)

    def _buttons(self) -> list[ButtonAt]:
        match, can_undo = self.match, self.runner.can_undo
        sent = self.can_send and not match.is_unsent
        last: ButtonAt = partial(
            Button,
            key="review" if match.is_over else "resign",
            label=sentence("Review") if match.is_over else sentence("Resign"),
            on_press=self._review if match.is_over else self._ask_to_resign,
            shortcut=Action.REVIEW if match.is_over else None,
            enabled=bool(match.game.moves),
        )
        undo, resend = sentence("Undo"), sentence("Resend")
        return [
            lambda box: Button(box, "undo", undo, self._undo, Action.UNDO, enabled=can_undo),
            lambda box: Button(box, "resend", resend, self.send, enabled=sent),
            last,
        ]

    def _focus_on_what_is_due(self) -> None:
        """One Enter too many must not start a rematch."""
        match = self.match
        on_board = match.awaits_person or (match.is_over and not match.is_unsent)
        self.focus = BOARD_KEY if on_board else _ONWARD_KEY

    def _undo(self) -> None:
        if self.match.is_unsent:
            self.runner.undo()
            return
        why = sentence(
            "If your friend has opened its code, your next one will say that a move was changed."
        )
        if name := friend_name(self.match):
            why = sentence(
                "If {name} has opened its code, your next one will say that a move was changed.",
                name=name,
            )
        question, agree = sentence("Undo a sent move?"), sentence("Undo")
        self.context.open(ConfirmScene(self.context, question, why, agree, self.runner.undo))

    def _ask_to_resign(self) -> None:
        def resign() -> None:
            self.runner.resign()
            self._focus_on_what_is_due()

        why = sentence("You lose this game, and send one last code to say so.")
        question, agree = sentence("Resign?"), sentence("Resign")
        self.context.open(ConfirmScene(self.context, question, why, agree, resign))

    def _review(self) -> None:
        self.context.open(ReviewScene.of(self.context, ListedGame.of(self.match)))

    def _give_way(self) -> None:
        board, me = self.match.position.board, self.match.pairing.seat(self._side)
        self._turn_to(MessageGames(self.context.matches).begin(board, me, Player.O))

    def _rematch(self) -> None:
        self._turn_to(MessageGames(self.context.matches).rematch(self.match))

    def _turn_to(self, match: Match) -> None:
        self.context.play_sound("click")
        self.context.back()
        self.context.open(MessageScene(self.context, match))


class SendScene(CodeScene):
    focus = "done"

    def __init__(self, context: Context, match: Match) -> None:
        code = write_code(turn_of(match.game_id, match.record, match.pairing, match.resigned))
        game = describe_game(match.record, match.pairing)
        subject = sentence("{board}: {game}", board=board_title(match.position.board), game=game)
        super().__init__(context, sentence("Send this code"), subject, code)

    def more(self, page: Page) -> list[Widget]:
        return [Button(page.row(TOUCH), "done", sentence("Done"), self.context.back, primary=True)]
