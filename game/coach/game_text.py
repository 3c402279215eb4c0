"""A game as short plain text: written one way, and read as people save and type it."""

import re
import reprlib
import unicodedata
from pathlib import Path

from game.coach.record import GameRecord
from game.rules.board import BOARDS, Board, board_named
from game.rules.errors import MoveError
from game.rules.notation import cell_name, read_cell
from game.rules.position import Position

VERSION = 1
MAX_BYTES = 64 * 1024

_HEADING = re.compile(r"(format|board|x|o|result|date)\s*[:=]\s*(.*)", re.IGNORECASE)
_MOVES_LABEL = re.compile(r"^moves\s*[:=]", re.IGNORECASE)
_BOARD_NAME = re.compile(r"[0-9]( ?[x\N{MULTIPLICATION SIGN}] ?[0-9])+", re.IGNORECASE)
_CELL_NAME = re.compile(r"\b[a-d][1-4]\b", re.IGNORECASE)
_WORD = re.compile(r"(?P<count>[0-9]{1,3})[.):](?![0-9])|[^\s,;\"]+")
_BULLET = re.compile(r"^[-*\N{BULLET}]\s")
_PADDING = ' \t,;"'


class UnreadableGameError(ValueError):
    """The message says where and why, in one line."""


def write_game(record: GameRecord) -> str:
    end = record.end
    result = f"{end.winner} wins" if end.winner else "draw" if end.is_over else "unfinished"
    fields = {"Board": record.board.name, "X": record.x, "O": record.o, "Result": result}
    names = [cell_name(record.board, cell) for cell in record.moves]
    lines = [
        "# Tic-tac-toe",
        f"Format: {VERSION}",
        *(f"{name}: {value}" for name, value in fields.items() if value),
        "",
        *(f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2)),
    ]
    return "\n".join(lines) + "\n"


def open_game(path: Path, board: Board | None = None) -> GameRecord:
    """`read_game` for a file, whose name then starts the message of an `UnreadableGameError`."""
    try:
        return read_game(_text_of(path), board)
    except OSError as error:
        raise UnreadableGameError(f"{path}: it cannot be read ({error.strerror})") from error
    except UnreadableGameError as error:
        raise UnreadableGameError(f"{path.name or path}: {error}") from error


def read_game(text: str, board: Board | None = None) -> GameRecord:
    """`board` is for a text that names none; with neither, it is 3x3."""
    reader = _Reader(board)
    for number, line in _meaningful_lines(text):
        try:
            reader.read_line(line)
        except ValueError as error:
            raise UnreadableGameError(f"line {number}: {error}") from error
    return reader.record()


def _text_of(path: Path) -> str:
    if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
        raise UnreadableGameError("it is not an ordinary file")
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UnreadableGameError(f"it is over {MAX_BYTES // 1024} KB, too large to be a game")
    if b"\0" in content:
        raise UnreadableGameError("it is not plain text; save it as UTF-8")
    return content.decode("utf-8-sig", errors="replace")


def _meaningful_lines(text: str) -> list[tuple[int, str]]:
    """Numbered lines, without comments, blanks, or a title above the headings."""
    plain = unicodedata.normalize("NFKC", text).splitlines()
    lines = [
        (number, words)
        for number, line in enumerate(plain, start=1)
        if (words := line.partition("#")[0].strip(_PADDING))
    ]
    for index, (_, line) in enumerate(lines):
        if _HEADING.match(line) or _BOARD_NAME.fullmatch(line):
            return lines[index:]
        if _CELL_NAME.search(line) or line.replace(",", "").replace(" ", "").isdigit():
            break
    return lines


class _Reader:
    def __init__(self, board: Board | None) -> None:
        self._board = board
        self._position = Position(board or BOARDS["3x3"])
        self._headings: dict[str, str] = {}
        self._moves: list[int] = []

    def read_line(self, line: str) -> None:
        if heading := _HEADING.match(line):
            self._read_heading(heading[1].lower(), heading[2].strip(_PADDING))
        elif _BOARD_NAME.fullmatch(line):
            self._read_heading("board", line)
        else:
            self._read_moves(_BULLET.sub("", _MOVES_LABEL.sub("", line)))

    def record(self) -> GameRecord:
        if not self._moves:
            raise UnreadableGameError("it holds no moves")
        x, o = self._headings.get("x", ""), self._headings.get("o", "")
        return GameRecord(self._position.board, tuple(self._moves), x, o)

    def _read_heading(self, name: str, value: str) -> None:
        if name in self._headings:
            raise ValueError(f'"{name.capitalize()}:" comes twice; a file holds one game')
        if name in ("x", "o") and _CELL_NAME.match(value):
            raise ValueError(f'"{name.upper()}:" names a player; list the moves without it')
        if name == "format" and value != str(VERSION):
            raise ValueError(
                f"this version of the game reads format {VERSION}, not {reprlib.repr(value)}"
            )
        if name == "board":
            self._choose_board(value)
        self._headings[name] = value

    def _choose_board(self, name: str) -> None:
        board = board_named(name[:20].replace(" ", "").replace("\N{MULTIPLICATION SIGN}", "x"))
        if self._board not in (None, board):
            raise ValueError(f"the game is on {board.name}, not {self._position.board.name}")
        if self._moves:
            raise ValueError("the board must be named before the moves")
        self._board, self._position = board, Position(board)

    def _read_moves(self, line: str) -> None:
        words = list(_WORD.finditer(line))
        if len(words) > 1 and words[0][0].isdigit() and _CELL_NAME.match(words[1][0]):
            number = reprlib.repr(words[0][0])
            raise ValueError(f'{number} could be a cell or a count; write a count as in "1."')
        for word in words:
            if word["count"]:
                self._check_count(int(word["count"]))
            else:
                self._play(word[0].removesuffix("."))

    def _check_count(self, count: int) -> None:
        # People count single moves or pairs. A count that is neither means that moves are missing.
        played = len(self._moves)
        if count != played + 1 and 2 * (count - 1) != played:
            raise ValueError(f'"{count}." is out of turn: move {played + 1} comes next')

    def _play(self, move: str) -> None:
        try:
            self._position = self._position.play(move)
        except MoveError as error:
            advice = "" if self._board else ' (for a cube, start with a line like "Board: 4x4x4")'
            place = f"move {len(self._moves) + 1}, {reprlib.repr(move)}"
            raise ValueError(f"{place}: {error}{advice}") from error
        self._moves.append(read_cell(self._position.board, move))
