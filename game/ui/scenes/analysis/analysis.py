"""The analysis board, where both sides are played and each cell shows what it leads to.

It is opened from another screen, or with a pasted text or a file.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from game.ai.minimax import can_search
from game.coach import cells_named
from game.match import Ink, Picture
from game.records.analyses import AnalysisStore, fingerprint
from game.rules import VARIANTS, Board, MoveError, Player, Position, cell_name
from game.rules.game_text import UnreadableGameError, write_tree
from game.rules.set_up import SetUpError, position_of, read_marks
from game.rules.tree import Node, Tree, TreeFullError
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.analysis.analyst import Analyst
from game.ui.scenes.analysis.set_up import SetUpScene
from game.ui.scenes.common import (
    ConfirmDialog,
    Dialog,
    FilesScene,
    LinkedStatus,
    ListedMove,
    MoveList,
    ask_for_file,
    ask_for_paste,
    copy_text,
    export_text,
)
from game.ui.scenes.game import PlayOnScene, rules_banner, threats_in
from game.ui.scenes.lab import ThinkingScene
from game.ui.shell import AnalysisRequest, BoardPage, Context, Scene, is_roomy, is_tall
from game.ui.toolkit import (
    SMALL,
    Action,
    Button,
    Card,
    Column,
    Command,
    Element,
    GridLayout,
    Label,
    Row,
)
from game.words import in_context, plural, sentence

_LATEST = 30
"""How many stored analyses are offered, or searched for a game."""


def _describe(tree: Tree) -> str:
    board = tree.position.board.title()
    if tree.root.position.move_count:
        return plural(
            "{board}, set up: {count} move",
            "{board}, set up: {count} moves",
            tree.size,
            board=board,
        )
    return plural("{board}: {count} move", "{board}: {count} moves", tree.size, board=board)


def _in_reading_order(start: Node, depth: int = 0) -> Iterator[tuple[Node, int]]:
    """The moves after a node, each variation where it branches off, with its depth."""
    for node in start.continuation:
        yield node, depth
        for other in node.siblings[1:]:
            yield other, depth + 1
            yield from _in_reading_order(other, depth + 1)


def _legend(columns: int) -> Element:
    """The signs that stand for words in a cube's small cells."""
    meanings = {
        "\N{CHECK MARK}": in_context("result", "Win"),
        "=": in_context("result", "Draw"),
        "!": in_context("result", "Loss"),
        "+3": sentence("A guess"),
    }
    labels = (Label(f"{sign}  {words}", SMALL, quiet=True) for sign, words in meanings.items())
    return GridLayout(labels, columns=columns, gap=0)


