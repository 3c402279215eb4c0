import pickle
import re
from functools import reduce

import pytest
from hypothesis import given, settings

from game import GameOverError
from game.ai import Assessment, Verdict, assess, is_compiled
from game.coach import analysis_of, explain, hint
from game.rules import Position, cell_name, cells_of, mask_of, read_cell
from game.variants.classic import engine as exact
from tests.support import brute_force
from tests.support.exact import move_scores
from tests.support.positions import after, open_positions

SLIGHT = 2000


def gaps(board, mine, theirs):
    missing = (line & ~mine for line in board.line_masks if not line & theirs)
    return {gap.bit_length() - 1 for gap in missing if gap.bit_count() == 1}


def number_in(reason, pattern):
    found = re.search(pattern, reason)
    return int(found[1]) if found else 0


def can_still_be_won(position, line, player):
    """By letting `player` fill the line while the other plays elsewhere."""
    turns = (position.empty.bit_count() + (player is position.to_move)) // 2
    wanted = [cell for cell in line if position.mark_at(cell) is not player]
    return len(wanted) <= turns and not any(map(position.mark_at, wanted))


def check_claims(position, assessment):
    """Each phrase that the reason contains is checked, and one must be about the board."""
    board, (mine, theirs), given = position.board, position.sides, explain(position, assessment)
    me, rival, reason = position.to_move, position.to_move.opponent, given.reason
    played = position.play(given.move)
    threats, dangers = gaps(board, mine | 1 << given.move, theirs), gaps(board, theirs, mine)
    solved = board.side == 3
    scores = move_scores(position) if solved else {}
    through = [line for line in board.lines if given.move in line]
    built = [line for line in through if can_still_be_won(position, line, me)]
    spoilt = [
        line
        for line in through
        if can_still_be_won(position, line, rival) and mask_of(line) & theirs
    ]
    other, moves = (
        read_cell(board, re.findall(r"\b[a-d]\d(?:\.\d)?", reason)[-1]),
        number_in(reason, r"in (\d+)"),
    )

    def forks(marks, against):
        return len(gaps(board, marks | 1 << other, against)) > 1

    concrete = {
        "it completes": lambda: played.winner is me,
        "blocks": lambda: given.move in dangers,
        "can still win on": lambda: played.play(other).winner is rival,
        "makes two threats": lambda: len(threats) > 1,
        "can block only one": lambda: not gaps(board, *played.sides),
        "makes a threat": lambda: threats,
        "It threatens": lambda: threats,
        "one threat after another": lambda: check_run(position, assessment.line, moves),
        "would make two threats": lambda: other == given.move and forks(theirs, mine),
        "instead of attacking": lambda: forks(theirs, mine) and other not in threats,
        "from making two": lambda: forks(theirs, mine) and not forks(*played.sides),
        "'s win in": lambda: brute_force.forces_win(theirs, mine, moves),
        "from winning in": lambda: (
            brute_force.forces_win(theirs, mine, moves)
            and brute_force.defends(mine, theirs, given.move, moves)
        ),
        "helps": lambda: number_in(reason, r"helps . on (\d+)") == len(built),
        "'s way": lambda: number_in(reason, r"way on (\d+)") == len(spoilt),
        "No line through it": lambda: not (built or spoilt),
    }
    said = [phrase for phrase in concrete if phrase in reason]
    assert said, reason
    assert all(concrete[phrase]() for phrase in said), reason

    assert reason.startswith(cell_name(board, given.move))
    assert given.proven == ("looks" not in reason)
    assert assessment.line[0] == given.move
    assert ("it completes" in reason) == bool(gaps(board, mine, theirs))
    lost = re.search(f"{rival} (wins|can still win)", reason)
    assert bool(lost) == (assessment.winner is rival)
    if solved:
        assert scores[given.move] == max(scores.values())
        assert bool(lost) == (scores[given.move] < 0)
        assert "only safe" not in reason or sum(score >= 0 for score in scores.values()) == 1
        assert "wins in" not in reason or scores[given.move] == exact.WIN + 1 - 2 * moves

    if "helps" in said or "'s way" in said:
        assert set(given.lines) == {(me, line) for line in built} | {
            (rival, line) for line in spoilt
        }
    else:
        assert len(given.lines) <= (2 if board.is_cube else 4)
    for owner, cells in given.lines:
        assert cells in board.lines
        assert not mask_of(cells) & position.marks_of(owner.opponent)
    assert len(given.steps) == (moves if "one threat after another" in reason else 0)
    for number, step in enumerate(given.steps):
        check_step(position, number, step, last=number == moves - 1)


