"""The player's data folder, where trouble is reported and never stops play."""

import os
import platform
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.storage.files import FileFormat, UnusableFileError, describe, set_aside
from game.storage.system import in_browser, locked, real_path, retry_while_held
from game.version import VERSION
from game.words import sentence

T = TypeVar("T")


class DataPathError(ValueError):
    """TICTACTOE_HOME names no folder."""


def data_path() -> Path:
    """The data folder: TICTACTOE_HOME, or else the platform's place for a user's data."""
    if home := os.environ.get("TICTACTOE_HOME"):
        try:
            return Path(home).expanduser().absolute()
        except RuntimeError:
            why = sentence("TICTACTOE_HOME is {path}, but there is no such home folder", path=home)
            raise DataPathError(why) from None
    # Imported here so that the rules and the levels need nothing beyond Python.
    from platformdirs import user_data_path

    return user_data_path("tictactoe", appauthor=False)


class DataFolder:
    """Loads and saves files by name, and tells `report` what went wrong in a player's words."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.is_persistent = True
        """False while a browser refuses to store the folder, which is then only in memory."""
        self.report = report
        self.failures = 0
        """How many saves have failed or been withheld."""
        self._failing = self._withheld = False
        self._left_alone: dict[str, Exception] = {}
        """Files that are there but did not load, and so must not be overwritten."""

    @property
    def is_saving(self) -> bool:
        """Whether the latest save will still be there at the next start."""
        return self.is_persistent and not (self._failing or self._withheld)

    def was_unreadable(self, name: str) -> bool:
        """Whether the system refused the latest `load` of this file. Another may succeed."""
        return isinstance(self._left_alone.get(name), OSError)

    def load(self, name: str, format_: FileFormat[T]) -> T | None:
        """Read a file, or return None if it is missing, unusable or unreadable.

        An unusable file is renamed. An unreadable one may be healthy, so it stays, and cannot be
        saved until it has loaded.
        """
        reported = self._left_alone.pop(name, None)
        try:
            return format_.read(self.path / name)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, UnusableFileError) as error:
            notice = self._keep(name, error)
        if not (reported and name in self._left_alone):
            self.report(notice)
        return None

    def save(self, name: str, format_: FileFormat[T], value: T) -> bool:
        """Write a file, or return False. A run of failures is reported once."""
        if self._withholds(name):
            return False
        try:
            format_.write(self.path / name, value)
        except OSError as error:
            self._cannot_save(error)
        else:
            self._failing = False
        return not self._failing

    def update(
        self, name: str, format_: FileFormat[T], change: Callable[[T | None], T]
    ) -> T | None:
        """Load, change and save a file while other copies wait. Returns what was saved, if any."""

        def rewrite() -> T | None:
            stored = self.load(name, format_)
            if self._withholds(name):
                return None
            changed = change(stored)
            return changed if self.save(name, format_, changed) else None

        return self.exclusively(name, rewrite)

    def exclusively(self, name: str, action: Callable[[], T]) -> T | None:
        """Run `action` while other copies wait for this name. None if the lock cannot be had."""
        try:
            with locked(self.path / name):
                return action()
        except OSError as error:
            self._cannot_save(error)
            return None

    def state_of(self, name: str) -> tuple[int, ...]:
        """Something that changes whenever the file is written."""
        try:
            status = (self.path / name).stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def delete(self, name: str) -> None:
        self._left_alone.pop(name, None)
        try:
            retry_while_held(self.path / name, partial((self.path / name).unlink, missing_ok=True))
        except OSError as error:
            self._cannot_save(error)

    def delete_folder(self, folder: str) -> None:
        for name in self.names_in(folder):
            self.delete(f"{folder}/{name}")
        self.delete_if_empty(folder)

    def delete_if_empty(self, folder: str) -> None:
        with suppress(OSError):
            (self.path / folder).rmdir()

    def set_aside(self, name: str, error: UnusableFileError) -> None:
        """Keep a file that is partly damaged under another name, and report it."""
        self.report(self._keep(name, error))

    def names_in(self, folder: str) -> list[str]:
        try:
            return os.listdir(self.path / folder)  # noqa: PTH208 (only the names are wanted)
        except OSError:
            return []

    def _withholds(self, name: str) -> bool:
        self._withheld = name in self._left_alone
        self.failures += self._withheld
        return self._withheld

    def _keep(self, name: str, error: OSError | UnusableFileError) -> str:
        """Put a file that did not load out of harm's way, and return a notice of that."""
        path = self.path / name
        shown = path.name if in_browser() else real_path(path)
        blanks = {"name": shown, "problem": describe(error)}
        if isinstance(error, UnusableFileError):
            with suppress(OSError):
                kept = set_aside(path).name
                # Translators: {name} is a file, and {problem} a whole sentence about it.
                return sentence("{name}: {problem} It is kept as {kept}.", kept=kept, **blanks)
        self._left_alone[name] = error
        return sentence("{name}: {problem} It is left as it is.", **blanks)

    def _cannot_save(self, error: OSError) -> None:
        if not self._failing:
            # filelock's timeout is the one error that does not come from the system.
            cause = error.strerror or sentence("another copy of the game is holding it")
            self.report(
                sentence(
                    "Nothing can be saved in this browser ({cause}). You can still play.",
                    cause=cause,
                )
                if in_browser()
                else sentence(
                    "Nothing can be saved in {folder} ({cause}). You can still play.",
                    folder=real_path(self.path),
                    cause=cause,
                )
            )
        self._failing = True
        self.failures += 1


def log_error(
    error: BaseException, folder: Path, download: Callable[[Path], None] | None = None
) -> str:
    """Append the error to a log, and say in a sentence where that is."""
    when, log = datetime.now().astimezone().isoformat(timespec="seconds"), folder / "errors.log"
    heading = f"{when}: version {VERSION}, Python {platform.python_version()}, {platform.system()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{heading}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return sentence("No log could be written. The error was {error}", error=repr(error))
    if download:
        download(log)
        return sentence("The details are in {name}, in your downloads.", name=log.name)
    return sentence("The details are in {path}", path=real_path(log))
