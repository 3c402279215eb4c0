"""The commands in which AIs play each other: `arena` for two, and `tournament` for many."""

import glob
import os
import re
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from math import ceil
from pathlib import Path
from random import Random

from game.ai import Tally, draw_seed, is_bot_file, play_games
from game.ai.bots.process import Printout, close_all
from game.ai.bots.tournament import (
    Bout,
    BoutGame,
    BoutSettings,
    CrossTable,
    Standing,
    entrants_of,
    pairs_of,
)
from game.ai.learning.store import file_name, state_format
from game.ai.learning.strategies import LEARNER_NAMES, create_strategy, strategy_name
from game.cli.options import MAX_GAMES, board_for, or_bot
from game.cli.output import (
    OutputError,
    UsageError,
    as_usage_error,
    board_fields,
    progress,
    report,
    warn,
)
from game.cli.projector import games_shown, projector_page
from game.rules import Board, GameRecord
from game.rules.game_text import write_game
from game.storage import DataFolder, data_path
from game.words import ENGLISH, language, number_text, plural, sentence, speaking
from game.worker import spread, spread_parts, usable_cores

# Each batch makes its strategies anew, which may read a file; but progress shows only between them.
_USUAL_BATCHES = 200
_LARGEST_BATCH = 500
_SECONDS_WORTH_SHARING = 0.5
_SEEDS_DRAWN_FROM = 1_000_000
_MOST_PLAYERS = 100


@dataclass(frozen=True)
class Contest:
    """Games between two strategies, in batches that do not depend on the number of cores."""

    board: Board
    x: str
    o: str
    games: int
    seed: int

    def results(self, cores: int) -> Iterator[Tally]:
        """X's results, batch by batch. Workers start only if the rest would take long here."""
        batches = range(self._batch_count)
        started = time.monotonic()
        for number in batches:
            yield self._play(number)
            rest = batches[number + 1 :]
            seconds_left = (time.monotonic() - started) / (number + 1) * len(rest)
            workers = min(cores, len(rest))
            if workers > 1 and seconds_left >= _SECONDS_WORTH_SHARING:
                yield from spread(self._play, rest, workers)
                return

    @property
    def _batch_count(self) -> int:
        return max(min(self.games, _USUAL_BATCHES), ceil(self.games / _LARGEST_BATCH))

    def _play(self, number: int) -> Tally:
        rng = Random(f"{self.seed}/{number}")
        x, o = (create_strategy(name, draw_seed(rng)) for name in (self.x, self.o))
        return play_games(self.board, x, o, len(range(number, self.games, self._batch_count)))


def play_bouts(bouts: Sequence[Bout], faults: Counter[str]) -> Generator[BoutGame, None, None]:
    """Give the bouts' games, in no fixed order.

    On the way, what the bots print is shown, and each forfeit's cause is counted in `faults`.
    """
    cores, printout = min(usable_cores(), len(bouts)), Printout()
    alone = chain.from_iterable(map(Bout.play, bouts))
    try:
        for game in spread_parts(Bout.play, bouts, cores) if cores > 1 else alone:
            for file, line in game.printed:
                printout.show(file, line)
            if game.forfeit:
                faults[game.forfeit] += 1
            yield game
    finally:
        close_all()


def run_arena(options: Namespace) -> None:
    players = options.x, options.o
    board = board_for(options, *players)
    seed, tally, faults = _prepare(board, players, options.seed), Tally(), Counter[str]()
    if any(map(is_bot_file, players)):
        settings = BoutSettings(board, options.games, seed, options.time_limit, alternating=False)
        games = play_bouts(list(settings.bouts(*entrants_of(players))), faults)
        results: Iterator[Tally] = (game.tally for game in games)
    else:
        results = Contest(board, *players, options.games, seed).results(usable_cores())
    with progress(options.games, "games") as advance:
        for batch in results:
            tally += batch
            advance(batch.games)
    fields = {
        **board_fields(board),
        "x": options.x,
        "o": options.o,
        "seed": seed,
        "games": tally.games,
        "x_wins": tally.wins,
        "o_wins": tally.losses,
        "draws": tally.draws,
        "x_score": tally.score,
        "x_score_interval": tally.interval,
        "forfeits": _report_forfeits(faults),
    }
    report(options.json, fields, _arena_table(fields | {"board": board.name}, tally))


