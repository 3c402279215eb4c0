"""Gravity's two searches, its network and its lower levels, along one game."""

from random import Random

from game.ai.network import read_weights
from game.rules import Position
from game.variants.gravity.search import Search
from game.variants.gravity.tactics import BOARD
from game.variants.gravity.wins import WinSearch

GAME = (
    "a4.4 d4.4 d1.4 a1.4 c3.4 c3.3 d4.3 b3.4 b3.3 c3.2 b3.2 c4.4 a4.3 "
    "c4.3 d1.3 c4.2 c4.1 a4.2 b4.4 a4.1 a1.3 a1.2 a1.1 d4.2 d4.1 d1.2"
)


def answers(position):
    wins, search = WinSearch(), Search(read_weights("game.variants.gravity"), 3000)
    choice = search.best_move(*position.sides, wins.safe_moves(position))
    exact = wins.length(position, 4), wins.defences(position, 3)
    levels = [BOARD.level_move(position, level, Random(1)) for level in ("easy", "hard")]
    return [choice, search.nodes, exact, wins.nodes, levels]


def fingerprint():
    return [answers(Position.after(BOARD, GAME.split()[:marks])) for marks in (0, 7, 14, 21, 26)]
