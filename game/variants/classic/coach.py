"""What the coach adds where any empty cell may be played: runs of threats, and their defences."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from game.ai import (
    Budget,
    Run,
    Verdict,
    fork_cells,
    is_run,
    lines_of_run,
    moves_in,
    open_lines,
)
from game.coach import (
    Coach,
    Hint,
    Reasons,
    ThreatStep,
    as_lines,
    due,
)
from game.rules import Position, cell_name, cells_of, line_name
from game.words import counted, sentence

_REASON_NODES = 10_000


class ClassicReasons(Reasons):
    def attacks(self) -> Iterator[Hint]:
        yield from super().attacks()
        if is_run(self.position, run := self.assessment.line):
            reason = counted(
                "{cell} wins in {count}: {rival} must block one threat after another, "
                "until two come at once.",
                self.assessment.moves_to_win or 0,
                **self.names,
            )
            steps = tuple(self._step(run, turn) for turn in range(0, len(run), 2))
            yield replace(self.hint(reason, self.made), steps=steps)

    def defences(self) -> Iterator[Hint]:
        yield from super().defences()
        yield from self._stops_fork_elsewhere()
        yield from self._stops_run()

    def verdict(self) -> str:
        engine = self.board.engine()
        is_drawn = engine.exact and self.assessment.verdict is Verdict.DRAW
        if is_drawn and len(engine.defences(self.position, Budget(_REASON_NODES))) == 1:
            return sentence("{cell} is the only safe move.", **self.names)
        return super().verdict()

    def _stops_fork_elsewhere(self) -> Iterator[Hint]:
        mine, theirs = self.position.sides
        for fork in cells_of(fork_cells(self.board, theirs, mine))[:1]:
            names = {**self.names, "fork": cell_name(self.board, fork)}
            if due(self.after) >> fork & 1:
                return  # The block would land on that very cell.
            if self.made:  # Once the threat is blocked, the danger may be back.
                reason = sentence(
                    "{cell} makes a threat, so {rival} must block instead of attacking on {fork}.",
                    **names,
                )
                yield self.defence(reason, self.made)
            elif not fork_cells(self.board, *self.after.sides) >> fork & 1:
                pairs = as_lines(open_lines(self.board, theirs, mine, missing=2))
                crossing = [pair for pair in pairs if fork in pair][:2]
                reason = sentence(
                    "{cell} stops {rival} from making two threats on {fork}.", **names
                )
                yield self.defence(reason, theirs=crossing)

    def _stops_run(self) -> Iterator[Hint]:
        run = self.board.engine().forcing_win(self.position, self.rival, _REASON_NODES)
        names, (mine, theirs) = self.names, self.position.sides
        if run and self.made:
            reason = counted(
                "{cell} makes a threat, to delay {rival}'s win in {count}.", moves_in(run), **names
            )
            yield self.defence(reason, self.made)
        elif run:
            reason = counted(
                "{cell} stops {rival}'s threats from winning in {count}.", moves_in(run), **names
            )
            lines = as_lines(lines_of_run(self.board, theirs, mine, run))
            cut = [line for line in lines if self.cell in line]
            yield self.defence(reason, theirs=cut[:1])

    def _step(self, run: Run, turn: int) -> ThreatStep:
        """Tell one of the attacker's moves in a forcing win."""
        position = reduce(Position.play, run[:turn], self.position)
        lines, shown = self.coach.lines_made(position, run[turn]), turn + 1
        names = {
            "line": line_name(self.board, lines[0]),
            "rival": self.rival,
            "last": turn,
            "move": shown,
            "next": shown + 1,
        }
        if shown == len(run):
            # Translators: {last}, {move} and {next} are numbers on the cells, in order of play.
            words = sentence("If {rival} blocks at {last}, move {move} completes {line}.", **names)
        elif len(lines) > 1:
            words = sentence(
                "Move {move} makes two threats, and {rival} can block only one.", **names
            )
        elif due(position) >> run[turn] & 1:
            words = sentence(
                "Move {move} blocks, and threatens {line}. {rival} must block at {next}.", **names
            )
        else:
            words = sentence("Move {move} threatens {line}. {rival} must block at {next}.", **names)
        # A single threat is shown with its block.
        return ThreatStep(run[: shown + (len(lines) == 1)], lines, words)


class ClassicCoach(Coach):
    reasons = ClassicReasons
