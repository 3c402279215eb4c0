"""The stored form of the analysis in progress, for `DataFolder.load` and `save`."""

from game.analysis.set_up import read_position, write_position
from game.analysis.tree import Tree
from game.rules.board import board_named
from game.rules.notation import cell_name
from game.storage.files import Fields, Format, field

ANALYSIS_FILE = "analysis.json"


def _encode(tree: Tree) -> Fields:
    board, nodes = tree.position.board, list(tree.root.descendants())
    numbers = {node: number for number, node in enumerate([tree.root, *nodes])}
    moves = [[numbers[node.parent or tree.root], cell_name(board, node.cell)] for node in nodes]
    return {
        "board": board.size,
        "rules": board.rules.name,
        "position": write_position(tree.root.position),
        "x": tree.x,
        "o": tree.o,
        "moves": moves,
        "current": numbers[tree.current],
    }


def _decode(fields: Fields) -> Tree:
    board = board_named(field(fields, "board", str), field(fields, "rules", str))
    start = read_position(field(fields, "position", str), board)
    tree = Tree(start, field(fields, "x", str), field(fields, "o", str))
    nodes = {0: tree.root}
    for number, (parent, move) in enumerate(field(fields, "moves", list), start=1):
        nodes[number] = tree.add_line([move], nodes[parent])
    tree.current = nodes[field(fields, "current", int)]
    return tree


ANALYSIS_FORMAT = Format("analysis", 1, _encode, _decode)
