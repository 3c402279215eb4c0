"""`Board`, which each variant of the game subclasses, and the registry of the variants."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from game.rules.errors import MoveError, UnsupportedBoardError
from game.rules.grid import (
    Grid,
    cell_name,
    cells_of,
    describe_win,
    line_caption,
    line_name,
    read_cell,
)
from game.words import Phrase, counted, sentence

if TYPE_CHECKING:
    from game.ai import Engine
    from game.coach import Coach, Course
    from game.rules.position import Player, Position

WIN, UNDECIDED, LOSS = 1, 0, -1


class Rules(NamedTuple):
    """The name of a set of rules, which boards of several sizes may share."""

    name: str
    """As it is typed and stored."""
    title: Phrase


CLASSIC = Rules("classic", Phrase("Classic"))


class Board(Grid):
    """A variant of the game: its grid, rules, opponents, coach and words.

    The defaults are the classic rules on 3x3, and a subclass overrides what differs. Marks and
    sets of cells are bitboards. Each variant has one object, so boards compare by identity.

    Every variant is imported before the first frame, so a method that needs an engine, a level
    or a coach imports it when called.
    """

    side = 3
    dimensions = 2
    rules = CLASSIC
    code_number: int
    """Its number in a shared code, which must never change. By default, the next one unused."""
    skin = "glass"
    """The name of the look that it asks for."""
    showpiece = ""
    """The moves to the position on its card in the menu."""
    is_solved = False
    """Whether every move of its top level is proved best. If not, that level is called Master."""
    is_drawn = False
    """Whether best play is proved to draw. A draw then earns the top level's crown."""
    first_player_wins = False
    """Whether the top level is proved to win as X."""
    learners: Sequence[str] = ("self-taught",)
    """The learners that can play it."""
    examiners: ClassVar[Mapping[str, int]] = {"random": 12, "medium": 16}
    """The levels that test a learner in the lab, and the number of games against each."""

    def __init__(self) -> None:
        super().__init__(self.side, self.dimensions)
        self.name = self.size if self.rules is CLASSIC else f"{self.size}-{self.rules.name}"
        """Its key in tables, settings and the names of files."""

    def __repr__(self) -> str:
        return f"<Board {self.name}>"

    def __reduce__(self) -> tuple[Callable[[str, str], "Board"], tuple[str, str]]:
        # A board copied, or sent to another process, must arrive as the one object.
        return board_named, (self.size, self.rules.name)

    # The rules

    def playable(self, empty: int) -> int:
        """Which of the empty cells may be played."""
        return empty

    def outcome(self, mine: int, theirs: int, cell: int) -> int:
        """The result for the player who has just taken `cell`. `UNDECIDED` when full is a draw."""
        for line in self.masks_through[cell]:
            if mine & line == line:
                return WIN
        return UNDECIDED

    def points(self, x: int, o: int) -> tuple[int, int] | None:
        """X's points and O's, or None if lines do not score."""
        return None

    def allows(self, symmetry: Sequence[int]) -> bool:
        """Whether a rearrangement of the cells that keeps the lines keeps the game too."""
        return True

    def landing(self, empty: int, cell: int) -> int:
        """The cell where a mark that is aimed at `cell` comes to rest."""
        return cell

    def move_name(self, cell: int) -> str:
        """What a player types, or picks, to aim at `cell`."""
        return cell_name(self, cell)

    def read_move(self, empty: int, move: object) -> int:
        """The cell that a number or a name means."""
        return read_cell(self, move)

    def refusal(self, empty: int, cell: int) -> MoveError:
        """The error for an empty cell that is not playable."""
        return MoveError(sentence("{cell} cannot be played yet", cell=cell_name(self, cell)))

    def order_of_play(self, position: "Position") -> list[int] | None:
        """Turns that place the marks of a position that no line has ended, or None if none do."""

        @cache
        def place(mine: int, theirs: int, empty: int) -> list[int] | None:
            for cell in cells_of(mine & self.playable(empty)):
                if (rest := place(theirs, mine ^ 1 << cell, empty ^ 1 << cell)) is not None:
                    return [cell, *rest]
            return None if mine | theirs else []

        return place(position.x, position.o, self.all_cells)

    # The opponents and the coach

    def engine(self) -> "Engine":
        """A new engine, which plays the top level and assesses positions."""
        raise UnsupportedBoardError(f"{self.name} has no engine")

    def level_move(self, position: "Position", level: str, rng: Random) -> int:
        """The move of Beginner, Easy, Medium or Hard. By default they race to make a line."""
        from game.ai import choose_move

        return choose_move(position, level, rng)

    def lines_seen(self, position: "Position", level: str, rng: Random) -> Collection[int]:
        """The lines that `level_move` notices, given the same `rng`. Override the two together."""
        from game.ai.levels import LEVELS, look

        is_classic = type(self).level_move is Board.level_move
        return look(position, LEVELS[level], rng).line_masks if is_classic else ()

    def coach(self) -> "Coach":
        """Its coach. The default says only what the rules and the engine show."""
        from game.coach import Coach

        return Coach(self)

    def course(self) -> "Course | None":
        """Its lessons and puzzles, if it has any."""
        return None

    # The words

    def title(self) -> str:
        """Its name for players: the size if it is classic, or else the rules, and any size."""
        if self.rules is CLASSIC:
            return self._size_title()
        if len(boards_under(self.rules.name)) == 1:
            return str(self.rules.title)
        return sentence("{rules} {size}", rules=self.rules.title, size=self._size_title())

    @property
    def needs_explaining(self) -> bool:
        """Whether its rules are new to most players, and so are shown before a first game."""
        return self.rules is not CLASSIC

    def blurb(self) -> str:
        """A few words to stand under the title."""
        return self._size_title()

    def summary(self) -> str:
        """How to play, in a sentence or two."""
        if not self.is_cube:
            return sentence("Three in a row wins: across, down or diagonally.")
        return sentence("{n} in a line wins, in one layer or through them all.", n=self.side)

    def full_rules(self) -> str:
        """How to play, at the length that Help has room for."""
        return self.summary()

    def how_to_type(self) -> str:
        """How to type a move."""
        if self.is_cube:
            return sentence("Type a cell, such as b3.1: column b, row 3, layer 1.")
        return sentence("Type a cell, such as b3: column b, row 3.")

    def describe_top_level(self) -> str:
        """What is known of its strongest opponent."""
        if self.is_solved:
            return sentence("Never makes a mistake on this board.")
        return sentence("The strongest level.")

    def describe_move(self, player: "Player", cell: int) -> str:
        """A move, as it is announced."""
        return sentence("{player} plays {cell}.", player=player, cell=cell_name(self, cell))

    def describe_ending(self, position: "Position") -> str:
        """How a finished game was decided, in a sentence."""
        winner, won, deciding = position.winner, position.winning_lines, position.deciding_lines
        if winner is None:
            if any(position.scores):
                return sentence("The board is full, and nobody has won.")
            return sentence("The board is full, and nobody has a line.")
        if deciding and not won:  # Under some rules, completing a line loses.
            blanks = {"player": winner.opponent, "line": line_name(self, deciding[0])}
            return sentence("{player} completes {line}, and loses.", **blanks)
        if (count := len(won)) > 1:
            return counted("{player} completes {count} lines with one move.", count, player=winner)
        if won:
            return describe_win(self, won[0], winner)
        return sentence("{player} wins.", player=winner)

    def ending_caption(self, position: "Position") -> str:
        """A few words to stand under the result of a finished game."""
        winner, won = position.winner, position.winning_lines
        if winner is None:
            return sentence("Evenly matched")
        if position.deciding_lines and not won:
            return sentence("{player} completed a line", player=winner.opponent)
        if len(won) > 1:
            return counted("{count} lines with one move", len(won))
        return line_caption(self, won[0]) if won else ""

    def _size_title(self) -> str:
        return self.size.replace("x", "\N{MULTIPLICATION SIGN}")


VARIANTS: dict[str, Board] = {}
"""Every board by name, in the order of `game/variants/__init__.py`, which fills it."""
BOARDS: dict[str, Board] = {}
"""The boards with the classic rules, by size."""

_CODE_NUMBERS = range(16)  # A code has four bits for the board.
_Variant = TypeVar("_Variant", bound=type[Board])


def register(variant: _Variant) -> _Variant:
    """Add a variant to the game. It is a class decorator."""
    board, taken = variant(), {each.code_number for each in VARIANTS.values()}
    board.code_number = getattr(board, "code_number", max(taken, default=-1) + 1)
    if board.name in VARIANTS or board.code_number not in set(_CODE_NUMBERS) - taken:
        raise ValueError(f"{board.name} needs a name of its own, and a free code_number below 16")
    VARIANTS[board.name] = board
    if board.rules is CLASSIC:
        BOARDS[board.name] = board
    return variant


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
