from collections import Counter

from game.ai import Tally, census, winning_cells
from game.rules import BOARDS, Position, canonical
from tests.support.positions import sequences_by_length

SQUARE, CUBE = BOARDS["3x3"], BOARDS["3x3x3"]


def test_the_census_of_3x3():
    assert census(SQUARE) == (5478, Tally(wins=131_184, draws=46_080, losses=77_904))


def test_the_positions_and_games_of_3x3():
    ways = {p: n for reached in sequences_by_length(SQUARE) for p, n in reached.items()}
    final = [position for position in ways if position.is_over]
    assert len({canonical(SQUARE, position.x, position.o)[0] for position in ways}) == 765
    assert len(ways) - len(final) == 4520
    assert Counter(position.winner for position in final) == {"X": 626, "O": 316, None: 16}
    games = [sum(ways[p] for p in final if p.move_count == length) for length in range(5, 10)]
    assert games == [1440, 5328, 47_952, 72_576, 127_872]


def test_play_reaches_exactly_the_legal_colourings_of_3x3():
    colourings = [(x, o) for x in range(512) for o in range(512) if not x & o]
    assert len(colourings) == 19_683

    def is_legal(x, o):
        lead = x.bit_count() - o.bit_count()
        waited = x if lead == 0 else o  # Whoever did not move last cannot hold a line.
        return lead in (0, 1) and not any(waited & line == line for line in SQUARE.line_masks)

    reached = {(p.x, p.o) for positions in sequences_by_length(SQUARE) for p in positions}
    assert reached == {colouring for colouring in colourings if is_legal(*colouring)}


def test_the_move_sequences_of_3x3x3():
    reached, totals = Counter([Position(CUBE)]), []
    for length in range(1, 6):
        earlier, reached = reached, Counter()
        for position, ways in earlier.items():
            for child in map(position.play, position.legal_moves()):
                # Merging mirror images pays only while there are few positions.
                merged = (
                    Position(CUBE, *canonical(CUBE, child.x, child.o)[0]) if length < 5 else child
                )
                reached[merged] += ways
        totals.append(reached.total())
    assert totals == [27, 702, 17_550, 421_200, 9_687_600]
    assert sum(ways for position, ways in reached.items() if position.winner) == 162_288

    in_play = [(position, ways) for position, ways in reached.items() if not position.is_over]
    assert sum(ways * len(p.legal_moves()) for p, ways in in_play) == 209_556_864
    assert sum(ways * winning_cells(CUBE, *p.sides).bit_count() for p, ways in in_play) == 3_512_880


def test_3x3x3_cannot_be_drawn():
    def fills_without_a_line(first, second, cell):
        if cell == CUBE.cell_count:
            return True
        return any(
            not any(line & ~marks == 1 << cell for line in CUBE.masks_through[cell])
            and fills_without_a_line(marks | 1 << cell, others, cell + 1)
            for marks, others in ((first, second), (second, first))
        )

    assert not fills_without_a_line(0, 0, 0)
