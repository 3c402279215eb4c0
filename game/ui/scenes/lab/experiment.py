"""The lab's experiment: what the learner has found, a new run to compare, and the exports."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO

from game.ai.learning.menace import BOARD, DEFAULT_RECIPE, FILLINGS, REWARDS, Recipe
from game.ai.learning.store import LearnerState, TrainingRun
from game.ai.learning.strategies import ITSELF, LEARNER_NAMES, LEVEL_NAMES
from game.match import player_title
from game.rules import BOARDS, VARIANTS, Board, Position
from game.ui.scenes.common import ConfirmDialog, export_text
from game.ui.scenes.game import signed
from game.ui.scenes.lab.boxes import WallScene
from game.ui.scenes.lab.practice import ABOUT, findings, recipe_words
from game.ui.scenes.lab.sheet import printable_boxes
from game.ui.scenes.lab.thinking import ThinkingScene
from game.ui.scenes.lab.trainer import Trainer
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    MARGIN,
    STRONG,
    Action,
    Button,
    Choice,
    Column,
    Element,
    GridLayout,
    Label,
    Paragraph,
    Row,
    Space,
    listed,
)
from game.words import Phrase, PhraseInContext, plural, sentence

_RECIPE_TITLES = {
    "first": Phrase("First move"),
    "second": Phrase("Second move"),
    "third": Phrase("Third move"),
    "fourth": Phrase("Fourth move"),
    "win": Phrase("Win"),
    "draw": PhraseInContext("result", "Draw"),
    "loss": Phrase("Loss"),
}


def learner_choices(context: Context, trainer: Trainer) -> Element:
    """The choices of learner, board and partner, which the lab shows too if it has room."""
    board = trainer.board
    learners = {name: player_title(name, board) for name in LEARNER_NAMES}
    boards = {each: each.title() for each in (BOARDS | VARIANTS).values()}
    partners = {ITSELF: sentence("Practises with itself")} | {
        name: sentence("Practises with {name}", name=player_title(name, board))
        for name in LEVEL_NAMES
    }
    return Column(
        Choice("learner", learners, trainer.name, trainer.choose_learner).titled(
            sentence("Learner")
        ),
        Choice("variant", boards, board, trainer.choose_board).titled(sentence("Board")),
        Choice(
            "partner",
            partners,
            context.settings.lab_partner,
            lambda name: context.change_settings(lab_partner=name),
        ).titled(sentence("Partner")),
    )


def note(heading: str, *lines: str) -> Element:
    return Column(
        Paragraph(heading, STRONG), (Paragraph(each, quiet=True) for each in lines), gap=4
    )


def thinking_button(context: Context, kind: type[Button] = Button) -> Button:
    return kind(
        "how",
        sentence("How it thinks"),
        lambda: context.open(ThinkingScene(context, Position(BOARD))),
        Action.WATCH,
        sprite="icons/branch",
    )


def boxes_button(context: Context, trainer: Trainer, kind: type[Button] = Button) -> Button:
    return kind(
        "boxes",
        sentence("Boxes"),
        lambda: context.open(WallScene(context, trainer)),
        sprite="icons/matchbox",
        enabled=bool(trainer.state.run.recipe),
    )


def new_run_button(context: Context, trainer: Trainer, kind: type[Button] = Button) -> Button:
    return kind(
        "new-run",
        sentence("New run"),
        partial(_ask_new_run, context, trainer),
        Action.REDO,
        sprite="icons/flask",
        enabled=trainer.state.learner.games > 0 or trainer.has_new_recipe,
    )


def _ask_new_run(context: Context, trainer: Trainer) -> None:
    page = context.scenes[-1]

    def begin() -> None:
        trainer.reset(trainer.next_recipe, compare=True)
        if isinstance(page, ExperimentScene):
            context.close(page)

    if not trainer.state.learner.games:
        begin()
        return
    if trainer.state.is_tested:
        loss = plural(
            "It will forget the {count:,} game that it has learnt from. Its results stay as "
            "dashed lines, in place of any earlier ones.",
            "It will forget the {count:,} games that it has learnt from. Its results stay as "
            "dashed lines, in place of any earlier ones.",
            trainer.state.learner.games,
        )
    else:
        loss = sentence(
            "No test of its training has finished, so nothing of this run will be kept. "
            "To keep its results, go back and wait for a test on the charts."
        )
    if trainer.has_new_recipe:
        change = sentence("The numbers will change.")
        loss = f"{loss} {change} {recipe_words(trainer.next_recipe)}"
    context.open(
        ConfirmDialog(context, sentence("Start a new run?"), loss, sentence("New run"), begin)
    )


def run_notes(state: LearnerState) -> Iterator[Element]:
    """What the learner has found, then the partners of this run, and how the dashed one differs."""
    for heading, lines in findings(state.learner).items():
        yield note(heading, *lines)
    board, earlier = state.learner.board, state.earlier
    if state.partners:
        yield note(sentence("This run"), _partner_words(state.run, board))
    if earlier and (earlier.recipe or earlier.partners):
        recipe = recipe_words(earlier.recipe) if earlier.recipe else ""
        yield note(sentence("The dashed run"), f"{_partner_words(earlier, board)} {recipe}".strip())


def _partner_words(run: TrainingRun, board: Board) -> str:
    titles = {ITSELF: sentence("itself"), "bot": sentence("a bot")}
    titles |= {name: player_title(name, board) for name in LEVEL_NAMES}
    names = listed(*(title for name, title in titles.items() if name in run.partners))
    return names and sentence("Practised with: {names}.", names=names)


class ExperimentScene(Scene):
    """The page behind the lab's More button."""

    help = "lab"
    focus = "learner"

    def __init__(self, context: Context, trainer: Trainer) -> None:
        super().__init__(context)
        self._trainer = trainer
        self._exporting = False
        """Whether an export waits for a test of the learner as it is now."""

    def update(self) -> None:
        trainer = self._trainer
        if self._exporting and trainer.catch_up():
            self._exporting, self.context.needs_drawing = False, True
            table = _results_csv(trainer.name, trainer.state)
            export_text(self.context, table, trainer.name, ".csv")

    def layout(self) -> Element:
        context, trainer, state = self.context, self._trainer, self._trainer.state
        is_used = bool(state.learner.games or state.earlier)
        label = sentence("Testing…") if self._exporting else sentence("Export CSV")
        export = partial(setattr, self, "_exporting", True)
        new_run = new_run_button(context, trainer)
        new_run.primary = True
        others = [
            thinking_button(context),
            Button("csv", label, export, sprite="icons/chart", enabled=is_used),
        ]
        if state.run.recipe:
            others += [
                boxes_button(context, trainer),
                Button("print", sentence("Print boxes"), self._print, sprite="icons/file"),
            ]
        advice = sentence(
            "Change one thing, then press New run. The finished tests of the run before it "
            "stay on the charts as dashed lines."
        )
        sections = Column(
            learner_choices(context, trainer),
            GridLayout(others, columns=len(others) if page_width(context) >= 640 else 2),
            note(sentence("Compare two runs"), advice),
            Row(new_run, Button("reset", sentence("Reset"), self._ask_reset, enabled=is_used)),
            self._recipe() if state.run.recipe else None,
            run_notes(state),
            note(sentence("What it is"), str(ABOUT[trainer.name])),
            gap=MARGIN,
        )
        return Page(context, sentence("Experiment"), sections)

    def _recipe(self) -> Element:
        trainer, names = self._trainer, Recipe._fields
        fillings, rewards = {n: str(n) for n in FILLINGS}, {n: signed(n) for n in REWARDS}
        return Column(
            self._numbers(sentence("Beads of each kind in a new box"), names[:4], fillings),
            self._numbers(sentence("Beads added or taken after a game"), names[4:], rewards),
            Button(
                "michie",
                sentence("Michie's numbers"),
                partial(trainer.changes.update, DEFAULT_RECIPE._asdict()),
                sprite="icons/undo",
                enabled=trainer.next_recipe != DEFAULT_RECIPE,
            ),
        )

    def _numbers(self, heading: str, names: Sequence[str], labels: dict[int, str]) -> Element:
        """A choice for each of some of the recipe's numbers."""
        choices = (self._number(name, labels) for name in names)
        columns = len(names) if page_width(self.context) >= 640 else 2
        return Column(Paragraph(heading, STRONG), GridLayout(choices, columns=columns))

    def _number(self, name: str, labels: dict[int, str]) -> Element:
        title, value = str(_RECIPE_TITLES[name]), getattr(self._trainer.next_recipe, name)
        choice = Choice(name, labels, value, partial(self._trainer.changes.__setitem__, name))
        caption = Label(title, quiet=True, align="centre")
        return Column(caption, choice.titled(title), Space(), gap=4)

    def _print(self) -> None:
        export_text(self.context, printable_boxes(self._trainer.next_recipe), "matchboxes", ".html")

    def _ask_reset(self) -> None:
        trainer = self._trainer
        question = sentence("Reset {name}?", name=player_title(trainer.name, trainer.board))
        loss = plural(
            "It will forget the {count:,} game that it has learnt from on {board}, "
            "and its charts will be cleared. This cannot be undone.",
            "It will forget the {count:,} games that it has learnt from on {board}, "
            "and its charts will be cleared. This cannot be undone.",
            trainer.state.learner.games,
            board=trainer.board.title(),
        )
        self.context.open(
            ConfirmDialog(self.context, question, loss, sentence("Forget it all"), trainer.reset)
        )


def _results_csv(name: str, state: LearnerState) -> str:
    """A row for each test against each opponent, in this run and the earlier one."""
    text, board = StringIO(), state.learner.board.name
    writer = csv.writer(text, lineterminator="\n")
    columns = ["learner", "board", "run", "games_trained", "opponent", "wins", "draws", "losses"]
    recipe_columns = [f"beads_{each}" for each in Recipe._fields] if state.run.recipe else []
    writer.writerow([*columns, *recipe_columns, "partners"])
    for title, run in (("earlier", state.earlier), ("current", state.run)):
        if run:
            setup = *(run.recipe or ()), " ".join(sorted(run.partners))
            writer.writerows(
                [name, board, title, games, rival, *tally.counts, *setup]
                for games, evaluation in run.evaluations.items()
                for rival, tally in evaluation.items()
            )
    return text.getvalue()
