"""Help for one screen, and the questions that it offers about a board, such as its last move."""

from functools import partial
from itertools import chain

from game.coach import describe_board, describe_last, describe_layer, describe_threats
from game.match import Picture
from game.rules import VARIANTS, Board, Position
from game.ui.board import BOARD_KEY, BoardView, ExampleCard, line_examples, skin_of
from game.ui.scenes.common import Prompt, ask_for_text
from game.ui.scenes.home import help_topics as topics
from game.ui.scenes.home.help_topics import TOPICS, Bindings, Rows
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    MARGIN,
    QUESTIONS,
    SMALL,
    SMALL_BOLD,
    STRONG,
    Action,
    Button,
    Children,
    Column,
    Element,
    GridLayout,
    Input,
    Paragraph,
    Reach,
    Row,
    Space,
)
from game.words import sentence

_WIDEST = 880


class HelpScene(Scene):
    """Help about the scene underneath: any rules in pictures, its explanation, and its keys."""

    focus = "back"

    def __init__(self, context: Context, about: Scene) -> None:
        super().__init__(context)
        self._about, self._topic = about, TOPICS[about.help]
        views = (widget for widget in about.widgets() if isinstance(widget, BoardView))
        self._shown = next((view.layout.board for view in views), None)
        chosen = VARIANTS[context.settings.board] if about.help in ("menu", "game") else None
        self._board = self._shown or chosen
        self._examples = line_examples(self._board) if self._board else []
        self._bindings = self._bindings_here()

    def layout(self) -> Element:
        width = page_width(self.context, _WIDEST)
        paragraphs = self._topic.paragraphs + self._topic.for_experts * self.context.settings.expert
        return Page(
            self.context,
            str(self._topic.title),
            self._rules(self._board, width) if self._board else None,
            (Paragraph(str(text), quiet=bool(self._board)) for text in paragraphs),
            (Space(), self._questions(width)) if self._shown else None,
            self._tables(width),
            widest=_WIDEST,
        )

    def _rules(self, board: Board, width: float) -> Children:
        count = len(self._examples)
        rows = 2 if board.is_cube and width < 560 else 1
        height = rows * min(width * rows / count + 32, 184 if rows == 2 else 232)
        cards = GridLayout(map(ExampleCard, self._examples), columns=count // rows)
        names = topics.CELL_NAMES if board.is_cube else topics.FLAT_CELL_NAMES
        return (
            Paragraph(board.title(), HEADING) if board.needs_explaining else None,
            cards.sized(height=height),
            Space(),
            Paragraph(board.full_rules(), STRONG),
            Paragraph(str(names), quiet=True) if self.context.settings.expert else None,
        )

    def _questions(self, width: float) -> Element:
        buttons = (
            Button(question.name.lower(), str(label), partial(self._ask, question))
            for question, label in QUESTIONS.items()
        )
        return GridLayout(buttons, columns=4 if width >= 760 else 2 if width >= 440 else 1)

    def _ask(self, question: Action) -> None:
        self.context.back()
        self.context.requests.append(question)

    def _bindings_here(self) -> Bindings:
        """The keys, gestures and controller's buttons of the scene and of any board on it."""
        own = Bindings(_command_keys(self._about) + self._topic.keys, self._topic.gestures)
        if not (board := self._shown):
            return own
        picks = skin_of(board).picks
        layered = board.is_cube and picks == "cells"
        playing = topics.PLAYING["layers" if layered else picks]
        # No move is played in a review, but the shoulder buttons still change layer.
        in_review = self._about.help == "review"
        parts = [Bindings(controller=playing.controller) if in_review else playing]
        parts += [topics.TURNING] * board.is_cube + [own, topics.ASKING]
        return Bindings(*(tuple(chain(*rows)) for rows in zip(*parts, strict=True)))

    def _tables(self, width: float) -> Element:
        keys, gestures, controller = self._bindings
        if not self.context.canvas.names_keys:
            return _table(sentence("By touch"), gestures, width)
        beside = bool(keys) and width >= 760
        each = width / 2 - MARGIN if beside else width
        here = _table(sentence("Keys here"), keys, each)
        anywhere = Column(
            _table(sentence("Anywhere"), topics.COMMON_KEYS, each),
            _table(sentence("Game controller"), topics.CONTROLLER + controller, each),
        )
        return Row(here, anywhere, gap=2 * MARGIN) if beside else Column(here, anywhere)


def _command_keys(scene: Scene) -> Rows:
    """A row for each of the scene's commands, with its keys, but for those that have their own."""
    meanings = {
        each.shortcut: each.meaning or each.spoken or each.label for each in scene.shortcuts()
    }
    keys: dict[str, list[str]] = {}
    for key, meaning in meanings.items():
        if key and key not in (Action.BACK, Action.VIEW):
            keys.setdefault(meaning, []).append(str(topics.KEY_TITLES[key]))
    return tuple((", ".join(titles), meaning) for meaning, titles in keys.items())


def _table(title: str, rows: Rows, width: float) -> Element:
    key_type, type_, first = (SMALL_BOLD, SMALL, 108) if width < 400 else (STRONG, BODY, 124)
    lines = (
        Row(
            Paragraph(str(keys), key_type).sized(first),
            Paragraph(str(meaning), type_, quiet=True),
            gap=4,
        )
        for keys, meaning in rows
    )
    heading = Space().sized(height=GAP), Paragraph(title, HEADING)
    return Column(heading if rows else None, lines, gap=6)


def answer_question(context: Context, question: Input) -> None:
    """Answer a question about the board in front, if there is one."""
    scene = context.scenes[-1]
    view = next((each for each in scene.widgets() if isinstance(each, BoardView)), None)
    if not (view and (picture := view.picture)):
        return
    position, board = picture.position, picture.position.board
    match question:
        case Action.ASK_LAYER:
            cell = board.landing(position.empty, view.cursor)
            context.answer = describe_layer(position, board.place_of(cell).layer)
        case Action.ASK_BOARD:
            context.answer = " ".join(describe_board(position))
        case Action.ASK_LAST:
            context.answer = describe_last(position, picture.last_move)
        case Action.ASK_THREATS if scene.tells_threats or position.is_over:
            context.answer = describe_threats(position)
        case Action.ASK_THREATS:
            context.answer = sentence("Here you have to find the threats yourself.")
        case _ if not picture.playable:
            context.answer = sentence("No move can be played now.")
        case _:
            context.answer = ""
            advice = sentence("Type its name, such as {cell}.", cell=board.move_name(view.cursor))
            play = partial(_play, context, picture)
            ask_for_text(
                context,
                Prompt(sentence("Type a move"), play, "", advice, sentence("Play the move")),
            )


def _play(context: Context, picture: Picture, typed: str) -> None:
    """Raises the rules' own error for a move that cannot be played."""
    position, board = picture.position, picture.position.board
    # While marks are being placed freely, a full peg can be chosen too.
    empty = Position(board).empty if picture.placing else position.empty
    cell = board.read_move(empty, typed.strip().lower())
    if not picture.placing:
        position.play(cell)
    context.requests.append(Reach(BOARD_KEY, board.move_name(cell), presses=True))