class AnalysisScene(Scene):
    """A tree of variations on the board. It is saved at every change."""

    help = "analysis"
    focus = BOARD_KEY

    def __init__(self, context: Context, tree: Tree) -> None:
        super().__init__(context)
        self._store, self._linked = AnalysisStore(context.folder), LinkedStatus(context.canvas)
        self.analyst = Analyst(self, tree.position)
        self._use(tree)
        self._first_side = context.scenes[-1].first_side()
        self._pointed: int | None = None
        self._moves_shown = False
        """Where there is room for only one of them: the moves in place of the words."""

    @property
    def board(self) -> Board:
        return self.tree.position.board

    @property
    def _expert(self) -> bool:
        return self.context.settings.expert

    def first_side(self) -> Player | None:
        """The players keep the colours that they had on the screen before."""
        return self._first_side

    def show(self) -> None:
        self.analyst.study(self.tree.position)

    def commands(self) -> list[Command]:
        return [
            Command(
                "first", sentence("The start"), partial(self._step, Tree.to_start), Action.FIRST
            ),
            Command("last", sentence("The end"), partial(self._step, Tree.to_end), Action.LAST),
            *self._more_commands(),
        ]

    def play(self, cells: Sequence[int]) -> None:
        """Play moves. A last that cannot be played, as when it waits on a peg, is pointed at."""
        *first, last = cells
        pointed = None
        try:
            self.tree.go_to(self.tree.add_line(first))
            if last in self.tree.position.legal_moves():
                self.tree.play(last)
            else:
                pointed = last
        except MoveError as error:
            self.context.notify(sentence("The move is refused: {reason}.", reason=error))
        self._changed()
        self._pointed = pointed

    def switch_to(self, tree: Tree) -> None:
        """Show another analysis. This one stays stored."""
        if not self.tree.is_blank and fingerprint(tree) != self._saved_as:
            self._store.keep(self.tree, self._saved_as)
            self.context.notify(sentence("What was here is kept under Earlier analyses."))
        self._use(tree)
        self._changed()

    def _use(self, tree: Tree) -> None:
        self.tree, self._saved_as, self._trail = tree, fingerprint(tree), tree.current.path
        self.view = BoardView(self.context, self.board, self._choose)
        self._move_list = MoveList(self._go_to_listed)

    def picture(self) -> Picture:
        node, position = self.tree.current, self.tree.position
        return Picture(
            position,
            node.cell if node.parent else None,
            playable=not position.is_over,
            rings=dict.fromkeys(self._named(), Ink.HINT if self._pointed is None else None),
            strokes=threats_in(position) if self.context.settings.show_threats else (),
            tags=self.analyst.tags(),
        )

    def _named(self) -> Sequence[int]:
        """The cell that was asked about, or else the coach's choice."""
        lines = self.analyst.comment().lines
        return [self._pointed] if self._pointed is not None else lines[0] if lines else ()

    def layout(self) -> Element:
        more = Button("more", sentence("More"), self._show_more, icon="more")
        return BoardPage(
            self.context,
            self.view.showing(self.picture()),
            self._panel(),
            self._buttons(),
            [more, *self.view.tools()],
            least_body=152,
            banner=rules_banner(self.tree.position) if self.tree.position.points else None,
        )

    def _panel(self) -> Element:
        """An expert has the moves. For others, there is who is winning in large type."""
        area, expert, comment = self.context.canvas.area, self._expert, self.analyst.comment()
        legend = _legend(4 if is_tall(area) else 2) if self.board.is_cube and not expert else None
        if is_roomy(area):
            top = (
                self._moves() if expert else Card(comment.headline, owner=comment.ahead, largest=32)
            )
            words = self._words(headed=expert).sized(height=128 if expert else 72)
            progress = Label(self.analyst.progress(), SMALL, quiet=True)
            return Column(top.sized(grow=1), words, legend, progress, Row(self._controls()))
        shown = expert and self._moves_shown
        top = self._moves() if shown else Column(self._words().sized(grow=1), legend, gap=0)
        switch = Button("list", sentence("Moves"), self._switch_list, icon="list", primary=shown)
        return Column(top.sized(grow=1), Row(self._controls(), switch if expert else None), gap=4)

    def _moves(self) -> Element:
        depths = dict(_in_reading_order(self.tree.root))
        moves = [
            ListedMove(node.position.move_count - 1, cell_name(self.board, node.cell), depth)
            for node, depth in depths.items()
        ]
        return self._move_list.showing(
            moves, [self.tree.root, *depths].index(self.tree.current) - 1
        )

    def _go_to_listed(self, index: int) -> None:
        node, _ = list(_in_reading_order(self.tree.root))[index]
        self._step(partial(Tree.go_to, node=node))

    def _words(self, headed: bool = True) -> Element:
        headline, detail, lines, _ = self.analyst.comment()
        if prompt := self.view.prompt:
            lines = (*((cell,) for cell in cells_named(self.board, (prompt, ""))), *lines)
        headline = prompt or (headline if headed else "")
        return self._linked.showing(headline, detail, lambda at: self.play(lines[at]))

    def _controls(self) -> list[Button]:
        node, arrow = self.tree.current, partial(Button, repeatable=True)
        back, on = partial(self._step, Tree.back), partial(self._step, self._forward)
        moved, goes_on = bool(node.parent), bool(node.children)
        promote = Button(
            "promote",
            # Translators: make this variation the main line.
            sentence("Promote"),
            self._promote,
            Action.SPEED,
            icon="up",
            enabled=not node.is_main,
            meaning=sentence("Make it the main line"),
        )
        return [
            arrow("previous", sentence("Previous"), back, Action.UNDO, icon="left", enabled=moved),
            arrow("next", sentence("Next"), on, Action.REDO, icon="right", enabled=goes_on),
            *([promote] if self._expert else []),
            Button(
                "delete",
                sentence("Delete"),
                self._delete if moved else self._discard,
                Action.DELETE,
                icon="delete",
                enabled=bool(node.position.move_count),
            ),
        ]

    def _buttons(self) -> list[Button]:
        """Where the whole search can be shown, nothing needs harder thought."""
        button = partial(Button, enabled=not self.tree.position.is_over)
        how = button("how", sentence("How it thinks"), self._show_minimax, Action.WATCH)
        return [
            how if can_search(self.board) else self.analyst.button(),
            button("play-on", sentence("Play on"), self._play_on, Action.PAUSE),
        ]

    def _show_more(self) -> None:
        self.context.open(Dialog(self.context, sentence("Analysis"), [], self._more_commands()))

    def _more_commands(self) -> list[Command]:
        context, empty = self.context, partial(self.switch_to, Tree(Position(self.board)))
        return [
            Command(
                "set-up",
                sentence("Set up a position"),
                self._set_up,
                Action.STEP,
                icon="flat",
                caption=sentence("Place the marks yourself"),
            ),
            Command(
                "new",
                sentence("Empty board"),
                empty,
                Action.NEW,
                icon="play",
                caption=sentence("Start a new analysis"),
            ),
            Command(
                "copy",
                sentence("Copy"),
                lambda: copy_text(context, write_tree(self.tree)),
                Action.COPY,
                icon="file",
                caption=sentence("All its moves, as text"),
            ),
            Command(
                "paste",
                sentence("Paste"),
                partial(ask_for_paste, context),
                Action.PASTE,
                icon="enter",
                caption=sentence("A game, a position or a code"),
            ),
            Command(
                "export",
                sentence("Export"),
                lambda: export_text(context, write_tree(self.tree)),
                Action.EXPORT,
                icon="share",
                caption=sentence("Save it as a text file"),
            ),
            Command(
                "open",
                sentence("Open a file"),
                partial(ask_for_file, context),
                Action.OPEN,
                icon="folder",
                caption=sentence("A game or an analysis"),
            ),
            Command(
                "earlier",
                sentence("Earlier analyses"),
                self._list_earlier,
                Action.CONTINUE,
                icon="list",
                caption=sentence("Go back to one of them"),
            ),
        ]

    def _list_earlier(self) -> None:
        others = (each for each in self._store if fingerprint(each) != self._saved_as)
        trees = islice((each for each in others if not each.is_blank), _LATEST)
        if commands := [
            Command(
                f"earlier-{number}",
                _describe(tree),
                partial(self.switch_to, tree),
                icon="branch",
            )
            for number, tree in enumerate(trees)
        ]:
            self.context.open(Dialog(self.context, sentence("Earlier"), [], commands))
        else:
            self.context.notify(sentence("There is no other analysis yet."))

    def _choose(self, cell: int) -> None:
        position = self.tree.position
        if cell in position.legal_moves():
            self.context.play_sound(position.to_move.lower())
            self.play([cell])
        else:
            self.context.play_sound("refused")

    def _step(self, step: Callable[[Tree], bool]) -> None:
        if step(self.tree):
            self.context.play_sound("click")
            self._changed()

    def _forward(self, tree: Tree) -> bool:
        """With no list of variations in sight, Next retraces the moves that were last played."""
        trodden = (each for each in tree.current.children if each in self._trail)
        return (not self._expert and tree.go_to(next(trodden, None))) or tree.forward()

    def _changed(self) -> None:
        self._pointed = None
        if self.tree.current not in (self.tree.root, *self._trail):
            self._trail = self.tree.current.path
        self._saved_as = self._store.keep(self.tree, self._saved_as)
        self.analyst.study(self.tree.position)

    def _promote(self) -> None:
        self._step(Tree.promote)
        self.focus = BOARD_KEY if self.focus == "promote" else self.focus

    def _delete(self) -> None:
        """Delete the move, asking first if others follow it. One is as easily played again."""
        node, delete = self.tree.current, partial(self._step, Tree.delete)
        if not (later := len(list(node.descendants()))):
            delete()
            return
        question = sentence("Delete this move?")
        loss = plural(
            "The move that follows it goes too.", "The {count} moves that follow it go too.", later
        )
        self.context.open(ConfirmDialog(self.context, question, loss, sentence("Delete"), delete))

    def _discard(self) -> None:
        """Delete a position that was set up, and so the whole of its analysis."""

        def discard() -> None:
            self._store.keep(blank, self._saved_as)
            self._use(blank)
            self._changed()

        blank = Tree(Position(self.board))
        question, loss = sentence("Delete this analysis?"), _describe(self.tree)
        self.context.open(ConfirmDialog(self.context, question, loss, sentence("Delete"), discard))

    def _switch_list(self) -> None:
        self._moves_shown = not self._moves_shown

    def _set_up(self) -> None:
        def begin(position: Position) -> None:
            if position != self.tree.position:
                self.switch_to(Tree(position))

        self.context.open(SetUpScene(self.context, self.tree.position, begin))

    def _play_on(self) -> None:
        self.context.open(PlayOnScene(self.context, self.tree.record(self.tree.current)))

    def _show_minimax(self) -> None:
        self.context.open(ThinkingScene(self.context, self.tree.position))


