"""Short codes for a turn of a game by message, a game to look at, or a puzzle.

A code is bytes in an envelope: one word that survives a chat program, and can be found in a text.
Every version of a code has this envelope, so that a newer code is told from a damaged one.
"""

import html
import re
from base64 import b32decode, b32encode
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote
from zlib import crc32

from game.coach import SAVE, Puzzle
from game.records import LONGEST_NAME, Game, Outcome
from game.rules import VARIANTS, Board, GameRecord, Player, Position
from game.rules.game_text import UnreadableGameError
from game.words import sentence

PREFIX = "TTT"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no two characters that look alike."""
MOST_CHARACTERS, MOST_CODES = 200_000, 500

_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_WRITE, _READ = str.maketrans(_STANDARD, ALPHABET), str.maketrans(ALPHABET, _STANDARD)
_LOOKALIKES = str.maketrans("OIL", "011")
_START = re.compile(rf"{PREFIX}[1-9]")
_MEANT_AS_CODE = re.compile(
    rf"{PREFIX}(1 (?=\w{{0,3}}[0-9])\w{{4}}\b|1\w{{3}}|(?=\w{{0,40}}[0-9])\w{{14}})"
)
"""Whole, or in the groups that the screen shows. Other words that start so are only words."""
_NAME_LINE = re.compile(r'(?m)^[^\w\n]{0,20}([XO] ?[:=]|(X|O|WHITE|BLACK) ").*')
"""In a game's text. A player may be called anything, so this is never a damaged code."""
_CODE_WORD = re.compile(rf"{PREFIX}[1-9][0-9A-Z]*(?:\.\.\.)?")
_LINE_BREAK_TAG = re.compile(r"<w?br ?/?>", re.IGNORECASE)
"""Web mail puts these inside a long word."""
_HEAD = len(PREFIX) + 1


class CodeError(UnreadableGameError):
    """A code that cannot be opened. The message says why, in one line."""


class Envelope(NamedTuple):
    """A code's bytes, which `str` writes as one word with their length and a checksum."""

    version: int
    body: bytes

    def __str__(self) -> str:
        content = bytes([len(self.body)]) + self.body
        checksum = crc32(bytes([self.version]) + content).to_bytes(4, "little")
        digits = b32encode(content + checksum).decode().rstrip("=").translate(_WRITE)
        return f"{PREFIX}{self.version}{digits}"


def find_envelopes(text: str) -> list[Envelope | CodeError]:
    """Each code in a text, or what is wrong with it. Raises `CodeError` for too much text."""
    if len(text) > MOST_CHARACTERS:
        raise CodeError(sentence("it is over {count:,} characters long", count=MOST_CHARACTERS))
    # A code states its length, so all that could wrap, quote or follow it can be dropped.
    plain = normalize("NFKC", html.unescape(unquote(_LINE_BREAK_TAG.sub("", text)))).upper()
    plain = _without_labels(plain)
    joined = re.sub("[^0-9A-Z]", "", plain).translate(_LOOKALIKES)
    # In a name, another letter stands for the prefix's, so that the words keep their places.
    words = re.findall("[0-9A-Z]+", _NAME_LINE.sub(lambda line: line[0].replace("T", "Z"), plain))
    places = zip(accumulate(map(len, words), initial=0), pairwise([*words, ""]), strict=False)
    meant = {at for at, pair in places if _MEANT_AS_CODE.match(" ".join(pair))}
    starts = sorted(meant.union(start.start() for start in _START.finditer(joined)))
    if len(starts) > MOST_CODES:
        raise CodeError(sentence("it holds over {count} codes", count=MOST_CODES))
    found: list[Envelope | CodeError] = []
    end = 0
    for start in starts:
        if start < end:
            continue
        if isinstance(read := _read(joined, start), Envelope):
            end = start + len(str(read))
        if start < end or start in meant:
            found.append(read)
    return found


def _without_labels(text: str) -> str:
    """A link's label may be its start and an ellipsis. Beside the whole, that is no damage."""
    words = set(_CODE_WORD.findall(text)[:MOST_CODES])
    whole = [word for word in words if not word.endswith("...")]
    labels = {cut for cut in words.difference(whole) for each in whole if each.startswith(cut[:-3])}
    return _CODE_WORD.sub(lambda word: " " if word[0] in labels else word[0], text)


def _read(text: str, start: int) -> Envelope | CodeError:
    with suppress(ValueError):  # A character that no code has.
        size = _decode(text[start + _HEAD :][:2].ljust(2, "0"))[0]
        length = len(str(Envelope(1, bytes(size))))
        if len(code := text[start : start + length]) < length:
            return CodeError(sentence("the code is cut short or damaged; copy all of it again"))
        envelope = Envelope(int(code[_HEAD - 1]), _decode(code[_HEAD:])[1:-4])
        if str(envelope) == code:  # This checks the checksum, and the last character's spare bits.
            return envelope
    return CodeError(sentence("the code is damaged, with a character changed or missing"))


def _decode(digits: str) -> bytes:
    return b32decode(digits.translate(_READ) + "=" * (-len(digits) % 8))


VERSION = 1
IDENTITY_BYTES = 5

# A code holds places in these tables, so they may only grow at their ends.
_TASKS = "win", "defend", "save", "block"
_SIDES = None, Player.X, Player.O
_KINDS = _TURN, _GAME, _PUZZLE, _RESULT, _MISTAKE = range(5)


