"""What a player is told of their rating. `results` are one player's, on one board."""

from collections.abc import Sequence

from game.players.strategies import LEVEL_NAMES
from game.ratings.levels import level_rating, level_title
from game.ratings.player import RatedGame, rated_games
from game.ratings.result import Result
from game.rules.board import VARIANTS, Board
from game.words import sentence

_LEAST_GAMES = 5
_RECENT_GAMES = 6
_CLEAR_LEAD = 190
"""In rating points. It is a score of three in four."""


def after_game(results: Sequence[Result], game_id: str) -> str:
    """The new rating and its change, and the next level if it is due. Empty if not rated."""
    games = rated_games(results)
    while games and games[-1].result.game_id != game_id:
        games.pop()
    if not games:
        return ""
    result, rating, change, _ = games[-1]
    if len(games) == 1:
        news = sentence("Your first rating is {rating}.", rating=rating)
    elif change > 0:
        news = sentence("Your rating is {rating}, up {change}.", rating=rating, change=change)
    elif change < 0:
        news = sentence("Your rating is {rating}, down {change}.", rating=rating, change=-change)
    else:
        news = sentence("Your rating stays at {rating}.", rating=rating)
    level = level_due(games, result.opponent)
    return f"{news} {invitation(level, VARIANTS[result.board])}" if level else news


def suggestion(results: Sequence[Result], current_kind: str) -> str | None:
    """The level above `current_kind`, as a seat's kind, if it is due."""
    return level_due(rated_games(results), current_kind)


def level_due(games: Sequence[RatedGame], current: str) -> str | None:
    """The next level, once the player holds their own against this one and has outgrown it."""
    scores = [game.result.score for game in games if game.result.opponent == current]
    if current not in LEVEL_NAMES[:-1] or len(scores) < _LEAST_GAMES:
        return None
    recent, following = scores[-_RECENT_GAMES:], LEVEL_NAMES[LEVEL_NAMES.index(current) + 1]
    low, high = (level_rating(games[-1].result.board, level) for level in (current, following))
    outgrown = games[-1].rating >= low + min((high - low) / 2, _CLEAR_LEAD)
    return following if outgrown and recent[-1] and sum(recent) >= len(recent) / 2 else None


def invitation(level: str, board: Board) -> str:
    return sentence("Ready for {level}?", level=level_title(level, board))
