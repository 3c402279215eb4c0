"""Every command and its options, declared.

This loads before the window opens, so a command names its function, which loads only when it runs.
"""

from argparse import BooleanOptionalAction, _ActionsContainer
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.ai import BOT_SECONDS
from game.ai.learning.strategies import (
    LEARNER_NAMES,
    LEVEL_NAMES,
    PARTNER_NAMES,
    STRATEGY_NAMES,
    USUAL_PARTNERS,
    strategy_name,
)
from game.cli.options import (
    LAST_PORT,
    MAX_EFFORT,
    MAX_GAMES,
    between,
    controller,
    keeping_reason,
    one_of,
    or_bot,
    printable_text,
    server_address,
    whole_number,
)
from game.rules import BOARDS, board_named, rule_names
from game.seats import SEAT_KINDS
from game.words import LANGUAGES


class Argument:
    """An option or a positional argument, with the settings of argparse's `add_argument`."""

    def __init__(
        self,
        flag: str,
        metavar: str | None = None,
        reader: Callable[[str], object] | None = None,
        help: str | None = None,
        **settings: Any,
    ) -> None:
        """`reader` makes a value of the typed text, or raises ValueError with the reason."""
        self.flag = flag
        self._settings: dict[str, Any] = {"help": help, **settings}
        if metavar:  # A flag that takes no value refuses even None.
            self._settings["metavar"] = metavar
        if reader:
            self._settings["type"] = partial(keeping_reason, reader)

    def add_to(self, parser: _ActionsContainer) -> None:
        parser.add_argument(self.flag, **self._settings)


class ArgumentGroup(NamedTuple):
    """Arguments that `--help` lists under a heading of their own."""

    title: str
    description: str | None
    arguments: list[Argument]

    def add_to(self, parser: _ActionsContainer) -> None:
        group = parser.add_argument_group(self.title, self.description)
        for argument in self.arguments:
            argument.add_to(group)


class Subcommand(NamedTuple):
    """One command. Each also takes `--json` and `--language`."""

    name: str
    function: str
    """As "module:name". It takes the options, and may return an exit status."""
    help: str
    arguments: list[Argument | ArgumentGroup]


_OR_A_BOT = "or a bot's .py file, which runs with all your rights: name only code that you trust"


def _sides(names: tuple[str, ...], reader: Callable[[str], str], **settings: Any) -> list[Argument]:
    who = f"{', '.join(names)}, {_OR_A_BOT}"
    return [
        Argument(f"--{side.lower()}", "WHO", or_bot(reader), f"who plays {side}: {who}", **settings)
        for side in "XO"
    ]


def _games(default: int, what: str = "how many games") -> Argument:
    text = f"{what}, from 1 to {MAX_GAMES:,} (default: %(default)s)"
    return Argument("--games", "N", partial(between, 1, MAX_GAMES), text, default=default)


JSON = Argument("--json", action="store_true", help="print one JSON object")
LANGUAGE = Argument(
    "--language",
    "L",
    partial(one_of, LANGUAGES),
    f"one of {', '.join(LANGUAGES)} (default: the setting when playing, or else en)",
)
_BOARD = [
    Argument(
        "--board",
        "B",
        lambda text: board_named(text).size,
        f"one of {', '.join(BOARDS)} (default: 3x3, or the board that the rules need)",
    ),
    Argument("--rules", "R", help=f"one of {', '.join(rule_names())} (default: classic)"),
]
_SEATS = _sides(SEAT_KINDS, partial(one_of, SEAT_KINDS))
_SEED = Argument("--seed", "N", whole_number, "makes the result repeatable")
_TIME_LIMIT = Argument(
    "--time-limit",
    "S",
    partial(between, 0.01, 3600),
    "the seconds that a bot has for each move (default: %(default)s)",
    default=BOT_SECONDS,
)
_LIGHTS = Argument(
    "--lights",
    "HOST",
    controller,
    "show the game on the lamps of the sACN (E1.31) controller at HOST",
)
_WIRING = Argument(
    "--wiring",
    "FILE",
    Path,
    "how the lamps are wired (default: one RGB lamp to a cell, in order, in universe 1)",
)

WINDOW: list[Argument | ArgumentGroup] = [
    LANGUAGE,
    ArgumentGroup(
        "going straight into a game",
        "What is left out is 3x3, or a human.",
        [
            *_BOARD,
            *_SEATS,
            Argument("--seed", "N", whole_number, "makes the AI's moves repeatable"),
        ],
    ),
    ArgumentGroup("a cube of lights", None, [_LIGHTS, _WIRING]),
]
"""The options that go with no command."""

INSTALLATION = ArgumentGroup(
    "an installation",
    "A cube of lights with no screen, which visitors play from their phones.",
    [
        _LIGHTS,
        _WIRING,
        *_BOARD,
        Argument(
            "--opponent",
            "LEVEL",
            str.lower,
            f"whom a lone visitor plays: {', '.join(LEVEL_NAMES)} (default: easy)",
            choices=LEVEL_NAMES,
        ),
        Argument(
            "--address",
            "URL",
            server_address,
            "this server as phones reach it (default: this machine's address, and the port)",
        ),
        Argument("--qr", "FILE", Path, "also save the code to print, as .svg, .png or .pdf"),
        Argument("--poster", "FILE", Path, "also save visitors' steps to print, as .html"),
        Argument(
            "--wifi",
            "NAME",
            partial(printable_text, longest=32),
            "the network that visitors are told to join",
        ),
        Argument(
            "--wifi-password",
            "TEXT",
            partial(printable_text, longest=64),
            "its password, which they are shown",
        ),
    ],
)

