"""Crowns: one for each level of each game, earned by beating it with no help.

They are derived from games, deleted ones among them, so nothing takes one back.
"""

from collections.abc import Collection

from game.ai.learning.strategies import LEVEL_NAMES
from game.records.game import Game
from game.records.ratings import level_title
from game.rules import Board
from game.seats import RIVAL
from game.words import sentence

CROWN_LEVELS = tuple(level for level in LEVEL_NAMES if level != "random")

Crowns = dict[str, dict[str, str]]
"""By board, the crowned levels, weakest first, each with the id of the game that did it."""


def draw_is_enough(board: Board, level: str) -> bool:
    """Whether best play cannot beat that level. It is the same in each build of the engine."""
    return board.is_drawn and level == CROWN_LEVELS[-1]


def crown_of(game: Game) -> str | None:
    """The level whose crown a game earns, whether or not its player holds it already."""
    side = game.pairing.rated_side
    if not side or game.helped or game.attempt or game.given:
        return None
    level = game.pairing.ai.kind
    if level in CROWN_LEVELS and game.winner is side:
        return level
    # A game that nobody can win any more is offered as a draw before the board is full.
    held = draw_is_enough(game.board, level) and not game.winner
    return level if held and (game.is_over or game.position.is_dead) else None


def next_opponent(held: Collection[str]) -> str:
    """The level above a board's best crown, or else one that was skipped, or else Rival."""
    above = max((CROWN_LEVELS.index(level) + 1 for level in held), default=0)
    return next((each for each in CROWN_LEVELS[above:] + CROWN_LEVELS if each not in held), RIVAL)


def describe_crown(board: Board, level: str) -> str:
    """What earns a level's crown."""
    name = level_title(level, board)
    if draw_is_enough(board, level):
        return sentence("Hold {level} to a draw with no help to win its crown.", level=name)
    if board.first_player_wins and level == CROWN_LEVELS[-1]:
        return sentence("Go first and beat {level} with no help to win its crown.", level=name)
    return sentence("Beat {level} with no help to win its crown.", level=name)
