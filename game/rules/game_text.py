"""A game or a tree as short plain text: written one way, and read as people save and type it.

A tree has its variations in brackets, and any position that it starts from as a heading.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.rules import (
    CLASSIC,
    Board,
    GameRecord,
    OutOfBoundsError,
    Player,
    board_named,
    cell_name,
    choose_board,
    rules_mentioned,
)
from game.rules.move_list import RESULT, SEPARATORS, MoveReader, Report, on_line, plain
from game.rules.set_up import read_position, write_position
from game.rules.tree import Node, Tree
from game.words import sentence

VERSIONS = ("1", "2", "3")
"""The second adds `Rules:`; the third, variations and `Position:`. Only what is needed is used."""
MAX_BYTES = 64 * 1024

_BOARD = re.compile(r"\b[0-9](?: ?[xX\N{MULTIPLICATION SIGN}\ufffd] ?[0-9])+\b")
_QUOTING = re.compile(r"^([>|\s]*)")
_OUT_OF_TIME = "ran out of time"
_REMARK = re.compile(
    r"""(?ix) ^[-*•◦▪·\uf0b7]\s          # A bullet. The last is Word's.
    | ^moves\b (?!\W*\d+\W*$) \s*[:=]?   # But "Moves: 3" may be a count.
    | \{[^{}]*\} | (?<![a-d][1-4])\#.* | \$\d+\b"""
)
_HEADING = re.compile(r"([^\W\d][^\d:=]*)[:=](.*)")
_PGN_TAG = re.compile(r'\[([A-Za-z]+) +"(?!.*"\] *\[)(.*)"\]')
_SYNONYMS = {"winner": "result", "outcome": "result", "white": "x", "black": "o"}
_ASIDE = re.compile(
    r"""(?ix) (?!.*\b[a-d][1-4]\b)  # No cell is named.
    ( (date|time|round|event|site|from|to|cc|sent) \W*[:=].*
    | (notes?|comments?|subject) \W*[:=] (\s*[^\W\d].*)?
    | \[ (?!fen|moves) [a-z]+ \s+ "[^]]*" \]
    | on\ (mon|tue|wed|thu|fri|sat|sun)[a-z]*,.* | sent\ from\ .*
    | .*\b(wrote|escribió|écrit|schrieb\ .{0,99})\ ?:
    | [-=_][-=_|:\s]+ )"""
)
"""A known heading, one of PGN's tags, a line that mail adds, or a rule across the page."""
_NO_MOVE = re.compile(
    r"""(?ix) \b(\d\d?[-./]){0,2}(19|20)\d\d([-./]\d\d?){0,2}([ T]\d\d?(:\d\d)+)?\b  # A date
    | (?<=[i-np-wyz])\d+\b  # The number in a name such as P1, which resembles no cell
    | \bx\s+((and|&|vs?\.?|versus|against|-)\s+)?o\b
    | \bx\ ((moves|goes|went)\ )?(first|starts)\W*$"""
)
_SIDES_MOVE = re.compile(
    r"""(?x) (^[xo]|\b[XO]) ('s|\ \([^()]*\))? \s[-\s>]*  # A side, and then any word but these:
    (?!(?i: vs?|versus|against|and|is|player|won|wins|resign\w+|to\ (move|play|win) )\b) \w
    | (?i: \bfirst\W+o\W*$ )"""
)
_PLACE = re.compile(
    r"""(?ix) \b( cent(er|re|ro) | middle | corner | edge | top | bottom | left | right
    | esquina | arriba | abajo | izquierda | derecha | milieu | coin | haut | bas | gauche | droite
    | mitte | ecke | oben | unten | links | rechts ) (\ (cell|square))? \W*$
    | \b(cell|square|row|col|column|layer|peg)\ ?\d | (?<![\w-])[a-d]\ ?[1-4]\b | ^\W*\d+\b"""
)
"""A cell, or words for one, which no title or typed name may hold."""
_TITLE = re.compile(
    r"""(?ix) (?! .*\bo\W+x$ | move\W+o$ | \[fen\b )  # These would change what the moves mean.
    ( .*([^\W\d]{3} | \bvs?\b | \d\ ?\S\ ?\d) | x\W+o$ )"""
)
_COLUMNS = re.compile(r'(?i)[a-z]"?[,;|\t]"?[a-z]|^(move|turn|row)\W+(x|o|cell|player|col\w*)\b')
_TITLE_BREAK = re.compile(r"(?i)[^\w -]| - |\b(game|rules|tic.?tac.?toe|\d(x\d)+)\b")


class UnreadableGameError(ValueError):
    """A text that is not one legal game. The message says where and why, in one line."""


def write_game(record: GameRecord) -> str:
    return write_tree(Tree.of(record))


