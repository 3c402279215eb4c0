import pytest

from game.ai import is_compiled
from game.match import player_title
from game.rules import VARIANTS, Board, GameRecord, Position, Rules, scored_lines
from game.rules.move_list import read_moves
from game.words import Phrase
from tools.harness.tour import SCORED

MOST_LINES = VARIANTS["3x3x3-most-lines"]
MIRRORED = [13, *(cell for first in range(13) for cell in (first, 26 - first))]


class Reversed(Board):
    rules = Rules("reversed", Phrase("Reversed"))

    def outcome(self, mine, theirs, cell):
        return -super().outcome(mine, theirs, cell)


def words(board, moves):
    position = Position.after(board, moves)
    return position.board.describe_ending(position), position.board.ending_caption(position)


def test_a_scored_game_ends_with_the_winners_count_first():
    assert words(MOST_LINES, SCORED.split()) == ("X wins, 9 lines to 2.", "9 lines to 2")
    *moves, last = SCORED.split()  # X's last mark is in no line, so O can have all the others.
    exchanged = [cell for pair in zip(moves[1::2], moves[::2], strict=True) for cell in pair]
    x, o = Position.after(MOST_LINES, [*exchanged, last]).scores
    assert o > x
    assert words(MOST_LINES, [*exchanged, last])[0] == f"O wins, {o} lines to {x}."


def test_equal_scores_are_a_draw():
    # Each has a whole layer, and a row of the middle one.
    assert words(MOST_LINES, MIRRORED) == ("A draw, at 9 lines each.", "9 lines each")


def test_where_a_line_loses_the_ending_names_who_made_it():
    ending = words(Reversed(), ["a1", "a2", "b1", "b2", "c1"])
    assert ending == ("X completes a row, and loses.", "X completed a line")


@pytest.mark.parametrize(
    ("name", "title", "top"),
    [
        ("3x3", "3\N{MULTIPLICATION SIGN}3", "Perfect"),
        ("3x3x3", "\N{MULTIPLICATION SIGN}".join("333"), "Perfect"),
        ("4x4x4", "\N{MULTIPLICATION SIGN}".join("444"), "Master"),
        ("3x3x3-most-lines", "Most Lines", "Perfect" if is_compiled() else "Master"),
        ("4x4x4-gravity", "Gravity", "Master"),
    ],
)
def test_the_top_level_is_perfect_only_where_that_is_proved(name, title, top):
    board = VARIANTS[name]
    assert (board.title(), player_title("perfect", board)) == (title, top)


def test_each_line_is_scored_by_the_move_that_completed_it():
    record = GameRecord(MOST_LINES, tuple(read_moves(MOST_LINES, SCORED)))
    scored = scored_lines(record)
    for number, position in enumerate(record.positions):
        so_far = [each for each in scored if each.move <= number]
        assert so_far == scored[: sum(position.scores)]
        assert all(each.line in position.lines_of(each.player) for each in so_far)
    assert all(record.moves[each.move - 1] == each.cell in each.line for each in scored)
