"""Play by message: its session, and where a pasted code leads."""

from functools import partial

from game.coach import Puzzle, checked_puzzle
from game.match import Change, person_name
from game.online.by_message import (
    Arrival,
    CodeStatus,
    MessageRunner,
    accept,
    arrivals,
    begin,
    describe_arrival,
    describe_conflict,
    games_in_match,
    own_seat,
    rematch,
)
from game.online.codes import Shared, TurnCode, write_code
from game.records import Game
from game.rules import VARIANTS, GameRecord, Player
from game.ui.board import BOARD_KEY
from game.ui.scenes.common import (
    CodeScene,
    ConfirmDialog,
    Dialog,
    FilesScene,
    ask_for_paste,
    describe_subject,
)
from game.ui.scenes.game import GameScene, Session
from game.ui.scenes.online.naming import ask_name
from game.ui.scenes.review import ReviewScene
from game.ui.scenes.training import PuzzleScene
from game.ui.shell import Context, Page, Scene
from game.ui.toolkit import Action, Button, Command, Element, Paragraph
from game.words import plural, sentence

_ONWARD_KEY = "onward"
"""The one large button, which does what is due: send, paste or rematch."""
_CONFLICTS = CodeStatus.AHEAD, CodeStatus.CHANGED


def start_message_game(context: Context) -> None:
    """Begin a game by message, on the board that is chosen in the menu."""

    def start() -> None:
        context.back_to_menu()
        game = begin(VARIANTS[context.settings.board], context.player, Player.X)
        open_message_game(context, game)

    if context.player.name:
        start()
    else:
        ask_name(context, start, skip=start)


def open_message_game(context: Context, game: Game) -> "GameScene[MessageSession]":
    context.open(scene := GameScene(context, partial(MessageSession, game=game)))
    return scene


class MessageSession(Session):
    """A game by message: I move, send a code, and paste the reply."""

    help = "message"
    runner: MessageRunner

    def __init__(self, scene: Scene, game: Game) -> None:
        super().__init__(scene, MessageRunner(game, scene.context.records))
        self._focus_on_what_is_due()

    def show(self) -> None:
        """The result may have been sent from a review."""
        self.runner.refresh()

    def introduce_player(self) -> None:
        """Ask for a name if there is none, since the friend's record needs one."""
        if not (self.context.player.name or self.game.is_over):
            ask_name(self.context, self.runner.refresh, skip=self.runner.refresh)

    def changed(self, change: Change) -> None:
        self._focus_on_what_is_due()

    def _focus_on_what_is_due(self) -> None:
        """One Enter too many must not start a rematch."""
        on_board = self.can_move or self.game.is_finished
        self.scene.focus = BOARD_KEY if on_board else _ONWARD_KEY

    @property
    def own_side(self) -> Player:
        return self.game.own_side

    def send(self) -> None:
        """Show and copy any code that is due. It counts as sent once it is on the screen."""
        if not self.can_move:
            self.runner.mark_sent()
            self._focus_on_what_is_due()
            subject, code = describe_subject(self.game), write_code(TurnCode.of(self.game))
            done = Button(
                "done", sentence("Done"), self.context.back, primary=True, sprite="icons/tick"
            )
            scene = CodeScene(self.context, sentence("Send this code"), subject, code, done)
            scene.focus = done.key
            self.context.open(scene)
            scene.copy()

    def status(self) -> tuple[str, str]:
        game = self.game
        if game.is_over and game.is_unsent:
            return self.result(), sentence("Send the last code, so that your friend sees it.")
        if game.is_over:
            return super().status()
        if game.is_unsent and not game.moves:
            return sentence("Invite your friend"), sentence("You are O, so the code goes first.")
        if game.is_unsent:
            return sentence("Now send it"), sentence("Until you do, you can still undo it.")
        if not game.awaits_person:
            return sentence("Waiting"), sentence("Paste the code that your friend sends.")
        if game.sent in (0, 1):  # An invitation may be a player's first sight of this game.
            return self.turn(), self.new_mark() or game.board.summary()
        return self.turn(), super().status()[1] or sentence("Play, then send your friend the code.")

    def emblem(self) -> tuple[Player | None, str]:
        return self.own_side if self.game.is_unsent else self.game.position.to_move, ""

    def result_note(self) -> str:
        return self.status()[1] if self.game.is_unsent else ""

    def main_button(self) -> Button:
        game, button = self.game, partial(Button, _ONWARD_KEY, primary=True, sprite="icons/letter")
        if game.is_unsent and game.is_over:
            return button(sentence("Send the result"), self.send, Action.COPY)
        if game.is_over:
            return button(sentence("Rematch"), self._rematch, Action.NEW)
        if game.is_unsent and not game.moves:
            return button(sentence("Send the invitation"), self.send, Action.COPY)
        if game.awaits_person and not (game.moves or game.order or any(self.runner.score)):
            return button(sentence("Let my friend start"), self._let_friend_start, primary=False)
        if game.is_unsent or game.awaits_person:
            label = sentence("Send your move")
            return button(label, self.send, Action.COPY, enabled=game.is_unsent)
        paste = partial(ask_for_paste, self.context)
        return button(sentence("Paste the reply"), paste, Action.PASTE)

    def buttons(self) -> list[Button]:
        game, cost = self.game, sentence("You lose this game, and send one last code to say so.")
        resign = self.resign_button(cost, self.runner.resign, bool(game.moves))
        is_sent = not (self.can_move or game.is_unsent)
        return [
            Button("undo", sentence("Undo"), self._undo, Action.UNDO, enabled=self.runner.can_undo),
            Button("resend", sentence("Resend"), self.send, enabled=is_sent),
            self.review_button() if game.is_over else resign,
        ]

    def commands(self) -> list[Command]:
        """The keys that share any other game send this one's code."""
        paste = partial(ask_for_paste, self.context)
        return [
            Command("copy", sentence("Copy code"), self.send, Action.COPY),
            Command("export", sentence("Copy code"), self.send, Action.EXPORT),
            Command("paste", sentence("Paste the reply"), paste, Action.PASTE),
        ]

    def _undo(self) -> None:
        if self.game.is_unsent:
            self.runner.undo()
            return
        why = sentence(
            "If your friend has opened its code, your next one will say that a move was changed."
        )
        question, agree = sentence("Undo a sent move?"), sentence("Undo")
        self.context.open(ConfirmDialog(self.context, question, why, agree, self.runner.undo))

    def _let_friend_start(self) -> None:
        self._replace_game(begin(self.game.board, own_seat(self.game), Player.O))

    def _rematch(self) -> None:
        self._replace_game(rematch(self.context.records, self.game))

    def _replace_game(self, game: Game) -> None:
        self.context.play_sound("swap")
        self.context.back()
        open_message_game(self.context, game)


