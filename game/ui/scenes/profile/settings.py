"""Settings: language, theme, text size, sound, motion and aids; backing up and restoring."""

from collections.abc import Mapping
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
from game.ui.platform.jobs import NO_JOB
from game.ui.scenes.common import ConfirmDialog, export_file
from game.ui.shell import Page, Scene, page_width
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
_note = partial(Paragraph, type_=SMALL, quiet=True)


class SettingsScene(Scene):
    """A row of choices for each setting, over Back up and Restore.

    A backup or a restore goes on if the screen is left. The code for them is imported when it is
    needed, to keep it from the first frame.
    """

    help = "settings"
    focus = "theme"
    _job = NO_JOB
    """The latest backup or restore."""

    def layout(self) -> Element:
        context, row = self.context, self._row
        off_on = {False: sentence("Off"), True: sentence("On")}
        themes = sentence("Dark"), in_context("theme", "Light"), sentence("High contrast")
        sizes = sentence("Normal"), sentence("Large"), sentence("Largest")
        volumes = {each: number_text(each / 100, ".0%") for each in VOLUMES}
        open_lines = row("show_open_lines", sentence("Open lines through a cell"), off_on)
        return Page(
            context,
            sentence("Settings"),
            # Translators: "System" is the language of the device or the browser.
            row("language", sentence("Language"), {"": sentence("System"), **LANGUAGES}),
            row("theme", sentence("Theme"), dict(zip(THEME_NAMES, themes, strict=True))),
            row("text_size", sentence("Text size"), dict(zip(TEXT_SIZES, sizes, strict=True))),
            row("volume", sentence("Sound"), {0: off_on[False], **volumes}),
            row("reduced_motion", sentence("Reduced motion"), off_on),
            row("show_threats", sentence("Both sides' threats"), off_on),
            row("expert", sentence("Expert"), off_on),
            open_lines if context.settings.expert else None,
            _note(sentence("Expert shows the names of cells, the list of moves and more numbers.")),
            row("rated", sentence("Rated games"), off_on),
            _note(
                sentence(
                    "Each player chooses this. Games against the computer then change your rating, "
                    "and a hint or an undo gives the game up."
                )
            ),
            self._buttons(),
            _note(
                sentence("This game collects nothing about you; your games stay on this device.")
            ),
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

    def _buttons(self) -> Element:
        ask, busy = self.context.requests.append, self._job.pending
        label = sentence("Working\N{HORIZONTAL ELLIPSIS}") if busy else sentence("Back up")
        file = FileRequest(
            sentence("Restore a backup"), (".json",), self._restore, in_downloads=True
        )
        return Row(
            Button("back-up", label, self._back_up, enabled=not busy),
            Button("restore", sentence("Restore"), partial(ask, file), enabled=not busy),
            Button("full-screen", sentence("Full screen"), partial(ask, Action.FULL_SCREEN)),
        )

    def _back_up(self) -> None:
        from game.records.backup import back_up

        self._job = self.context.jobs.interleave(back_up(self.context.records), self._write_backup)

    def _write_backup(self, content: bytes) -> None:
        host = self.context.host
        folder = Path(gettempdir()) if host.download else host.downloads_path()
        path = folder / f"tictactoe-backup-{datetime.now():%Y-%m-%d-%H%M%S}.json"
        export_file(self.context, path, content)

    def _restore(self, path: Path) -> None:
        self._job = self.context.jobs.interleave(self._read(path), lambda _: None)
        self.context.back_to(self)

    def _read(self, path: Path) -> Steps[None]:
        from game.records.restore import identify

        context = self.context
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

        context = self.context
        if not identified.doubts:
            steps = restore(context.records, backup, identified)
            self._job = context.jobs.interleave(steps, self._report)
            return
        join = partial(self._confirm_players, backup, identified.answering(same_person=True))
        keep_apart = partial(self._confirm_players, backup, identified.answering(same_person=False))
        context.open(
            ConfirmDialog(
                context,
                sentence("One person, or two?"),
                self._explain(identified.doubts[0]),
                sentence("One person"),
                join,
                decline=(sentence("Two people"), keep_apart),
            )
        )

    def _explain(self, doubt: "Doubt") -> str:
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
            name=player_label(
                self.context.records.profiles, doubt.ours.id, self.context.player.player
            ),
        )
        joined = sentence("If they are one person, their games and ratings are joined for good.")
        return " ".join((theirs, ours, joined))

    def _report(self, restored: "Restored") -> None:
        context = self.context
        context.change_settings(**restored.settings)
        if not context.folder.is_persistent:
            context.notify(
                sentence("The backup is open, but this browser is not letting the game save it.")
            )
        elif restored.is_saved:  # Otherwise the folder has said why not.
            context.notify(describe_restored(restored.games))
        if len(context.scenes) == 1:
            context.scenes[0].show()
