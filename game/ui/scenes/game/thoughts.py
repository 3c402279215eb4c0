"""What a learner has in mind during a match: MENACE's beads, and the self-taught heat map."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from game.ai.learning.menace import BOARD, Matchbox, Menace, box_for
from game.ai.learning.self_taught import SelfTaught
from game.ai.learning.store import LearnerStore
from game.match import Change, MatchRunner, Picture, Tint, player_title
from game.rules import Player, Position
from game.ui.board import BeadPiles, BoardView, DrawnBeads
from game.ui.toolkit import Action, Button, Widget
from game.words import plural, sentence

_HOTTEST = 0.42


def with_heat_map(picture: Picture, values: Mapping[int, float]) -> Picture:
    """The picture with each move's value: the numbers are absolute, and the shades compare them."""
    worst, best = min(values.values()), max(values.values())
    tints = {
        cell: Tint(None, _HOTTEST * (value - worst) / (best - worst))
        for cell, value in values.items()
        if value > worst
    }
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    labels = {cell: str(round(50 + 50 * values[cell])) for cell in best_first}
    return replace(picture, tints=tints, labels=labels)


def payment(change: int) -> str:
    """What a game's reward does to MENACE's beads, in words."""
    if change > 0:
        return plural(
            "MENACE gains a bead for each one drawn.",
            "MENACE gains {count} beads for each one drawn.",
            change,
        )
    if change < 0:
        return plural(
            "MENACE loses each bead that it drew.",
            "MENACE loses up to {count} beads of each kind that it drew.",
            -change,
        )
    return sentence("MENACE's beads stay as they were.")


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"


class ThoughtsDisplay:
    """The thoughts of a match's learners, if it has any, and the button that hides them."""

    def __init__(self, runner: MatchRunner) -> None:
        self._runner = runner
        self._all = [_THOUGHTS[store.name](runner, store) for store in runner.learners]
        self._shown = self._all

    @property
    def seconds_to_read(self) -> float:
        """A learner whose thoughts are on show waits this much longer before it moves."""
        return 1 if self._shown else 0

    def tools(self) -> list[Button]:
        icon = "eye" if self._shown else "eye-shut"
        label = sentence("Hide its thoughts") if self._shown else sentence("Show its thoughts")
        return [Button("thoughts", label, self._toggle, Action.WATCH, icon=icon)] * bool(self._all)

    def drawn_on(self, picture: Picture) -> Picture:
        for thoughts in self._shown:
            picture = thoughts.drawn_on(picture)
        return picture

    def overlay(self, view: BoardView) -> list[Widget]:
        return [widget for thoughts in self._shown for widget in thoughts.overlay(view)]

    def words(self) -> str:
        said = filter(None, (thoughts.words() for thoughts in self._shown))
        return next(said, self.experience() if self._runner.taught else "")

    def experience(self) -> str:
        for store in self._runner.learners:
            return plural(
                "{name} has learnt from {count:,} game.",
                "{name} has learnt from {count:,} games.",
                store.state.learner.games,
                name=player_title(store.name, store.board),
            )
        return ""

    def _toggle(self) -> None:
        self._shown = [] if self._shown else self._all


class _Thoughts:
    """What one learner adds to the board and to the status."""

    def __init__(self, runner: MatchRunner, store: LearnerStore) -> None:
        self._runner, self._store = runner, store

    def drawn_on(self, picture: Picture) -> Picture:
        return picture

    def overlay(self, view: BoardView) -> list[Widget]:
        return []

    def words(self) -> str:
        raise NotImplementedError


class _Draw(NamedTuple):
    """One of MENACE's moves, and the box from which its bead came."""

    before: Position
    cell: int
    box: Matchbox

    @property
    def colour(self) -> int:
        return self.box.colour_of(self.cell)


