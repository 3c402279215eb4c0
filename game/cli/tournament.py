"""Play everyone against everyone, bots included, and rate them."""

import glob
import os
import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arena import prepare_players
from game.cli.bot_options import BOT_HELP, add_time_limit, read_player, report_forfeits
from game.cli.options import (
    MAX_GAMES,
    UsageError,
    add_board,
    add_games,
    add_seed,
    board_fields,
    board_of,
)
from game.cli.output import OutputError, progress, report
from game.players.seats import is_bot_file
from game.players.strategies import STRATEGY_NAMES, strategy_name
from game.rules.board import Board
from game.rules.game_text import write_game
from game.rules.record import GameRecord
from game.words import ENGLISH, language, number_text, plural, sentence, speaking

if TYPE_CHECKING:
    from game.bots.bouts import Game
    from game.bots.standings import CrossTable, Standing

_MOST_PLAYERS = 100


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players", metavar="WHO", nargs="+", help=f"{', '.join(STRATEGY_NAMES)}, {BOT_HELP}"
    )
    add_board(parser)
    add_games(parser, default=100, what="how many games for each pair")
    add_seed(parser)
    add_time_limit(parser)
    parser.add_argument(
        "--save", metavar="FOLDER", type=Path, help="a new folder for the games, to review them"
    )


def run(options: Namespace) -> int:
    # Imported here because the window does not need them.
    from game.bots.bouts import Meeting, entrants_of
    from game.bots.standings import CrossTable
    from game.cli.contest import play_bouts

    board, players = board_of(options), _players(options.players)
    pairs = list(combinations(entrants := entrants_of(players), 2))
    if (games := len(pairs) * options.games) > MAX_GAMES:
        blanks = {"games": games, "most": MAX_GAMES}
        raise UsageError(sentence("that is {games:,} games, and the most is {most:,}", **blanks))
    seed = prepare_players(board, players, options.seed)
    if options.save:
        _make_empty(options.save)
    meeting = Meeting(board, options.games, seed, options.time_limit, alternating=True)
    table, faults = CrossTable(entrants), Counter[str]()
    # A saved game holds the cause of a forfeit, and is the same in every language.
    spoken = language()
    with progress(games, "games") as advance, speaking(ENGLISH if options.save else spoken):
        for game in play_bouts([bout for pair in pairs for bout in meeting.bouts(*pair)]):
            table.add(game)
            if game.forfeit:
                faults[game.forfeit] += 1
            if options.save and game.moves:
                with speaking(spoken):
                    _save(options.save, board, game, len(str(options.games)))
            advance(1)
    standings = table.standings()
    fields = board_fields(board) | {"seed": seed, "games": games}
    fields["standings"] = [_fields(row, standings, table) for row in standings]
    fields["forfeits"] = report_forfeits(faults)
    title = plural(
        "{count} game for each pair on {board}, seed {seed}",
        "{count:,} games for each pair on {board}, seed {seed}",
        options.games,
        board=board.name,
        seed=seed,
    )
    key = sentence("A numbered column has each row's score against that player, in percent.")
    report(options.json, fields, "\n".join([title, *_rows(standings, table), key]))
    return 0


def _players(words: Sequence[str]) -> list[str]:
    try:
        players = [read_player(who, strategy_name) for word in words for who in _expanded(word)]
    except ValueError as error:
        raise UsageError(str(error)) from error
    if not 2 <= len(players) <= _MOST_PLAYERS:
        blanks = {"most": _MOST_PLAYERS, "count": len(players)}
        raise UsageError(sentence("a tournament has 2 to {most} players, not {count}", **blanks))
    return players


def _expanded(word: str) -> list[str]:
    """Windows leaves a pattern such as bots/*.py for the program to expand."""
    if os.path.lexists(word) or not re.search(r"[*?[]", word):
        return [word]
    found = glob.glob(os.path.expanduser(word))  # noqa: PTH111, PTH207 (it may be absolute)
    if files := sorted(filter(is_bot_file, found)):
        return files
    raise ValueError(sentence("no .py file matches {pattern}", pattern=word))


def _make_empty(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise UsageError(sentence("{folder} is not empty; name a new folder", folder=folder))
    except OSError as error:
        raise UsageError(_unsaved(folder, error)) from error


def _save(folder: Path, board: Board, game: "Game", digits: int) -> None:
    """In a folder for the pair, under a name that tells the result."""
    pair = "-v-".join(
        f"{each.number + 1:02}-" + re.sub(r"\W+", "-", Path(each.who).stem)[:30]
        for each in sorted((game.x, game.o))
    )
    result = f"{game.winner}-wins" if game.winner else "draw"
    file = (
        folder / pair / f"{game.number + 1:0{digits}}-{result}{'-forfeit' * bool(game.forfeit)}.txt"
    )
    text = write_game(GameRecord(board, game.moves, game.x.name, game.o.name))
    try:
        file.parent.mkdir(exist_ok=True)
        file.write_text(text + f"# {game.forfeit}\n" * bool(game.forfeit), "utf-8", "replace")
    except OSError as error:
        raise OutputError(_unsaved(folder, error)) from error


def _unsaved(folder: Path, error: OSError) -> str:
    return sentence("games cannot be saved in {folder}: {why}", folder=folder, why=error.strerror)


def _fields(row: "Standing", rows: list["Standing"], table: "CrossTable") -> dict[str, object]:
    return {
        "name": row.entrant.name,
        "score": row.tally.score,
        **dict(zip(("wins", "draws", "losses"), row.tally.counts, strict=True)),
        "rating": row.rating,
        "rating_interval": row.interval,
        "against": [table.score(row.entrant, other.entrant) for other in rows],
    }


def _rows(standings: list["Standing"], table: "CrossTable") -> list[str]:
    places = [str(place + 1) for place in range(len(standings))]
    headings = sentence("Player"), sentence("Score"), sentence("Rating"), sentence("95% interval")
    rows = [["", *headings, *places]]
    for place, (entrant, tally, rating, (low, high)) in zip(places, standings, strict=True):
        scores = (table.score(entrant, other.entrant) for other in standings)
        against = ("-" if score is None else f"{100 * score:.0f}" for score in scores)
        interval = sentence("{low} to {high}", low=low, high=high)
        rows.append(
            [place, entrant.name, number_text(tally.score, ".1%"), str(rating), interval, *against]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text.ljust(widths[n]) if n == 1 else text.rjust(widths[n]) for n, text in enumerate(row)
        )
        for row in rows
    ]
