"""Settings: language, theme, text size, sound, motion and aids; backing up and restoring."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING, Any

from game.match import describe_restored, player_label
from game.records import TEXT_SIZES, THEME_NAMES, VOLUMES, read_backup
from game.steps import Steps
from game.storage import UnusableFileError
from game.ui.platform.host import FileRequest
from game.ui.platform.jobs import Job
from game.ui.scenes.common import ConfirmDialog, export_file
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    SMALL,
    STRONG,
    Action,
    Button,
    Choice,
    Column,
    Element,
    Label,
    Paragraph,
    Row,
    Sprite,
)
from game.words import LANGUAGES, in_context, number_text, plural, sentence

if TYPE_CHECKING:
    from game.records.backup import Backup
    from game.records.restore import Doubt, Identified, Restored


_GLOBE = 20


def _off_on() -> dict[bool, str]:
    return {False: sentence("Off"), True: sentence("On")}


def _rows(expert: bool) -> Iterator[tuple[str, str, Mapping[Any, str]]]:
    """Each setting's name, its title, and the label of each of its values."""
    off_on = _off_on()
    themes = sentence("Dark"), in_context("theme", "Light"), sentence("High contrast")
    sizes = sentence("Normal"), sentence("Large"), sentence("Largest")
    volumes = {each: number_text(each / 100, ".0%") for each in VOLUMES}
    # Translators: "System" is the language of the device or the browser.
    yield "language", sentence("Language"), {"": sentence("System"), **LANGUAGES}
    yield "theme", sentence("Theme"), dict(zip(THEME_NAMES, themes, strict=True))
    yield "text_size", sentence("Text size"), dict(zip(TEXT_SIZES, sizes, strict=True))
    yield "volume", sentence("Sound"), {0: off_on[False], **volumes}
    yield "reduced_motion", sentence("Reduced motion"), off_on
    yield "show_threats", sentence("Both sides' threats"), off_on
    yield "expert", sentence("Expert"), off_on
    if expert:
        yield "show_open_lines", sentence("Open lines through a cell"), off_on


class SettingsScene(Scene):
    """A row of choices for each setting, over Back up and Restore."""

    help = "settings"
    focus = "theme"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._backup = BackupButtons(context, self)

    def layout(self) -> Element:
        context = self.context
        expert = sentence("Expert shows the names of cells, the list of moves and more numbers.")
        rated = sentence(
            "Each player chooses this. Games against the computer then change your rating, and a "
            "hint or an undo gives the game up."
        )
        privacy = sentence("This game collects nothing about you; your games stay on this device.")
        enlarge = partial(context.requests.append, Action.FULL_SCREEN)
        return Page(
            context,
            sentence("Settings"),
            (self._row(*row) for row in _rows(context.settings.expert)),
            Paragraph(expert, SMALL, quiet=True),
            self._row("rated", sentence("Rated games"), _off_on()),
            Paragraph(rated, SMALL, quiet=True),
            Row(self._backup.buttons(), Button("full-screen", sentence("Full screen"), enlarge)),
            Paragraph(privacy, SMALL, quiet=True),
        )

    def _row(self, name: str, title: str, labels: Mapping[Any, str]) -> Element:
        context = self.context
        profile = context.records.profiles[context.player.player]
        chosen = getattr(profile if name == "rated" else context.settings, name)
        if name == "volume" and context.settings.muted:
            chosen = 0
        # The globe is for a player who cannot read the title.
        globe = Sprite("icons/globe", context.canvas.theme.accent).sized(_GLOBE, _GLOBE)
        label = Row(globe if name == "language" else None, Label(title, STRONG))
        choice = Choice(name, labels, chosen, partial(self._change, name)).titled(title)
        if page_width(context) < 560:
            return Column(label, choice, gap=4)
        return Row(label.sized(240), choice, gap=0)

    def _change(self, name: str, value: object) -> None:
        if name == "rated":
            self.context.records.profiles.choose(self.context.player.player, rated=value)
        elif name == "volume":
            volume = value or self.context.settings.volume
            self.context.change_settings(muted=not value, volume=volume)
        else:
            self.context.change_settings(**{name: value})
        self.context.play_sound("x" if name == "volume" else "click")


