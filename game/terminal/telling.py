"""What the terminal says of a match as a whole."""

from game.describing.moves import describe_turn
from game.play.match import Match
from game.play.results import load_results
from game.play.wording import board_title, describe_result, is_you, seat_name
from game.ratings.summary import after_game
from game.rules.position import Player
from game.storage.folder import DataFolder
from game.terminal.commands import Command
from game.words import sentence


def players(match: Match) -> str:
    pairing, board = match.pairing, match.position.board
    seats = [
        sentence("You play {side}.", side=side)
        if is_you(pairing, side)
        else sentence("{name} plays {side}.", name=seat_name(pairing, side, board), side=side)
        for side in Player
    ]
    return " ".join([f"{board_title(board)}.", *seats])


def state(match: Match, folder: DataFolder) -> str:
    """Whose turn it is, or the result and what follows from it."""
    position, pairing = match.position, match.pairing
    lines = [describe_turn(position, pairing)]
    if side := match.resigned:
        lines = [sentence("{name} forfeits", name=seat_name(pairing, side, position.board))]
    if match.is_over:
        lines += [describe_result(pairing, match.winner, position.board), rating(match, folder)]
        lines += [] if pairing.is_watched else [what_next()]
    elif position.is_dead:
        lines += [sentence("Nobody can win now. Type {new} to call it a draw.", new=Command.NEW)]
    return "\n".join(filter(None, lines))


def rating(match: Match, folder: DataFolder) -> str:
    """What a finished game did to the player's rating. Empty if it was not rated."""
    side = match.pairing.rated_side
    if not (side and match.is_rated):
        return ""
    results = load_results(folder, match.pairing.seat(side).player, match.position.board.name)
    return after_game(results, match.game_id)


def now_practice(match: Match) -> str:
    if match.has_ended:
        return sentence("Playing on is practice. Your rating keeps this game's first ending.")
    return sentence("This game is now practice, and is not rated.")


def what_next() -> str:
    words = {"new": Command.NEW, "undo": Command.UNDO, "quit": Command.QUIT}
    return sentence("The game is over. Type {new}, {undo} or {quit}.", **words)
