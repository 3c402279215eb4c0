"""The last moment at which a loss could have been stopped, told by the way that it really came."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from game.coach.describing import Words, joined, names_of, remark
from game.coach.judgement import JudgedMove, analysis_of, judge
from game.coach.threats import OwnedLine, due, owned, wins_now
from game.rules import GameRecord, Line, Player, Position
from game.words import sentence


@dataclass(frozen=True)
class Rescue:
    """A move that would have stopped the loss. `judge` does not blame it, so Try again takes it."""

    record: GameRecord
    move: JudgedMove
    played: int | None
    """The move to take back. A player who resigned may have made no bad one."""

    @property
    def lines(self) -> list[OwnedLine]:
        """What really won, and any line that the move would have completed or blocked."""
        position, winner = self.move.position, self.move.outcome.to_move
        if self.move.outcome.deciding_lines or not (real := self._fork or self._real_lines):
            own = position.board.coach().lines_of_merit(position, self.move.cell)
            return owned(winner, self.record.end.deciding_lines) + own
        return owned(winner, dict.fromkeys(real + self._threats))

    def words(self, winner: str) -> Words:
        """A few words, in which the winner goes by a name."""
        move, headline = self.move, sentence("Play here!")
        position, names = move.position, {**names_of(move.position, move.cell), "name": winner}
        if move.outcome.deciding_lines:
            return remark(sentence("Win here!"), sentence("{cell} finishes your line.", **names))
        if self._threats:
            headline = sentence("Block here!")
            why = sentence("{name} needed just {cell} to finish this line.", **names)
            if not set(self._threats) & set(self._real_lines):
                why = sentence("{name} needed just {cell}, and won later on another line.", **names)
        elif self._fork:
            headline = sentence("Two ways to win")
            why = sentence("{name} got two lines ready at once. Play {cell} first.", **names)
        elif self._was_lifted:
            headline = sentence("Not underneath!")
            why = sentence("{name} played on top of you, and won. Try {cell}.", **names)
        elif self._real_lines and position.points:
            why = sentence("{name} scored with {cell}. Take it first.", **names)
        elif self._real_lines:
            why = sentence("{name} went on to win on this line. Try {cell}.", **names)
        else:
            merit = position.board.coach().merit(position, move.cell)
            why = joined(sentence("Try {cell}.", **names), merit)
        if self.played is None:
            headline = sentence("Keep going!")
        behind = move.is_losing and (move.after.moves_to_win or position.points)
        return remark(
            headline,
            why,
            sentence("{name} is still ahead, so take care.", **names) if behind else "",
        )

    @property
    def _real_lines(self) -> tuple[Line, ...]:
        """The line that won. Where lines score, those that the winner made through the cell."""
        end = self.record.end
        scored = end.lines_of(self.move.outcome.to_move)
        return end.deciding_lines or tuple(line for line in scored if self.move.cell in line)

    @property
    def _threats(self) -> tuple[Line, ...]:
        """The lines that the move blocks, where one would have ended the game."""
        position = self.move.position
        blocked = position.board.coach().lines_blocked(position, self.move.cell)
        return blocked if self.record.end.deciding_lines else ()

    @property
    def _rest(self) -> tuple[int, ...]:
        """The moves that really followed."""
        return self.record.moves[self.move.position.move_count :]

    @property
    def _fork(self) -> tuple[Line, ...]:
        """The two lines of the winner's next move, if that was the fork that won."""
        real, position = self.record.end.deciding_lines[:1], self.move.position
        if not real or len(self._rest) != 4:
            return ()
        made = position.board.coach().lines_made(position.play(self._rest[0]), self._rest[1])
        return made if len(made) == 2 and real[0] in made else ()

    @property
    def _was_lifted(self) -> bool:
        """Whether the move played is what made the winning cell playable."""
        rest, is_won = self._rest, self.record.end.deciding_lines
        return bool(is_won) and len(rest) == 2 and not self.move.position.playable >> rest[1] & 1


def rescue(record: GameRecord, loser: Player) -> Rescue | None:
    """The latest move that stops a loss on a line, or at least puts it off.

    A game that was resigned or lost on points has no such line. There it is the latest move that
    does not lose. Failing either, it is the latest that mends a slip.
    """
    moves, mended = record.moves, None
    for number in reversed(range(record.given, len(moves) + 1)):
        position = record.positions[number]
        if position.is_over or position.to_move is not loser or _is_hopeless(position):
            continue
        played, best = next(iter(moves[number:]), None), analysis_of(position).best_moves
        if record.end.deciding_lines:
            if played in best:
                continue
            tries = _tries(record, position, best[0])
            left = (len(moves) - number) // 2
            for move in (judge(position, cell) for cell in tries if cell != played):
                if not move.slip and _holds(move, left):
                    return Rescue(record, move, played)
            if not mended and judge(position, moves[number]).slip:
                mended = Rescue(record, judge(position, best[0]), played)
            continue
        move = judge(position, best[0])
        slipped = played is not None and played not in best and judge(position, played).slip
        found = Rescue(record, move, played if slipped else None)
        if not move.is_losing if position.points else _holds(move, inf):
            if slipped or record.resigned:
                return found
        elif slipped:
            mended = mended or found
    return mended


def _is_hopeless(position: Position) -> bool:
    """Whether the opponent wins next whatever is played, which takes no search to see."""
    return due(position).bit_count() > 1 and not wins_now(position)


def _tries(record: GameRecord, position: Position, hint: int) -> Iterator[int]:
    """The moves to try: unless the hint is on the line or is forced, the line's cells first."""
    line = record.end.deciding_lines[0]
    if hint not in line and not wins_now(position) and not due(position):
        yield from (
            cell
            for cell in record.moves[position.move_count :]
            if cell in line and position.playable >> cell & 1
        )
    yield hint


def _holds(move: JudgedMove, moves: float) -> bool:
    """Whether the opponent has no known win within so many moves."""
    needed = move.after.moves_to_win
    return not move.is_losing or needed is None or needed > moves
