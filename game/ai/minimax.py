"""Textbook minimax on 3x3, for How it thinks: its tree, its steps, their diagram and their words.

The search is cut into numbered steps, any of which is found without taking those before it. A
finished game takes one step. Any other board takes one on arrival, then for each move the steps of
its branch and one to carry the score up, and a last one to settle its own score.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from game.rules import BOARDS, Board, Player, Position, distinct_moves
from game.words import Phrase, plural, sentence

BOARD = BOARDS["3x3"]
"""The only board whose whole tree can be searched."""

_RESULTS = {Player.X: 1, None: 0, Player.O: -1}


class SearchOptions(NamedTuple):
    """The shortcuts that the search takes."""

    symmetry: bool = False
    """Of moves that are turns or reflections of each other, try only the first."""
    alpha_beta: bool = False


class ScoreBounds(NamedTuple):
    """The least and the most that a position is worth to X. They differ only after pruning."""

    low: int
    high: int

    def __str__(self) -> str:
        if self.low == self.high:
            return ("\N{MINUS SIGN}1", "0", "+1")[self.low + 1]
        return "≤0" if self.high == 0 else "≥0"


@dataclass(frozen=True, eq=False, repr=False)
class MinimaxNode:
    """A searched position, with the tree below it."""

    position: Position
    score: ScoreBounds
    tried: dict[int, "MinimaxNode"]
    """The children by cell, in the order of the search."""
    twins: list[int]
    """The moves that symmetry leaves out."""
    pruned: list[int]
    boards: int
    """How many boards the search visits from here, this one included."""
    games: int

    def best_of(self, count: int | None = None) -> int:
        """The best of the first `count` moves tried, or of all. Of equals, the earliest."""
        best = max if self.position.to_move is Player.X else min
        return best(list(self.tried)[:count], key=lambda cell: self.tried[cell].score)


def can_search(board: Board) -> bool:
    return board is BOARD


def search(root: Position, options: SearchOptions) -> MinimaxNode:
    """The whole tree. Equal branches are one object, but count each time that they are met."""

    @cache
    def visit(position: Position, alpha: int, beta: int) -> MinimaxNode:
        """X is already sure of `alpha` by another way, and O of `beta`."""
        if position.is_over:
            result = _RESULTS[position.winner]
            return MinimaxNode(position, ScoreBounds(result, result), {}, [], [], boards=1, games=1)
        groups = distinct_moves(BOARD, position.x, position.o) if options.symmetry else ()
        twins = [cell for _, *others in groups for cell in others]
        waiting = [cell for cell in position.legal_moves() if cell not in twins]
        tried, maximising = {}, position.to_move is Player.X
        while waiting and alpha < beta:
            cell = waiting.pop(0)
            child = tried[cell] = visit(position.play(cell), alpha, beta)
            if options.alpha_beta and maximising:
                alpha = max(alpha, child.score.low)
            elif options.alpha_beta:
                beta = min(beta, child.score.high)
        low, high = (max if maximising else min)(child.score for child in tried.values())
        if waiting:  # A pruned move might have been a win.
            low, high = (low, 1) if maximising else (-1, high)
        boards = 1 + sum(child.boards for child in tried.values())
        games = sum(child.games for child in tried.values())
        return MinimaxNode(position, ScoreBounds(low, high), tried, twins, waiting, boards, games)

    return visit(root, -1, 1)


Path = tuple[int, ...]
"""The moves from the root to a board."""


@dataclass(frozen=True)
class NodeVisit:
    """A board, at its place in the tree."""

    node: MinimaxNode
    path: Path = ()
    first: int = 0
    """The step that arrives here."""

    @property
    def last(self) -> int:
        """The step that settles its score. The next one carries that up."""
        return self.first + 3 * self.node.boards - self.node.games - 2

    def children(self) -> list["NodeVisit"]:
        visits, first = [], self.first + 1
        for cell, node in self.node.tried.items():
            visits.append(NodeVisit(node, (*self.path, cell), first))
            first = visits[-1].last + 2
        return visits

    def carried(self, step: int) -> int:
        """How many scores have come up to this board by `step`."""
        return sum(child.last < step for child in self.children())

    def follow(self, path: Sequence[int]) -> "NodeVisit":
        """The board after these moves, or the last on the way to it that is searched."""
        onward = (child for child in self.children() if path and child.path[-1] == path[0])
        return next((child.follow(path[1:]) for child in onward), self)


def trail(root: NodeVisit, step: int) -> list[NodeVisit]:
    """The boards from the root to the one that `step` is about."""
    inside = [child for child in root.children() if child.first <= step <= child.last]
    return [root, *(trail(inside[0], step) if inside else ())]


def spotlight(root: NodeVisit, step: int) -> NodeVisit:
    """The board to look at: the one that `step` is about, and at the very end the move chosen."""
    if step == root.last and root.node.tried:
        return root.follow([root.node.best_of()])
    return trail(root, step)[-1]


def source(root: NodeVisit, step: int) -> Path | None:
    """The board whose score `step` carries up, if it carries one."""
    children = trail(root, step)[-1].children()
    return next((child.path for child in children if child.last + 1 == step), None)


def over_branch(root: NodeVisit, step: int) -> int:
    """The step at which the next move's whole branch has been searched, and its score carried."""
    ahead = (child.last + 1 for child in trail(root, step)[-1].children() if child.last >= step)
    return next(ahead, min(step + 1, root.last))


