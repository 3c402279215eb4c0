"""What the lab shows and says of a learner, and of each step of its practice games."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.ai.learning.menace import Menace, Recipe, box_for
from game.ai.learning.patterns import LineCrossing
from game.ai.learning.store import Learner
from game.ai.learning.training import PracticeStage, PracticeStep
from game.match import Picture
from game.rules import Player, Position
from game.ui.board import BeadPiles, BoardView, DrawnBeads, MatchboxWall
from game.ui.scenes.game import payment, signed, with_heat_map
from game.ui.toolkit import Description, Element, Layers, Status, Widget
from game.words import Phrase, plural, sentence


def practice_board(view: BoardView, step: PracticeStep | None, learner: Learner) -> Element:
    """The board at a step, with Self-taught's heat map or MENACE's beads."""
    if not step:
        return view.showing(Picture(Position(learner.board)))
    turn, position = step.turns[-1], step.position
    played = step.turns[: position.move_count]
    picture = Picture(position, played[-1].cell if played else None)
    if step.stage is PracticeStage.LOOK and turn.values:
        picture = with_heat_map(picture, turn.values)
    if step.stage is PracticeStage.DRAW:
        picture = replace(picture, rings={turn.cell: None})
    beads = _beads(view, step, learner.recipe) if isinstance(learner, Menace) else None
    return Layers(view.showing(picture), beads)


def matchboxes(step: PracticeStep | None, menace: Menace, progress: float) -> MatchboxWall:
    """The box that MENACE opened last, or else the first that it will open, still shut.

    `progress` runs from 0 to 1 as the step is acted out.
    """
    turn = next((each for each in reversed(step.turns) if each.beads), None) if step else None
    if not (step and turn and (box := box_for(turn.before))):
        return MatchboxWall(step.position if step else Position(menace.board), menace.used)
    is_opening = step.stage is PracticeStage.LOOK
    return MatchboxWall(
        turn.before,
        menace.used,
        turn.beads,
        drawn=None if is_opening else box.colour_of(turn.cell),
        reward=_reward(step, menace.recipe, box.side),
        opened=progress if is_opening else 1,
        lifted=progress if step.stage is PracticeStage.DRAW else 1,
    )


def _beads(view: BoardView, step: PracticeStep, recipe: Recipe) -> Iterator[Widget]:
    """The box that is open, if any, and the beads that have been drawn."""
    turn, stage, position = step.turns[-1], step.stage, step.position
    if position == turn.before and (box := box_for(position)):
        taken = box.colour_of(turn.cell) if stage is PracticeStage.DRAW else None
        yield BeadPiles(view, box, turn.beads, taken)
    tags = {
        each.cell: (box.colour_of(each.cell), _reward(step, recipe, box.side))
        for each in (step.turns[:-1] if stage is PracticeStage.LOOK else step.turns)
        if each.beads and (box := box_for(each.before))
    }
    yield DrawnBeads(view, tags)


def _reward(step: PracticeStep, recipe: Recipe, side: Player) -> str:
    """What a side's beads earn, once the game is over."""
    is_paid = step.stage is PracticeStage.LEARN
    return signed(recipe.reward(side, step.position.winner)) if is_paid else ""


ABOUT = {
    "menace": Phrase(
        "A learner is a program that gets better by playing. MENACE has a matchbox of "
        "beads for every position, and draws a bead to choose its move. The result of "
        "each game adds beads or takes them away, so good moves grow likelier."
    ),
    "self-taught": Phrase(
        "A learner is a program that gets better by playing. Self-taught is told only "
        "the rules. It rates each move by the patterns of lines that it leaves, and "
        "corrects those ratings after every game."
    ),
}


@dataclass
class Narration(Status):
    """The lab's words. They name no cell, so a listener is also told where a mark has gone."""

    step: PracticeStep | None = None

    def describe(self) -> Description:
        if not (self.step and self.step.stage is PracticeStage.MOVE):
            return super().describe()
        turn = self.step.turns[-1]
        move = turn.before.board.describe_move(turn.before.to_move, turn.cell)
        return Status(self.headline, f"{self.detail} {move}").describe()


def narrate(step: PracticeStep, learner: Learner) -> str:
    """What happens at a step, in a sentence or two."""
    turn = step.turns[-1]
    side = turn.before.to_move
    match step.stage:
        case PracticeStage.LEARN:
            return _describe_learning(step, learner)
        case _ if not turn.is_own:
            return sentence("Its partner plays {side}.", side=side)
        case PracticeStage.LOOK if turn.beads:
            return plural(
                "MENACE opens the box for this position. It holds {count:,} bead.",
                "MENACE opens the box for this position. It holds {count:,} beads.",
                sum(turn.beads),
            )
        case PracticeStage.LOOK:
            return sentence("It rates each move for {side}: 0 is lost, 100 won.", side=side)
        case PracticeStage.DRAW if box := box_for(turn.before):
            return sentence(
                "It draws this shape, at a chance of {share:,} in {count:,}. "
                "Cells that mirror each other share a shape.",
                share=turn.beads[box.colour_of(turn.cell)],
                count=sum(turn.beads),
            )
    if turn.values and turn.values[turn.cell] < max(turn.values.values()):
        return sentence("It tries another move for {side}, to see what happens.", side=side)
    return sentence("It plays {side}.", side=side)


def _describe_learning(step: PracticeStep, learner: Learner) -> str:
    winner = step.position.winner
    result = sentence("{side} wins.", side=winner) if winner else sentence("A draw.")
    if step.position.points:  # No one line on the board shows why.
        result = step.position.board.describe_ending(step.position)
    sides = {turn.before.to_move for turn in step.turns if turn.is_own}
    if not isinstance(learner, Menace):
        lesson = sentence("It corrects its rating of each move by what followed.")
    elif len(sides) == 1:
        lesson = payment(learner.recipe.reward(sides.pop(), winner))
    else:
        lesson = sentence("MENACE played both sides, and each box gets the change shown.")
    return f"{result} {lesson}"


def recipe_words(recipe: Recipe) -> str:
    return sentence(
        "New boxes hold {first}, {second}, {third} or {fourth} of each bead. "
        "Win {win}, draw {draw}, loss {loss}.",
        **recipe._asdict() | {name: signed(getattr(recipe, name)) for name in recipe._fields[4:]},
    )


def findings(learner: Learner) -> dict[str, list[str]]:
    """Headings, each with its lines: MENACE's recipe, or the patterns that Self-taught values."""
    if isinstance(learner, Menace):
        return {sentence("Beads and rewards"): [recipe_words(learner.recipe)]}
    liked, feared = (list(map(_crossing_words, each)) for each in learner.favourite_patterns(2))
    none_yet = [sentence("Nothing yet. Patterns appear here as it practises.")]
    return {
        sentence("After its move, it most likes to see"): liked or none_yet,
        sentence("It most fears to see"): feared or none_yet,
    }


def _crossing_words(crossing: LineCrossing) -> str:
    """One open line, or two that cross at an empty cell."""
    match crossing.own, crossing.rival:
        case [a], []:
            return sentence("An open line with {a} of its marks.", a=a)
        case [], [a]:
            return sentence("An open line with {a} of the rival's marks.", a=a)
        case [a, b], []:
            return sentence("Its own lines of {a} and {b}, crossing at an empty cell.", a=a, b=b)
        case [], [a, b]:
            return sentence(
                "The rival's lines of {a} and {b}, crossing at an empty cell.", a=a, b=b
            )
        case own, rival:
            return sentence(
                "Its line of {a} crossing the rival's line of {b}.", a=own[0], b=rival[0]
            )
