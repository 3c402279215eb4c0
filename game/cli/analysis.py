"""The commands that ask an engine: `solve` for a whole game, and `analyse` for a position."""

import re
from argparse import Namespace
from functools import partial, reduce

from game.ai import FULL_EFFORT, Assessment, ProofSize, assess, census
from game.cli.options import board_for, given_board
from game.cli.output import UsageError, as_usage_error, board_fields, draw, progress, report, warn
from game.coach import analysis_of, explain
from game.online.codes import CodeError, read_codes, record_of
from game.rules import BOARDS, Board, MoveError, OutOfBoundsError, Position, cell_name
from game.rules.game_text import UnreadableGameError, read_tree, text_of
from game.rules.move_list import MoveReader
from game.rules.set_up import SetUpError, read_position
from game.words import counted, sentence
from game.worker import spread, usable_cores

_MOST_CELLS_COUNTED = 9


def solve(options: Namespace) -> None:
    board = board_for(options)
    try:
        proof = board.engine().verify(progress, partial(spread, cores=usable_cores()))
        start = assess(Position(board))
    except (OSError, ValueError) as error:
        raise UsageError(
            sentence("cannot prove {board}: {why}", board=board.name, why=error)
        ) from error
    if not start.proven:
        raise UsageError(
            sentence(
                "cannot solve {board}: its engine finds no proof of who wins", board=board.name
            )
        )
    fields, text = _result(board, start, proof)
    if board.cell_count <= _MOST_CELLS_COUNTED:
        positions, tally = census(board)
        fields |= {"positions": positions, "games": tally.games}
        text += "\n" + sentence(
            "It has {positions:,} positions and {games:,} games: "
            "X wins {x:,}, O wins {o:,} and {drawn:,} are drawn.",
            x=tally.wins,
            o=tally.losses,
            drawn=tally.draws,
            **fields,
        )
    report(options.json, board_fields(board) | fields, text)


def _result(
    board: Board, start: Assessment, proof: ProofSize | None
) -> tuple[dict[str, object], str]:
    """Who wins, as JSON fields and as text."""
    fields: dict[str, object] = {"value": start.verdict, **(proof._asdict() if proof else {})}
    if not start.winner:
        return fields, sentence("{board} is a draw with best play.", board=board.name)
    if proof:
        return fields, sentence(
            "{value} wins {board} with best play.\nChecked all {replies:,} replies to the book's "
            "{book_positions:,} positions, and {forcing_moves:,} moves of forcing wins.",
            board=board.name,
            **fields,
        )
    names = (cell_name(board, cell) for cell in start.best_moves)
    openings = reduce(
        lambda cells, cell: sentence("{cells} or {cell}", cells=cells, cell=cell), names
    )
    return fields, counted(
        "{winner} wins {board} in {count} moves with best play, after an opening on {openings}.",
        start.moves_to_win or 0,
        winner=start.winner,
        board=board.name,
        openings=openings,
    )


def analyse(options: Namespace) -> None:
    position = _position(options) if options.position is None else _set_up(options)
    board = position.board
    assessment = analysis_of(position, options.effort * FULL_EFFORT)
    hint = None if position.is_over else explain(position, assessment)
    best_move = cell_name(board, hint.move) if hint else None
    ending = (
        board.describe_ending(position) if any(position.scores) else sentence("The game is a draw.")
    )
    reason = hint.reason if hint else ending
    line = [cell_name(board, cell) for cell in assessment.line]
    fields = {
        **board_fields(board),
        "verdict": assessment.verdict,
        "proven": assessment.proven,
        "estimate": round(assessment.estimate, 2),
        "best_move": best_move,
        "reason": reason,
        "moves_to_win": assessment.moves_to_win,
        "line": line,
        "scores": position.scores,
        "margin": assessment.margin,
    }
    text = [draw(position, assessment.best_move), ""]
    if points := position.points:
        # Translators: pad this label, and To move, Verdict, Best move, Reason and Best play, alike.
        text.append(sentence("Score:     X {x}, O {o}", x=points[0], o=points[1]))
    if hint:
        text += [
            sentence("To move:   {player}", player=position.to_move),
            _verdict(assessment),
            sentence("Best move: {cell} (marked *)", cell=best_move),
            sentence("Reason:    {reason} (proven)", reason=reason)
            if hint.proven
            else sentence("Reason:    {reason} (estimated)", reason=reason),
        ]
        if len(line) > 1:
            text.append(sentence("Best play: {moves}", moves=" ".join(line)))
    else:
        text.append(reason)
    report(options.json, fields, "\n".join(text))


