from game.ai import OutOfBudgetError
from game.rules import BOARDS, Position
from game.variants.qubic.choice import Nodes, choose
from game.variants.qubic.prover import Prover
from game.variants.qubic.search import LOST, WON, QuietSearch, Scout
from game.variants.qubic.threats import ThreatSearch

GAMES = [
    "0 21 22",
    "63 57 60 48",
    "0 1 3 7 12 30",
    "8 39 60 4 63 21 17 54 50 11 1",
    "43 47 41 21 29 31 45 13 15 60 16 0 37 33 27 11 48 26 42 40 20 51 12 36 34 57 54 44 32 38",
]


def forcing_wins(sides):
    search = ThreatSearch()
    for attacker, defender in (sides, sides[::-1]):
        if search.find(attacker, defender, 3000):
            yield search.run(), search.cells_against(attacker, defender)
        yield search.find_shortest(attacker, defender, 3000, 8), search.gave_up, search.nodes


def proof(sides):
    scout = Scout(4000)
    prover = Prover(scout)
    return prover.work(*sides, 1000), prover.work(*sides, 3000), prover.cell, scout.left


def look_ahead(position):
    scout = Scout(4000)
    search, cell = QuietSearch(scout), position.legal_moves()[-1]
    try:
        for depth in range(1, 9):
            yield search.move_score(*position.sides, cell, depth, LOST, WON), scout.left
    except OutOfBudgetError:
        yield scout.left


def fingerprint():
    answers = []
    for game in GAMES:
        position = Position.after(BOARDS["4x4x4"], game.split())
        choice = choose(*position.sides, Nodes(2000, 2000, 1000, 1000), {})
        answers += [*forcing_wins(position.sides), proof(position.sides), *look_ahead(position)]
        answers.append([choice.cells, choice.score, choice.safe, choice.drawn])
    return answers
