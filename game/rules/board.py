"""The boards. Each is a grid, the rules that it is played by, and an engine."""

import re
from collections.abc import Callable

from game.rules.grid import Grid
from game.rules.rule_sets import CLASSIC, Gravity, MostLines, Rules
from game.words import sentence


class Board(Grid):
    """There is one object for each size and rule set, so boards compare by identity."""

    def __init__(
        self, side: int, dimensions: int, engine: str = "", rules: Rules = CLASSIC
    ) -> None:
        super().__init__(side, dimensions)
        self.engine = engine  # A key of `game.ai.engine.ENGINES`.
        self.rules = rules
        self.name = self.size if rules is CLASSIC else f"{self.size}-{rules.name}"
        """Its key in tables, settings and the names of files."""

    def __repr__(self) -> str:
        return f"<Board {self.name}>"

    def __reduce__(self) -> tuple[Callable[[str, str], "Board"], tuple[str, str]]:
        # A board copied, or sent to another process, must arrive as the one object.
        return board_named, (self.size, self.rules.name)


VARIANTS = {
    board.name: board
    for board in (
        Board(3, 2, "exact"),
        Board(3, 3, "exact"),
        Board(3, 3, "most-lines", MostLines()),
        Board(4, 3, "qubic"),
        Board(4, 3, "gravity", Gravity()),
    )
}
"""Every size under every rule set that it takes."""
BOARDS = {name: board for name, board in VARIANTS.items() if board.rules is CLASSIC}


def board_named(size: str, rules: str = CLASSIC.name) -> Board:
    """Either may be typed in any letter case, and with spaces."""
    typed = "".join(str(size).lower().split()).replace("\N{MULTIPLICATION SIGN}", "x")
    if typed not in BOARDS:
        known = ", ".join(BOARDS)
        raise ValueError(
            sentence("unknown board {name!r:.40}; the boards are {known}", name=size, known=known)
        )
    sizes = boards_under(rules)
    if typed not in sizes:
        names = {"rules": next(iter(sizes.values())).rules.name, "sizes": ", ".join(sizes)}
        raise ValueError(sentence("{rules} is played on {sizes}, not {it}", it=typed, **names))
    return sizes[typed]


def boards_under(rules: str) -> dict[str, Board]:
    """The boards that take a rule set, by size."""
    typed = _letters(str(rules))
    boards = {each.size: each for each in VARIANTS.values() if _letters(each.rules.name) == typed}
    if not boards:
        known = ", ".join(rule_names())
        raise ValueError(
            sentence("unknown rules {name!r:.40}; the rules are {known}", name=rules, known=known)
        )
    return boards


def choose_board(size: str | None, rules: str | None) -> Board | None:
    """Rules alone mean the first board that takes them, unless every board does."""
    boards = boards_under(rules or CLASSIC.name)
    if size:
        return board_named(size, rules or CLASSIC.name)
    return None if boards == BOARDS else next(iter(boards.values()))


def rules_mentioned(text: str) -> list[Board]:
    """The boards whose rules, other than the classic ones, are named somewhere in `text`."""
    others = (board for board in VARIANTS.values() if board.rules is not CLASSIC)
    return [board for board in others if _letters(board.rules.name) in _letters(text)]


def rule_names() -> list[str]:
    return list(dict.fromkeys(board.rules.name for board in VARIANTS.values()))


def _letters(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())