def _prepare(board: Board, players: Sequence[str], seed: int | None) -> int:
    """Get ready to play, and return the seed, which is drawn if none was given."""
    # A learner's damaged file is set aside before the workers start, so that it gets one warning.
    for name in set(players).intersection(LEARNER_NAMES):
        DataFolder(data_path(), warn).load(file_name(name, board), state_format(name, board))
    return Random().randrange(_SEEDS_DRAWN_FROM) if seed is None else seed


def _report_forfeits(faults: Counter[str]) -> list[dict[str, object]]:
    """Warn once for each line at fault, and return the same for --json."""
    by_place: dict[str, tuple[str, int]] = {}
    for message in sorted(faults):
        place = message.partition(": ")[0]
        first, games = by_place.get(place, (message, 0))
        by_place[place] = first, games + faults[message]
    for message, games in by_place.values():
        warn(
            plural(
                "{fault} ({count} game forfeited)",
                "{fault} ({count:,} games forfeited)",
                games,
                fault=message,
            )
        )
    return [{"message": message, "games": games} for message, games in by_place.values()]


def _arena_table(fields: Mapping[str, object], tally: Tally) -> str:
    counts = {
        sentence("X ({x}) wins", **fields): tally.wins,
        sentence("O ({o}) wins", **fields): tally.losses,
        sentence("Draws"): tally.draws,
    }
    width = max(map(len, counts))
    rows = [
        f"{what:<{width}} {number_text(n):>10} {number_text(n / tally.games, '.1%'):>7}"
        for what, n in counts.items()
    ]
    blanks = {**fields, "low": tally.interval[0], "high": tally.interval[1]}
    title = plural(
        "{count} game on {board}, seed {seed}",
        "{count:,} games on {board}, seed {seed}",
        tally.games,
        **blanks,
    )
    score = sentence(
        "X scores {x_score:.1%} (95% confidence interval: {low:.1%} to {high:.1%})", **blanks
    )
    return "\n".join([title, *rows, score])


def run_tournament(options: Namespace) -> None:
    players = _players(options.players)
    board = board_for(options, *players)
    pairs = pairs_of(entrants := entrants_of(players))
    if (games := len(pairs) * options.games) > MAX_GAMES:
        raise UsageError(
            sentence(
                "that is {games:,} games, and the most is {most:,}", games=games, most=MAX_GAMES
            )
        )
    seed = _prepare(board, players, options.seed)
    if options.save:
        _make_empty(options.save)
    settings = BoutSettings(board, options.games, seed, options.time_limit, alternating=True)
    bouts = [bout for pair in pairs for bout in settings.bouts(*pair)]
    table, faults, shown = CrossTable(entrants), Counter[str](), list[BoutGame]()
    # A saved game holds the cause of a forfeit, and is the same in every language.
    spoken = language()
    with (
        suppress(KeyboardInterrupt),  # The standings so far are printed first.
        progress(games, "games") as advance,
        speaking(ENGLISH if options.save else spoken),
        closing(play_bouts(bouts, faults)) as played,
    ):
        for game in played:
            table.add(game)
            if options.save and game.number < games_shown(len(pairs)):
                shown.append(game._replace(printed=()))
            if options.save and game.moves:
                with speaking(spoken):
                    _save(options.save, board, game, len(str(options.games)))
            advance(1)
    _report_standings(options, settings, table, faults, games, shown)
    if table.games < games:
        raise KeyboardInterrupt