_MARKS = re.compile(r"(?i)[xo\W]+")
"""What is meant for a position, even if it is not one."""


def open_analysis(context: Context, request: AnalysisRequest) -> None:
    """Open the analysis board. A game analysed lately comes back with its variations."""
    if _is_refused(context):
        return
    game, cell = request.game, request.cell
    stored = (
        each for each in islice(AnalysisStore(context.folder), _LATEST) if _matches(each, request)
    )
    scene = AnalysisScene(context, tree := next(stored, None) or Tree.of(game))
    with suppress(TreeFullError):  # It then opens where it was left.
        if request.after is not None:
            tree.go_to(tree.add_line(request.after, tree.root))
    context.open(scene)
    if cell is not None:
        scene.play([cell])


def open_position(context: Context, text: str) -> bool:
    """Open a position, or return False if the text is not one. Raises `UnreadableGameError`."""
    if len(text) > 1000 or not _MARKS.fullmatch(text):
        return False
    try:
        x, o, board = read_marks(text)
        shown = [each.board for each in context.scenes if isinstance(each, AnalysisScene)]
        chosen = shown[-1] if shown else VARIANTS[context.settings.board]
        board = chosen if chosen.size == board.size else board
        open_tree(context, Tree(position_of(board, x, o)))
    except SetUpError as error:
        raise UnreadableGameError(error) from error
    return True


