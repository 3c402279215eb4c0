"""The help that a player can ask for in a game: a hint, and both sides' threats."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from game.coach import Hint, OwnedLine, cells_named, hint
from game.match import Change, Ink, MatchRunner, Picture, Stroke, Tint, describe_cost_of_help
from game.rules import Position
from game.ui.board import BOARD_KEY, BoardView
from game.ui.platform.jobs import NO_JOB
from game.ui.scenes.common import BigWords, ConfirmDialog, LinkedStatus
from game.ui.shell import AnalysisRequest, Scene
from game.ui.toolkit import Action, Button, Command, Widget
from game.words import counted, sentence


def threats_in(position: Position) -> tuple[Stroke, ...]:
    """Both sides' lines that their next move could complete."""
    threats = [] if position.is_over else position.board.coach().threats(position)
    return strokes_of(threats)


def strokes_of(lines: Iterable[OwnedLine]) -> tuple[Stroke, ...]:
    return tuple(Stroke(cells, owner) for owner, cells in lines)


def recommending(picture: Picture, cell: int) -> Picture:
    """The picture with a cell marked as the coach's choice."""
    tints = {**picture.tints, cell: Tint(Ink.HINT, 0.25)}
    return replace(picture, tints=tints, rings={**picture.rings, cell: Ink.HINT})


class Advice:
    """A game's hint and threats: their commands, their words, and their marks on the board."""

    def __init__(self, scene: Scene, runner: MatchRunner) -> None:
        self._scene, self._runner = scene, runner
        self._job = NO_JOB
        self._hint: Hint | None = None
        self._step = 0
        """Which of a forcing win's steps is shown."""
        self._linked = LinkedStatus(scene.context.canvas)
        self._big = BigWords(scene.context.canvas)
        runner.listeners.append(self._forget)

    def threats_command(self) -> Command:
        label = sentence("Show or hide threats")
        return Command("threats", label, self._switch_threats, Action.THREATS)

    def warn(self, give_help: Callable[[], None]) -> None:
        """Let a hint or an undo go ahead, once the player knows what it costs a rated game."""
        context, game = self._scene.context, self._runner.game
        if not game.is_at_stake:
            give_help()
            return
        cost = describe_cost_of_help(game)
        question, agree = sentence("Give up the game?"), sentence("Give up")
        play_on = sentence("Keep playing"), lambda: None
        context.open(ConfirmDialog(context, question, cost, agree, give_help, play_on))

    def steps_back_to(self, cell: int) -> bool:
        """Past the first step, choosing a ghost goes back to it, and plays no move."""
        ghosts = self._hint.steps[self._step].moves if self._hint and self._step else ()
        if cell in ghosts:
            self._go_to(min(ghosts.index(cell) // 2, self._step - 1))
        return cell in ghosts

    def button(self) -> Button:
        hint = partial(
            Button, "hint", shortcut=Action.HINT, sprite="icons/bulb", meaning=sentence("Hint")
        )
        if steps := len(self._hint.steps) if self._hint else 0:
            following = (self._step + 1) % steps
            # Translators: a small button, which steps through a hint or starts it again.
            label = sentence("Next") if following else sentence("Again")
            onward = partial(self._go_to, following)
            return hint(label, onward, primary=True, repeatable=True)
        ask, enabled = partial(self.warn, self._ask), self._runner.game.awaits_person
        return hint(sentence("Hint"), ask, enabled=enabled)

    def status(self) -> tuple[str, str] | None:
        """A headline and a sentence, to show in place of the game's own."""
        if self._hint:
            return self._words(self._hint)
        if self._job.pending:
            return sentence("Hint"), sentence("The coach is thinking\N{HORIZONTAL ELLIPSIS}")
        return None

    def words(self, headline: str, detail: str, follow: Callable[[int], object] | None) -> Widget:
        """The panel's words. A hint's moves are links; otherwise only `follow` makes any."""
        if self._hint:
            return self._big.showing(headline, detail, self._follow)
        return self._linked.showing(headline, detail, follow)

    def _follow(self, index: int) -> None:
        """The hinted move is played, and any other is analysed: the game is practice by now."""
        game, words = self._runner.game, (self._big.headline, self._big.detail)
        cell = cells_named(game.board, words)[index]
        if self._hint and cell == self._hint.move:
            self._runner.play(cell)
            self._scene.focus = BOARD_KEY
        else:
            self._scene.context.requests.append(AnalysisRequest(game.record, game.moves, cell))

    def drawn_on(self, picture: Picture) -> Picture:
        strokes = list(picture.strokes)
        if self._scene.context.settings.show_threats:
            strokes += threats_in(picture.position)
        if self._hint and self._hint.steps:
            step = self._hint.steps[self._step]
            strokes += [Stroke(line, picture.position.to_move) for line in step.lines]
            picture = replace(recommending(picture, step.moves[2 * self._step]), ghosts=step.moves)
        elif self._hint:
            strokes += strokes_of(self._hint.lines)
            picture = recommending(picture, self._hint.move)
        return replace(picture, strokes=tuple(dict.fromkeys(strokes)))

    def _words(self, found: Hint) -> tuple[str, str]:
        expert = self._scene.context.settings.expert
        if not found.steps:
            label = sentence("Hint (proven)") if found.proven else sentence("Hint (estimated)")
            return label if expert else sentence("Hint"), found.reason
        moves, step = len(found.steps), self._step + 1
        headline = counted("Win in {count}: step {step}", moves, step=step)
        if expert:
            headline = counted("Win in {count} (proven): step {step}", moves, step=step)
        return headline, found.steps[self._step].words

    def _switch_threats(self) -> None:
        context, coach = self._scene.context, self._runner.game.board.coach()
        context.change_settings(show_threats=not context.settings.show_threats)
        shown = context.settings.show_threats
        context.answer = coach.threats_caption() if shown else sentence("Threats are hidden")

    def _go_to(self, step: int) -> None:
        self._step = step
        self._scene.context.play_sound("click")

    def _forget(self, _change: Change) -> None:
        self._job.cancel()
        self._hint, self._step = None, 0

    def _ask(self) -> None:
        if self._hint or self._job.pending:
            return
        self._runner.take_hint()
        self._job = self._scene.submit(partial(hint, self._runner.game.position), self._receive)

    def _receive(self, found: Hint) -> None:
        self._hint = found
        for widget in self._scene.widgets():
            if isinstance(widget, BoardView):
                widget.cursor = found.move
        self._scene.context.play_sound("hint")
