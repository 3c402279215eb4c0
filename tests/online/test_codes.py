import json
import textwrap
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.coach import Puzzle, all_puzzles, checked_puzzle, puzzle_from_loss
from game.online.codes import (
    ALPHABET,
    MOST_CHARACTERS,
    CodeError,
    Envelope,
    TurnCode,
    read_codes,
    record_of,
    write_code,
)
from game.rules import VARIANTS, GameRecord, Player, Position, cell_name

SAMPLES = [
    sample
    for file in sorted((Path(__file__).parents[1] / "samples").glob("codes-*.json"))
    for sample in json.loads(file.read_text("utf-8"))
]
TURN = TurnCode(0x0123456789, VARIANTS["4x4x4"], (0, 21, 63), Player.X, "Zoë")
CODE = write_code(TURN)


def random_moves(board, seed, most=64):
    rng, position, moves = Random(seed), Position(board), []
    while not position.is_over and len(moves) < most:
        moves.append(rng.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return tuple(moves)


@st.composite
def shared(draw):
    board = draw(st.sampled_from(list(VARIANTS.values())))
    moves = random_moves(board, draw(st.integers(0, 999)), draw(st.integers(0, 64)))
    over = Position.after(board, moves).is_over
    resigned = None if over else draw(st.sampled_from([None, *Player]))
    names = st.text(st.characters(categories=["L", "N"]), max_size=16)
    identity, sender = draw(st.integers(0, 2**40 - 1)), draw(st.sampled_from(Player))
    turn = TurnCode(identity, board, moves, sender, draw(names), resigned)
    on_time = bool(resigned) and draw(st.booleans())
    game = GameRecord(board, moves, draw(names), draw(names), resigned=resigned, on_time=on_time)
    return draw(
        st.sampled_from(
            [turn, turn._replace(friend=draw(names)), game, Puzzle(board, "save", 3, moves)]
        )
    )


def opened(text):
    try:
        return read_codes(text)[0]
    except CodeError:
        return []


def refusal(text):
    with pytest.raises(CodeError) as caught:
        read_codes(text)
    return str(caught.value)


@given(shared(), st.integers(1, 80))
def test_a_code_opens_as_what_was_written_however_it_is_wrapped(thing, width):
    code = write_code(thing)
    assert set(code) <= set(ALPHABET)
    quoted = textwrap.indent(textwrap.fill(code.lower(), width), "> ")
    assert read_codes(code) == read_codes(f"Ann wrote:\n{quoted}\nyour go") == ([thing], [])


@settings(max_examples=8)
@given(shared())
def test_every_changed_dropped_or_swapped_character_is_refused(thing):
    code = write_code(thing)
    for at in range(len(code)):
        before, after = code[:at], code[at + 1 :]
        damaged = {before + other + after for other in (*ALPHABET, "U", "")}
        damaged.add(before + after[:1] + code[at] + after[1:])
        assert [each for each in damaged - {code} if opened(each)] == []


@pytest.mark.parametrize(
    "text",
    [
        f"Your move: {CODE}. Good luck in TTT!",
        f"\N{LEFT DOUBLE QUOTATION MARK}{CODE}\N{RIGHT DOUBLE QUOTATION MARK}",
        f"```\n{CODE}\n```",
        f"_{CODE}_ 12:04",
        f"<https://example.org/ttt1/#{CODE}>",
        "https://example.org/out?to=" + quote(f"https://example.org/#{CODE}", safe=""),
        f"&gt; {CODE[:9]}-\r\n&gt; {CODE[9:15]}\N{ZERO WIDTH SPACE}{CODE[15:]}",
        CODE.replace("0", "O").replace("1", "l"),
        f"{CODE[:10]}<wbr>{CODE[10:20]}<br />\n&gt; {CODE[20:]}",
        f"[example.org/#{CODE[:12]}...](https://example.org/#{CODE})",
        f"example.org/#{CODE[:12]}\N{HORIZONTAL ELLIPSIS} <https://example.org/#{CODE}>",
        f"Well then, {CODE}...",
    ],
)
def test_a_code_opens_as_chat_programs_pass_it_on(text):
    assert read_codes(text) == ([TURN], [])


def test_each_kind_of_refusal_has_its_own_cause():
    texts = [
        CODE[:-3],
        CODE[:12] + CODE[13:] + " and then some words",
        str(Envelope(2, b"anything")),
        str(Envelope(1, b"\x10\x00\x00\x00" + b"\xff" * 9)),
        CODE + " " * MOST_CHARACTERS,
        "TTT1 " * 9999,
    ]
    assert len(set(map(refusal, texts))) == len(texts)
    assert refusal(str(Envelope(1, b"\x0f\x10"))) == refusal(texts[2])  # A board yet to come.
    assert refusal("TTT2" + CODE[4:]) == refusal(texts[1])


@given(st.binary(max_size=40))
def test_any_body_opens_or_is_refused(body):
    for thing in opened(str(Envelope(1, body))):
        assert opened(write_code(thing)) == [thing]


def test_a_damaged_code_among_good_ones_is_reported_and_a_title_is_no_code():
    good, refused = read_codes(f"{CODE} no, this one: {CODE[:-1]}")
    assert (good, len(refused)) == ([TURN], 1)
    assert refusal(f"{CODE[:12]}...") == refusal(CODE[:12])
    assert read_codes("# TTT 3x3, ttt2024\n1. b2 a1") == ([], [])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["code"][:12])
def test_the_codes_of_version_1_open(sample):
    (thing,), _ = read_codes(sample["code"])
    record = record_of(thing)
    moves = " ".join(cell_name(record.board, cell) for cell in record.moves)
    found = {"board": record.board.name, "moves": moves, "x": record.x, "o": record.o}
    for name, value in sample.items() - {("code", sample["code"])}:
        assert (found[name] if name in found else getattr(thing, name)) == value


def test_every_shipped_puzzle_travels():
    for puzzle in all_puzzles():
        assert opened(write_code(puzzle)) == [puzzle]


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_a_puzzle_from_a_mistake_is_set_and_a_false_one_is_not(board):
    games = (GameRecord(board, random_moves(board, seed)) for seed in range(20))
    made = (puzzle_from_loss(each, each.end.winner.opponent) for each in games if each.end.winner)
    puzzle = next(filter(None, made))
    assert checked_puzzle(puzzle) == puzzle
    assert checked_puzzle(Puzzle(board, puzzle.kind, 200, puzzle.moves)).depth < 15
    assert checked_puzzle(Puzzle(board, "win", 1, random_moves(board, 0))) is None
    assert checked_puzzle(Puzzle(board, "block", 1, ())) is None


def test_a_released_code_of_a_mistake_opens():
    [puzzle] = opened("TTT10N0020CYA8Q8FZ70")
    assert (puzzle.moves, puzzle.sequel) == ((0,), (1, 4, 8, 6, 3, 2))
    assert checked_puzzle(puzzle).played.cell == 1
