"""The `tictactoe` command: it reads the arguments, and opens the window or runs a subcommand."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pkgutil import resolve_name
from typing import Any, NoReturn

from game.ai import build_in_background, is_compiled
from game.cli.commands import COMMANDS, JSON, LANGUAGE, WINDOW
from game.cli.options import given_seats, opened_lamps
from game.cli.output import OutputError, UsageError, use_utf8, warn, write_output
from game.storage import DataPathError
from game.version import VERSION
from game.words import ENGLISH, sentence, set_language

_NOT_WRITTEN, _BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_WINDOW_PREFIX = "window_"
"""The commands have flags of the same names, which argparse would write over the window's."""


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a similar option is added.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    use_utf8()
    build_in_background()
    try:
        status = _run(argv)
        write_output("")  # What argparse printed is not flushed yet.
    except (UsageError, DataPathError, OutputError) as error:
        warn(str(error))
        return _NOT_WRITTEN if isinstance(error, OutputError) else _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    return status


def _run(argv: Sequence[str] | None) -> int:
    _choose_language(argv)
    try:
        options = _parse(argv)
    except SystemExit:  # --help or --version has been answered.
        return 0
    names = (argument.name for group in WINDOW for argument in group.arguments)
    window = {name: getattr(options, _WINDOW_PREFIX + name) for name in names}
    if options.command is None:
        return _open_window(Namespace(**window, language=options.language))
    if given := [name for name, value in window.items() if value is not None]:
        example = f"tictactoe {options.command} --{given[0]} ..."
        raise UsageError(sentence("put the command first, as in: {example}", example=example))
    return resolve_name(options.function)(options) or 0


def _open_window(options: Namespace) -> int:
    """Open the window, at the menu or straight in a game."""
    from game.ui.app.launch import open_window  # Loaded late, since the commands need no window.

    opening = board = None
    if options.board or options.rules or options.x or options.o:
        board, x, o = given_seats(options)
        opening = board.name, x, o
    is_lit = options.lights or options.wiring
    with opened_lamps(options, board) if is_lit else nullcontext() as lamps:
        return open_window(opening, options.seed, lamps, options.language or "")


def _choose_language(argv: Sequence[str] | None) -> None:
    """Set the language first, so that the other options' errors are in that language too."""
    LANGUAGE.add_to(parser := _Parser(add_help=False))
    options, rest = parser.parse_known_args(argv, Namespace(language=ENGLISH))
    set_language(ENGLISH if JSON.flag in rest else options.language)


def _parse(argv: Sequence[str] | None) -> Namespace:
    options, rest = _parser().parse_known_args(argv, Namespace(language=None))
    # argparse ends a list at the first option, and leaves over the words that follow it.
    listed = getattr(options, "moves", getattr(options, "players", None))
    if listed is not None and not any(word.startswith("--") for word in rest):
        listed += rest
    elif rest:
        raise UsageError(sentence("unrecognized arguments: {words}", words=" ".join(rest)))
    return options


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="tictactoe",
        description="Tic-tac-toe on 3x3, 3x3x3 and 4x4x4. With no command, opens the window.",
    )
    engine = "compiled" if is_compiled() else "not compiled"
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {VERSION} (engine {engine})"
    )
    LANGUAGE.add_to(parser)
    for group in WINDOW:
        group.add_to(parser, _WINDOW_PREFIX)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, function, help_text, arguments in COMMANDS:
        command = commands.add_parser(name, help=help_text, description=help_text)
        command.set_defaults(function=function)
        for argument in (*arguments, JSON, LANGUAGE):
            argument.add_to(command)
    # Or argparse would take the moves "-1,2" for an option, and not say what is wrong with them.
    commands.choices["analyse"]._negative_number_matcher = re.compile(r"-[0-9]")
    return parser