COMMANDS = [
    Subcommand(
        "play",
        "game.cli.terminal:play",
        "Play a game in the terminal, in plain lines that a screen reader can follow.",
        [
            *_BOARD,
            *_SEATS,
            _SEED,
            Argument(
                "--continue",
                dest="resume",
                action="store_true",
                help="go on with your latest unfinished game that fits the other options",
            ),
            Argument(
                "--rated",
                action=BooleanOptionalAction,
                help="whether new games against a level are rated (default: as chosen in Settings)",
            ),
            Argument(
                "--sentences", action="store_true", help="draw no board: best with a screen reader"
            ),
        ],
    ),
    Subcommand(
        "stats",
        "game.cli.records:show_stats",
        "Show what each player has done: their finished games, and their ratings.",
        [],
    ),
    Subcommand(
        "backup",
        "game.cli.records:write_backup",
        "Write every player's games and progress, the settings and the learners to one new file.",
        [Argument("file", "FILE", help="it must not exist yet")],
    ),
    Subcommand(
        "restore",
        "game.cli.records:restore_backup",
        "Add a backup to what is stored here.",
        [
            Argument("file", "FILE"),
            Argument(
                "--same-person",
                action="store_true",
                help="join a player of the backup with one here if they share a name, "
                "or either has none",
            ),
        ],
    ),
    Subcommand("solve", "game.cli.analysis:solve", "Work out who wins with best play.", [*_BOARD]),
    Subcommand(
        "arena",
        "game.cli.contests:run_arena",
        "Play one AI against another, with no window.",
        [
            *_BOARD,
            *_sides(STRATEGY_NAMES, strategy_name, required=True),
            _games(100),
            _SEED,
            _TIME_LIMIT,
        ],
    ),
    Subcommand(
        "analyse",
        "game.cli.analysis:analyse",
        "Say who is winning after some moves, what to play next, and why.",
        [
            *_BOARD,
            Argument("--file", "PATH", Path, "read the board and the moves from a game's text"),
            Argument(
                "--position",
                "TEXT",
                help="start from these marks: x, o or . for each cell in order, with any spaces "
                "and /; their number gives the board, and any moves follow them",
            ),
            Argument(
                "--effort",
                "N",
                partial(between, 1, MAX_EFFORT),
                f"search N times as long as usual, from 1 to {MAX_EFFORT} (default: %(default)s)",
                default=1,
            ),
            Argument(
                "moves",
                "MOVE",
                nargs="*",
                help="the game so far, X first: names (b2, or b2.3 on a cube) or numbers, "
                "between spaces, commas or semicolons; or a shared code or link",
            ),
        ],
    ),
    Subcommand(
        "train",
        "game.cli.training:train",
        "Train a learner and save it. Ctrl-C stops early, and keeps what was learnt.",
        [
            Argument(
                "learner",
                "LEARNER",
                str.lower,
                "menace (3x3 only) or self-taught",
                choices=LEARNER_NAMES,
            ),
            *_BOARD,
            _games(5000),
            Argument(
                "--partner",
                "WHO",
                or_bot(partial(one_of, PARTNER_NAMES)),
                f"who it practises against: {', '.join(PARTNER_NAMES)}, {_OR_A_BOT} (default: "
                f"{', '.join(f'{usual} for {name}' for name, usual in USUAL_PARTNERS.items())})",
            ),
            _SEED,
            _TIME_LIMIT,
        ],
    ),
    Subcommand(
        "tournament",
        "game.cli.contests:run_tournament",
        "Play everyone against everyone, bots included, and rate them.",
        [
            Argument("players", "WHO", nargs="+", help=f"{', '.join(STRATEGY_NAMES)}, {_OR_A_BOT}"),
            *_BOARD,
            _games(100, "how many games for each pair"),
            _SEED,
            _TIME_LIMIT,
            Argument(
                "--save", "FOLDER", Path, "a new folder for the games, and a page to show them"
            ),
        ],
    ),
    Subcommand(
        "starter",
        "game.cli.training:write_starter",
        "Write a working bot to start from.",
        [Argument("file", "FILE", nargs="?", default="my_bot.py", help="(default: %(default)s)")],
    ),
    Subcommand(
        "serve",
        "game.cli.serving:serve",
        "Run a server for live games, and for the browser version.",
        [
            Argument(
                "--host",
                "H",
                default="127.0.0.1",
                help="the address to listen on; 0.0.0.0 lets other machines in "
                "(default: %(default)s)",
            ),
            Argument(
                "--port", "P", partial(between, 0, LAST_PORT), "0 is any free port (default: 8765)"
            ),
            Argument(
                "--site",
                "DIR",
                Path,
                "the browser version's folder (default: the one that comes with the game, if any)",
            ),
            INSTALLATION,
        ],
    ),
    Subcommand(
        "lights",
        "game.cli.serving:check_lights",
        "Light and name each cell in turn, to check the wiring.",
        [
            Argument("lights", "HOST", controller, "the sACN (E1.31) controller"),
            _WIRING,
            *_BOARD,
            Argument(
                "--seconds",
                "S",
                partial(between, 0.01, 600),
                "how long each cell stays lit (default: 1)",
                default=1.0,
            ),
        ],
    ),
]