class _Beads(_Thoughts):
    """MENACE's beads: those that it is about to draw from, and those that it has drawn."""

    def __init__(self, runner: MatchRunner, store: LearnerStore) -> None:
        super().__init__(runner, store)
        self._drawn_from: dict[tuple[str, Position, int], tuple[int, ...]] = {}
        """By game, position and cell: what the box held at the time, before any payment."""
        self._in_hand = self._beads_to_draw()
        runner.listeners.append(self._changed)

    def overlay(self, view: BoardView) -> list[Widget]:
        game = self._runner.game
        tags = {
            draw.cell: (draw.colour, signed(self._reward(draw.before.to_move)) * self._is_paid)
            for draw in self._draws()
        }
        widgets: list[Widget] = [DrawnBeads(view, tags)]
        if self._in_hand and (box := box_for(game.position)):
            widgets.insert(0, BeadPiles(view, box, self._in_hand))
        elif game.awaits_person and (last := self._last_draw()):
            widgets.insert(0, BeadPiles(view, last[0].box, last[1], last[0].colour))
        return widgets

    def words(self) -> str:
        position, sides = self._runner.game.position, self._sides
        if position.is_over:
            paid = self._is_paid and len(sides) == 1
            return payment(self._reward(sides[0])) if paid else ""
        if self._in_hand:
            return plural(
                "MENACE draws its {count:,} bead.",
                "MENACE draws one of these {count:,} beads.",
                sum(self._in_hand),
            )
        if position.to_move in sides or not (last := self._last_draw()):
            return ""
        draw, beads = last
        return plural(
            "The shape that it drew had {share:,} of the {count:,} bead in the box.",
            "The shape that it drew had {share:,} of the {count:,} beads in the box.",
            sum(beads),
            share=beads[draw.colour],
        )

    @property
    def _sides(self) -> list[Player]:
        return self._runner.game.pairing.learners[self._store.name]

    @property
    def _is_paid(self) -> bool:
        return self._store.name in self._runner.taught

    def _reward(self, side: Player) -> int:
        menace = self._store.state.learner
        assert isinstance(menace, Menace)
        return menace.recipe.reward(side, self._runner.game.position.winner)

    def _changed(self, change: Change) -> None:
        if change is Change.MOVED and self._in_hand:
            before, cell, _ = self._draws()[-1]
            self._drawn_from[self._runner.game.id, before, cell] = self._in_hand
        self._in_hand = self._beads_to_draw()

    def _beads_to_draw(self) -> tuple[int, ...]:
        position, menace = self._runner.game.position, self._store.state.learner
        assert isinstance(menace, Menace)
        box = box_for(position) if position.to_move in self._sides else None
        return menace.beads(box) if box else ()

    def _last_draw(self) -> tuple[_Draw, tuple[int, ...]] | None:
        """With the beads that it was made from, unless that was before this screen opened."""
        for draw in self._draws()[-1:]:
            if beads := self._drawn_from.get((self._runner.game.id, draw.before, draw.cell)):
                return draw, beads
        return None

    def _draws(self) -> list[_Draw]:
        moves = self._runner.game.moves
        positions = accumulate(moves, Position.play, initial=Position(BOARD))
        return [
            _Draw(before, cell, box)
            for before, cell in zip(positions, moves, strict=False)
            if before.to_move in self._sides and (box := box_for(before))
        ]


class _HeatMap(_Thoughts):
    """The values that Self-taught gives the moves."""

    def __init__(self, runner: MatchRunner, store: LearnerStore) -> None:
        super().__init__(runner, store)
        self._values: dict[int, float] = {}
        runner.listeners.append(lambda _: self._values.clear())

    def drawn_on(self, picture: Picture) -> Picture:
        if not self._is_wanted:
            return picture
        learner = self._store.state.learner
        assert isinstance(learner, SelfTaught)
        values = self._values = self._values or learner.move_values(picture.position)
        return with_heat_map(picture, values)

    def words(self) -> str:
        side = self._runner.game.position.to_move
        said = sentence("The map rates {side}'s moves: 0 is lost, 100 won.", side=side)
        return said if self._is_wanted else ""

    @property
    def _is_wanted(self) -> bool:
        """It has a view of anyone's move, but keeps off the cells that beads lie on."""
        game = self._runner.game
        beads_shown = game.position.to_move in game.pairing.learners.get("menace", ())
        return not (game.position.is_over or beads_shown)


_THOUGHTS = {"menace": _Beads, "self-taught": _HeatMap}
