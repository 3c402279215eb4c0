"""Every strategy, by name.

The table stands beside the learners because it creates them, and they practise against the rest.
"""

from numbers import Integral
from random import Random

from game.ai import LEVELS, LevelStrategy, Strategy, draw_seed
from game.rules import VARIANTS, Board, Position
from game.words import sentence

LEVEL_NAMES = ("random", *LEVELS, "perfect")
TOP_STRENGTH = len(LEVEL_NAMES) - 1
"""A level's strength is its place in `LEVEL_NAMES`. Rival's is any number from 0 to this."""
LEARNER_NAMES = ("menace", "self-taught")
STRATEGY_NAMES = (*LEVEL_NAMES, *LEARNER_NAMES)
ITSELF = "itself"
PARTNER_NAMES = (ITSELF, *LEVEL_NAMES)
# Against itself MENACE settles into a few games; Easy both punishes it and lets it win.
USUAL_PARTNERS = {"menace": "easy", "self-taught": ITSELF}


def strategy_name(name: str) -> str:
    """The name as listed, however it was capitalised."""
    listed = str(name).strip().lower()
    if listed == "rival":
        why = sentence(
            "rival takes its strength from a person's results, so it plays only a person; "
            "the strategies are {all}",
            all=", ".join(STRATEGY_NAMES),
        )
        raise ValueError(why)
    if listed not in STRATEGY_NAMES:
        known = ", ".join(STRATEGY_NAMES)
        why = sentence("unknown strategy {name!r}; the strategies are {all}", name=name, all=known)
        raise ValueError(why)
    return listed


def plays(name: str, board: Board) -> bool:
    return strategy_name(name) in (*LEVEL_NAMES, *board.learners)


def require_plays(name: str, board: Board) -> None:
    """Raises ValueError unless the strategy plays on `board`."""
    if not plays(name, board):
        boards = ", ".join(each.name for each in VARIANTS.values() if plays(name, each))
        why = sentence(
            "{name} plays only {boards}, not {board}", name=name, boards=boards, board=board.name
        )
        raise ValueError(why)


def create_strategy(name: str, seed: int | None = None) -> Strategy:
    """An opponent for either side of any board. The same seed gives the same moves."""
    # Random refuses integers of other types, such as numpy's.
    name, rng = strategy_name(name), Random(int(seed) if isinstance(seed, Integral) else seed)
    if name in LEVEL_NAMES:
        return LevelStrategy(name, rng)
    # Imported here so that a game without a learner does not wait for them to load.
    from game.ai.learning.store import StoredStrategy

    return StoredStrategy(name, rng)


class RivalStrategy:
    """Rival in one game. It plays each turn as one of two neighbouring levels, and errs as they do.

    At a whole strength it is that level.
    """

    def __init__(self, strength: float, seed: int) -> None:
        self._rng, below = Random(seed), min(int(strength), TOP_STRENGTH - 1)
        self._stronger_share = strength - below
        self._weaker, self._stronger = (
            LevelStrategy(name, Random(draw_seed(self._rng)))
            for name in LEVEL_NAMES[below : below + 2]
        )

    def choose_move(self, position: Position) -> int:
        return self.next_level().choose_move(position)

    def next_level(self) -> LevelStrategy:
        return self._stronger if self._rng.random() < self._stronger_share else self._weaker


def create_partner(name: str, rng: Random) -> Strategy | None:
    """Whom a learner practises against. None stands for itself."""
    return None if name == ITSELF else create_strategy(name, draw_seed(rng))
