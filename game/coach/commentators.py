"""Which commentator explains the games of each rule set."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from game.rules.board import Board

if TYPE_CHECKING:
    from game.coach.commentary.plain import Commentator

COMMENTATORS = {
    "classic": "game.coach.commentary.classic:ClassicCommentator",
    "most-lines": "game.coach.commentary.most_lines:MostLinesCommentator",
    "gravity": "game.coach.commentary.gravity:GravityCommentator",
}
"""By the name of the rules. Each is loaded when first needed."""
_PLAIN = "game.coach.commentary.plain:Commentator"


def commentator_for(board: Board) -> "Commentator":
    commentator: Commentator = resolve_name(COMMENTATORS.get(board.rules.name, _PLAIN))()
    return commentator