def is_for_analysis(context: Context, tree: Tree) -> bool:
    """Whether a review would show less than all of it, or the player is analysing anyway."""
    plain = not tree.root.position.move_count and tree.size == len(tree.root.continuation)
    return not plain or isinstance(context.scenes[_depth(context) - 1], AnalysisScene)


def open_tree(context: Context, tree: Tree) -> None:
    if _is_refused(context):
        return
    while len(context.scenes) > _depth(context):
        context.back()
    if not isinstance(scene := context.scenes[-1], AnalysisScene):
        context.open(scene := AnalysisScene(context, tree))
    scene.switch_to(tree)


def _depth(context: Context) -> int:
    """The number of open scenes, less those through which a text may have been asked for."""
    asking = FilesScene | Dialog | SetUpScene
    return max(at for at, each in enumerate(context.scenes, 1) if not isinstance(each, asking))


def _is_refused(context: Context) -> bool:
    if refused := bool(context.room and context.room.in_play):
        context.notify(sentence("There is no analysis during a live game."))
    return refused


def _matches(tree: Tree, request: AnalysisRequest) -> bool:
    """Whether a stored analysis is the one asked for: it holds the game, between its players."""
    game = request.game
    if tree.position.board is not game.board:
        return False
    if request.after is None:
        return True
    node = None if tree.root.position.move_count else tree.root
    for cell in game.moves:
        node = node and node.child(cell)
    return node is not None and (tree.x, tree.o) == (game.x, game.o)
