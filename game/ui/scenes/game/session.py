"""The session: what the game screen needs to know of one way of playing."""

from collections.abc import Callable
from functools import partial

from game.match import (
    Change,
    Ink,
    MatchRunner,
    Picture,
    describe_resignation,
    describe_result,
    score_text,
    seat_name,
)
from game.records import Clock, Game, Rivalry
from game.rules import Player
from game.steps import finish
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.common import ConfirmDialog
from game.ui.scenes.game.advice import Advice
from game.ui.shell import ReviewRequest, Scene
from game.ui.toolkit import Action, Button, Command, Widget, listed
from game.words import counted, sentence

_SECONDS_BEFORE_REMATCH = 1.5
"""Until then Enter stays with the board, so that one press too many starts nothing."""


class Session:
    """A way of playing: its game and score, who may move, its status and its commands.

    `GameScene` draws what a session says, and passes it the chosen cell. Every change goes
    through the runner, which tells both of them. A subclass overrides what differs.
    """

    help = "game"
    """The name of its topic in Help."""
    gives_advice = True
    """Whether the coach may point anything out."""
    is_match = True
    """Whether wins are counted. If not, the panel is given over to the status."""
    is_worried = False
    """Whether the AI that is to move has noticed a threat."""
    next_level = ""
    """Who to play next, if this game has just earned a new crown."""
    has_new_marks = False
    """Whether the players have just changed marks, though the match may have no score yet."""

    def __init__(self, scene: Scene, runner: MatchRunner) -> None:
        self.scene, self.context, self.runner = scene, scene.context, runner
        self.advice = Advice(scene, runner)
        self._record: tuple[object, Rivalry] | None = None
        """The players' lasting record, after the state of the game for which it was read."""
        self._player_of_x = self.game.pairing.x.player
        self._same_marks = self.game.has_begun and not self.game.is_by_message
        """Whether the players' marks are no news, though the match may have a score."""
        self._refocus_at = self.context.now if self.game.is_over else None
        runner.listeners += self._compare_marks, self._time_ending, self.changed

    def show(self) -> None:
        """Called when the screen comes to the front."""

    def hide(self) -> None:
        """Called when it is covered or closed."""

    def update(self) -> None:
        """Called at every step while the screen is in front."""

    def changed(self, change: Change) -> None:
        """Called after each change to the game."""

    # The game, and who may move.

    @property
    def game(self) -> Game:
        return self.runner.game

    @property
    def own_side(self) -> Player | None:
        """The side of the one person who plays at this screen, if there is just one."""
        return self.game.pairing.lone_person

    @property
    def is_lost(self) -> bool:
        return bool(self.own_side and self.game.winner is self.own_side.opponent)

    @property
    def can_move(self) -> bool:
        return self.game.awaits_person

    def play(self, cell: int) -> None:
        """Play the cell that was chosen, if a move is allowed. Raises `MoveError`."""
        if self.can_move and not self.advice.steps_back_to(cell):
            self.runner.play(cell)

    def picture(self) -> Picture:
        return Picture(self.game.position, self.game.last_move, self.can_move)

    def overlay(self, view: BoardView) -> list[Widget]:
        """What is drawn over the board."""
        return []

    # The players and the score.

    @property
    def first_side(self) -> Player:
        """The side that has X's colour and the first row. A player keeps both in a rematch."""
        return self.game.pairing.home_side

    def name_of(self, side: Player) -> str:
        return seat_name(self.game.pairing, side, self.game.board)

    def remark_on(self, side: Player) -> str:
        """A word to stand under a player's name."""
        return ""

    @property
    def points(self) -> dict[Player, int]:
        """Each side's points in this game. Empty where lines do not score."""
        return dict(zip(Player, self.game.position.points or (), strict=False))

    def wins(self, side: Player) -> int:
        return self.runner.wins(side)

    def draws(self) -> int:
        return self.runner.score.draws

    def tally(self) -> str:
        return " \N{MIDDLE DOT} ".join(filter(None, (self.match_tally(), self._lasting_record())))

    def _lasting_record(self) -> str:
        """Two people's wins in all their games, in the cards' order, unless the cards have all."""
        game, player = self.game, self.context.player.player
        if not (side := game.pairing.side_of(player)) or game.pairing.lone_person:
            return ""
        state, friend = (game.is_finished, game.pairing), game.pairing.seat(side.opponent)
        if not self._record or self._record[0] != state:
            friends = finish(self.context.records.career(player)).friends
            self._record = state, friends.rivalry_with(friend)
        record = self._record[1]
        reopened = game.attempt > 0 and not game.is_over  # The record has its undone ending.
        if record.games <= self.draws() + sum(map(self.wins, Player)) + reopened:
            return ""
        wins = {side: record.wins, side.opponent: record.losses}
        score = score_text(wins[self.first_side], wins[self.first_side.opponent])
        # Translators: two friends' wins in all the games that they have ever played.
        return sentence("All time: {score}", score=score)

    def match_tally(self) -> str:
        """What the players' cards leave unsaid. Where they show points, that includes the wins."""
        wins = self.wins(self.first_side), self.wins(self.first_side.opponent)
        # Translators: the score in games won.
        games = sentence("Games: {score}", score=score_text(*wins))
        # Translators: a number of games.
        drawn = counted("{count} drawn", self.draws())
        return listed(games if self.points and any(wins) else "", drawn if self.draws() else "")

    def clock(self) -> tuple[Clock | None, bool]:
        """The clock as it now stands, and whether it is running."""
        return self.runner.clock, self.runner.is_ticking

    # The status.

    def status(self) -> tuple[str, str]:
        """A headline and a sentence."""
        game = self.game
        if game.is_over:
            return self.result(), self.resignation() or game.board.describe_ending(game.position)
        return self.turn(), self.new_mark()

    def new_mark(self) -> str:
        """Until a player's first move in a rematch, the mark that they have changed to."""
        played, side = len(self.game.moves), self.own_side or self.game.position.to_move
        is_rematch = self.has_new_marks or self.draws() or any(map(self.wins, Player))
        if self._same_marks or not is_rematch or played > (side is Player.O):
            return ""
        if self.own_side:
            return sentence("You are {side} now", side=side)
        if self.can_move:
            return sentence("{name} is {side} now", name=self.name_of(side), side=side)
        return ""

    def turn(self) -> str:
        """The headline that says whose move it is."""
        side = self.game.position.to_move
        if side is self.own_side:
            return sentence("Your move")
        return sentence("{name} to move", name=self.name_of(side))

    def emblem(self) -> tuple[Player | None, str]:
        """Whose colour the status has on a card, and a sprite to show in place of their mark."""
        position = self.game.position
        return None if position.is_dead else position.to_move, ""

    def verdict(self) -> Ink | None:
        """Whether the player's move was right or wrong, while the status says so."""
        return None

    def links(self) -> Callable[[int], object] | None:
        """What follows the nth move that the status names, if those are links."""
        return None

    @property
    def shows_result(self) -> bool:
        """Whether the game is over, with no news more pressing than that."""
        return self.game.is_over

    def result(self) -> str:
        return describe_result(self.game.pairing, self.game.winner, self.game.board)

    def result_caption(self) -> str:
        """A few words to stand under the result, if nobody resigned."""
        return self.game.board.ending_caption(self.game.position)

    def result_note(self) -> str:
        """A sentence to stand under the caption."""
        return ""

    def resignation(self) -> str:
        """Who gave the game up or ran out of time, if anyone did."""
        side = self.game.resigned
        return describe_resignation(self.game, self.name_of(side)) if side else ""

    # The commands.

    def buttons(self) -> list[Button]:
        """The panel's buttons: as many at all times, so that none moves under a finger."""
        raise NotImplementedError

    def main_button(self) -> Button | None:
        """One large button, to stand over the others."""
        return None

    def tools(self) -> list[Button]:
        """Icon buttons for the header."""
        return []

    def commands(self) -> list[Command]:
        """What can be done by a key alone."""
        return []

    def back_label(self) -> str:
        return sentence("Home") if len(self.context.scenes) <= 2 else sentence("Back")

    def review_button(self) -> Button:
        beaten_by_ai = self.is_lost and self.game.pairing.lone_person
        label = sentence("See why") if beaten_by_ai else sentence("Review")
        review = partial(self.context.requests.append, ReviewRequest(self.game))
        over = self.game.is_over
        return Button("review", label, review, Action.REVIEW, sprite="icons/eye", enabled=over)

    def resign_button(self, cost: str, resign: Callable[[], object], enabled: bool) -> Button:
        """A button that states the `cost`, and calls `resign` if the player then agrees."""
        label = sentence("Resign")

        def ask() -> None:
            self.scene.focus = BOARD_KEY
            self.context.open(ConfirmDialog(self.context, sentence("Resign?"), cost, label, resign))

        return Button("resign", label, ask, sprite="icons/flag", enabled=enabled)

    def focus_after_ending(self, key: str) -> None:
        """Once the ending has been seen, move the focus from the board to a button."""
        if self._refocus_at is not None and self.context.now >= self._refocus_at:
            self._refocus_at, self.context.needs_drawing = None, True
            if self.scene.focus == BOARD_KEY:
                self.scene.focus = key

    def _time_ending(self, _change: Change) -> None:
        self._refocus_at = self.context.now + _SECONDS_BEFORE_REMATCH if self.game.is_over else None

    def _compare_marks(self, change: Change) -> None:
        if change is not Change.MOVED:
            before, self._player_of_x = self._player_of_x, self.game.pairing.x.player
            self._same_marks = before == self._player_of_x