def check_step(start, number, step, last):
    before = reduce(Position.play, step.moves[: 2 * number], start)
    cell, *block = step.moves[2 * number :]
    board, (mine, theirs) = start.board, before.sides
    wanting = [set(line) - set(cells_of(mine | 1 << cell)) for line in step.lines]
    assert ("blocks, and" in step.words) == bool(block and gaps(board, theirs, mine))
    if last:
        assert wanting == [set()]
    elif block:
        assert wanting == [set(block)] == [gaps(board, mine | 1 << cell, theirs)]
    else:
        assert len(wanting[0] | wanting[1]) == 2


def check_run(position, line, moves):
    assert len(line) == 2 * moves - 1
    assert reduce(Position.play, line, position).winner is position.to_move
    for turn in range(1, len(line), 2):
        defender, attacker = reduce(Position.play, line[:turn], position).sides
        assert gaps(position.board, attacker, defender)
        assert not gaps(position.board, defender, attacker)
    return True


@pytest.mark.parametrize(
    ("board", "moves", "reason"),
    [
        ("3x3", "a1 a2 b1 b2", "c1 wins: it completes a row."),
        ("3x3", "a1 b2 b1", "c1 blocks X, who threatens to complete a row."),
        ("3x3", "", "a1 is safe. It helps X on 3 lines."),
        ("3x3", "a1", "only safe move. It helps O on 3 lines, and gets in"),
        ("3x3", "a1 b2 c3", "X must block instead of attacking on c1"),
        ("3x3", "b2 a1 c3", "where X would make two threats"),
        ("3x3", "b2 b1 a1", "With best play, X wins anyway."),
        ("3x3", "a1 b2 c3 c1", "a3 makes two threats"),
        ("3x3", "a1 b2 c3 c1 a3", "blocks one threat, but X can still win on"),
        ("3x3", "b2 b1", "wins in 3"),
        ("3x3x3", "", "b2.2 wins in 4 with best play. It helps X on 13 lines"),
        ("3x3x3", "b2.2", "holds out longest"),
        ("4x4x4", "", "wins with best play. It helps X on 7 lines"),
        ("4x4x4", "0", "looks toughest, but X wins"),
        ("4x4x4", "1", "looks best. It helps"),
        ("4x4x4", "5 17 7 44 14 61 63", "from winning in 6"),
        pytest.param(
            *("4x4x4", "0 1 3 7 12 30", "wins with best play"),
            marks=pytest.mark.skipif(not is_compiled(), reason="too deep uncompiled"),
        ),
    ],
)
def test_reasons(board, moves, reason):
    position = after(board, moves)
    assessment = assess(position, SLIGHT)
    assert reason in explain(position, assessment).reason
    check_claims(position, assessment)


def test_a_move_on_the_cell_of_a_fork_is_said_to_stop_it():
    position = after("4x4x4", "1 21 2 47 4 56 8")
    assessment = Assessment(Verdict.UNKNOWN, 0, (0,), (0,), defends=True)
    assert "would make two threats" in explain(position, assessment).reason
    check_claims(position, assessment)


def test_a_threat_that_only_gains_time_is_called_a_delay():
    position = after("4x4x4", "b3.2 c3.3 c3.2 b3.3 d3.2 a3.2 c2.2 b2.2 c1.2 c4.2 d1.2 a4.2")
    threat = (position.cell_for("d4.2"),)
    assert explain(position, Assessment(Verdict.O, -1, threat, threat, defends=True)).reason == (
        "d4.2 makes a threat, to delay O's win in 4. With best play, O wins anyway."
    )


def test_every_claim_is_true_in_every_position_of_3x3():
    positions, checked = {after("3x3")}, 0
    while positions:
        for position in positions:
            check_claims(position, analysis_of(position))
        checked += len(positions)
        following = {at.play(cell) for at in positions for cell in at.legal_moves()}
        positions = {at for at in following if not at.is_over}
    assert checked == 4520


@settings(max_examples=150)
@given(open_positions)
def test_every_claim_is_true(position):
    check_claims(position, assess(position, SLIGHT))


def test_claims_are_true_of_a_player_in_danger():
    for position in brute_force.endangered_positions(12):
        check_claims(position, assess(position, SLIGHT))


def test_a_hint_can_be_sent_to_another_process():
    given = hint(after("3x3", "a1 b2 b1"))
    assert pickle.loads(pickle.dumps(given)) == given
    assert given.lines == (("X", (0, 1, 2)),)


def test_a_finished_game_has_no_hint():
    with pytest.raises(GameOverError):
        hint(after("3x3", "a1 a2 b1 b2 c1"))
