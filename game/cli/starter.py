"""Write a working bot to start from."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.options import UsageError
from game.cli.output import report
from game.players.seats import is_bot_file
from game.words import sentence

STARTER = '''\
import random


def choose_move(position):
    """Return a cell's number or name. This wins if it can, and otherwise plays anywhere."""
    moves = position.legal_moves()
    for cell in moves:
        if position.play(cell).winner == position.to_move:
            return cell
    return random.choice(moves)
'''


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="my_bot.py", help="(default: %(default)s)"
    )


def run(options: Namespace) -> int:
    file = options.file
    if not is_bot_file(file):
        raise UsageError(sentence("a bot's file ends in .py, and {file} does not", file=file))
    try:
        with Path(file).open("x", encoding="utf-8") as stream:
            stream.write(STARTER)
    except FileExistsError:
        why = sentence("{file} exists, and is left as it is; give another name", file=file)
        raise UsageError(why) from None
    except OSError as error:
        why = sentence("{file} cannot be written: {why}", file=file, why=error.strerror)
        raise UsageError(why) from error
    typed = f'"{file}"' if " " in file else file
    command = f"tictactoe arena --x {typed} --o random"
    text = sentence("Wrote {file}. Try it with: {command}", file=file, command=command)
    report(options.json, {"file": file}, text)
    return 0
