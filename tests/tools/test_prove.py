import pytest

from game.ai import is_compiled
from game.rules import cells_of, mask_of
from game.variants.qubic.orientation import orient
from game.variants.qubic.verifier import verify_book
from tests.support.books import small_part
from tools import prove
from tools.prover.survey import needs_entry, survey
from tools.prover.tree import Prover, UnprovedError

compiled_only = pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")


@compiled_only
def test_the_provers_book_passes_the_verifier():
    start, prover = small_part()[0], Prover()
    prover.prove(start.sides)
    assert verify_book(prover.book, start=start).book_positions == len(prover.book) > 1


def test_a_survey_lists_every_reply_that_needs_an_entry():
    start, book = small_part()
    x, o = max(book)
    quiet = [candidate for candidate in survey(x, o) if not candidate.is_threat]
    move, survivors, _ = min(quiet, key=lambda candidate: candidate.survivors.bit_count())
    beaten = cells_of(start.board.all_cells & ~(x | o | 1 << move | survivors))
    assert len(beaten) > 40
    assert not any(needs_entry(x | 1 << move, o | 1 << reply) for reply in beaten)


def test_a_position_with_a_forcing_win_needs_no_entry():
    assert survey(*orient(mask_of([1, 2, 4, 8]), mask_of([23, 45, 30, 59]))[0]) is None


def test_a_lost_position_is_reported():
    forked, _ = orient(mask_of([23, 45, 30, 59, 52]), mask_of([0, 1, 2, 4, 8]))
    with pytest.raises(UnprovedError):
        Prover().prove(forked)


def test_it_gives_up_after_its_steps():
    with pytest.raises(UnprovedError):
        Prover(steps=1).prove((1, 1 << 63))


def test_a_book_with_a_hole_is_not_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(prove, "BOOK_FILE", tmp_path / "book.bin")
    monkeypatch.setattr(prove, "compute_book", lambda: {(0, 0): 0})
    monkeypatch.setattr(prove, "spread", lambda work, items, cores: map(work, items))
    assert prove.main([]) == 1
    assert "The book is unchanged: there is no entry" in capsys.readouterr().err
    assert not prove.BOOK_FILE.exists()