def back_over_branch(root: NodeVisit, step: int) -> int:
    """The step before the branch whose score has just been carried, or else one step back."""
    path = source(root, step)
    return root.follow(path).first - 1 if path else max(0, step - 1)


def same_place(root: NodeVisit, step: int, other: NodeVisit) -> int:
    """The like step in another search: at the same board, or the nearest above that it visits."""
    here = trail(root, step)[-1]
    there = other.follow(here.path)
    if there.path == here.path and step == here.last:
        return there.last
    done = {child.path for child in here.children() if child.last < step}
    return max(
        (each.last + 1 for each in there.children() if each.path in done), default=there.first
    )


class NodeState(Enum):
    WAITING = auto()
    OPEN = auto()
    SCORED = auto()
    PRUNED = auto()
    TWIN = auto()


@dataclass(frozen=True)
class DiagramNode:
    """A board in the diagram of one step."""

    path: Path
    position: Position
    across: float
    """Its centre, in columns from the middle."""
    state: NodeState
    leads_to: int
    """The step that a click on it goes to."""
    score: ScoreBounds | None = None
    """While it is open, the best so far."""
    best: int | None = None
    """The move that the score came from."""


def diagram(root: NodeVisit, step: int, columns: int) -> list[DiagramNode]:
    """The boards to draw at a step, with parents before their children.

    The whole tree is far too wide. So the diagram has one path, through the present board, with
    the siblings of each board on it, until it comes to a branch that fits whole in `columns`.
    """
    nodes = [_searched(root, step, 0)]
    for visit in _spine(root, step):
        # The first test spares the second from measuring a huge tree.
        if visit.node.games <= columns and _width(visit.node) <= columns:
            return [*nodes, *_below(visit, step, 0, whole=True)]
        nodes += _below(visit, step, 0, whole=False)
    return nodes


def _spine(root: NodeVisit, step: int) -> list[NodeVisit]:
    """The diagram's path: to the present board, on by the branch in hand, then by best play."""
    visits = trail(root, step)
    while children := (visit := visits[-1]).children():
        in_hand = children[max(0, visit.carried(step) - 1)]
        visits.append(in_hand if step < visit.last else visit.follow([visit.node.best_of()]))
    return visits


def _below(parent: NodeVisit, step: int, middle: float, whole: bool) -> Iterator[DiagramNode]:
    visits = {child.path[-1]: child for child in parent.children()}
    widths = {
        cell: _width(visits[cell].node) if whole and cell in visits else 1
        for cell in parent.node.position.legal_moves()
    }
    left = middle - sum(widths.values()) / 2
    for cell, width in widths.items():
        across, left = left + width / 2, left + width
        child = visits.get(cell)
        yield _searched(child, step, across) if child else _left_out(parent, cell, step, across)
        if child and whole:
            yield from _below(child, step, across, whole)


def _width(node: MinimaxNode) -> int:
    return sum(map(_width, node.tried.values())) + len(node.twins) + len(node.pruned) or 1


def _searched(visit: NodeVisit, step: int, across: float) -> DiagramNode:
    """A searched board. A click goes to its start if it waits, else to its score, then back."""
    node, carried = visit.node, visit.carried(step)
    drawn = partial(DiagramNode, visit.path, node.position, across)
    best = node.best_of(carried) if carried else None
    if step < visit.first:
        return drawn(NodeState.WAITING, visit.first)
    if step < visit.last:
        return drawn(
            NodeState.OPEN, visit.last, None if best is None else node.tried[best].score, best
        )
    return drawn(
        NodeState.SCORED, visit.first if step == visit.last else visit.last, node.score, best
    )


