"""Every claim about Gravity, against a brute force that keeps its own pegs."""

from functools import cache
from itertools import takewhile
from random import Random

from game.ai import quick_assessment
from game.coach import Review, Slip, explain, findings
from game.rules import GameRecord, Position, board_named
from game.rules.move_list import read_moves
from tests.support.claims import Claims

BOARD = board_named("4x4x4", "gravity")
COACH = BOARD.coach()
ABOVE = -16
DEEPEST = 3
"""The longest win that the brute force follows. A longer claim is the engine's to test."""


@cache
def landings(taken):
    pegs = ([cell for cell in range(top, 64, 16) if not taken >> cell & 1] for top in range(16))
    return [peg[-1] for peg in pegs if peg]


def completes(marks, cell):
    return any((marks | 1 << cell) & line == line for line in BOARD.masks_through[cell])


@cache
def wins_now(mine, theirs):
    return {cell for cell in landings(mine | theirs) if completes(mine, cell)}


def move_wins(mine, theirs, cell, moves):
    return completes(mine, cell) or loses(theirs, mine | 1 << cell, moves - 1)


@cache
def wins(mine, theirs, moves):
    if wins_now(mine, theirs) or moves == 1:
        return bool(wins_now(mine, theirs))
    return any(move_wins(mine, theirs, cell, moves) for cell in landings(mine | theirs))


def loses(mine, theirs, moves):
    cells = landings(mine | theirs)
    if not (moves and cells) or wins_now(mine, theirs):
        return False
    return all(wins(theirs, mine | 1 << cell, moves) for cell in cells)


def wins_in(position, cell, moves):
    return moves > DEEPEST or move_wins(*position.sides, cell, moves)


def due(position):
    return wins_now(*position.sides[::-1])


def lets_win_above(position, cell):
    return cell + ABOVE in wins_now(*position.play(cell).sides)


def stacks(position, cell, lower):
    after = position.play(cell)
    return lower in due(after) and lets_win_above(after, lower)


def waits(position, cell, trap):
    after, mine = position.play(cell), position.sides[0]
    new = completes(mine | 1 << cell, trap) and not completes(mine, trap)
    return new and not after.mark_at(trap) and trap not in landings(after.x | after.o)


def harmless(position, cell):
    return cell not in due(position) and not due(position.play(cell))


def open_lines(position, cell):
    turns = (65 - position.move_count) // 2
    mine, theirs = position.sides
    lines = [line for line in BOARD.masks_through[cell] if not line & theirs]
    return sum((line & ~mine).bit_count() <= turns for line in lines)


MERITS = {
    "It completes .*": lambda p, c: completes(p.sides[0], c),
    "It lets . play above it and win": lets_win_above,
    "It leaves . two threats to block at once": lambda p, c: len(due(p.play(c))) > 1,
    "It leaves two threats stacked, on CELL and just above it": stacks,
    "It blocks, and makes a threat": lambda p, c: c in due(p) and due(p.play(c)),
    "It blocks a threat": lambda p, c: c in due(p) and not due(p.play(c)),
    "It threatens to complete .*": lambda p, c: len(due(p.play(c))) == 1,
    "It sets a trap on CELL, which waits for a bead below it": waits,
    "It helps . on NUMBER line.*": lambda p, c, n: harmless(p, c) and open_lines(p, c) == n,
    "It gets in .*|No line through it can be won any more": lambda p, c: (
        harmless(p, c) and not open_lines(p, c)
    ),
}
HINTS = {
    "CELL wins: it completes .*": lambda p, c, cell: cell in wins_now(*p.sides),
    "CELL makes two threats, and . can block only one": lambda p, c, cell: (
        len(due(p.play(cell))) > 1 and wins_in(p, cell, 2)
    ),
    "CELL stacks two threats: if . blocks on CELL, . wins above it": lambda p, c, cell, lower: (
        stacks(p, cell, lower) and wins_in(p, cell, 2)
    ),
    "CELL blocks SIDE, who threatens to complete .*": lambda p, c, cell, side: (
        due(p) == {cell} and side == p.to_move.opponent and not lets_win_above(p, cell)
    ),
    "CELL blocks one threat, but . can still win on CELL": lambda p, c, cell, other: (
        cell in due(p) and other in wins_now(*p.play(cell).sides)
    ),
    "CELL takes the cell where . would make two threats": lambda p, c, cell: (
        len(wins_now(p.sides[1] | 1 << cell, p.sides[0])) > 1
    ),
    "CELL would let . play above it and win": lambda p, c, cell: (
        cell != c and lets_win_above(p, cell)
    ),
    "CELL wins in NUMBER with best play": lambda p, c, cell, n: wins_in(p, cell, n),
    "CELL looks best": lambda p, c, cell: cell == c and not wins(*p.play(c).sides, 2),
    "CELL looks toughest, but SIDE wins with best play": lambda p, c, cell, side: (
        assessed(p).winner == side
    ),
    "With best play, SIDE wins anyway": lambda p, c, side: assessed(p).winner == side,
}
PUNISHMENTS = {
    "CELL lets . play above it and win": lambda p, c, cell: cell == c and lets_win_above(p, c),
    ". can win at once on CELL": lambda p, c, cell: cell in wins_now(*p.play(c).sides),
    ". can win with CELL": lambda p, c, cell: wins_in(p.play(c), cell, 2),
    ". can win in NUMBER, starting on CELL": lambda p, c, n, cell: wins_in(p.play(c), cell, n),
}
ALTERNATIVES = {
    "Instead, CELL would have won at once": lambda p, c, cell: wins_in(p, cell, 1),
    "Instead, CELL would have won in NUMBER": lambda p, c, cell, n: wins_in(p, cell, n),
    "Instead, CELL would have blocked": lambda p, c, cell: (
        cell in due(p) and not wins_now(*p.play(cell).sides)
    ),
    "Instead, CELL looks better": lambda p, c, cell: not wins(*p.play(cell).sides, 2),
}


