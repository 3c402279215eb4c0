"""A game as short plain text: written one way, and read as people save and type it."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from game.rules.board import Board, board_named, boards_under, choose_board, rules_mentioned
from game.rules.errors import OutOfBoundsError
from game.rules.move_list import RESULT, SEPARATORS, MoveReader, Report, on_line
from game.rules.notation import cell_name
from game.rules.record import GameRecord
from game.rules.rule_sets import CLASSIC
from game.words import sentence

T = TypeVar("T")

VERSIONS = ("1", "2", "3")
"""The second adds `Rules:`; the third, variations and `Position:`. Only what is needed is used."""
MAX_BYTES = 64 * 1024

_BOARD = re.compile(r"\b[0-9](?: ?[xX\N{MULTIPLICATION SIGN}\ufffd] ?[0-9])+\b")
_DATE = re.compile(r"\b(\d\d?[-./]){0,2}(19|20)\d\d([-./]\d\d?){0,2}([ T]\d\d?(:\d\d)+)?\b")
_REMARK = re.compile(r"(?i)^([-*•]\s|moves\b\s*[:=]?)|\{[^{}]*\}|(?<![a-d][1-4])#.*")
_DOUBTFUL = re.compile(r"(?i)moves\W*\d+|.*\b(o (moves |went )?first|first\W+o)\W*")
_HOLDS_MOVE = re.compile(r"(?i)^\W*[^\W\d]?\d+\b|\b[a-d][1-4]\b")
_TIMED = re.compile(r"(?i)(date|time|round)\W*[:=](?!.*\b[a-d][1-4]\b).*")
_TITLE = re.compile(rf"(?i)(?!.*\bo\W+x$|move\W+o$)(.*([^\W\d]{{3}}|{_BOARD.pattern})|x\W+o$)")
_COLUMNS = re.compile(r'(?i)[a-z]"?[,;|\t]"?[a-z]|^(move|turn|row)\W+(x|o|cell|player|col\w*)\b')


class UnreadableGameError(ValueError):
    """A text that is not one legal game. The message says where and why, in one line."""


class UnreadableFileError(UnreadableGameError):
    """With the file and the cause apart, for a sentence that names both."""

    def __init__(self, file: object, why: object) -> None:
        super().__init__(file, why)
        self.file, self.why = file, why

    def __str__(self) -> str:
        return sentence("{path}: {why}", path=self.file, why=self.why)


class SortedText(NamedTuple):
    moves: MoveReader
    headings: dict[str, str]
    board: Board | None


def write_game(record: GameRecord) -> str:
    names = [cell_name(record.board, cell) for cell in record.moves]
    rows = (f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2))
    return write_text(record, rows)


def write_text(record: GameRecord, rows: Iterable[str], **more: str) -> str:
    """The game's headings over `rows`. `more` adds headings, or replaces them."""
    end = record.end
    result = f"{end.winner} wins" if end.winner else "draw" if end.is_over else "unfinished"
    rules = "" if end.rules is CLASSIC else end.rules.name
    fields = {"Format": VERSIONS[bool(rules)], "Board": record.board.size, "Rules": rules}
    fields |= {"X": record.x, "O": record.o, "Result": result} | more
    lines = [
        "# Tic-tac-toe",
        *(f"{name}: {' '.join(value.splitlines())}" for name, value in fields.items() if value),
        "",
        *rows,
    ]
    return "\n".join(lines) + "\n"


def open_game(path: Path, board: Board | None = None, report: Report | None = None) -> GameRecord:
    """`read_game` for a file."""
    return open_text(path, lambda text: read_game(text, board, report))


def open_text(path: Path, read: Callable[[str], T]) -> T:
    """What `read` makes of a file. Raises `UnreadableFileError`."""
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise UnreadableGameError(sentence("it is not an ordinary file"))
        with path.open("rb") as file:
            _require_small(content := file.read(MAX_BYTES + 1))
        return read(content.decode(json.detect_encoding(content), "replace"))
    except OSError as error:
        shown = path.name if sys.platform == "emscripten" else path  # A page opens its own copy.
        why = sentence("it cannot be read ({why})", why=error.strerror)
        raise UnreadableFileError(shown, why) from error
    except UnreadableGameError as error:
        raise UnreadableFileError(path.name or path, error) from error


def read_game(text: str, board: Board | None = None, report: Report | None = None) -> GameRecord:
    """The game in `text`. `board` is for a text that names none; `report` hears of one assumed."""
    with sorting(text, board, report) as parts:
        return main_line(parts, report)


def main_line(parts: SortedText, report: Report | None) -> GameRecord:
    moves, headings, board = parts
    if "position" in headings:
        raise ValueError(sentence("it starts from a position, and not from the empty board"))
    if not moves.moves:
        raise ValueError(sentence("it holds no moves"))
    return replace(moves.play(board, report), x=headings.get("x", ""), o=headings.get("o", ""))