def _report_standings(
    options: Namespace,
    settings: BoutSettings,
    table: CrossTable,
    faults: Counter[str],
    planned: int,
    shown: Sequence[BoutGame],
) -> None:
    standings, disqualified = table.standings(), [each.name for each in table.disqualified]
    fields = board_fields(settings.board) | {
        "seed": settings.seed,
        "games": table.games,
        "interrupted": table.games < planned,
        "standings": [_standing_fields(row, standings, table) for row in standings],
        "disqualified": disqualified,
        "forfeits": _report_forfeits(faults),
    }
    title = plural(
        "{count} game for each pair on {board}, seed {seed}",
        "{count:,} games for each pair on {board}, seed {seed}",
        settings.games,
        board=settings.board.name,
        seed=settings.seed,
    )
    key = sentence("A numbered column has each row's score against that player, in percent.")
    rows, notes = _standings_rows(standings, table), [key] if standings else []
    for name in disqualified:
        notes.append(
            sentence(
                "{name} made no move, so it is disqualified. Its games do not count.", name=name
            )
        )
    if table.games < planned:
        notes.append(
            sentence(
                "Stopped early. Games played: {played:,} of {planned:,}.",
                played=table.games,
                planned=planned,
            )
        )
    report(options.json, fields, "\n".join([title, *(_aligned(rows) if standings else ()), *notes]))
    if options.save:
        page = projector_page(settings.board, [title, *notes], standings, rows, shown)
        _write(options.save, options.save / "index.html", page)


@as_usage_error(ValueError)
def _players(words: Sequence[str]) -> list[str]:
    players = [or_bot(strategy_name)(who) for word in words for who in _expanded(word)]
    if not 2 <= len(players) <= _MOST_PLAYERS:
        raise UsageError(
            sentence(
                "a tournament has 2 to {most} players, not {count}",
                most=_MOST_PLAYERS,
                count=len(players),
            )
        )
    return players


def _expanded(word: str) -> list[str]:
    """The files that match a pattern such as bots/*.py, which Windows leaves to the program."""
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


def _save(folder: Path, board: Board, game: BoutGame, digits: int) -> None:
    """Save a game in a folder for the pair, under a name that tells the result."""
    pair = "-v-".join(
        f"{each.number + 1:02}-" + re.sub(r"\W+", "-", Path(each.who).stem)[:30]
        for each in sorted((game.x, game.o))
    )
    result = f"{game.winner}-wins" if game.winner else "draw"
    suffix, comment = ("-forfeit", f"# {game.forfeit}\n") if game.forfeit else ("", "")
    file = folder / pair / f"{game.number + 1:0{digits}}-{result}{suffix}.txt"
    gave_up = game.winner.opponent if game.winner and game.forfeit else None
    text = write_game(GameRecord(board, game.moves, game.x.name, game.o.name, resigned=gave_up))
    _write(folder, file, text + comment)


def _write(folder: Path, file: Path, text: str) -> None:
    try:
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, "utf-8", "replace")
    except OSError as error:
        raise OutputError(_unsaved(folder, error)) from error


def _unsaved(folder: Path, error: OSError) -> str:
    return sentence("games cannot be saved in {folder}: {why}", folder=folder, why=error.strerror)


def _standing_fields(row: Standing, rows: list[Standing], table: CrossTable) -> dict[str, object]:
    return {
        "name": row.entrant.name,
        "score": row.score,
        **dict(zip(("wins", "draws", "losses"), row.tally.counts, strict=True)),
        "rating": row.rating,
        "rating_interval": row.interval,
        "against": [table.score(row.entrant, other.entrant) for other in rows],
    }


def _standings_rows(standings: list[Standing], table: CrossTable) -> list[list[str]]:
    places = [str(place + 1) for place in range(len(standings))]
    headings = sentence("Player"), sentence("Score"), sentence("Rating"), sentence("95% interval")
    rows = [["", *headings, *places]]
    for place, row in zip(places, standings, strict=True):
        scores = (table.score(row.entrant, other.entrant) for other in standings)
        against = ("-" if score is None else f"{100 * score:.0f}" for score in scores)
        score = "-" if row.score is None else number_text(row.score, ".1%")
        rating = interval = "-"
        if row.interval:
            low, high = row.interval
            rating, interval = str(row.rating), sentence("{low} to {high}", low=low, high=high)
        rows.append([place, row.entrant.name, score, rating, interval, *against])
    return rows


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text.ljust(widths[n]) if n == 1 else text.rjust(widths[n]) for n, text in enumerate(row)
        )
        for row in rows
    ]
