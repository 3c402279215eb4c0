"""The commands on what is stored: `stats`, `backup` and `restore`."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import OutputError, UsageError, report, warn, write_new_file
from game.match import describe_restored, person_name, player_label
from game.records import (
    SETTINGS_FILE,
    SETTINGS_FORMAT,
    Rivalry,
    counted_for,
    level_title,
    load_settings,
    open_records,
    read_backup,
)
from game.records.backup import back_up
from game.records.restore import identify, restore
from game.rules import VARIANTS, Board
from game.steps import finish
from game.storage import DataFolder, UnusableFileError, data_path
from game.words import plural, sentence


def show_stats(options: Namespace) -> None:
    records = open_records(DataFolder(data_path(), warn))
    players, lines = [], []
    for profile in records.profiles:
        games = sum(not game.pairing.is_watched for game in counted_for(profile.id, records.games))
        career = finish(records.career(profile.id))
        histories = {board: career.ratings[board] for board in VARIANTS}
        ratings = {board: rated[-1].rating for board, rated in histories.items() if rated}
        crowns = {board: list(levels) for board, levels in career.crowns.items() if levels}
        rivals = career.friends.rivalries()
        friends = [
            {
                "name": each.friend.name,
                "wins": each.wins,
                "draws": each.draws,
                "losses": each.losses,
            }
            for each in rivals
        ]
        players.append(
            {
                "name": profile.name,
                "games": games,
                "ratings": ratings,
                "crowns": crowns,
                "friends": friends,
            }
        )
        name = player_label(records.profiles, profile.id)
        lines.append(plural("{name}: {count:,} game", "{name}: {count:,} games", games, name=name))
        lines += [
            "  " + sentence("{board}: rated {rating}", board=VARIANTS[key].title(), rating=each)
            for key, each in ratings.items()
        ]
        lines += ["  " + _describe_crowns(VARIANTS[key], each) for key, each in crowns.items()]
        lines += ["  " + _describe_friend(each) for each in rivals]
    report(options.json, {"players": players}, "\n".join(lines))


def _describe_crowns(board: Board, levels: list[str]) -> str:
    names = ", ".join(level_title(level, board) for level in levels)
    return sentence("{board}: crowned against {levels}", board=board.title(), levels=names)


def _describe_friend(record: Rivalry) -> str:
    return sentence(
        "Against {name}: won {wins}, drawn {draws}, lost {losses}",
        name=person_name(record.friend),
        wins=record.wins,
        draws=record.draws,
        losses=record.losses,
    )


def write_backup(options: Namespace) -> None:
    content = finish(back_up(open_records(DataFolder(data_path(), warn))))
    write_new_file(options.file, content)
    text = sentence("The backup is saved as {path}.", path=options.file)
    report(options.json, {"file": options.file}, text)


def restore_backup(options: Namespace) -> None:
    folder = DataFolder(data_path(), warn)
    try:
        backup = finish(read_backup(Path(options.file)))
    except UnusableFileError as error:
        raise UsageError(sentence("{path}: {why}", path=options.file, why=error)) from error
    records = open_records(folder)
    settings = load_settings(folder)
    identified = finish(identify(records, backup, records.profiles[settings.player].id))
    apart = 0 if options.same_person else len({each.theirs for each in identified.doubts})
    if options.same_person:
        identified = identified.agreeing()
    restored = finish(restore(records, backup, identified))
    if restored.settings:
        folder.save(SETTINGS_FILE, SETTINGS_FORMAT, settings.choosing(**restored.settings))
    if not restored.is_saved:
        raise OutputError(sentence("the backup is not wholly restored; it is safe to try again"))
    lines = [describe_restored(restored.games)]
    if apart:
        lines.append(
            plural(
                "{count} of its players may be someone who plays here, and is kept apart.",
                "{count} of its players may be people who play here, and are kept apart.",
                apart,
            )
        )
    report(options.json, {"games": restored.games, "kept_apart": apart}, "\n".join(lines))