def write_tree(tree: Tree) -> str:
    """The tree's text, in the oldest format that can hold it, so that older releases open it."""
    start, record = tree.root.position, tree.record()
    end, loser = record.end, record.resigned
    result = f"{end.winner} wins" if end.winner else "draw" if end.is_over else "unfinished"
    how = _OUT_OF_TIME if record.on_time else "resigned"
    rules = "" if end.rules is CLASSIC else end.rules.name
    is_one_game = not start.move_count and tree.size == len(record.moves)
    headings = {
        "Format": VERSIONS[bool(rules) if is_one_game else 2],
        "Board": record.board.size,
        "Rules": rules,
        "X": record.x,
        "O": record.o,
        # A resignation is told after the moves, where it shows that they are not merely cut short.
        "Result": "" if loser else result,
        "Position": write_position(start) if start.move_count else "",
    }
    lines = [
        "# Tic-tac-toe",
        *(f"{name}: {' '.join(value.splitlines())}" for name, value in headings.items() if value),
        "",
        *_rows(tree.root),
        *([f"Result: {loser.opponent} wins {{{loser} {how}}}"] if loser else []),
    ]
    # A name that was a file's may hold what UTF-8 cannot.
    return "\n".join(lines).encode(errors="replace").decode() + "\n"


def _rows(root: Node) -> list[str]:
    """The main line, a pair of moves to a row, and each variation on a row of its own."""
    skipped, rows = root.position.move_count // 2, list[str]()
    for node in root.continuation:
        if _is_counted(node):
            rows.append(_move(node, skipped))
        else:
            rows[-1] += f" {_move(node, skipped)}"
        rows += (f"  {variation}" for variation in _variations(node, skipped))
    return rows


def _variations(node: Node, skipped: int) -> Iterator[str]:
    """What was tried in place of a main continuation."""
    for first in node.siblings[1:]:
        words = [_move(first, skipped)]
        for later in first.continuation:
            words += [_move(later, skipped), *_variations(later, skipped)]
        yield f"({' '.join(words)})"


def _move(node: Node, skipped: int) -> str:
    """Counts start at 1, after the `skipped` pairs of a set-up position."""
    position = node.position
    count = (position.move_count + 1) // 2 - skipped
    dots = "." if position.to_move is Player.O else "..."
    name = cell_name(position.board, node.cell)
    return f"{count}{dots} {name}" if _is_counted(node) else name


def _is_counted(node: Node) -> bool:
    """Every move is, but for O's reply straight after X's move."""
    before = node.parent
    if node.position.to_move is Player.O or not (before and before.parent):
        return True
    follows_variations = before is before.siblings[0] and len(before.siblings) > 1
    return follows_variations or node is not node.siblings[0]


def text_of(path: Path) -> str:
    """What a file holds. Raises `UnreadableGameError`, whose message does not name the file."""
    content = first_bytes(path, MAX_BYTES + 1)
    _require_small(content)
    return content.decode(json.detect_encoding(content), "replace")


def first_bytes(path: Path, count: int) -> bytes:
    """The start of a file that a player has named. Raises as `text_of` does."""
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise UnreadableGameError(sentence("it is not an ordinary file"))
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        why = sentence("it cannot be read ({why})", why=error.strerror)
        raise UnreadableGameError(why) from error


def read_tree(text: str, board: Board | None = None, report: Report | None = None) -> Tree:
    """The game or analysis in `text`, at its main line's end. Raises `UnreadableGameError`.

    `board` is for a text that names none, and `report` hears of one that was assumed.
    """
    _require_small(text)
    try:
        return (parsed := _ParsedText(text, board, report)).tree()
    except ValueError as error:
        advise = isinstance(error, OutOfBoundsError) and not parsed.board
        why = sentence('{why} (for a cube, add a line like "Board: 4x4x4")', why=error)
        raise UnreadableGameError(why if advise else str(error)) from error