@as_usage_error(MoveError)
def _set_up(options: Namespace) -> Position:
    if options.file:
        raise UsageError(sentence("give either --position or --file, not both"))
    try:
        start = read_position(options.position, given_board(options))
        return reduce(Position.play, MoveReader(" ".join(options.moves)).play_from(start), start)
    except SetUpError as error:
        why = str(error)
        if options.moves and re.fullmatch(r"[xXoO./]+", options.moves[0]):
            why = sentence("{why} (put a position that has spaces in quotes)", why=why)
        raise UsageError(why) from error


def _position(options: Namespace) -> Position:
    if options.file and options.moves:
        raise UsageError(sentence("give either moves or --file, not both"))
    board = given_board(options)  # A file may name it instead.
    try:
        if options.file:
            text = text_of(options.file)
            end = _coded(text, board) or read_tree(text, board, warn).position
            asked = Namespace(board=end.board.size, rules=options.rules)
            if options.rules and given_board(asked) is not end.board:
                raise UsageError(
                    sentence(
                        "the file's rules are {a}, not {b}", a=end.board.rules.name, b=options.rules
                    )
                )
            return end
        text = " ".join(options.moves)
        return _coded(text, board) or MoveReader(text).play(board, warn).end
    except (UnreadableGameError, MoveError) as error:
        why = (
            sentence("{path}: {why}", path=options.file, why=error) if options.file else str(error)
        )
        if any(re.search(r"\.[A-Za-z]{2,}\Z", word) for word in options.moves):
            why = sentence("{why} (to read a file, put --file before its name)", why=why)
        elif isinstance(error, OutOfBoundsError) and not board:
            why = sentence("{why} (for a cube, add --board 3x3x3 or --board 4x4x4)", why=why)
        raise UsageError(why) from error


def _coded(text: str, board: Board | None) -> Position | None:
    """Where the furthest code in a text has got to, if it has any."""
    opened, refused = read_codes(text)
    if not opened:
        return None
    if refused:
        raise refused[-1]
    records = sorted(map(record_of, opened), key=lambda record: len(record.moves))
    last = records[-1]
    if not all(each.end in last.positions for each in records):
        raise CodeError(sentence("its codes are of different games; give just one"))
    if board not in (None, last.board, BOARDS[last.board.size]):  # --board alone fits any rules.
        raise CodeError(sentence("the code is for {a}, not {b}", a=last.board.name, b=board.name))
    return last.end


def _verdict(assessment: Assessment) -> str:
    winner, moves, lead = assessment.winner, assessment.moves_to_win, round(assessment.estimate, 1)
    if winner and assessment.margin:
        by = abs(assessment.margin)
        return counted("Verdict:   {player} wins by {count} (proven)", by, player=winner)
    if winner and moves:
        return counted("Verdict:   {player} wins in {count} (proven)", moves, player=winner)
    if winner:
        return sentence("Verdict:   {player} wins (proven)", player=winner)
    if assessment.proven:
        return sentence("Verdict:   a draw (proven)")
    if not lead:
        return sentence("Verdict:   unknown; the chances look even (estimated)")
    return sentence(
        "Verdict:   unknown; {player} leads by {lead} on a scale of 0 to 1 (estimated)",
        player="X" if lead > 0 else "O",
        lead=abs(lead),
    )
