"""Games to and from the outside: as files, on the clipboard, or as a code for a friend."""

import os
from functools import partial
from itertools import pairwise
from math import inf
from pathlib import Path
from zlib import crc32

from game.coach import Puzzle
from game.match import describe_game
from game.records import Game
from game.rules import GameRecord
from game.rules.game_text import write_game
from game.storage import FolderEntry, list_folder, real_path
from game.ui.platform.host import FileRequest
from game.ui.scenes.common.dialogs import Prompt, TextEntryScene
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    MARGIN,
    SMALL,
    STRONG,
    TOUCH,
    Action,
    Box,
    Builder,
    Button,
    Canvas,
    Colour,
    Column,
    DroppedFile,
    Element,
    Input,
    Label,
    Layers,
    Panel,
    Paragraph,
    PastedText,
    Row,
    Space,
)
from game.words import in_context, sentence

EXPORT_FOLDER = "exported"
_GAME_SUFFIXES = ".txt", ".csv", ".tsv", ".md", ".pgn"
_LONGEST_TYPED = 500


def export_game(context: Context, record: GameRecord) -> None:
    export_text(context, write_game(record))


def export_text(context: Context, text: str, name: str = "tictactoe", suffix: str = ".txt") -> None:
    # Named by its contents, so that exporting twice makes one file.
    path = context.folder.path / EXPORT_FOLDER / f"{name}-{crc32(text.encode()):08x}{suffix}"
    export_file(context, path, text.replace("\n", os.linesep).encode())


def export_file(context: Context, path: Path, content: bytes) -> None:
    """Write a file, or in a browser download it, and tell the player where it is."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        if context.host.download:
            notice = sentence("It cannot be exported ({reason}).", reason=error.strerror)
        else:
            notice = sentence(
                "It cannot be exported to {folder} ({reason}).",
                folder=real_path(path.parent),
                reason=error.strerror,
            )
    else:
        if context.host.download:
            context.host.download(path)
            notice = sentence("It is exported to your downloads as {name}.", name=path.name)
        else:
            notice = sentence("It is exported as {path}.", path=real_path(path))
    context.notify(notice)


def copy_game(context: Context, record: GameRecord) -> None:
    copy_text(context, write_game(record))


def copy_text(context: Context, text: str) -> None:
    """Copy the text of a game or a position."""
    done = sentence("The game is copied to the clipboard.")
    refused = sentence("The clipboard refused the game. Export it as a file instead.")
    copy_and_notify(context, text, done, refused)


def copy_and_notify(context: Context, text: str, done: str, refused: str) -> None:
    context.host.clipboard.write(text, lambda copied: context.notify(done if copied else refused))


def ask_for_file(context: Context) -> None:
    """Let the player pick a game's file, which arrives as a `DroppedFile`."""

    ask = context.requests.append
    ask(FileRequest(sentence("Open a game"), _GAME_SUFFIXES, lambda path: ask(DroppedFile(path))))


def ask_for_paste(context: Context) -> None:
    """Read the clipboard, whose text arrives as a `PastedText`. If it refuses, offer a box."""

    def accept(text: str) -> None:
        context.back()
        if text.strip():
            receive(text)

    def receive(text: str | None) -> None:
        if text is not None:
            context.requests.append(PastedText(text))
        elif context.scenes[-1].takes_text:
            context.notify(advice)
        else:
            prompt = Prompt(sentence("Paste"), accept, "", advice, sentence("Open"), _LONGEST_TYPED)
            context.open(TextEntryScene(context, prompt))

    advice = sentence("The game cannot read the clipboard. Type it here instead.")
    context.host.clipboard.read(receive)


_PITCH = TOUCH + GAP
_PAGING: dict[Input, int] = {Action.LAYER_UP: -1, Action.LAYER_DOWN: 1}


def choose_file(context: Context, request: FileRequest) -> None:
    """Ask in the platform's picker, or else in `FilesScene`."""
    if context.host.pick_file:
        context.host.pick_file(request)
    else:
        context.open(FilesScene(context, request))


