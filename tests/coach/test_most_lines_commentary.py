"""Every claim about Most Lines, against counting and a plain minimax."""

import re
from functools import cache
from random import Random

from game.ai import is_compiled, quick_assessment
from game.coach import WIN, Review, Slip, explain, findings, playout, puzzle_from_loss, standing
from game.rules import GameRecord, Position, board_named
from game.rules.move_list import read_moves
from tests.support.claims import Claims

BOARD = board_named("3x3x3", "most-lines")
COACH = BOARD.coach()
SOLVED_FROM = 20
"""The moves after which the minimax is quick."""


def lines_at(marks, cell):
    return sum((marks | 1 << cell) & line == line for line in BOARD.masks_through[cell])


@cache
def still_to_gain(mine, theirs):
    gains = (
        lines_at(mine, cell) - still_to_gain(theirs, mine | 1 << cell)
        for cell in range(27)
        if not (mine | theirs) >> cell & 1
    )
    return max(gains, default=0)


def lead(position, side=None):
    """With best play, for a side or else the mover."""
    mine, theirs = position.sides
    total = len(BOARD.lines_in(mine)) - len(BOARD.lines_in(theirs)) + still_to_gain(mine, theirs)
    return total if side in (None, position.to_move) else -total


def lead_after(position, cell):
    return -lead(position.play(cell))


def scored(position, cell):
    return lines_at(position.sides[0], cell)


def denied(position, cell):
    return lines_at(position.sides[1], cell) if position.move_count < 26 else 0


def reachable(position, cell, side):
    """How many marks `side` has in each line through the cell that it could still fill."""
    turns = (27 - position.move_count + (side is position.to_move)) // 2
    own, other = position.marks_of(side), position.marks_of(side.opponent)
    held = [(line & own).bit_count() for line in BOARD.masks_through[cell] if not line & other]
    return [count for count in held if 3 - count <= turns]


def quiet(position, cell):
    mover = position.to_move
    begun = sum(map(bool, reachable(position, cell, mover.opponent)))
    return len(reachable(position, cell, mover)), begun


def is_best(position, cell, margin):
    return lead_after(position, cell) == lead(position) == margin


CLAIMS = {
    "It scores NUMBER lines?": lambda p, c, n: scored(p, c) == n and not denied(p, c),
    "It scores NUMBER lines?, and stops SIDE from scoring NUMBER": lambda p, c, n, side, m: (
        (scored(p, c), p.to_move.opponent, denied(p, c)) == (n, side, m)
    ),
    "It takes the cell where SIDE would score NUMBER": lambda p, c, side, n: (
        (0, p.to_move.opponent, denied(p, c)) == (scored(p, c), side, n)
    ),
    "It helps . on NUMBER lines?": lambda p, c, n: quiet(p, c) == (n, 0),
    "It helps . on NUMBER lines?, and gets in .'s way on NUMBER": lambda p, c, n, m: (
        quiet(p, c) == (n, m)
    ),
    "It gets in .'s way on NUMBER lines?": lambda p, c, n: quiet(p, c) == (0, n),
    "No line through it can be won any more": lambda p, c: quiet(p, c) == (0, 0),
    "CELL wins by NUMBER with best play": lambda p, c, cell, n: cell == c and is_best(p, c, n),
    "CELL is best, but .* can still win by NUMBER": lambda p, c, cell, n: is_best(p, cell, -n),
    "CELL is safe": lambda p, c, cell: is_best(p, cell, 0),
    "SIDE wins by NUMBER with best play": lambda p, c, side, n: lead(p.play(c), side) == n,
    "With best play it is a draw": lambda p, c: lead_after(p, c) == 0,
    "SIDE wins, NUMBER lines? to NUMBER": lambda p, c, side, n, m: (
        (p.play(c).winner, sorted(p.play(c).scores)) == (side, [m, n])
    ),
    "A draw, at NUMBER lines? each": lambda p, c, n: (
        p.play(c).is_over and p.play(c).scores == (n, n)
    ),
    "Instead, CELL would have won by NUMBER": lambda p, c, cell, n: is_best(p, cell, n),
    "Instead, CELL would have lost by only NUMBER": lambda p, c, cell, n: is_best(p, cell, -n),
    "Instead, CELL would have drawn": lambda p, c, cell: is_best(p, cell, 0),
    "Undo, or play on": lambda p, c: lead_after(p, c) < lead(p),
    "SIDE played CELL": lambda p, c, side, cell: (side, cell) == (p.to_move, c),
    "As good as any move": lambda p, c: lead_after(p, c) == lead(p),
    "This move cost NUMBER lines?": lambda p, c, n: lead(p) - lead_after(p, c) == n,
    "This move lost": lambda p, c: lead(p) >= 0 > lead_after(p, c),
    "A missed win": lambda p, c: lead(p) > 0 == lead_after(p, c),
    "That wins": lambda p, c: lead_after(p, c) > 0,
    "SIDE can win by NUMBER": lambda p, c, side, n: lead(p.play(c), side) == n,
    "SIDE has won": lambda p, c, side: p.play(c).winner == side,
    "A draw(?: with best play)?": lambda p, c: lead_after(p, c) == 0,
}