@cache
def assessed(position):
    return quick_assessment(position, 20)


@cache
def seeded_game(seed):
    """Random moves that mostly put off the end, so that threats pile up."""
    rng, position, moves = Random(seed), Position(BOARD), []
    while not position.is_over:
        cells = rng.sample(position.legal_moves(), len(position.legal_moves()))
        calm = (cell for cell in cells if not wins_now(*position.play(cell).sides))
        moves.append(next(calm, cells[0]) if rng.random() < 0.9 else cells[0])
        position = position.play(moves[-1])
    return GameRecord(BOARD, tuple(moves))


def check_punishment(claims, move):
    """A second sentence gives the merit of the reply."""
    claim, _, merit = COACH.punishment(move).partition(". ")
    claims.check(claim, move.position, move.cell)
    if merit:
        claims.check(merit, move.outcome, move.reply)


def test_every_kind_of_claim_is_made_and_is_true():
    claims = Claims(BOARD, MERITS | HINTS | PUNISHMENTS | ALTERNATIVES)
    for game in map(seeded_game, range(12)):
        for position, cell in list(zip(game.positions, game.moves, strict=False))[12:]:
            claims.check(COACH.merit(position, cell), position, cell)
            given = explain(position, assessed(position))
            claims.check(given.reason, position, given.move)
            move = COACH.judged(position, cell, assessed(position), assessed(position.play(cell)))
            if move.reply is not None:
                check_punishment(claims, move)
            if move.better is not None:
                claims.check(COACH.alternative(move, move.better), position, move.better)
    assert not claims.unheard()


def test_a_move_that_the_engine_likes_is_blamed_only_with_another_to_offer():
    moves = (
        "63 48 60 51 49 35 44 19 3 62 46 47 28 12 31 32 30 33 16 54 58 38 "
        "22 17 42 26 14 15 0 56 40 24 61 53 37 21 55 39 23 6 7 8 52"
    )
    record = GameRecord(BOARD, tuple(read_moves(BOARD, moves)))
    review = Review(record)
    for finding in takewhile(lambda finding: finding.position.move_count > 28, findings(record)):
        review.add(finding)
    blamed = review.judged[review.key_move()]
    assert blamed.slip is Slip.LOST
    assert blamed.better not in (None, blamed.cell)
    assert not wins(*blamed.position.play(blamed.better).sides, DEEPEST)


def test_only_threats_that_can_be_played_are_shown():
    for position in (at for seed in range(12) for at in seeded_game(seed).positions[:-1]):
        shown = {
            (owner, cell)
            for owner, line in COACH.threats(position)
            for cell in line
            if not position.mark_at(cell)
        }
        mover = position.to_move
        mine = {(mover, cell) for cell in wins_now(*position.sides)}
        assert shown == mine | {(mover.opponent, cell) for cell in due(position)}
