"""What a player is told of boards, seats and results."""

from game.players.seats import GUEST, Pairing, Seat
from game.rules.board import Board, boards_under
from game.rules.line_kinds import describe_win, line_caption
from game.rules.position import Player, Position
from game.rules.record import GameRecord
from game.rules.rule_sets import CLASSIC
from game.words import plural, sentence

_KINDS = {
    "human": ("Human", "You, or a friend at the same screen."),
    "random": ("Random", "Plays anywhere at all."),
    "beginner": ("Beginner", "Just learning, and misses a lot."),
    "easy": ("Easy", "Sees plain lines, but overlooks forks."),
    "medium": ("Medium", "Sees most lines, but does not plan far."),
    "hard": ("Hard", "Sets traps, and seldom slips."),
    "perfect": ("Perfect", "Never makes a mistake on this board."),
    "rival": ("Rival", "Adjusts between games, to stay close to you."),
    "menace": ("MENACE", "Beads in matchboxes."),
    "self-taught": ("Self-taught", "Learns by playing."),
}
_BLURBS = {
    "3x3": "The classic",
    "3x3x3": "Three layers",
    "4x4x4": "The real contest",
    "3x3x3-most-lines": "Every line scores",
    "4x4x4-gravity": "Drop beads on pegs",
}


def board_title(board: Board) -> str:
    """A classic game goes by its size, and another by its rules, with the size if that varies."""
    if board.rules is CLASSIC:
        return _size_title(board)
    if len(boards_under(board.rules.name)) == 1:
        return board.rules.title
    return sentence("{rules} {size}", rules=board.rules.title, size=_size_title(board))


def board_blurb(board: Board) -> str:
    """A few words to stand under the title."""
    return _BLURBS.get(board.name, _size_title(board))


def _size_title(board: Board) -> str:
    return board.size.replace("x", "\N{MULTIPLICATION SIGN}")


def player_title(kind: str) -> str:
    return _KINDS[kind][0]


def seat_description(seat: Seat, board: Board) -> str:
    if seat.kind == "perfect" and board.engine == "qubic":
        return "Proven to win as X; very strong as O."
    return _KINDS[seat.kind][1]


def person_name(seat: Seat) -> str:
    return seat.name or ("Guest" if seat.player == GUEST else "You")


def seat_name(pairing: Pairing, side: Player) -> str:
    """Seats that are alike are numbered, so that each keeps its name when they swap sides."""
    seat = pairing.seat(side)
    if not _are_alike(pairing, side):
        return seat.name or ("You" if seat.is_person else player_title(seat.kind))
    name = seat.name or ("Player" if seat.is_person else player_title(seat.kind))
    number = side if pairing.first is None else 1 + (side is not pairing.first)
    return sentence("{name} {number}", name=name, number=number)


def is_you(pairing: Pairing, side: Player) -> bool:
    return pairing.lone_person is side and not pairing.seat(side).name


def _are_alike(pairing: Pairing, side: Player) -> bool:
    seat, other = pairing.seat(side), pairing.seat(side.opponent)
    return seat.kind == other.kind and seat.name in ("", other.name)


def describe_pairing(pairing: Pairing) -> str:
    x, o = (seat_name(pairing, side) for side in Player)
    if _are_alike(pairing, Player.X) and pairing.first is None:
        return sentence("{x} v {o}", x=x, o=o)
    return sentence("{x} (X) v {o} (O)", x=x, o=o)


def describe_game(record: GameRecord, pairing: Pairing) -> str:
    return plural(
        "{players}, {count} move",
        "{players}, {count} moves",
        len(record.moves),
        players=describe_pairing(pairing),
    )


def describe_result(pairing: Pairing, winner: Player | None) -> str:
    if winner is None:
        return "A draw"
    if is_you(pairing, winner):
        return "You win!"
    return sentence("{name} wins", name=seat_name(pairing, winner))


def describe_ending(position: Position) -> str:
    lines = position.winning_lines
    if not lines:
        return "The board is full, and nobody has a line."
    if len(lines) > 1:
        return sentence(
            "{player} completes {count} lines with one move.",
            player=position.winner,
            count=len(lines),
        )
    return describe_win(position)


def ending_caption(position: Position) -> str:
    """A few words to stand under the result."""
    lines = position.winning_lines
    if len(lines) > 1:
        return sentence("{count} lines with one move", count=len(lines))
    return line_caption(position.board, lines[0]) if lines else "Evenly matched"
