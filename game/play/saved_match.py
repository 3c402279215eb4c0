"""The match in progress, stored as its players and moves and restored by replaying them."""

from game.play.match import Match, Score, players_of
from game.rules.notation import cell_name
from game.service import TicTacToeService
from game.storage.files import Fields, Format, field

MATCH_FILE = "game.json"


def _encode(match: Match) -> Fields:
    board = match.position.board
    return {
        "board": board.name,
        "seats": list(match.seats),
        "swapped": match.swapped,
        "seed": match.seed,
        "began": match.began,
        "game_number": match.game_number,
        "earlier_score": list(match.earlier_score),
        "moves": [cell_name(board, cell) for cell in match.game.moves],
        "undone": [cell_name(board, cell) for cell in match.game.undone_moves],
    }


def _decode(fields: Fields) -> Match:
    game = TicTacToeService(field(fields, "board", str))
    undone = field(fields, "undone", list)
    for move in field(fields, "moves", list) + undone:
        game.make_move(move)
    for _ in undone:
        game.undo()
    seats = field(fields, "seats", list)
    if len(seats) != 2 or not all(seat in players_of(game.position.board) for seat in seats):
        raise ValueError("it does not name two known players")
    score = field(fields, "earlier_score", list)
    if len(score) != 3 or not all(type(count) is int and count >= 0 for count in score):
        raise ValueError("its score is not three counts")
    return Match(
        game,
        (seats[0], seats[1]),
        field(fields, "seed", int),
        field(fields, "swapped", bool),
        field(fields, "game_number", int),
        Score(*score),
        field(fields, "began", int) if "began" in fields else 0,
    )


MATCH_FORMAT = Format("match", 1, _encode, _decode)