class _ParsedText:
    """A text's lines, sorted into moves, headings and titles. No possible move is passed over."""

    def __init__(self, text: str, board: Board | None, report: Report | None) -> None:
        self.moves, self.headings, self._report = MoveReader(), dict[str, str](), report
        self._text = text
        self._titles, self._sizes = "", list[str]()  # Either may name the board.
        is_counted = bool(re.search(r"(?m)^[>|\t ]*(1\.\s|Format: 3)", plain(text)))
        for number, typed in enumerate(text.splitlines(), start=1):
            try:
                self._read_line(
                    typed, str(number), is_export=is_counted and "format" in self.headings
                )
            except ValueError as error:
                raise ValueError(on_line(str(number), error)) from error
        sizes = [self.headings["board"]] if "board" in self.headings else self._sizes
        for named in map(board_named, sizes):
            if (board := board or named).size != named.size:
                raise ValueError(sentence("it is on {a}, not {b}", a=named.size, b=board.size))
        self.board = self._under_its_rules(board)

    def tree(self) -> Tree:
        x, o = self.headings.get("x", ""), self.headings.get("o", "")
        if "position" in self.headings:
            tree = Tree(read_position(self.headings["position"], self.board), x, o)
            tree.current = tree.add_line(self.moves.play_from(tree.position))
        elif self.moves.moves:
            titled = [] if "rules" in self.headings else rules_mentioned(self._titles)
            record = self.moves.play(self.board, self._report, titled)
            on_time = f"{{{record.resigned} {_OUT_OF_TIME}}}" in self._text
            tree = Tree.of(replace(record, x=x, o=o, on_time=on_time))
        else:
            raise ValueError(sentence("it holds no moves"))
        for variation in self.moves.variations:
            tree.add_line(variation, tree.root)
        return tree

    def _read_line(self, typed: str, number: str, is_export: bool) -> None:
        _, quoting, whole = _QUOTING.split(plain(typed).rstrip())
        line = _REMARK.sub(" ", whole.strip(SEPARATORS)).strip(SEPARATORS)
        heading = (tag := _PGN_TAG.fullmatch(whole)) or _HEADING.fullmatch(line)
        key, value = (part.strip(SEPARATORS) for part in heading.groups()) if heading else ("", "")
        key = _SYNONYMS.get(key.lower(), key.lower())
        if not self.moves.moves:
            # In an export a name may be anything, even "b2" or "#1". Elsewhere "X: b2" is a move.
            if is_export and whole.startswith(("X:", "O:")):
                return self._set(key, typed.partition(":")[2].strip(), number)
            if key in ("x", "o") and (tag or not _PLACE.search(value)):
                return self._set(key, value, number)
            self._titles += f"|{whole}"
        if self._is_setting(key, value):
            self._set(key, value, number)
        elif not self._is_remark(key, line):
            self.moves.add(line, number, quoting.count(">"))
        elif not key and _COLUMNS.search(line):
            self.moves.columns += line
        if not any(re.fullmatch(r"[^\W\d]\d\W*", move["cell"]) for move in self.moves.moves[:2]):
            self._sizes += _BOARD.findall(whole)  # A name with no layer has settled the board.
        return None

    def _is_setting(self, key: str, value: str) -> bool:
        return (
            key in ("format", "board")
            or (key in ("rules", "result") and not re.search(r"\d", _wording(value)))
            # Before the third format this heading was a remark, such as the final position.
            or (key == "position" and self.headings.get("format") == VERSIONS[2])
        )

    def _is_remark(self, key: str, line: str) -> bool:
        """Whether a line can hold no move. Among the moves, that is sure only of known kinds."""
        words = _wording(line)
        is_title = (
            _TITLE.match(line)
            and not (self.moves.moves or RESULT.match(line))
            and not (re.search(r"\d", words) or _PLACE.search(words))
            and key not in (self.headings.get(side, side).lower() for side in "xo")
        )
        return bool(is_title or _ASIDE.fullmatch(line)) and not _SIDES_MOVE.search(words)

    def _set(self, key: str, value: str, number: str) -> None:
        if key in self.headings:
            raise ValueError(
                sentence('"{key}:" comes twice; a file holds one game', key=key.title())
            )
        if key == "format" and value not in VERSIONS:
            raise ValueError(
                sentence("this version reads formats 1 to 3, not {it!r:.20}", it=value)
            )
        if key == "result" and value:
            if not (result := RESULT.search(value) or RESULT.match(f"{value} wins")):
                raise ValueError(
                    sentence(
                        "a result is X wins, O wins, draw or unfinished, not {it!r:.20}", it=value
                    )
                )
            self.moves.add(result[0], number)
        size = key == "board" and rules_mentioned(value) and _BOARD.search(value)
        self.headings[key] = size[0] if size else value

    def _under_its_rules(self, board: Board | None) -> Board | None:
        """`Rules:` decides, or else a title that names rules which the game could be played by."""
        rules = self.headings.get("rules", "")
        is_known = rules.lower() == CLASSIC.name or rules_mentioned(rules)
        if rules and (is_known or self.headings.get("format") in VERSIONS[1:]):
            named = choose_board(board.size if board else None, rules)
        else:
            if rules and self._report:
                why = sentence("The rules {it!r:.20} are unknown, and were passed over.", it=rules)
                self._report(why)
            named = next(self._titled(board), board)
        if board and named and board.rules not in (CLASSIC, named.rules):
            names = {"a": named.rules.name, "b": board.rules.name}
            raise ValueError(sentence("its rules are {a}, not {b}", **names))
        return named

    def _titled(self, board: Board | None) -> Iterator[Board]:
        """Over cells that 3x3 has too, "Gravity" names the rules, but "Gravity cup" may not."""
        parts = [part.strip() for part in _TITLE_BREAK.sub("|", self._titles.lower()).split("|")]
        for each in rules_mentioned(self._titles):
            is_meant = self.moves.on_cube or each.rules.name in parts
            if each.size == board.size if board else is_meant:
                yield each


def _wording(line: str) -> str:
    """A line without the boards, dates and results in it, which only look like moves."""
    return _NO_MOVE.sub("", _BOARD.sub("", RESULT.sub("", line)))


def _require_small(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        why = sentence("it is over {size} KB, too large to be a game", size=MAX_BYTES // 1024)
        raise UnreadableGameError(why)
