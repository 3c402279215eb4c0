"""What a review shows: each move, the replay of best play from one, and a loss's last chance."""

from dataclasses import replace
from functools import partial, reduce
from math import inf

from game.coach import Rescue, Review, Slip, Words, playout, rescue, wanted
from game.match import Picture, Tint, describe_pairing, describe_resignation, seat_name
from game.records import Game
from game.rules import Player, Position, cells_of, mask_of
from game.ui.scenes.game import recommending, strokes_of, threats_in
from game.ui.shell import Scene
from game.words import sentence

_SECONDS_A_MOVE = 0.9
_LOW_LEVELS = "random", "beginner", "easy"


class Walkthrough(Review):
    """A stored game's review, as a picture and words for each move. Move 0 is the empty board."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.record)
        self._game = game

    def picture(self, number: int) -> Picture:
        """The board with the lines that matter, and any slip with its reply and a better move."""
        last_move = self.record.moves[number - 1] if number else None
        picture = Picture(self.record.positions[number], last_move)
        if not (self.complete and (move := self.judged.get(number))):
            return replace(picture, strokes=threats_in(picture.position))
        picture = replace(picture, strokes=strokes_of(self.coach.lines_in_review(move)))
        if not move.slip:
            return picture
        if move.better is not None:
            picture = recommending(picture, move.better)
        mover = move.position.to_move
        reply = {} if move.reply is None else {move.reply: mover.opponent}
        return replace(picture, rings={move.cell: mover, **reply, **picture.rings})

    def status(self, number: int) -> Words:
        game, is_last = self._game, number == len(self.record.moves)
        if not number:
            return sentence("The start"), describe_pairing(game.pairing, game.board)
        if not self.complete:
            how = sentence("The coach works back from the end.")
            return sentence("Reviewing\N{HORIZONTAL ELLIPSIS}"), how
        if number <= self.record.given:
            why = sentence("The game was played on from a position, so this move is not judged.")
            return sentence("Before play began"), why
        headline, *said = self.coach.remark_on(self.judged[number])
        if is_last and not self.slips():
            said.append(sentence("The coach finds no mistake in this game."))
        if is_last and game.resigned:
            said.append(describe_resignation(game))
        return headline, " ".join(said)

    def move_name(self, number: int) -> str:
        """Whose move it is, and which. Moves go in pairs, as in the move list and an export."""
        if not number:
            return sentence("No moves yet")
        side = self.record.positions[number - 1].to_move
        # Translators: {side} is X or O.
        return sentence("{side}'s move {number}", side=side, number=(number + 1) // 2)

    def replay_start(self, number: int) -> int:
        """The moves before a replay. A missed win is shown from before the move, all else after."""
        return number - (self.slips().get(number) is Slip.MISSED_WIN)

    def can_replay(self, number: int) -> bool:
        known = self.assessments.get(self.replay_start(number))
        return bool(self.complete and known and known.proven and known.line)

    def replay_title(self, number: int) -> str:
        start = self.replay_start(number)
        if not (winner := self.assessments[start].winner):
            return sentence("How it is drawn")
        if start == number:
            return sentence("How {side} wins", side=winner)
        return sentence("How {side} could have won", side=winner)

    def can_retry(self, number: int) -> bool:
        return self.record.given <= self.retry_start(number) <= len(self.record.moves)

    def retry_start(self, number: int) -> int:
        """The moves to keep: all before this one, but a lone person plays their own side."""
        record, start = self.record, max(0, number - 1)
        if self._game.pairing.lone_person is record.positions[start].to_move.opponent:
            ends = record.moves and record.positions[start + 1].is_over
            return start - 1 if ends else start + 1
        return start


class Replay:
    """Best play from a move of a review, shown as numbered ghosts, a move at a time."""

    def __init__(self, scene: Scene, review: Walkthrough, number: int) -> None:
        kept = review.replay_start(number)
        self._context, self._title = scene.context, review.replay_title(number)
        self._earlier, self._start = review.record.moves[:kept], review.record.positions[kept]
        self._cells: list[int] = []
        self._played = 0
        self._next_at = scene.context.now + _SECONDS_A_MOVE / 2
        task = partial(playout, self._start, review.assessments[kept])
        self.job = scene.submit(task, self._cells.append)

    def update(self) -> None:
        if self._context.now >= self._next_at and self._played < len(self._cells):
            self.step(1)
            self._next_at = self._context.now + _SECONDS_A_MOVE

    def step(self, moves: int) -> None:
        """Go forward or back, and stay there."""
        self._played, self._next_at = min(max(0, self._played + moves), len(self._cells)), inf
        self._context.play_sound(self.position.to_move.opponent.lower())
        self._context.needs_drawing = True

    def picture(self) -> Picture:
        """Only the latest move's lines are drawn."""
        if not self._played:
            return Picture(self._start)
        before, cell = self._after(self._played - 1), self.moves[-1]
        return Picture(
            self._start,
            rings={cell: before.to_move},
            strokes=strokes_of(before.board.coach().lines_of_merit(before, cell)),
            ghosts=tuple(self._cells[: self._played]),
        )

    def status(self) -> Words:
        position = self.position
        if position.is_over:
            return self._title, position.board.describe_ending(position)
        if not self._played:
            return self._title, sentence("{side} is to move.", side=position.to_move)
        before = self._after(self._played - 1)
        said = [
            sentence("{side} plays move {number}.", side=before.to_move, number=self._played),
            before.board.coach().merit(before, self.moves[-1]),
        ]
        if self._played == len(self._cells) and not self.job.pending:
            said.append(sentence("The coach cannot show the rest."))
        return self._title, " ".join(filter(None, said))

    @property
    def moves(self) -> tuple[int, ...]:
        """From the empty board to the move last shown."""
        return *self._earlier, *self._cells[: self._played]

    @property
    def position(self) -> Position:
        return self._after(self._played)

    def _after(self, ghosts: int) -> Position:
        return reduce(Position.play, self._cells[:ghosts], self._start)