def random_game(seed):
    return GameRecord(BOARD, tuple(Random(seed).sample(range(27), 27)))


def test_every_kind_of_claim_is_made_and_is_true():
    claims = Claims(BOARD, CLAIMS)
    for game in map(random_game, range(40)):
        known = {at: quick_assessment(at, 10_000) for at in game.positions[SOLVED_FROM:]}
        for number, (position, cell) in enumerate(zip(game.positions, game.moves, strict=False)):
            claims.check(COACH.merit(position, cell), position, cell)
            if number < SOLVED_FROM:
                continue
            given = explain(position, known[position])
            claims.check(given.reason, position, given.move)
            move = COACH.judged(position, cell, known[position], known[position.play(cell)])
            assert bool(move.slip) == (lead_after(position, cell) < lead(position))
            headline, detail = COACH.remark_on(move)
            claims.check(detail, position, move.better if move.slip else cell)
            for said in (headline, standing(move.after), *COACH.remark_on_retry(move)):
                claims.check(said, position, cell)
    assert not claims.unheard()


def test_a_hint_draws_the_lines_that_it_counts():
    for position in random_game(1).positions[:-1]:
        given = explain(position, quick_assessment(position, 50))
        merit = COACH.merit(position, given.move)
        assert len(given.lines) == sum(map(int, re.findall(r"\d+", merit))), merit
        for owner, line in given.lines:
            assert given.move in line
            assert owner.opponent not in map(position.mark_at, line)


def test_a_review_blames_the_early_slip():
    moves = (
        "a1.1 b2.2 c1.1 c1.3 b1.1 a3.1 b2.1 c3.1 b3.1 a1.3 a2.2 a3.3 b1.3 b3.2 "
        "b2.3 c3.3 b3.3 a3.2 c2.3 c3.2 b1.2 a2.3 c1.2 c2.1 a1.2 c2.2 a2.1"
    )
    review = Review(GameRecord(BOARD, tuple(read_moves(BOARD, moves))))
    for finding in findings(review.record):
        review.add(finding)
    # Twice X scored one line and let O have a corner.
    assert review.key_move() in (5, 9)
    assert review.judged[review.key_move()].slip is (
        Slip.LOST if is_compiled() else Slip.COST_LINES
    )
    start = review.record.positions[SOLVED_FROM]
    watched = playout(start, review.assessments[SOLVED_FROM])
    x, o = Position.after(BOARD, (*review.record.moves[:SOLVED_FROM], *watched)).scores
    assert x - o == lead(start, "X")


def test_the_last_move_that_threw_a_game_away_becomes_a_puzzle():
    kinds = set()
    for game in map(random_game, range(40)):
        loser = game.end.winner and game.end.winner.opponent
        throws = [
            at
            for at, cell in zip(
                game.positions[SOLVED_FROM:], game.moves[SOLVED_FROM:], strict=False
            )
            if at.to_move is loser and lead(at) >= 0 and lead_after(at, cell) < min(1, lead(at))
        ]
        if throws:
            puzzle = puzzle_from_loss(game, loser)
            assert Position.after(BOARD, puzzle.moves) == throws[-1]
            assert (puzzle.kind == WIN) == (lead(throws[-1]) > 0)
            kinds.add(puzzle.kind)
    assert len(kinds) == 2
