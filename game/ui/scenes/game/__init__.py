"""The game screen, its sessions at one screen, and its parts."""

from game.ui.scenes.game.advice import recommending, strokes_of, threats_in
from game.ui.scenes.game.clock import chosen_clock, clock_choice
from game.ui.scenes.game.play import open_match, play_button, start_match
from game.ui.scenes.game.practice import PlayOnScene, RetrySession, start_retry
from game.ui.scenes.game.scoreboard import Scoreboard, rules_banner
from game.ui.scenes.game.screen import GameScene
from game.ui.scenes.game.series import SERIES_TITLES, open_series
from game.ui.scenes.game.session import Session
from game.ui.scenes.game.thoughts import payment, signed, with_heat_map

__all__ = [
    "SERIES_TITLES",
    "GameScene",
    "PlayOnScene",
    "RetrySession",
    "Scoreboard",
    "Session",
    "chosen_clock",
    "clock_choice",
    "open_match",
    "open_series",
    "payment",
    "play_button",
    "recommending",
    "rules_banner",
    "signed",
    "start_match",
    "start_retry",
    "strokes_of",
    "threats_in",
    "with_heat_map",
]
