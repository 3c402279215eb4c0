"""The buttons that back everything up and restore it. The work goes on if the screen is left."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING

from game.storage.files import describe
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import GAP
from game.ui.platform.host import FileRequest
from game.ui.platform.jobs import Job
from game.ui.shell.context import Context, Screen
from game.ui.widgets.button import Button
from game.ui.widgets.widget import Widget
from game.words import plural, sentence

if TYPE_CHECKING:
    from game.backup.restore import Restored


class BackupButtons:
    def __init__(self, context: Context, owner: Screen) -> None:
        self._context, self._owner = context, owner
        self._jobs: dict[str, Job] = {}

    def placed(self, row: Box) -> list[Widget]:
        left, right = row.grid(2, gap=GAP)
        return [
            self._button(left, "back-up", sentence("Back up"), self._back_up),
            self._button(right, "restore", sentence("Restore"), self._ask_for_file),
        ]

    def _button(self, box: Box, key: str, label: str, act: Callable[[], None]) -> Widget:
        busy = key in self._jobs and self._jobs[key].pending
        return Button(
            box,
            key,
            sentence("Working\N{HORIZONTAL ELLIPSIS}") if busy else label,
            act,
            enabled=not busy,
        )

    def _back_up(self) -> None:
        from game.backup.contents import back_up

        task = partial(back_up, self._context.folder.path)
        self._jobs["back-up"] = self._context.jobs.submit(task, self._deliver)

    def _deliver(self, result: tuple[bytes, list[str]]) -> None:
        from game.backup.contents import MAX_BYTES

        (content, notices), host = result, self._context.host
        folder = Path(gettempdir()) if host.download else host.downloads_path()
        path = folder / f"tictactoe-backup-{datetime.now():%Y-%m-%d-%H%M%S}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            notices.append(sentence("The backup cannot be written ({why}).", why=error.strerror))
        else:
            if len(content) > MAX_BYTES:
                notices.append(sentence("The backup is too large for this version to restore."))
            if host.download:
                host.download(path)
                notices.append(sentence("The backup is in your downloads: {name}", name=path.name))
            else:
                notices.append(sentence("The backup is saved as {path}.", path=path))
        for notice in notices:
            self._context.notify(notice)

    def _ask_for_file(self) -> None:
        request = FileRequest(
            sentence("Restore a backup"), (".json",), self._restore, in_downloads=True
        )
        self._context.requests.append(request)

    def _restore(self, path: Path) -> None:
        from game.backup.contents import MAX_BYTES
        from game.backup.restore import restore

        context = self._context
        try:
            if not path.is_file():  # Opening a pipe would wait for ever.
                raise FileNotFoundError(0, sentence("it is not an ordinary file"))
            with path.open("rb") as file:
                task = partial(restore, context.folder.path, file.read(MAX_BYTES + 1))
        except OSError as error:
            context.notify(describe(error))
            return
        self._jobs["restore"] = context.jobs.submit(task, self._report)
        while self._owner in context.scenes[:-1]:
            context.back()

    def _report(self, restored: "Restored") -> None:
        context = self._context
        context.profiles.refresh()
        context.change_settings(**restored.settings)
        if restored.games is not None and context.folder.is_persistent:
            context.notify(
                plural(
                    "The backup is restored, adding {count:,} game.",
                    "The backup is restored, adding {count:,} games.",
                    restored.games,
                )
            )
        elif restored.games is not None:
            context.notify(
                sentence("The backup is open, but this browser is not letting the game save it.")
            )
        for notice in restored.notices:
            context.notify(notice)