class FileRow(Button):
    """An icon, and a name beside it."""

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        icon, name = self.box.inset(MARGIN, 0).cut_left(20, 12)
        colour = canvas.theme.accent if self.icon == "folder" else key_ink
        canvas.sprite(f"icons/{self.icon}", icon.centre, 20, colour)
        canvas.text(self.label, name, BODY, ink)


class FilesScene(Scene):
    """A file chooser, for a platform that has none of its own.

    It stays open, so that a bad file can be followed by another: `on_chosen` closes it.
    """

    def __init__(self, context: Context, request: FileRequest) -> None:
        super().__init__(context)
        self._request = request
        self._shortcuts = [
            ("exported", sentence("Exported"), real_path(context.folder.path / EXPORT_FOLDER)),
            ("downloads", sentence("Downloads"), context.host.downloads_path()),
            ("home", in_context("folder", "Home"), context.host.home_path()),
        ]
        paths = [path for _, _, path in self._shortcuts[request.in_downloads :]]
        self.folder = next(filter(os.path.isdir, paths), paths[-1])
        self._entries: list[FolderEntry] = []
        self._remark = ""

    def show(self) -> None:
        if not self._entries:
            self._enter(self.folder)

    def handle(self, input_: Input) -> None:
        if input_ in _PAGING:
            rows = int(self.context.canvas.area.height // _PITCH) - 1
            self._focus_row(self._focused_row + _PAGING[input_] * rows)
        elif input_ in (Action.FIRST, Action.LAST):
            self._focus_row(0 if input_ is Action.FIRST else len(self._entries))
        else:
            super().handle(input_)

    def layout(self) -> Element:
        context, parent = self.context, self.folder.parent
        go_up = partial(self._enter, parent, self.folder.name)
        return Page(
            context,
            self._request.title,
            Row(
                Button(key, label, partial(self._enter, path), primary=path == self.folder)
                for key, label, path in self._shortcuts
            ),
            Label(str(Path(*self.folder.parts[-3:])), SMALL, quiet=True).sized(height=24),
            FileRow(
                "up", sentence("Up one folder"), go_up, icon="up", enabled=parent != self.folder
            ),
            (Space(), Paragraph(self._remark, quiet=True)) if self._remark else None,
            Builder(self._rows),
        )

    def _rows(self, first: Box) -> Element:
        """Only the rows in view, those that the focus can step to, and the two ends."""
        top, focused = int(-first.y // _PITCH), self._focused_row
        in_view = range(top, top + int(self.context.canvas.area.height // _PITCH) + 2)
        wanted = {0, *in_view, focused - 1, focused, focused + 1, len(self._entries) - 1}
        shown = sorted(index for index in wanted if 0 <= index < len(self._entries))
        rows = (
            (Space().sized(height=(index - before - 1) * _PITCH), self._row(index))
            for before, index in pairwise([-1, *shown])
        )
        return Column(rows, gap=GAP / 2)

    def _row(self, index: int) -> Element:
        name, is_folder = self._entries[index]
        choose = partial(self._enter if is_folder else self._request.on_chosen, self.folder / name)
        return FileRow(f"row-{index}", name, choose, icon="folder" if is_folder else "file")

    @property
    def _focused_row(self) -> int:
        return int(self.focus.removeprefix("row-")) if self.focus.startswith("row-") else -1

    def _focus_row(self, index: int) -> None:
        """Move the focus to the nearest row, or else to the parent, and scroll to it."""
        index = min(max(0, index), len(self._entries) - 1)
        self.focus = f"row-{index}" if self._entries else "up"
        if index <= 0:
            self._scroll_by(-inf)
        self.focus_on(next(widget for widget in self.widgets() if widget.key == self.focus))

    def _enter(self, folder: Path, focus_name: str = "") -> None:
        # In the worker, because a large folder or a network drive can be slow to answer.
        self.cancel_jobs()
        self.folder, self._entries, self._remark = folder, [], sentence("Reading the folder…")
        task = partial(list_folder, folder, self._request.suffixes)
        self.submit(task, partial(self._show_listing, focus_name))

    def _show_listing(self, focus_name: str, listing: list[FolderEntry] | OSError) -> None:
        if isinstance(listing, FileNotFoundError) or listing == []:
            self._remark = sentence(
                "There is nothing to open here. Files that end in {suffixes} will be listed.",
                suffixes=", ".join(self._request.suffixes),
            )
        elif isinstance(listing, OSError):
            self._remark = sentence(
                "This folder cannot be read ({reason}).", reason=listing.strerror
            )
        else:
            self._entries, self._remark = listing, ""
        names = [entry.name for entry in self._entries]
        self._focus_row(names.index(focus_name) if focus_name in names else 0)


_GROUP, _LONGEST_LARGE, _WIDEST = 4, 40, 560


class CodeText(Paragraph):
    """A code to be read off the screen, which no language changes."""


def _code_box(code: str) -> Element:
    """It is in groups of four, and opens with or without the spaces."""
    type_ = HEADING if len(code) <= _LONGEST_LARGE else STRONG
    groups = " ".join(code[at : at + _GROUP] for at in range(0, len(code), _GROUP))
    return Layers(Panel(), CodeText(groups, type_, align="centre"), inset=(MARGIN, MARGIN))


def describe_subject(game: Game) -> str:
    return sentence("{board}: {game}", board=game.board.title(), game=describe_game(game))


class CodeScene(Scene):
    """A page that shows a code, and copies it: as a link, where the site's address is known.

    Anything `below` stands under the code.
    """

    focus = "copy-code"

    def __init__(
        self, context: Context, title: str, subject: str, code: str, *below: Element
    ) -> None:
        super().__init__(context)
        self._title, self._subject, self.code, self._below = title, subject, code, below
        self._copied: bool | None = None

    def copy(self) -> None:
        site = self.context.host.site_address
        self.context.host.clipboard.write(
            f"{site}#{self.code}" if site else self.code, self._show_outcome
        )

    def layout(self) -> Element:
        context = self.context
        label = sentence("Copy link") if context.host.site_address else sentence("Copy code")
        remarks = {
            None: sentence("Send it in any message. Your friend pastes it into the game."),
            True: sentence("Copied. Now paste it into a message to your friend."),
            False: sentence("The clipboard refused it. Type this code into your message."),
        }
        # The room is the same whatever is said, so that no button moves.
        width = page_width(context, _WIDEST)
        room = max(context.canvas.text_height(each, width) for each in remarks.values())
        return Page(
            context,
            self._title,
            Paragraph(self._subject, STRONG),
            _code_box(self.code),
            Button(
                "copy-code",
                label,
                self.copy,
                Action.COPY,
                primary=not self._copied,
                sprite="icons/share",
            ),
            Paragraph(remarks[self._copied], quiet=self._copied is None).sized(height=room + GAP),
            self._below,
            widest=_WIDEST,
        )

    def _show_outcome(self, copied: bool) -> None:
        self._copied, self.context.needs_drawing = copied, True


def share_game(context: Context, game: Game) -> None:
    """Open the page that has a game's code, and offers its moves as text."""
    # Here and below: the first frame loads nothing online.
    from game.online.by_message import MessageRunner, friend_name
    from game.online.codes import TurnCode, write_code

    code = write_code(game.record)
    if game.is_by_message and game.is_over:
        # This code also ends the game for a friend who has yet to hear, so it counts as sent.
        code = write_code(TurnCode.of(game)._replace(friend=friend_name(game)))
        MessageRunner(game, context.records).mark_sent()
    as_text = Column(
        Paragraph(sentence("Or share its moves as text, which people can read too."), quiet=True),
        Row(
            Button("copy", sentence("Copy text"), partial(copy_game, context, game.record)),
            Button(
                "export",
                sentence("Export"),
                partial(export_game, context, game.record),
                Action.EXPORT,
            ),
        ),
    )
    context.open(
        CodeScene(context, sentence("Share a game"), describe_subject(game), code, as_text)
    )


def share_puzzle(context: Context, puzzle: Puzzle) -> None:
    from game.online.codes import write_code

    subject = sentence("{board}: {task}", board=puzzle.board.title(), task=puzzle.goal.label)
    context.open(CodeScene(context, sentence("Share a puzzle"), subject, write_code(puzzle)))