@contextmanager
def sorting(text: str, board: Board | None, report: Report | None) -> Iterator[SortedText]:
    """A text's parts. A ValueError, here or in their use, becomes an `UnreadableGameError`."""
    _require_small(text)
    try:
        moves, headings, mentioned = _sort_lines(text.removeprefix("\ufeff"))
        for named in map(board_named, [headings["board"]] if "board" in headings else mentioned):
            if (board := board or named).size != named.size:
                raise ValueError(sentence("it is on {a}, not {b}", a=named.size, b=board.size))
        board = _with_rules(board, headings, moves, report)
        yield SortedText(moves, headings, board)
    except ValueError as error:
        advise = isinstance(error, OutOfBoundsError) and not board
        why = sentence('{why} (for a cube, add a line like "Board: 4x4x4")', why=error)
        raise UnreadableGameError(why if advise else str(error)) from error


def _with_rules(
    board: Board | None, headings: dict[str, str], moves: MoveReader, report: Report | None
) -> Board | None:
    """`Rules:` decides, or else a title that names rules which the game could be played by."""
    rules = headings.get("rules")
    if rules and headings.get("format") not in VERSIONS[1:] and not _is_rule_set(rules):
        if report:
            report(sentence("The rules {it!r:.20} are unknown, and were passed over.", it=rules))
        rules = None
    if rules:
        named = choose_board(board.size if board else None, rules)
    else:
        titled = rules_mentioned(headings.get("titles", ""))
        fitting = (each for each in titled if (each.size == board.size if board else moves.on_cube))
        named = next(fitting, board)
    if board and named and board.rules not in (CLASSIC, named.rules):
        names = {"a": named.rules.name, "b": board.rules.name}
        raise ValueError(sentence("its rules are {a}, not {b}", **names))
    return named


def _is_rule_set(name: str) -> bool:
    try:
        return bool(boards_under(name))
    except ValueError:
        return False


def _require_small(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        why = sentence("it is over {size} KB, too large to be a game", size=MAX_BYTES // 1024)
        raise UnreadableGameError(why)


def _result_in(value: str, line: str) -> str:
    if result := RESULT.search(value) or RESULT.match(f"{value} wins"):
        return result[0]
    why = sentence("a result is X wins, O wins, draw or unfinished, not {it!r:.20}", it=value)
    raise ValueError(on_line(line, why))


def _sort_lines(text: str) -> tuple[MoveReader, dict[str, str], list[str]]:
    """The moves, the headings, and any boards mentioned. What may hold a move is never skipped."""
    moves, headings, boards = MoveReader(), dict[str, str](), list[str]()
    numbered = "\n1. " in text or "\nFormat: 3" in text
    for number, whole in enumerate(map(str.strip, text.splitlines()), start=1):
        line = _REMARK.sub(" ", normalize("NFKC", whole).strip(SEPARATORS)).strip(SEPARATORS)
        heading = re.fullmatch(r"([^\W\d][^\d:=]*)[:=](.*)", line)
        key, value = (part.strip(SEPARATORS) for part in heading.groups()) if heading else ("", "")
        key = "result" if key.lower() == "winner" else key.lower()
        if _DOUBTFUL.fullmatch(whole) and not whole.startswith(("X: ", "O: ")):
            why = sentence("{it!r:.20} is unclear; list the moves alone, X's first", it=whole)
            raise ValueError(on_line(str(number), why))
        # In an export a name may be anything, even "b2" or "#1". Elsewhere "X: b2" is a move.
        in_head = numbered and "format" in headings and not moves.moves
        exported = in_head and whole.startswith(("X: ", "O: "))
        is_name = exported or (key in ("x", "o") and not _HOLDS_MOVE.search(value))
        is_prose = not re.search(r"\d", _DATE.sub("", _BOARD.sub("", RESULT.sub("", line))))
        if not (is_name or moves.moves or key == "rules"):
            headings["titles"] = f"{headings.get('titles', '')}|{whole}"
        if key == "board" and rules_mentioned(value) and (size := _BOARD.search(value)):
            value = size[0]
        # Before the third format this heading was a remark, such as the final position.
        is_start = key == "position" and headings.get("format") == VERSIONS[2]
        is_setting = key in ("format", "board") or (key in ("rules", "result") and is_prose)
        if is_name or is_start or is_setting:
            if key in headings:
                why = sentence('"{key}:" comes twice; a file holds one game', key=key.title())
                raise ValueError(on_line(str(number), why))
            headings[key] = whole[3:] if exported else value
            if key == "format" and value not in VERSIONS:
                why = sentence("this version reads formats 1 to 3, not {it!r:.20}", it=value)
                raise ValueError(on_line(str(number), why))
            if key == "result" and value:
                moves.add(_result_in(value, str(number)), str(number))
            continue
        if is_prose and not (moves.moves or RESULT.match(line)) and _TITLE.match(line):
            moves.columns += line if not key and _COLUMNS.search(line) else ""
        elif not (key and is_prose) and not _TIMED.fullmatch(line):
            moves.add(line, str(number))
        if not any(re.fullmatch(r"[^\W\d]\d\W*", move["cell"]) for move in moves.moves[:2]):
            boards += _BOARD.findall(whole)  # A name with no layer has settled the board already.
    return moves, headings, boards