class BackupButtons:
    """The buttons that back everything up and restore it. The work goes on if the screen is left.

    The code that does the work is imported when it is needed, to keep it from the first frame.
    """

    def __init__(self, context: Context, owner: Scene) -> None:
        self._context, self._owner = context, owner
        self._job: Job | None = None

    def buttons(self) -> list[Button]:
        busy = bool(self._job and self._job.pending)
        label = sentence("Working\N{HORIZONTAL ELLIPSIS}") if busy else sentence("Back up")
        return [
            Button("back-up", label, self._back_up, enabled=not busy),
            Button("restore", sentence("Restore"), self._ask_for_file, enabled=not busy),
        ]

    def _back_up(self) -> None:
        from game.records.backup import back_up

        context = self._context
        self._job = context.jobs.interleave(back_up(context.records), self._write_backup)

    def _write_backup(self, content: bytes) -> None:
        host = self._context.host
        folder = Path(gettempdir()) if host.download else host.downloads_path()
        path = folder / f"tictactoe-backup-{datetime.now():%Y-%m-%d-%H%M%S}.json"
        export_file(self._context, path, content)

    def _ask_for_file(self) -> None:
        request = FileRequest(
            sentence("Restore a backup"), (".json",), self._restore, in_downloads=True
        )
        self._context.requests.append(request)

    def _restore(self, path: Path) -> None:
        context = self._context
        self._job = context.jobs.interleave(self._read(path), lambda _: None)
        context.back_to(self._owner)

    def _read(self, path: Path) -> Steps[None]:
        from game.records.restore import identify

        context = self._context
        try:
            backup = yield from read_backup(path)
        except UnusableFileError as error:
            context.notify(sentence("Nothing is restored. {problem}", problem=error))
            return
        self._confirm_players(
            backup, (yield from identify(context.records, backup, context.player.player))
        )

    def _confirm_players(self, backup: "Backup", identified: "Identified") -> None:
        """Ask about each doubt in turn, and then restore. Going back restores nothing."""
        from game.records.restore import restore

        context = self._context
        if not identified.doubts:
            steps = restore(context.records, backup, identified)
            self._job = context.jobs.interleave(steps, self._report)
            return
        doubt = identified.doubts[0]
        question, agree = sentence("One person, or two?"), sentence("One person")
        join = partial(self._confirm_players, backup, identified.answering(same_person=True))
        keep_apart = (
            sentence("Two people"),
            partial(self._confirm_players, backup, identified.answering(same_person=False)),
        )
        context.open(
            ConfirmDialog(context, question, self._explain(doubt), agree, join, keep_apart)
        )

    def _explain(self, doubt: "Doubt") -> str:
        context = self._context
        theirs = plural(
            "In the backup: {name}, with {count:,} game.",
            "In the backup: {name}, with {count:,} games.",
            doubt.their_games,
            name=doubt.theirs.name or sentence("a player with no name"),
        )
        ours = plural(
            "On this device: {name}, with {count:,} game.",
            "On this device: {name}, with {count:,} games.",
            doubt.our_games,
            name=player_label(context.records.profiles, doubt.ours.id, context.player.player),
        )
        joined = sentence("If they are one person, their games and ratings are joined for good.")
        return " ".join((theirs, ours, joined))

    def _report(self, restored: "Restored") -> None:
        context = self._context
        context.change_settings(**restored.settings)
        if not context.folder.is_persistent:
            context.notify(
                sentence("The backup is open, but this browser is not letting the game save it.")
            )
        elif restored.is_saved:  # Otherwise the folder has said why not.
            context.notify(describe_restored(restored.games))
        if len(context.scenes) == 1:
            context.scenes[0].show()