def side_to_help(game: Game, expert: bool) -> Player | None:
    """The person who lost a game that was played here. An expert is helped only at a low level."""
    winner, pairing = game.winner, game.pairing
    if not winner or pairing.first is None or len(game.moves) < game.given + 2:
        return None
    loser = pairing.seat(winner.opponent)
    helped = not expert or pairing.seat(winner).kind in _LOW_LEVELS
    return winner.opponent if helped and loser.is_person and not loser.is_remote else None


class LastChance:
    """The one picture that a lost game's review opens on: where the loss could have been stopped.

    It shows the ending until the search has found that moment.
    """

    def __init__(self, game: Game, loser: Player) -> None:
        self._game, self._loser, self.ready = game, loser, False
        self.found: Rescue | None = None

    def search(self, scene: Scene) -> None:
        if not self.ready:
            scene.submit(partial(rescue, self._game.record, self._loser), self._receive)

    @property
    def start(self) -> int:
        """The moves that Try again keeps. With nothing to mend, it is the loser's first turn."""
        if self.found:
            return self.found.move.position.move_count
        given = self._game.given
        return given + (self._game.record.positions[given].to_move is not self._loser)

    @property
    def is_for_going_first(self) -> bool:
        """Whether a level won as X, and nothing could have stopped it."""
        lost_as_o = self._game.pairing.rated_side is Player.O
        return self.ready and not self.found and lost_as_o and self._game.board.first_player_wins

    def picture(self) -> Picture:
        if not (found := self.found):
            return Picture(self._game.position, self._game.last_move)
        lines, cell = found.lines, found.move.cell
        tints = {each: Tint(owner, 0.16) for owner, line in lines[:2] for each in line}
        position, winner = found.move.position, self._loser.opponent
        waiting = wanted(position, winner) & mask_of(tints)
        rings = dict.fromkeys(cells_of(waiting), winner)
        picture = Picture(position, tints=tints, rings=rings, strokes=strokes_of(lines))
        arrow = None if found.played is None else (found.played, cell)
        return replace(recommending(picture, cell), arrow=arrow)

    def status(self) -> Words:
        name = seat_name(self._game.pairing, self._loser.opponent, self._game.board)
        if self.found:
            return self.found.words(name)
        if not self.ready:
            return sentence("Let's see\N{HORIZONTAL ELLIPSIS}"), ""
        why = sentence("The coach finds no move that would have stopped {name}.", name=name)
        return sentence("A tough one!"), why

    def _receive(self, found: Rescue | None) -> None:
        self.found, self.ready = found, True
