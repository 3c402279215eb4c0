"""What a player is told of boards, seats and results."""

from collections.abc import Iterable

from game.records import Game, Profile, Rivalry, level_title
from game.rules import Board, Player
from game.seats import Pairing, Seat
from game.words import Phrase, plural, sentence

_TITLES = {
    "bot": Phrase("Bot"),
    "human": Phrase("Human"),
    "rival": Phrase("Rival"),
    "menace": "MENACE",
    "self-taught": Phrase("Self-taught"),
}
_DESCRIPTIONS = {
    "human": Phrase("You, or a friend at the same screen."),
    "random": Phrase("Plays anywhere at all."),
    "beginner": Phrase("Just learning, and misses a lot."),
    "easy": Phrase("Sees plain lines, but overlooks forks."),
    "medium": Phrase("Sees most lines, but does not plan far."),
    "hard": Phrase("Sets traps, and seldom slips."),
    "rival": Phrase("Adjusts between games, to stay close to you."),
    "menace": Phrase("Beads in matchboxes."),
    "self-taught": Phrase("Learns by playing."),
}


def player_title(kind: str, board: Board) -> str:
    return str(_TITLES.get(kind) or level_title(kind, board))


def seat_description(seat: Seat, board: Board) -> str:
    if seat.kind == "perfect":
        return board.describe_top_level()
    return str(_DESCRIPTIONS[seat.kind])


def describe_level(level: str, board: Board) -> str:
    name, about = player_title(level, board), seat_description(Seat(level), board)
    return sentence("{name}: {description}", name=name, description=about)


def person_name(seat: Seat) -> str:
    """With no name, a player here is Player 1, and their guest is Player 2."""
    if seat.name or seat.is_remote:
        return seat.name or sentence("Friend")
    # A person in a game that was read from text may be anyone.
    return _numbered("", 1 if seat.has_profile else 2) if seat.player else sentence("Player")


def _numbered(name: str, number: object) -> str:
    # Translators: tells two like seats apart, as in "Player 1" or "Easy X".
    return sentence("{name} {number}", name=name or sentence("Player"), number=number)


def player_label(profiles: Iterable[Profile], player: str, current: str = "") -> str:
    """A name that tells a player from the others, even if a restore has brought in a namesake."""
    names = {profile.id: profile.name for profile in profiles}
    if not (name := names[player]):
        unnamed = sorted(
            (each for each in names if not names[each]), key=lambda each: each != current
        )
        place = unnamed.index(player)
        return _numbered("", place + 2 if place else 1)  # Player 2 is the guest.
    alone = [each.casefold() for each in names.values()].count(name.casefold()) == 1
    return name if alone else _numbered(name, list(names).index(player) + 1)


def score_text(one: int, other: int) -> str:
    return f"{one}\N{EN DASH}{other}"


def describe_rivalry(record: Rivalry) -> str:
    score = score_text(record.wins, record.losses)
    # Translators: your wins and then your friend's, as in "4-2 with Ben".
    return sentence("{score} with {name}", score=score, name=person_name(record.friend))


def describe_restored(games: int) -> str:
    return plural(
        "The backup is restored, adding {count:,} game.",
        "The backup is restored, adding {count:,} games.",
        games,
    )


def seat_name(pairing: Pairing, side: Player, board: Board) -> str:
    """Seats that are alike are numbered, so that each keeps its name when they swap sides."""
    name = _own_name(pairing.seat(side), board)
    if not _are_alike(pairing, board):
        return name
    number = side if pairing.first is None else 1 + (side is not pairing.first)
    return _numbered(pairing.seat(side).name if pairing.seat(side).is_person else name, number)


def _own_name(seat: Seat, board: Board) -> str:
    return person_name(seat) if seat.is_person else seat.name or player_title(seat.kind, board)


def _are_alike(pairing: Pairing, board: Board) -> bool:
    return _own_name(pairing.x, board) == _own_name(pairing.o, board)


def is_you(pairing: Pairing, side: Player) -> bool:
    """Whether a sentence may say "you" to this side. Its name is still Player 1."""
    seat, other = pairing.seat(side), pairing.seat(side.opponent)
    return seat.has_profile and (other.is_remote or not (other.is_person or seat.name))


def describe_pairing(pairing: Pairing, board: Board) -> str:
    x, o = (seat_name(pairing, side, board) for side in Player)
    if _are_alike(pairing, board) and pairing.first is None:
        # Translators: two names; "v" is versus.
        return sentence("{x} v {o}", x=x, o=o)
    return sentence("{x} (X) v {o} (O)", x=x, o=o)


def describe_game(game: Game) -> str:
    players = describe_pairing(game.pairing, game.board)
    return sentence("{players}, {length}", players=players, length=describe_length(game))


def describe_length(game: Game) -> str:
    count = len(game.moves)
    if game.on_time:
        return plural("{count} move, out of time", "{count} moves, out of time", count)
    if game.resigned:
        return plural("{count} move, resigned", "{count} moves, resigned", count)
    return plural("{count} move", "{count} moves", count)


def describe_wait(game: Game) -> str:
    """What is due in a game by message."""
    if game.is_unsent:
        return sentence("Not sent yet")
    if game.is_over:
        return describe_result(game.pairing, game.winner, game.board)
    if game.awaits_person:
        return sentence("Your move")
    name = game.pairing.seat(game.position.to_move).name
    return sentence("Waiting for {name}", name=name) if name else sentence("Awaiting a reply")


def describe_cost_of_help(game: Game) -> str:
    """What a hint or an undo would do to a rated game."""
    if game.position.is_dead:
        return sentence("Nobody can win it now, so it counts as a draw.")
    return sentence(
        "A hint or an undo gives up this rated game. It counts as a loss, and you can play on "
        "as practice."
    )


def describe_resignation(game: Game, name: str = "") -> str:
    """Who lost before the game's end, if anyone did, and how. They may be given another `name`."""
    if not (side := game.resigned):
        return ""
    if is_you(game.pairing, side):
        return sentence("You ran out of time.") if game.on_time else sentence("You resigned.")
    name = name or seat_name(game.pairing, side, game.board)
    if game.on_time:
        return sentence("{name} ran out of time.", name=name)
    if game.is_forfeit:
        return sentence("{name} forfeits", name=name)
    return sentence("{name} resigned.", name=name)


def describe_result(pairing: Pairing, winner: Player | None, board: Board) -> str:
    if winner is None:
        return sentence("A draw")
    if is_you(pairing, winner):
        return sentence("You win!")
    return sentence("{name} wins", name=seat_name(pairing, winner, board))
