"""What a lesson's words name, as the cells to light and the lines to draw.

A figure is written as parts with spaces between them:

    ?4.?        the cells whose names match, as files' names do
    #?4.?       those cells, and every line among them
    a1.1-d1.1   the line with those ends
    *b2.2       every line through that cell
    *           the lines through the player's try that the opponent has not marked
"""

from dataclasses import replace
from fnmatch import fnmatchcase

from game.coach.exercises import Attempt, Stage, Step
from game.match import Picture, Stroke, Tint
from game.rules import Line, Player, Position, cell_name, mask_of, read_cell


def illustrated(picture: Picture, step: Step, attempt: Attempt) -> Picture:
    """The picture with the figure of the step's text, or once it is solved, of its moral."""
    solved, position, board = (
        attempt.stage is Stage.SOLVED,
        attempt.position,
        attempt.position.board,
    )
    start = Position.after(board, step.moves.split())
    lit, lines = list[int](), list[Line]()
    for part in (step.proves if solved and step.proves else step.shows).split():
        cells = (
            []
            if "*" in part
            else [
                at
                for at in range(board.cell_count)
                if fnmatchcase(cell_name(board, at), part.removeprefix("#"))
            ]
        )
        lit += cells
        if part == "*":
            tried, theirs = attempt.moves[start.move_count :][:1], start.sides[1]
            lines += (
                line
                for line in board.lines
                if set(tried) & set(line) and not mask_of(line) & theirs
            )
        elif attempt.has_begun and not solved:
            continue  # The moves have lines of their own to show.
        elif part.startswith("#"):
            lines += (line for line in board.lines if set(line) <= set(cells))
        elif part.startswith("*") or "-" in part:
            through = {read_cell(board, name) for name in part.removeprefix("*").split("-")}
            lines += (line for line in board.lines if through <= set(line))
    strokes = (Stroke(line, _owner(line, start, position)) for line in lines)
    tints = {**dict.fromkeys(lit, Tint(None, 0.3)), **picture.tints}
    return replace(picture, tints=tints, strokes=tuple(dict.fromkeys((*picture.strokes, *strokes))))


def _owner(line: Line, *positions: Position) -> Player | None:
    """Whose marks alone were on the line, in the first of the positions where that can be said."""
    marks = ({position.mark_at(cell) for cell in line} - {None} for position in positions)
    return next((each.pop() for each in marks if len(each) == 1), None)
