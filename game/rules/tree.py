"""A tree of variations from one position, and the place in it that is being looked at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from game.rules import GameRecord, MoveError, Position
from game.rules.set_up import moves_to
from game.words import sentence

MAX_MOVES = 2000
"""In all variations together. The text of so many is still small enough to import."""


class TreeFullError(MoveError):
    """The tree has no room for more moves."""


@dataclass(eq=False)
class Node:
    """A position in a tree, with the move that led to it and the moves tried from it."""

    position: Position
    cell: int = -1
    """The move that led here. The root has none."""
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    """The main continuation, then its variations."""

    @property
    def path(self) -> list["Node"]:
        """The nodes after the root, down to this one."""
        return [*self.parent.path, self] if self.parent else []

    @property
    def continuation(self) -> list["Node"]:
        """The main line after this node."""
        return [self.children[0], *self.children[0].continuation] if self.children else []

    @property
    def siblings(self) -> list["Node"]:
        """The moves tried in this one's place, itself included."""
        return self.parent.children if self.parent else [self]

    @property
    def is_main(self) -> bool:
        return all(node is node.siblings[0] for node in self.path)

    def child(self, cell: int) -> "Node | None":
        return next((child for child in self.children if child.cell == cell), None)

    def descendants(self) -> Iterator["Node"]:
        """Each before its own children, and the main line first."""
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]


class Tree:
    """A tree of variations, and the current node.

    A refused move raises `MoveError` and changes nothing. A step says whether it was taken.
    """

    def __init__(self, start: Position, x: str = "", o: str = "") -> None:
        self.root = self.current = Node(start)
        self.x, self.o = x, o  # Who played the main line, as in a `GameRecord`.
        self.size = 0  # The moves in all variations.
        self._game: GameRecord | None = None  # What it was made from, which may have been resigned.

    @classmethod
    def of(cls, record: GameRecord) -> "Tree":
        """A game as the main line, looked at from its end."""
        tree = cls(Position(record.board), record.x, record.o)
        tree.current = tree.add_line(record.moves)
        tree._game = record
        return tree

    @property
    def position(self) -> Position:
        return self.current.position

    @property
    def is_blank(self) -> bool:
        return not (self.size or self.root.position.move_count)

    def record(self, node: Node | None = None) -> GameRecord:
        """A game from the empty board to `node`, or else to the end of the main line."""
        line = node.path if node else self.root.continuation
        moves = (*moves_to(self.root.position), *(each.cell for each in line))
        game = self._game if self._game and self._game.moves == moves else None
        ending = (game.resigned, game.on_time) if game else (None, False)
        return GameRecord(self.root.position.board, moves, self.x, self.o, 0, *ending)

    def play(self, move: int | str) -> Node:
        """Step to a move, which becomes a variation if it is new and another was tried here."""
        self.current = self.add_line([move])
        return self.current

    def add_line(self, moves: Iterable[int | str], after: Node | None = None) -> Node:
        """Add moves after a node, or else the current one. Returns their end, but stays put."""
        node, moves = after or self.current, list(moves)
        while moves and (known := node.child(node.position.cell_for(moves[0]))):
            node, moves = known, moves[1:]
        positions = list(accumulate(moves, Position.play, initial=node.position))
        if self.size + len(moves) > MAX_MOVES:
            raise TreeFullError(sentence("an analysis holds at most {n} moves", n=MAX_MOVES))
        self.size += len(moves)
        for move, position in zip(moves, positions[1:], strict=True):
            node.children.append(Node(position, node.position.cell_for(move), node))
            node = node.children[-1]
        return node

    def go_to(self, node: Node | None) -> bool:
        moved = node not in (None, self.current)
        self.current = node or self.current
        return moved

    def back(self) -> bool:
        return self.go_to(self.current.parent)

    def forward(self) -> bool:
        return self.go_to(next(iter(self.current.children), None))

    def to_start(self) -> bool:
        return self.go_to(self.root)

    def to_end(self) -> bool:
        return self.go_to([self.current, *self.current.continuation][-1])

    def promote(self) -> bool:
        """Make the line through the current move the main line."""
        was_main = self.current.is_main
        for node in self.current.path:
            node.siblings.remove(node)
            node.siblings.insert(0, node)
        return not was_main

    def delete(self) -> bool:
        """Remove the current move and all that follows it, and step back."""
        node = self.current
        if not self.back():
            return False
        node.siblings.remove(node)
        self.size -= 1 + len(list(node.descendants()))
        return True
