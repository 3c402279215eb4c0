from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import winning_cells
from game.rules import Position, mask_of, symmetries
from game.variants.qubic.book import DEFENCE_HEADER, decode_defence, defence_lots, shipped_defence
from game.variants.qubic.forcing import BOARD, clearest_forcing_win, sides_once_answered
from game.variants.qubic.orientation import orient
from tests.support.positions import image

entries = st.integers(0).map(lambda n: list(shipped_defence().items())[n % len(shipped_defence())])


def test_every_entry_has_o_to_move_with_nothing_to_block_and_empty_cells_to_play():
    for (o, x), lots in shipped_defence().items():
        assert x.bit_count() == o.bit_count() + 1
        assert not x & o
        assert not (x | o) & mask_of(set(lots))
        assert not winning_cells(BOARD, x, o)


@given(entries, st.sampled_from(symmetries(BOARD)))
def test_an_entry_is_found_in_every_orientation(entry, turn):
    (o, x), lots = entry
    found = defence_lots(Position(BOARD, *image(turn, x, o)))
    assert all(turn[cell] in equals for cell, equals in zip(lots, found, strict=True))


@given(entries)
def test_no_reply_allows_a_quick_forcing_win(entry):
    (o, x), lots = entry
    for cell in set(lots):
        after = Position(BOARD, x, o | 1 << cell)
        attacker, defender = sides_once_answered(after)
        assert attacker != x or not clearest_forcing_win(attacker, defender, 200)


def test_x_has_no_lots():
    assert defence_lots(Position(BOARD)) == defence_lots(Position.after(BOARD, [0, 21])) == []


def test_perfect_answers_a_corner_from_the_book_in_really_different_ways():
    position = Position.after(BOARD, [0])
    cells = {BOARD.engine().choose_move(position, Random(seed)) for seed in range(100)}
    assert cells == {cell for equals in defence_lots(position) for cell in equals}
    assert len({orient(*position.play(cell).sides)[0] for cell in cells}) > 1


def test_a_corner_is_answered_in_the_centre():
    cells = {cell for equals in defence_lots(Position.after(BOARD, [0])) for cell in equals}
    assert all(set(BOARD.place_of(cell)) <= {1, 2} for cell in cells)


def test_version_1_still_opens():
    sample = Path(__file__).parents[2] / "samples" / "defence-1.bin"
    assert decode_defence(sample.read_bytes()) == {(0, 1): (21, 63, 21, 3)}


@pytest.mark.parametrize(
    "data", [b"", DEFENCE_HEADER + bytes(19), DEFENCE_HEADER.replace(b"1", b"2") + bytes(20)]
)
def test_a_damaged_or_newer_file_is_refused(data):
    with pytest.raises(ValueError, match="damaged"):
        decode_defence(data)
