"""What a learner has in mind during a match: MENACE's beads, and the self-taught heat map."""

from collections.abc import Mapping
from dataclasses import replace

from game.ai.learning.menace import Matchbox, Menace, box_for
from game.ai.learning.self_taught import SelfTaught
from game.ai.learning.store import LearnerStore
from game.match import MatchRunner, Picture, Tint, player_title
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
        self._runner, self._stores = runner, {store.name: store for store in runner.learners}
        self.is_shown = bool(self._stores)
        self._beads = _Beads(runner, self._stores["menace"]) if "menace" in self._stores else None
        self._values: dict[int, float] = {}
        """Self-taught's, for the moves in the present position."""
        runner.listeners.append(lambda _: self._values.clear())

    def tools(self) -> list[Button]:
        icon = "eye" if self.is_shown else "eye-shut"
        label = sentence("Hide its thoughts") if self.is_shown else sentence("Show its thoughts")
        button = Button("thoughts", label, self._toggle, Action.WATCH, icon=icon)
        return [button] if self._stores else []

    def drawn_on(self, picture: Picture) -> Picture:
        if not self._has_heat_map:
            return picture
        learner = self._stores["self-taught"].state.learner
        assert isinstance(learner, SelfTaught)
        self._values = self._values or learner.move_values(picture.position)
        return with_heat_map(picture, self._values)

    def overlay(self, view: BoardView) -> list[Widget]:
        return self._beads.overlay(view) if self._beads and self.is_shown else []

    def words(self) -> str:
        if self._has_heat_map:
            side = self._runner.game.position.to_move
            return sentence("The map rates {side}'s moves: 0 is lost, 100 won.", side=side)
        said = self._beads.words() if self._beads and self.is_shown else ""
        return said or (self.experience() if self._runner.taught else "")

    def experience(self) -> str:
        for store in self._runner.learners:
            return plural(
                "{name} has learnt from {count:,} game.",
                "{name} has learnt from {count:,} games.",
                store.state.learner.games,
                name=player_title(store.name, store.board),
            )
        return ""

    @property
    def _has_heat_map(self) -> bool:
        """Self-taught has a view of anyone's move, but keeps off the cells that beads lie on."""
        game = self._runner.game
        beads_shown = game.position.to_move in game.pairing.learners.get("menace", ())
        has_map = self.is_shown and "self-taught" in self._stores
        return has_map and not (game.position.is_over or beads_shown)

    def _toggle(self) -> None:
        self.is_shown = not self.is_shown


class _Beads:
    """MENACE's beads: those that it is about to draw from, and those that it has drawn."""

    def __init__(self, runner: MatchRunner, store: LearnerStore) -> None:
        self._runner, self._store = runner, store
        self._opened: dict[tuple[str, tuple[int, ...]], tuple[Matchbox, tuple[int, ...]]] = {}
        """By game and moves: the box that it opened there, and what it held before any payment."""
        self._open_box()
        runner.listeners.append(lambda _: self._open_box())

    def overlay(self, view: BoardView) -> list[Widget]:
        game = self._runner.game
        tags = {
            cell: (box.colour_of(cell), signed(self._reward(before.to_move)) * self._is_paid)
            for before, cell in zip(game.record.positions, game.moves, strict=False)
            if (box := self._box_at(before))
        }
        drawn = DrawnBeads(view, tags)
        if opened := self._opened.get((game.id, game.moves)):
            return [BeadPiles(view, *opened), drawn]
        if game.awaits_person and (opened := self._opened.get((game.id, game.moves[:-1]))):
            return [BeadPiles(view, *opened, opened[0].colour_of(game.moves[-1])), drawn]
        return [drawn]

    def words(self) -> str:
        game, sides = self._runner.game, self._sides
        if game.position.is_over:
            paid = self._is_paid and len(sides) == 1
            return payment(self._reward(sides[0])) if paid else ""
        if opened := self._opened.get((game.id, game.moves)):
            return plural(
                "MENACE draws its {count:,} bead.",
                "MENACE draws one of these {count:,} beads.",
                sum(opened[1]),
            )
        if not (opened := self._opened.get((game.id, game.moves[:-1]))):
            return ""
        box, beads = opened
        return plural(
            "The shape that it drew had {share:,} of the {count:,} bead in the box.",
            "The shape that it drew had {share:,} of the {count:,} beads in the box.",
            sum(beads),
            share=beads[box.colour_of(game.moves[-1])],
        )

    @property
    def _menace(self) -> Menace:
        assert isinstance(self._store.state.learner, Menace)
        return self._store.state.learner

    @property
    def _sides(self) -> list[Player]:
        return self._runner.game.pairing.learners[self._store.name]

    @property
    def _is_paid(self) -> bool:
        return self._store.name in self._runner.taught

    def _reward(self, side: Player) -> int:
        return self._menace.recipe.reward(side, self._runner.game.position.winner)

    def _box_at(self, position: Position) -> Matchbox | None:
        return box_for(position) if position.to_move in self._sides else None

    def _open_box(self) -> None:
        game = self._runner.game
        if box := self._box_at(game.position):
            self._opened[game.id, game.moves] = box, self._menace.beads(box)
