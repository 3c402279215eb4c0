"""The stored forms of a match and of a finished game, which are restored by replaying them."""

import re
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import datetime, timezone
from typing import NamedTuple
from zlib import crc32

from game.play.match import Match, Score
from game.players.seats import PLAYER_ID, SEAT_KINDS, Pairing, Seat
from game.rules.board import Board
from game.rules.notation import cell_name
from game.rules.position import Player
from game.rules.record import GameRecord
from game.service import TicTacToeService
from game.storage.files import Fields, Format, field
from game.words import sentence

GAME_ID = "[0-9a-f-]{1,40}"


class FinishedGame(NamedTuple):
    record: GameRecord
    pairing: Pairing
    ended: datetime
    resigned: Player | None = None

    @property
    def winner(self) -> Player | None:
        return self.resigned.opponent if self.resigned else self.record.end.winner


def _encode_match(match: Match) -> Fields:
    board = match.position.board
    return {
        "id": match.game_id,
        "saved": match.saved_at and match.saved_at.astimezone(timezone.utc).isoformat(),
        **_encode_board(board),
        **_encode_pairing(match.pairing),
        "seed": match.seed,
        "game_number": match.game_number,
        "earlier_score": list(match.earlier_score),
        "has_ended": match.has_ended or match.is_over,
        "practice": match.is_practice,
        "given": match.given_moves,
        "resigned": match.resigned,
        "sent": match.sent,
        "moves": _names(board, match.game.moves),
        "undone": _names(board, match.game.undone_moves),
    }


def _decode_match(fields: Fields) -> Match:
    undone = field(fields, "undone", list)
    game = _replayed(fields, field(fields, "moves", list) + undone)
    if fields["version"] == 1:
        fields = _upgraded_match(fields) | {"has_ended": game.is_game_over}
    for _ in undone:
        game.undo()
    pairing, score = _decode_pairing(fields), field(fields, "earlier_score", list)
    if not (
        pairing.first and all(pairing.seat(side).plays(game.position.board) for side in Player)
    ):
        raise ValueError(sentence("it does not name two known players"))
    if len(score) != 3 or not all(type(count) is int and count >= 0 for count in score):
        raise ValueError(sentence("its score is not three counts"))
    if not re.fullmatch(GAME_ID, field(fields, "id", str)):
        raise ValueError(sentence('"id" is not an identity'))
    resigned = None if fields.get("resigned") is None else Player(fields["resigned"])
    if resigned and game.is_game_over:
        raise ValueError(sentence("it is resigned after its end"))
    return Match(
        game,
        pairing,
        field(fields, "seed", int),
        field(fields, "game_number", int),
        Score(*score),
        fields["id"],
        field(fields, "has_ended", bool),
        _decode_given(fields, game),
        saved_at=None if fields["saved"] is None else read_date(fields["saved"]),
        is_practice=field({"practice": True} | fields, "practice", bool),
        resigned=resigned,
        sent=None if fields.get("sent") is None else field(fields, "sent", int),
    )


def _upgraded_match(fields: Fields) -> Fields:
    """Its identity is the one under which version 1 stored its endings."""
    seats, swapped = field(fields, "seats", list), field(fields, "swapped", bool)
    if len(seats) != 2:
        raise ValueError(sentence("it does not name two known players"))
    x, o = ({"kind": kind, "name": ""} for kind in (seats[::-1] if swapped else seats))
    began = field(fields, "began", int) if "began" in fields else 0
    game = crc32(str((fields["seed"], fields["game_number"])).encode())
    identity = f"{began % 2**64:x}-{game:08x}"
    return fields | {"id": identity, "saved": None, "x": x, "o": o, "first": "XO"[swapped]}


def _encode_game(game: FinishedGame) -> Fields:
    return {
        "ended": game.ended.astimezone(timezone.utc).isoformat(),
        **_encode_board(game.record.board),
        **_encode_pairing(game.pairing),
        "resigned": game.resigned,
        "given": game.record.given,
        "moves": " ".join(_names(game.record.board, game.record.moves)),
    }


def _decode_game(fields: Fields) -> FinishedGame:
    game = _replayed(fields, field(fields, "moves", str).split())
    resigned = None if fields.get("resigned") is None else Player(fields["resigned"])
    if game.is_game_over == bool(resigned):
        raise ValueError(sentence("its moves do not finish the game"))
    if fields["version"] == 1:
        pairing = Pairing.of(field(fields, "x", str), field(fields, "o", str), first=None)
    else:
        pairing = _decode_pairing(fields)
    record = replace(Match(game, pairing, seed=0).record, given=_decode_given(fields, game))
    return FinishedGame(record, pairing, read_date(fields["ended"]), resigned)


def _decode_given(fields: Fields, game: TicTacToeService) -> int:
    given = field({"given": 0} | fields, "given", int)
    if not 0 <= given <= len(game.moves) - game.is_game_over:
        raise ValueError(sentence("it starts after its last move"))
    return given


def _encode_board(board: Board) -> Fields:
    return {"board": board.size, "rules": board.rules.name}


def _encode_pairing(pairing: Pairing) -> Fields:
    return {"x": asdict(pairing.x), "o": asdict(pairing.o), "first": pairing.first}


def _decode_pairing(fields: Fields) -> Pairing:
    first = None if fields["first"] is None else Player(fields["first"])
    return Pairing(_decode_seat(fields["x"]), _decode_seat(fields["o"]), first)


def _decode_seat(fields: Fields) -> Seat:
    usual = asdict(Seat())
    seat = Seat(**{name: field(usual | fields, name, type(usual[name])) for name in usual})
    known = seat.kind in SEAT_KINDS and re.fullmatch(PLAYER_ID, seat.player)
    if not (known and 0 <= seat.strength < 99):
        raise ValueError(sentence("it does not name two known players"))
    return seat


def _names(board: Board, cells: Iterable[int]) -> list[str]:
    return [cell_name(board, cell) for cell in cells]


def _replayed(fields: Fields, moves: list[str]) -> TicTacToeService:
    rules = field(fields, "rules", str) if fields["version"] > 2 else "classic"
    game = TicTacToeService(field(fields, "board", str), rules)
    for move in moves:
        game.make_move(move)
    return game


def read_date(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone()
    except (OSError, OverflowError, ValueError) as error:
        raise ValueError(sentence("its date is not a date")) from error


MATCH_FORMAT = Format("match", 5, _encode_match, _decode_match)
GAME_FORMAT = Format("game", 4, _encode_game, _decode_game)