def open_shared(context: Context, codes: list[Shared]) -> None:
    """Open what some codes hold. Every reply joins its game.

    The last news is shown, or else the last code.
    """
    turns = [each for each in codes if isinstance(each, TurnCode)]
    arrived = arrivals(context.records, context.player, turns)
    # A friend's result is taken in with its rematch, so that both players have the same score.
    endings = [each for each in arrived if each.status is CodeStatus.NEW and each.turn.outcome]
    replies = [*endings, *(each for each in arrived if each.status is CodeStatus.NEXT)]
    invitations = [
        each for each in arrived if each.status is CodeStatus.NEW and each not in endings
    ]
    conflicts = [each for each in arrived if each.status in _CONFLICTS]
    replies.sort(key=lambda each: not each.turn.outcome)
    news, last = [*replies, *invitations, *conflicts], codes[-1]
    _close_earlier(context)
    if others := [each for each in news[:-1] if each in replies]:
        for reply in others:
            accept(context.records, reply)
        context.notify(
            plural(
                "{count} other game has a reply too. It is on your page.",
                "{count} other games have replies too. They are on your page.",
                len(others),
            )
        )
    if len(news) > len(others) + 1:
        context.notify(sentence("The text has codes of other games too. Paste each by itself."))
    if news or isinstance(last, TurnCode):
        _open_turn(context, (news or arrived)[-1])
    elif isinstance(last, GameRecord):
        _review(context, last)
    else:
        context.open(PuzzleCheckScene(context, last))


def _close_earlier(context: Context) -> None:
    """A game by message that stayed open underneath would miss what the code brings."""

    def holds_game(scene: object) -> bool:
        playing = isinstance(scene, GameScene) and scene.game.is_by_message
        return playing or isinstance(scene, ConflictDialog)

    opened_by_code = FilesScene | ReviewScene | PuzzleCheckScene
    while isinstance(context.scenes[-1], opened_by_code) or any(map(holds_game, context.scenes)):
        context.back()


def _open_turn(context: Context, arrival: Arrival) -> None:
    turn, status, game = arrival
    if status is CodeStatus.FOREIGN:
        _review(context, turn.record)
        return
    if (owner := own_seat(game)).player != context.player.player:
        notice = sentence("This game is on {name}'s page.", name=person_name(owner))
        context.notify(notice)
    if notice := describe_arrival(arrival):
        context.notify(notice)
    if status in _CONFLICTS:
        context.open(ConflictDialog(context, arrival))
    elif status in (CodeStatus.NEXT, CodeStatus.NEW):
        _accept(context, arrival)
    else:
        open_message_game(context, game)


def _accept(context: Context, arrival: Arrival) -> None:
    """Store what a code brings, and show it as a move that has just been made."""
    is_new_match = not games_in_match(context.records, arrival.turn.identity, arrival.turn.board)
    scene = open_message_game(context, accept(context.records, arrival))
    if scene.game.moves or scene.game.is_over:
        scene.changed(Change.MOVED)
    if is_new_match:
        scene.session.introduce_player()


def _review(context: Context, record: GameRecord) -> None:
    context.open(ReviewScene(context, Game.of(record), shared=True))


class ConflictDialog(Dialog):
    """The choice between the stored game and a code that disagrees with it."""

    def __init__(self, context: Context, arrival: Arrival) -> None:
        headline, why = describe_conflict(arrival)
        choices = [
            Command(
                "keep", sentence("Keep mine"), partial(open_message_game, context, arrival.game)
            ),
            Command("use", sentence("Use the code"), partial(_accept, context, arrival)),
        ]
        super().__init__(context, sentence("Check this code"), [why], choices, headline)


class PuzzleCheckScene(Scene):
    """A page that gives way to a shared puzzle, once the coach has found that it can be done."""

    focus = "back"

    def __init__(self, context: Context, puzzle: Puzzle) -> None:
        super().__init__(context)
        self._puzzle, self.reopened_by = puzzle, write_code(puzzle)

    def show(self) -> None:
        self.submit(partial(checked_puzzle, self._puzzle), self._receive)

    def layout(self) -> Element:
        words = sentence("The coach is checking the puzzle\N{HORIZONTAL ELLIPSIS}")
        return Page(self.context, sentence("Shared puzzle"), Paragraph(words), widest=520)

    def _receive(self, puzzle: Puzzle | None) -> None:
        context = self.context
        context.back()
        if puzzle:
            scene = PuzzleScene(context, puzzle, sentence("A shared puzzle"))
            scene.reopened_by = self.reopened_by
            context.open(scene)
        else:
            context.notify(
                sentence(
                    "The coach cannot confirm that this puzzle has a solution, so it is not set."
                )
            )
