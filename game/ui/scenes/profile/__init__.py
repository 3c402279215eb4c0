"""A player's own page, the list of players, and settings."""

from game.ui.scenes.profile.games import GameRow
from game.ui.scenes.profile.pictures import PlayerButton
from game.ui.scenes.profile.player import PlayerScene
from game.ui.scenes.profile.players import PlayersScene
from game.ui.scenes.profile.results import RatingChart
from game.ui.scenes.profile.settings import SettingsScene

__all__ = ["GameRow", "PlayerButton", "PlayerScene", "PlayersScene", "RatingChart", "SettingsScene"]
