import pytest

from game.rules import Position, cells_of, symmetries
from game.variants.qubic import verifier
from game.variants.qubic.book import shipped_book
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import orient, turned_back
from game.variants.qubic.verifier import HoleError, check_symmetries, verify_book
from tests.support.books import small_part


def test_a_sound_book_passes_with_every_reply_counted():
    start, book = small_part()
    done = []
    report = verify_book(book, done.append, start=start)
    assert report.book_positions == sum(done) == len(book)
    assert report.replies == sum(63 - (x | o).bit_count() for x, o in book)
    assert report.forcing_moves > report.replies


@pytest.mark.parametrize("index", range(5))
def test_any_missing_entry_is_noticed(index):
    start, book = small_part()
    missing = sorted(book)[index]
    with pytest.raises(HoleError, match=r"no first move|no entry"):
        verify_book({sides: book[sides] for sides in book if sides != missing}, start=start)


@pytest.mark.parametrize("index", range(5))
def test_any_entry_changed_to_a_weak_or_illegal_move_is_noticed(index):
    start, book = small_part()
    x, o = sorted(book)[index]
    free = set(cells_of(BOARD.all_cells ^ x ^ o)) - {book[x, o]}
    weak = min(free, key=lambda cell: sum(not line & o for line in BOARD.masks_through[cell]))
    for move in (weak, cells_of(o)[0], 64):
        with pytest.raises(HoleError):
            verify_book(book | {(x, o): move}, start=start)


def test_the_whole_book_is_rejected_for_one_entry_changed_or_missing():
    book = dict(shipped_book())
    with pytest.raises(HoleError, match="no entry"):
        verify_book(book | {(0, 0): 1})
    del book[orient(1 << 0, 1 << 63)[0]]
    with pytest.raises(HoleError, match=r"where X has a1\.1 and O has d4\.4"):
        verify_book(book)


def test_an_entry_that_no_game_reaches_is_noticed():
    start, book = small_part()
    last = max(book, key=lambda sides: sides[0].bit_count())
    assert last != start.sides
    with pytest.raises(HoleError, match="no game reaches"):
        verify_book(book, start=Position(BOARD, *last))


def test_an_entry_may_not_stand_in_the_way_of_a_win():
    start = Position.after(BOARD, [0, 20, 1, 41, 2, 55])
    sides, turns = orient(*start.sides)
    with pytest.raises(HoleError, match="hides a win"):
        verify_book({sides: turns[0][63]}, start=start)


def test_a_book_that_lets_o_win_is_noticed():
    start = Position.after(BOARD, [1, 60, 2, 61, 4, 62, 8, 23])
    sides, turns = orient(*start.sides)
    with pytest.raises(HoleError, match="has not won"):
        verify_book({sides: turns[0][0]}, start=start)


@pytest.mark.parametrize(
    ("choose", "problem"),
    [
        (lambda x, o: cells_of(BOARD.all_cells ^ x ^ o)[0], "forces nothing"),
        (lambda x, o: cells_of(o)[0], "illegal"),
    ],
)
def test_a_faulty_player_is_noticed(monkeypatch, choose, problem):
    start, book = small_part()

    def careless(sides, turns, book, nodes):
        return turned_back(choose(*sides), turns)

    monkeypatch.setattr(verifier, "oriented_winning_moves", careless)
    with pytest.raises(HoleError, match=problem):
        verify_book(book, start=start)


def test_a_threat_that_ignores_one_of_os_is_noticed(monkeypatch):
    start = Position.after(BOARD, [0, 60, 1, 61, 22, 43, 39, 28])
    walk = verifier._Walk({}, verifier._Checked(0))
    monkeypatch.setattr(verifier, "oriented_winning_moves", lambda sides, turns, book, nodes: [2])
    with pytest.raises(HoleError, match="forces nothing"):
        walk._answer(start.x | 1 << 45, start.o | 1 << 62, 62)


def test_a_player_short_of_nodes_is_noticed(monkeypatch):
    start, book = small_part()
    monkeypatch.setattr(verifier, "PROOF_NODES", 2)
    with pytest.raises(HoleError, match="finds no forcing win"):
        verify_book(book, start=start)


def test_the_symmetries_are_not_taken_on_trust():
    turns = symmetries(BOARD)
    with pytest.raises(HoleError, match="lines to lines"):
        check_symmetries([*turns, (1, 0, *range(2, 64))])
    with pytest.raises(HoleError, match="not a group"):
        check_symmetries(turns[:-1])
