"""The match that the options ask for, with the same people and language as in the window."""

from argparse import Namespace
from random import Random

from game.ai.strategy import draw_seed
from game.cli.options import UsageError, board_of, given_board
from game.cli.output import warn
from game.cli.window import check_seats
from game.play.match import Match, new_game
from game.play.profiles import Profiles
from game.play.runner import BotRunner, MatchRunner
from game.play.saved_matches import SavedMatches
from game.play.settings import FIRST_SETTINGS, SETTINGS_FILE, SETTINGS_FORMAT
from game.play.system_language import system_languages
from game.players.seats import HUMAN, BotSeat, Pairing, Seat, is_bot_file
from game.storage.folder import DataFolder, data_path
from game.words import sentence, set_language


def open_match(options: Namespace) -> tuple[MatchRunner, DataFolder]:
    folder = DataFolder(data_path(), warn)
    settings = folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or FIRST_SETTINGS
    if not options.json:
        set_language(options.language or "", settings.language, *system_languages())
    profiles, saved = Profiles(folder), SavedMatches(folder)
    player = profiles.seat(settings.player)
    if options.resume:
        match = _unfinished(saved, player, options)
        match.pairing = profiles.with_present_names(match.pairing)
        return MatchRunner(match, saved), folder
    board, kinds = board_of(options), (options.x or HUMAN, options.o or HUMAN)
    check_seats(board, *kinds)
    people = iter((player, profiles.friend_of(player, settings.friend)))
    x, o = (next(people) if kind == HUMAN else _ai_seat(kind) for kind in kinds)
    match = Match(new_game(board), Pairing(x, o), draw_seed(Random(options.seed)))
    return BotRunner(match) if match.pairing.has_bot else MatchRunner(match, saved), folder


def _ai_seat(who: str) -> Seat:
    return BotSeat.running(who) if is_bot_file(who) else Seat(who)


def _unfinished(saved: SavedMatches, player: Seat, options: Namespace) -> Match:
    board, kinds = given_board(options.size, options.rules), {options.x, options.o} - {None}
    for match in saved.of(player.player):
        x, o, _ = match.pairing
        # A rematch swaps the sides, so either order fits.
        fits = board in (None, match.position.board) and kinds <= {x.kind, o.kind}
        if fits and match.is_unfinished and not match.is_by_message:
            return match
    if board or kinds:
        raise UsageError(sentence("you have no unfinished game with that board and those players"))
    raise UsageError(sentence("you have no unfinished game to continue"))
