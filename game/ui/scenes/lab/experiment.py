"""The lab's experiment: what the learner has found, a new run to compare, and the exports."""

import csv
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import StringIO

from game.ai.learning.menace import CHOICES, DEFAULT_RECIPE, Recipe
from game.ai.learning.store import LearnerState
from game.ai.learning.strategies import ITSELF, LEARNER_NAMES, LEVEL_NAMES
from game.match import player_title
from game.rules import BOARDS, VARIANTS
from game.ui.scenes.common import ConfirmDialog, export_text
from game.ui.scenes.game import signed
from game.ui.scenes.lab.boxes import WallScene
from game.ui.scenes.lab.practice import ABOUT, findings, recipe_words
from game.ui.scenes.lab.sheet import printable_boxes
from game.ui.scenes.lab.trainer import Trainer
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    MARGIN,
    STRONG,
    Button,
    Choice,
    Column,
    Element,
    GridLayout,
    Label,
    Paragraph,
    Row,
    Space,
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
    partner = context.settings.lab_partner
    return Column(
        Choice("learner", learners, trainer.name, trainer.choose_learner).titled(
            sentence("Learner")
        ),
        Choice("board", boards, board, trainer.choose_board).titled(sentence("Board")),
        Choice("partner", partners, partner, trainer.choose_partner).titled(sentence("Partner")),
    )


def note(heading: str, *lines: str) -> Element:
    return Column(
        Paragraph(heading, STRONG), (Paragraph(each, quiet=True) for each in lines), gap=4
    )


class ExperimentScene(Scene):
    """The page behind the lab's More button."""

    help = "lab"
    focus = "learner"

    def __init__(self, context: Context, trainer: Trainer) -> None:
        super().__init__(context)
        self._trainer = trainer
        self._changes: dict[str, int] = {}

    @property
    def _recipe(self) -> Recipe:
        """The recipe for the next run."""
        return (self._trainer.state.run.recipe or DEFAULT_RECIPE)._replace(**self._changes)

    def layout(self) -> Element:
        context, trainer, state = self.context, self._trainer, self._trainer.state
        has_results = bool(state.evaluations or state.earlier)
        buttons = [Button("csv", sentence("Export CSV"), self._export, enabled=has_results)]
        if state.run.recipe:
            buttons += [
                Button(
                    "boxes", sentence("Boxes"), lambda: context.open(WallScene(context, trainer))
                ),
                Button("print", sentence("Print boxes"), self._print),
            ]
        sections = Column(
            learner_choices(context, trainer),
            Paragraph(str(ABOUT[trainer.name]), quiet=True),
            (note(heading, " ".join(lines)) for heading, lines in findings(state.learner)),
            Row(buttons),
            Space(),
            Column(self._new_run()),
            gap=MARGIN,
        )
        return Page(context, sentence("Experiment"), sections)

    def _new_run(self) -> Iterator[Element]:
        state = self._trainer.state
        yield note(
            sentence("Compare two runs"),
            sentence(
                "Change one thing, then press New run. The finished tests of the run before it "
                "stay on the charts as dashed lines."
            ),
        )
        if state.earlier and state.earlier.recipe:
            dashed = sentence("The dashed run: {recipe}", recipe=recipe_words(state.earlier.recipe))
            yield Paragraph(dashed, quiet=True)
        if state.run.recipe:
            fillings, rewards = Recipe._fields[:4], Recipe._fields[4:]
            yield self._numbers(sentence("Beads of each kind in a new box"), fillings, str)
            yield self._numbers(sentence("Beads added or taken after a game"), rewards, signed)
        trained, changed = state.learner.games > 0, state.run.recipe not in (None, self._recipe)
        is_new, is_used = trained or changed, trained or bool(state.earlier)
        yield Row(
            Button(
                "new-run",
                sentence("New run"),
                self._ask_new,
                primary=True,
                sprite="icons/flask",
                enabled=is_new,
            ),
            Button("reset", sentence("Reset"), self._ask_reset, enabled=is_used),
        )

    def _numbers(self, heading: str, names: Sequence[str], text: Callable[[int], str]) -> Element:
        """A choice for each of some of the recipe's numbers."""

        def choice(name: str) -> Element:
            title, labels = str(_RECIPE_TITLES[name]), {each: text(each) for each in CHOICES[name]}
            choose = partial(self._changes.__setitem__, name)
            return Column(
                Label(title, quiet=True, align="centre"),
                Choice(name, labels, getattr(self._recipe, name), choose).titled(title),
                Space(),
                gap=4,
            )

        columns = len(names) if page_width(self.context) >= 640 else 2
        return Column(Paragraph(heading, STRONG), GridLayout(map(choice, names), columns=columns))

    def _export(self) -> None:
        trainer = self._trainer
        export_text(self.context, _results_csv(trainer.name, trainer.state), trainer.name, ".csv")

    def _print(self) -> None:
        recipe = self._trainer.state.run.recipe or DEFAULT_RECIPE
        export_text(self.context, printable_boxes(recipe), "matchboxes", ".html")

    def _ask_new(self) -> None:
        trainer = self._trainer

        def begin() -> None:
            trainer.reset(self._recipe, compare=True)
            self.context.close(self)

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
        self.context.open(
            ConfirmDialog(
                self.context, sentence("Start a new run?"), loss, sentence("New run"), begin
            )
        )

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
    writer.writerow(columns + recipe_columns)
    for title, run in (("earlier", state.earlier), ("current", state.run)):
        if run:
            writer.writerows(
                [name, board, title, games, rival, *tally.counts, *(run.recipe or ())]
                for games, evaluation in run.evaluations.items()
                for rival, tally in evaluation.items()
            )
    return text.getvalue()
