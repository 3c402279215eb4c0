"""Crowns: one for each level of each game, earned by beating it with no help.

They are derived from games, deleted ones among them, so nothing takes one back.
"""

from collections.abc import Collection

from game.ai.learning.strategies import LEVEL_NAMES
from game.records.game import Game
from game.records.ratings import level_title
from game.records.records import Records
from game.rules import VARIANTS, Board
from game.seats import RIVAL
from game.steps import Steps, finish
from game.words import sentence

CROWN_LEVELS = tuple(level for level in LEVEL_NAMES if level != "random")
_GAMES_A_STEP = 200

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
    level = game.pairing.seat(side.opponent).kind
    if level in CROWN_LEVELS and game.winner is side:
        return level
    # A game that nobody can win any more is offered as a draw before the board is full.
    held = draw_is_enough(game.board, level) and not game.winner
    return level if held and (game.is_over or game.position.is_dead) else None


def crowns_of(records: Records, player: str) -> Steps[Crowns]:
    """A player's crowns. Every board has an entry."""
    first: dict[tuple[str, str], str] = {}
    for number, game in enumerate((yield from records.games.load()), 1):
        if game.pairing.side_of(player) and (level := crown_of(game)):
            first[game.board.name, level] = game.id
        if number % _GAMES_A_STEP == 0:
            yield
    return {
        board: {level: first[board, level] for level in CROWN_LEVELS if (board, level) in first}
        for board in VARIANTS
    }


def is_new_crown(records: Records, game: Game) -> bool:
    """Whether a stored game is the one that first earned its crown."""
    side, level = game.pairing.rated_side, crown_of(game)
    if not (side and level):
        return False
    crowns = finish(crowns_of(records, game.pairing.seat(side).player))
    return crowns[game.board.name].get(level) == game.id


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
