from random import Random

import pytest

from game.ai import Budget, is_compiled
from game.rules import Position
from game.variants.most_lines.book import (
    FULL_MARKS,
    HEADER,
    book_margin,
    decode_book,
    key_of,
    shipped_book,
)
from game.variants.most_lines.margins import Margins, searched_margin
from game.variants.most_lines.search import BOARD, MarginSearch
from tools.make_most_lines_book import BOOK_FILE, compute_book, encode_book


def test_the_book_has_every_early_position_and_each_margin_is_that_of_its_best_move():
    level, count = [Position(BOARD)], 1
    for _ in range(FULL_MARKS):
        following = {}
        for position in level:
            after = {key_of(each): each for each in map(position.play, position.legal_moves())}
            assert book_margin(position) == max(-shipped_book()[key] for key in after)
            following |= after
        level, count = following.values(), count + len(following)
    assert count == sum(sum(sides).bit_count() <= FULL_MARKS for sides in shipped_book())


@pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")
@pytest.mark.parametrize("seed", range(4))
def test_the_book_agrees_with_the_search(seed):
    position = Position.after(BOARD, Random(seed).sample(range(27), FULL_MARKS))
    assert book_margin(position) == searched_margin(MarginSearch(Budget(10**7)), position)


def test_the_tool_goes_deeper_only_where_the_search_is_slow():
    start = Position.after(BOARD, Random(1).sample(range(27), 16))
    small, large = (compute_book(start, 17, 18, nodes) for nodes in (10**7, 10))
    assert small.items() < large.items()
    assert small[key_of(start)] == Margins(Budget(10**7)).of(start)
    depths = [{(mine | theirs).bit_count() for mine, theirs in book} for book in (small, large)]
    assert depths == [{16, 17}, {16, 17, 18}]


def test_the_tool_writes_what_the_game_reads():
    assert encode_book(shipped_book()) == BOOK_FILE.read_bytes()


@pytest.mark.parametrize("data", [b"", HEADER.replace(b"1", b"2"), HEADER + b"\0"])
def test_another_version_or_a_cut_file_is_refused(data):
    with pytest.raises(ValueError, match="not a Most Lines book"):
        decode_book(data)
