"""The `tictactoe` command: it reads the arguments, and opens the window or runs a subcommand."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pkgutil import resolve_name
from typing import Any, NoReturn

from game.ai import build_in_background, is_compiled
from game.cli.commands import COMMANDS, JSON, LANGUAGE, WINDOW, Subcommand
from game.cli.options import given_seats, opened_lamps
from game.cli.output import OutputError, UsageError, use_utf8, warn, write_output
from game.storage import DataPathError
from game.version import VERSION
from game.words import ENGLISH, sentence, set_language

_NOT_WRITTEN, _BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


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
    # The language is set first, so that the other options' errors are in that language too.
    LANGUAGE.add_to(first := _Parser(add_help=False))
    options, words = first.parse_known_args(argv)
    set_language(ENGLISH if JSON.flag in words else options.language or ENGLISH)
    try:
        if command := next((each for each in COMMANDS if [each.name] == words[:1]), None):
            parser = _command_parser(command)
            # In older Pythons, parsing intermixed arguments loses a "--" that precedes them all.
            parse = parser.parse_args if "--" in words else parser.parse_intermixed_args
            parse(words[1:], options)
        else:
            _window_parser().parse_args(words, options)
    except SystemExit:  # --help or --version has been answered.
        return 0
    return (resolve_name(command.function) if command else _open_window)(options) or 0


def _open_window(options: Namespace) -> int:
    """Open the window, at the menu or straight in a game."""
    if options.command:
        example = f"tictactoe {options.command} ..."
        raise UsageError(sentence("put the command first, as in: {example}", example=example))
    from game.ui.app.launch import open_window  # Loaded late, since the commands need no window.

    opening = board = None
    if options.board or options.rules or options.x or options.o:
        board, x, o = given_seats(options)
        opening = board.name, x, o
    is_lit = options.lights or options.wiring
    with opened_lamps(options, board) if is_lit else nullcontext() as lamps:
        return open_window(opening, options.seed, lamps, options.language or "")


def _window_parser() -> ArgumentParser:
    """The options that go with no command. It lists the commands, but runs none."""
    parser = _Parser(
        prog="tictactoe",
        description="Tic-tac-toe on 3x3, 3x3x3 and 4x4x4. With no command, opens the window.",
    )
    engine = "compiled" if is_compiled() else "not compiled"
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {VERSION} (engine {engine})"
    )
    for argument in WINDOW:
        argument.add_to(parser)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for command in COMMANDS:
        # It passes over whatever follows, since that is not what is wrong.
        listed = commands.add_parser(
            command.name, help=command.help, prefix_chars="+", add_help=False
        )
        listed.add_argument("words", nargs="*")
    return parser


def _command_parser(command: Subcommand) -> ArgumentParser:
    parser = _Parser(prog=f"tictactoe {command.name}", description=command.help)
    for argument in (*command.arguments, JSON, LANGUAGE):
        argument.add_to(parser)
    # Or argparse would take the moves "-1,2" for an option, and not say what is wrong with them.
    parser._negative_number_matcher = re.compile(r"-[0-9]")
    return parser