def _left_out(parent: NodeVisit, cell: int, step: int, across: float) -> DiagramNode:
    """A move that is not searched. A click goes to the step that says why."""
    drawn = partial(DiagramNode, (*parent.path, cell), parent.node.position.play(cell), across)
    if cell in parent.node.twins:
        return drawn(NodeState.TWIN, parent.first)
    return drawn(NodeState.PRUNED if step >= parent.last else NodeState.WAITING, parent.last)


Words = tuple[str, str]

# Translators: a cell of 3x3, as in "X tries the top left".
_PLACES = (
    Phrase("the top left"),
    Phrase("the top"),
    Phrase("the top right"),
    Phrase("the left"),
    Phrase("the centre"),
    Phrase("the right"),
    Phrase("the bottom left"),
    Phrase("the bottom"),
    Phrase("the bottom right"),
)


def narrate_search(root: NodeVisit, step: int) -> Words:
    """A headline and a sentence for a step."""
    here = trail(root, step)[-1]
    if step == here.first:
        return _arrival(here), _outlook(here) if here.node.tried else _result(here.node)
    if step < here.last:
        return _carry(here.node, here.carried(step))
    if here is root:
        return _choice(root.node)
    return _pruning(here.node) if here.node.pruned else _settling(here.node)


def aim_of(player: Player) -> str:
    if player is Player.X:
        return sentence("X takes the greatest")
    return sentence("O takes the least")


def _arrival(here: NodeVisit) -> str:
    side = here.node.position.to_move
    if here.path:
        return sentence("{side} tries {cell}", side=side.opponent, cell=_PLACES[here.path[-1]])
    if here.node.tried:
        return sentence("{side} is to move", side=side)
    return sentence("The game is over")


def _result(node: MinimaxNode) -> str:
    if side := node.position.winner:
        return sentence(
            "{side} has a line, so this board scores {score}.", side=side, score=node.score
        )
    return sentence("The board is full with no line, so it scores 0.")


def _outlook(here: NodeVisit) -> str:
    node = here.node
    side, moves = node.position.to_move, len(node.position.legal_moves())
    if node.twins:
        return plural(
            "By symmetry, {side}'s {moves} moves are all alike, so one stands for them all.",
            "By symmetry, only {count} of {side}'s {moves} moves are really different.",
            moves - len(node.twins),
            side=side,
            moves=moves,
        )
    if not here.path:
        return sentence(
            "Minimax plays every game to its end: +1 if X wins, 0 for a draw, "
            "\N{MINUS SIGN}1 if O wins."
        )
    return plural(
        "The game goes on, so this board has no score until {side}'s one reply is tried.",
        "The game goes on, so this board's score depends on {side}'s {count} replies.",
        moves,
        side=side,
    )


def _carry(node: MinimaxNode, count: int) -> Words:
    cell, best, side = list(node.tried)[count - 1], node.best_of(count), node.position.to_move
    # Translators: a move passes its score, such as +1, up the tree.
    headline = sentence("{score} is carried up", score=node.tried[cell].score)
    said = sentence("Its best so far is {score}.", score=node.tried[best].score)
    return headline, f"{aim_of(side)}. {said}"


def _settling(node: MinimaxNode) -> Words:
    headline = sentence("This board scores {score}", score=node.score)
    said = sentence("Every move has been tried.")
    return headline, f"{said} {aim_of(node.position.to_move)}."


def _pruning(node: MinimaxNode) -> Words:
    side = node.position.to_move
    headline = plural("{count} move is pruned", "{count} moves are pruned", len(node.pruned))
    if node.score.low == node.score.high:
        return headline, sentence("{side} has found a win, and nothing can beat that.", side=side)
    return headline, sentence(
        "{side} gets a draw or better here, and {rival} is already sure of a draw higher up, "
        "so {rival} has no need to come this way.",
        side=side,
        rival=side.opponent,
    )


def _choice(root: MinimaxNode) -> Words:
    side = root.position.to_move
    headline = sentence("{side} chooses {cell}", side=side, cell=_PLACES[root.best_of()])
    if root.score.low == 0:
        return headline, sentence("It is the first move to score 0, and none does better: a draw.")
    return headline, sentence(
        "It is the first move to score {score}: {side} can force a win.",
        score=root.score,
        side=Player.X if root.score.low > 0 else Player.O,
    )
