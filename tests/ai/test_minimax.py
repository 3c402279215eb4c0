from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.minimax import (
    BOARD,
    NodeState,
    NodeVisit,
    SearchOptions,
    back_over_branch,
    diagram,
    narrate_search,
    over_branch,
    same_place,
    search,
    source,
    trail,
)
from game.rules import Position
from game.variants.classic import engine as exact
from tests.support.positions import after

ALL_SWITCHES = [SearchOptions(symmetry, cut) for cut in (False, True) for symmetry in (False, True)]

# A plain minimax on strings, which shares nothing with the game.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
IMAGES = ["012345678", "630741852", "876543210", "258147036"]
IMAGES += [image[2::-1] + image[5:2:-1] + image[:5:-1] for image in IMAGES]


@cache
def result(cells):
    for line in LINES:
        if (marks := "".join(cells[int(cell)] for cell in line)) in ("XXX", "OOO"):
            return 1 if marks == "XXX" else -1
    return None if "." in cells else 0


@cache
def shape(cells):
    return min("".join(cells[int(cell)] for cell in image) for image in IMAGES)


@cache
def moves(cells, symmetry):
    mark, found = "X" if cells.count(".") % 2 else "O", {}
    keeping = [
        image
        for image in IMAGES
        if all(cells[int(i)] == c for i, c in zip(image, cells, strict=True))
    ]
    for cell in range(9):
        if cells[cell] == "." and not (symmetry and any(int(i[cell]) in found for i in keeping)):
            found[cell] = cells[:cell] + mark + cells[cell + 1 :]
    return found


def minimax(cells, switches, log, path=(), alpha=-1, beta=1):
    """Every step goes in `log`, as what happens and where."""
    if result(cells) is not None:
        log.append(("leaf", path))
        return result(cells)
    log.append(("arrive", path))
    maximising, values = cells.count(".") % 2, []
    for cell, child in moves(cells, switches.symmetry).items():
        values.append(minimax(child, switches, log, (*path, cell), alpha, beta))
        log.append(("carry", path))
        if switches.alpha_beta:
            alpha, beta = (max(alpha, *values), beta) if maximising else (alpha, min(beta, *values))
            if alpha >= beta:
                break
    log.append(("settle", path))
    return max(values) if maximising else min(values)


@cache
def value(cells):
    if result(cells) is not None:
        return result(cells)
    return (max if cells.count(".") % 2 else min)(map(value, moves(cells, False).values()))


def text(position):
    return "".join(position.mark_at(cell) or "." for cell in range(9))


@st.composite
def trees(draw, least_marks):
    position = Position(BOARD)
    for cell in draw(st.permutations(range(9)))[: draw(st.integers(least_marks, 7))]:
        position = position if position.is_over else position.play(cell)
    switches = draw(st.sampled_from(ALL_SWITCHES))
    return NodeVisit(search(position, switches)), switches


@cache
def whole(switches):
    return search(Position(BOARD), switches)


def test_the_whole_tree_has_the_known_size():
    tree = whole(SearchOptions())
    assert (tree.boards, tree.games, str(tree.score)) == (549_946, 255_168, "0")


@pytest.mark.parametrize("switches", ALL_SWITCHES[1:])
def test_each_saving_from_the_empty_board_is_what_a_plain_search_counts(switches):
    log, tree = [], whole(switches)
    assert minimax("." * 9, switches, log) == 0
    kinds = [kind for kind, _ in log]
    assert tree.games == kinds.count("leaf")
    assert tree.boards == kinds.count("leaf") + kinds.count("arrive")
    assert NodeVisit(tree).last + 1 == len(log)


@pytest.mark.parametrize("switches", ALL_SWITCHES)
def test_every_score_in_the_whole_tree_is_true(switches):
    seen, waiting = set(), [whole(switches)]
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen.add(node)
            waiting += node.tried.values()
            low, high = node.score
            assert low <= value(text(node.position)) <= high <= low + switches.alpha_beta
            assert sorted([*node.tried, *node.twins, *node.pruned]) == node.position.legal_moves()
            kept = {shape(text(node.position.play(cell))) for cell in (*node.tried, *node.pruned)}
            assert {shape(text(node.position.play(cell))) for cell in node.twins} <= kept


@settings(max_examples=20, deadline=None, derandomize=True)
@given(trees(least_marks=4))
def test_the_steps_come_in_the_order_of_a_plain_search(tree):
    (root, switches), log = tree, []
    minimax(text(root.node.position), switches, log)
    assert root.last + 1 == len(log)
    for step, (kind, path) in enumerate(log):
        here = trail(root, step)[-1]
        assert here.path == path
        assert (step == here.first) == (kind in ("leaf", "arrive"))
        assert (step == here.last) == (kind in ("leaf", "settle"))
        assert source(root, step) == (log[step - 1][1] if kind == "carry" else None)
        assert all(narrate_search(root, step))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(trees(least_marks=2))
def test_the_move_chosen_is_the_first_best_one_and_perfect_has_the_same_verdict(tree):
    node, cells = tree[0].node, text(tree[0].node.position)
    assert node.score == (value(cells), value(cells))
    if node.tried:
        best = [cell for cell, child in moves(cells, False).items() if value(child) == value(cells)]
        assert node.best_of() == best[0]
        assert set(exact.best_moves(node.position)) <= set(best)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(trees(least_marks=3), st.floats(0, 1), st.integers(5, 14), st.sampled_from(ALL_SWITCHES))
def test_any_step_can_be_drawn_left_and_found_again(tree, share, columns, switches):
    root = tree[0]
    step = round(share * root.last)
    here, spots = trail(root, step)[-1], diagram(root, step, columns)
    by_path = {spot.path: spot for spot in spots}
    assert len({(len(spot.path), spot.across) for spot in spots}) == len(spots)
    assert all(spot.path[:-1] in by_path and 0 <= spot.leads_to <= root.last for spot in spots)
    assert all((*here.path, cell) in by_path for cell in here.node.position.legal_moves())
    assert all(spot.score is None for spot in spots if spot.state is NodeState.WAITING)
    ahead = over_branch(root, step)
    if step < here.last - 1:
        assert trail(root, ahead)[-1].path == here.path
        assert back_over_branch(root, ahead) == step
    assert same_place(root, step, root) == step
    other = NodeVisit(search(root.node.position, switches))
    there = trail(other, same_place(root, step, other))[-1]
    assert there.path == other.follow(here.path).path == here.path[: len(there.path)]


def test_a_short_search_in_words():
    root = NodeVisit(search(after("3x3", "a1 b2 c3 b1 b3 a3"), SearchOptions(alpha_beta=True)))
    said = [narrate_search(root, step) for step in range(root.last + 1)]
    assert said[3] == ("X tries the right", "X has a line, so this board scores +1.")
    assert ("0 is carried up", "O takes the least. Its best so far is 0.") in said
    assert ("1 move is pruned", "O has found a win, and nothing can beat that.") in said
    assert said[-1][0] == "X chooses the top right"
