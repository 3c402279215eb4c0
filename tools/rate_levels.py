"""Measures the rating of each level, and of Rival between them, into game/records/levels.json."""

import json
import sys
from itertools import accumulate, combinations
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from game.ai import Matches, fit_ratings
from game.ai.learning.strategies import LEVEL_NAMES, TOP_STRENGTH, RivalStrategy
from game.records import STEP, TABLE
from game.rules import VARIANTS, Board
from tools.harness.matches import play_match

GAMES = {"3x3": 1000, "3x3x3": 400}
USUAL_GAMES = 150
SLOW_GAMES = 40
"""For a pair that needs the top level's search, on a board that has no row in `GAMES`."""
RANDOMS_RATING = 400


def play(board: Board) -> Matches:
    """Each strength meets those up to a level away, with sides alternating."""
    matches = {}
    for low, high in combinations(range(round(TOP_STRENGTH / STEP) + 1), 2):
        if (high - low) * STEP <= 1:
            games = SLOW_GAMES if high * STEP > LEVEL_NAMES.index("hard") else USUAL_GAMES
            players = RivalStrategy(high * STEP, 100 + low), RivalStrategy(low * STEP, 200 + high)
            tally = play_match(board, *players, GAMES.get(board.name, games))
            print(f"{board.name}, {high * STEP} against {low * STEP}: {tally}", flush=True)
            matches[high, low] = tally
    return matches


def fit(matches: Matches) -> list[int]:
    """The likeliest ratings, made to rise strictly."""
    ratings = (round(RANDOMS_RATING + rating) for rating in fit_ratings(matches))
    return list(accumulate(ratings, lambda below, rating: max(below + 1, rating)))


def main() -> None:
    """Arguments name the boards to measure, such as 4x4x4-gravity. With none, all are."""
    measured = {name: fit(play(VARIANTS[name])) for name in sys.argv[1:] or VARIANTS}
    table = json.loads(TABLE.read_bytes()) | measured
    rows = [f'  "{name}": {json.dumps(ratings)}' for name, ratings in table.items()]
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
