"""A player's results against the levels and Rival, in the order of play.

They are kept apart from the history, so that undoing or deleting a game changes no rating.
"""

from datetime import timezone
from typing import Any

from game.play.formats import read_date
from game.play.profiles import own_file
from game.ratings.result import Result
from game.storage.files import Fields, Format
from game.storage.folder import DataFolder
from game.words import sentence

RESULTS_FILE = "results.json"
_KINDS = [str, str, str, float, float, bool, str]


def _encode(results: list[Result]) -> Fields:
    rows = [
        [*each[:3], float(each.strength), float(each.score), each.rated, _date(each)]
        for each in results
    ]
    return {"results": rows}


def _date(result: Result) -> str:
    return result.ended.astimezone(timezone.utc).isoformat(timespec="seconds")


def _decode_row(row: list[Any]) -> Result:
    game_id, board, opponent, strength, score, rated, ended = row
    if list(map(type, row)) != _KINDS or score not in (0, 0.5, 1) or not 0 <= strength < 99:
        raise ValueError(sentence("a result in it is impossible"))
    return Result(game_id, board, opponent, strength, score, rated, read_date(ended))


RESULTS_FORMAT = Format[list[Result]](
    "results", 1, _encode, lambda fields: list(map(_decode_row, fields["results"]))
)


def load_results(folder: DataFolder, player: str, board: str | None = None) -> list[Result]:
    results = folder.load(own_file(player, RESULTS_FILE), RESULTS_FORMAT) or []
    return [result for result in results if board in (None, result.board)]


def add_results(folder: DataFolder, player: str, results: list[Result]) -> None:
    """A game that has a result already keeps it."""

    def add(stored: list[Result] | None) -> list[Result]:
        known = {result.game_id for result in stored or ()}
        return (stored or []) + [result for result in results if result.game_id not in known]

    folder.update(own_file(player, RESULTS_FILE), RESULTS_FORMAT, add)
