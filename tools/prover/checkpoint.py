"""Surveys kept on disk. The search is repeatable, so they soon bring it back to where it was."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tools.prover.survey import Candidate
from tools.prover.tree import Survey

_SURVEYS_PER_SAVE = 1000


@contextmanager
def checkpointed(survey: Survey, path: Path) -> Iterator[Survey]:
    """A `survey` that remembers. Ctrl-C loses nothing, and a kill a few seconds' work."""

    def remembering(x: int, o: int) -> list[Candidate] | None:
        position = f"{x:x}/{o:x}"
        if row := database.execute(
            "SELECT result FROM surveys WHERE position = ?", [position]
        ).fetchone():
            rows = json.loads(row[0])
            return None if rows is None else [Candidate(*fields) for fields in rows]
        result = survey(x, o)
        database.execute("INSERT INTO surveys VALUES (?, ?)", [position, json.dumps(result)])
        if database.total_changes % _SURVEYS_PER_SAVE == 0:
            database.commit()
        return result

    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS surveys (position TEXT PRIMARY KEY, result TEXT)"
        )
        try:
            yield remembering
        finally:
            database.commit()
