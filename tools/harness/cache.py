"""Folders and answers that are slow to make, and so are made once."""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")


def cached_folder(folder: Path, recipe: object, make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled. It is made again if `recipe` changed or it was cut short."""
    stamp = folder.with_name(f"{folder.name}.done")
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not (folder.is_dir() and stamp.exists() and stamp.read_text() == digest):
        print(f"Preparing {folder.name}, once", flush=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest)
    return folder


@contextmanager
def remembered(answer: Callable[..., T], path: Path) -> Iterator[Callable[..., T]]:
    """A function that keeps its answers in a file, as JSON, so that a long run can resume."""

    def remembering(*arguments: object) -> T:
        question = " ".join(map(str, arguments))
        query = "SELECT answer FROM answers WHERE question = ?"
        if row := database.execute(query, [question]).fetchone():
            return cast(T, json.loads(row[0]))
        result = answer(*arguments)
        database.execute("REPLACE INTO answers VALUES (?, ?)", [question, json.dumps(result)])
        return result

    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS answers (question PRIMARY KEY, answer TEXT)")
        yield remembering