class TurnCode(NamedTuple):
    """A game by message, as one of its players sends it."""

    identity: int
    board: Board
    moves: tuple[int, ...]
    sender: Player
    name: str = ""
    resigned: Player | None = None
    friend: str | None = None
    """The other player's name, in a finished game that is shared with anyone."""

    @classmethod
    def of(cls, game: Game) -> "TurnCode":
        """A stored game as the player here sends it."""
        side = game.own_side
        name = game.pairing.seat(side).name
        return cls(int(game.id, 16), game.board, game.moves, side, name, game.resigned)

    @property
    def record(self) -> GameRecord:
        names = self.name, self.friend or ""
        x, o = names if self.sender is Player.X else reversed(names)
        return GameRecord(self.board, self.moves, x, o, resigned=self.resigned)

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.of(self.record.end, self.resigned)


Shared = TurnCode | GameRecord | Puzzle


def write_code(shared: Shared) -> str:
    played: Puzzle | GameRecord
    if isinstance(shared, TurnCode):
        sides = _SIDES.index(shared.sender) << 4 | _SIDES.index(shared.resigned)
        identity = shared.identity.to_bytes(IDENTITY_BYTES, "big")
        kind, played, fields = _TURN, shared.record, bytes([sides]) + identity + _pack(shared.name)
        if shared.friend is not None:
            kind, fields = _RESULT, fields + _pack(shared.friend)
    elif isinstance(shared, GameRecord):
        kind, played = _GAME, shared
        ending = shared.on_time << 4 | _SIDES.index(shared.resigned)
        fields = bytes([ending]) + _pack(played.x) + _pack(played.o)
    elif shared.sequel:
        kind, fields = _MISTAKE, bytes([len(shared.moves)])
        played = GameRecord(shared.board, shared.moves + shared.sequel)
    else:
        kind, played, fields = _PUZZLE, shared, bytes([_TASKS.index(shared.kind), shared.depth])
    head = bytes([kind << 4 | played.board.code_number])
    return str(Envelope(VERSION, head + fields + _pack_moves(played.board, played.moves)))


def read_codes(text: str) -> tuple[list[Shared], list[CodeError]]:
    """What the codes in a text hold, and why any others are refused. Raises if all are."""
    found = [each if isinstance(each, CodeError) else _open(each) for each in find_envelopes(text)]
    opened = [each for each in found if not isinstance(each, CodeError)]
    refused = [each for each in found if isinstance(each, CodeError)]
    if refused and not opened:
        raise refused[-1]
    return opened, refused


def record_of(shared: Shared) -> GameRecord:
    if isinstance(shared, Puzzle):
        return GameRecord(shared.board, shared.moves)
    return shared.record if isinstance(shared, TurnCode) else shared


def _open(envelope: Envelope) -> Shared | CodeError:
    newer = CodeError(sentence("the code is from a newer version of the game; update to open it"))
    try:
        return _unpack(BytesIO(envelope.body)) if envelope.version == VERSION else newer
    except LookupError:  # A kind, a board or a task that this version does not have.
        return newer
    except ValueError:
        return CodeError(sentence("the code does not hold a possible game"))


def _unpack(body: BytesIO) -> Shared:
    head, detail = body.read(2)
    boards = {board.code_number: board for board in VARIANTS.values()}
    kind, board = _KINDS[head >> 4], boards[head & 15]
    if kind == _PUZZLE:
        (depth,) = body.read(1)
        return Puzzle(board, _TASKS[detail], depth, _unpack_moves(board, body.read()))
    if kind == _MISTAKE:
        moves = _unpack_moves(board, body.read())
        if detail >= len(moves):
            raise ValueError("the mistake is not among its moves")
        return Puzzle(board, SAVE, 0, moves[:detail], sequel=moves[detail:])
    sender, resigned = _SIDES[detail >> 4], _SIDES[detail & 15]
    shared: TurnCode | GameRecord
    if kind == _GAME:
        x, o = _unpack_name(body), _unpack_name(body)
        moves, on_time = _unpack_moves(board, body.read()), bool(resigned and detail >> 4)
        shared = GameRecord(board, moves, x, o, resigned=resigned, on_time=on_time)
    elif sender:
        identity, name = int.from_bytes(body.read(IDENTITY_BYTES), "big"), _unpack_name(body)
        friend = _unpack_name(body) if kind == _RESULT else None
        moves = _unpack_moves(board, body.read())
        shared = TurnCode(identity, board, moves, sender, name, resigned, friend)
    else:
        raise ValueError("nobody sent it")
    if resigned and record_of(shared).end.is_over:
        raise ValueError("it ends twice")
    return shared


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:LONGEST_NAME].strip()


def _pack(name: str) -> bytes:
    content = _tidy(name).encode()
    return bytes([len(content)]) + content


def _unpack_name(body: BytesIO) -> str:
    (size,) = body.read(1)
    if len(content := body.read(size)) < size:
        raise ValueError("a name is cut short")
    return _tidy(content.decode())


def _pack_moves(board: Board, moves: Sequence[int]) -> bytes:
    """One number, whose digits are each move's place among the legal ones, counted from 1."""
    number, positions = 0, GameRecord(board, tuple(moves)).positions
    for position, move in reversed(list(zip(positions, moves, strict=False))):
        legal = position.legal_moves()
        number = number * len(legal) + legal.index(move) + 1
    return number.to_bytes((number.bit_length() + 7) // 8, "big")


def _unpack_moves(board: Board, content: bytes) -> tuple[int, ...]:
    number, position, moves = int.from_bytes(content, "big"), Position(board), []
    while number:
        if not (legal := position.legal_moves()):
            raise ValueError("it goes on after its end")
        number, place = divmod(number - 1, len(legal))
        moves.append(legal[place])
        position = position.play(legal[place])
    return tuple(moves)
