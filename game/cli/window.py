"""No command: open the window, at the menu or straight in a game."""

from argparse import ArgumentParser, Namespace

from game.cli.options import BOARD_HELP, check_plays, checked, whole_number
from game.rules.board import board_named
from game.strategies import STRATEGY_NAMES

_SEATS = ("human", *STRATEGY_NAMES)
_FLAGS = ("board", "x", "o", "seed")


def add_options(parser: ArgumentParser) -> None:
    # The commands have flags of the same names, which argparse would write over these.
    group = parser.add_argument_group("going straight into a game")
    group.add_argument(
        "--board", dest="window_board", metavar="B", type=checked(board_named), help=BOARD_HELP
    )
    for side in "xo":
        group.add_argument(
            f"--{side}",
            dest=f"window_{side}",
            metavar="WHO",
            type=checked(_seat),
            help=f"who plays {side.upper()}: {', '.join(_SEATS)}",
        )
    group.add_argument(
        "--seed",
        dest="window_seed",
        metavar="N",
        type=checked(whole_number),
        help="makes the AI's moves repeatable",
    )


def given_options(options: Namespace) -> list[str]:
    return [f"--{flag}" for flag in _FLAGS if getattr(options, f"window_{flag}") is not None]


def run(options: Namespace) -> int:
    board, x, o, seed = (getattr(options, f"window_{flag}") for flag in _FLAGS)
    if board:
        check_plays(board, *(seat for seat in (x, o) if seat in STRATEGY_NAMES))
    # Imported here so that the commands need no pygame.
    from game.ui.launch import open_window

    return open_window(board.name if board else None, x, o, seed)


def _seat(text: str) -> str:
    seat = text.strip().lower()
    if seat not in _SEATS:
        raise ValueError(f"unknown player {text!r}; the players are {', '.join(_SEATS)}")
    return seat
