import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import BOARDS, GameRecord, Player, cell_name
from game.rules.game_text import (
    MAX_BYTES,
    UnreadableGameError,
    read_tree,
    write_game,
)
from tests.support.positions import games, open_game, read_game

SAMPLE = Path(__file__).parents[1] / "samples" / "game-text-1.txt"
SAMPLE_GAME = GameRecord(BOARDS["3x3x3"], (13, 26, 23, 0, 3), "human", "easy")


def test_the_sample_is_what_is_written_and_read():
    assert open_game(SAMPLE) == SAMPLE_GAME
    assert write_game(SAMPLE_GAME) == SAMPLE.read_text()


AWKWARD = ["Alice", "bot2", "b2", "4", "R2-D2", "#1", "Łukasz 4x4x4", "{Ann},", "X wins", "½"]
AWKWARD += ["1-0", "P1", "TTT1 team", "> centre", "O resigns", "Ann's “best”", "Gravity"]
NAMES = st.sampled_from(AWKWARD) | st.text().map(lambda name: " ".join(name.split()))


@given(games().filter(lambda game: game[1]), NAMES, NAMES, st.sampled_from([None, *Player]))
def test_any_game_comes_back_as_it_was(game, x, o, resigned):
    record = GameRecord(game[0], tuple(game[1]), x, o)
    record = replace(record, resigned=None if record.end.is_over else resigned)
    assert read_tree(write_game(record)).record() == record
    assert read_game(write_game(record)) == record


@pytest.mark.parametrize(
    "text",
    [
        "Board: 3x3x3\r\n1. b2.2 c3.3\r\n2. c2.3",
        "BOARD = 3 \N{MULTIPLICATION SIGN} 3 \N{MULTIPLICATION SIGN} 3\nB2.2, C3.3; C2.3.",
        "Sunday's game: the last one\n\n3x3x3\n1.b2.2\n2) c3.3 # oops\n3: c2.3\n\n",
        "Date: 25 Dec\nboard:3x3x3\nMoves: 13,26,23",
        '"Board: 3x3x3",,\n"b2.2","c3.3"\n"c2.3",,',
        "Board:\N{NO-BREAK SPACE}3x3x3\n- b2.2\n- c3.3\n\t- c2.3  ",
        "Board 3x3x3\n1. X b2.2\n2. O c3.3\n3. X c2.3\nX wins",
        "Event: club\nRound: 2\nBoard: 3x3x3\nb2.2 c3.3 c2.3\nResult: 1-0",
        "Our 3x3x3 game, 2026-12-25\n13 26 23",
        "# 3x3x3\n13 26 23",
        "13 26\nBoard: 3x3x3\n23",
        "# Not 4x4x4 this time\nBoard: 3x3x3\n13 26 23",
    ],
)
def test_text_is_read_as_people_type_it(text):
    assert replace(read_game(text), resigned=None) == GameRecord(BOARDS["3x3x3"], (13, 26, 23))


@pytest.mark.parametrize(
    "text",
    [
        "4; 0\nBoard: 3x3\n8",
        "1. 4 0\n2. 8\nResult: unfinished",
        "My game\nb2 a1 c3",
        "X: 4\nO: 0\nX: c3",
        "Moves:\n4\n0\nEvent: club\n8",
        "Move,X,O\n1,b2,a1\n2,c3,",
        "Move\tPlayer\tCell\n1\tX\t4\n2\tO\t0\n3\tX\t8",
        "X;O\nb2;a1\nc3",
        "(4, 0, 8)",
        "```\nb2 a1 c3\n```",
        "Format: 1\nX: 4\nO: 0\nX: 8",
        "['b2', 'a1', 'c3']",
        "[\n  4,\n  0,\n  8\n]",
        "1. b2 {centre, not a2} a1? 2. c3!",
        "1. b2 a1 2. c3 1-0",
        "b2 a1 c3 ½-½",
        "b2 a1 c3 # unlike 4x4x4",
        "\ufeff4 0 8",
    ],
)
def test_moves_are_told_from_titles_and_headings(text):
    assert read_game(text).moves == (4, 0, 8)


PROSE = ["My game", "Board: 3x3", "Event: club", "Result: unfinished", "Date: 25 Dec", "X wins"]
LEAD_INS = ["", "", "1. ", "- ", "Moves: ", "X: ", "O ", "Opening: ", "Result: ", "Game ", "("]


@given(games(st.just(BOARDS["3x3"])).filter(lambda game: game[1]), st.data())
def test_no_move_is_dropped_whatever_surrounds_it(game, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    board, moves = game[0], game[1][:4]
    text = ""
    for cell in moves:
        text += one_of(*LEAD_INS) + one_of(str(cell), name := cell_name(board, cell), f"{name}.")
        text += one_of(" ", "; ", "\n", f"\n{one_of(*PROSE)}\n")
    try:
        outcome = read_game(text).moves
    except UnreadableGameError as error:
        outcome = str(error)
    assert outcome == tuple(moves) or outcome[:5] == "line "


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_files_are_read_as_people_save_them(tmp_path, encoding):
    (path := tmp_path / "game.txt").write_text("Board: 3x3\r\nX: Zoë\r\nb2 a1\r\n", encoding)
    assert open_game(path).moves == (4, 0)


def test_a_bare_list_of_moves_takes_the_board_that_is_offered():
    assert read_game("b2 a1").board.name == "3x3"
    assert read_game("63 0", BOARDS["4x4x4"]).moves == (63, 0)


@pytest.mark.parametrize(
    ("text", "board", "guessed"),
    [
        ("b2.2 c3.3", "3x3x3", True),
        ("b2.2 d1.1", "4x4x4", True),
        ("a1.1 a2.1 b1.1 b2.1 c1.1 c2.1", "4x4x4", True),  # On 3x3x3 it would have ended sooner.
        ("b2.2 c3.3 # 4x4x4", "4x4x4", False),
        ("# 4x4x4\n0 5 1 6 2", "4x4x4", False),
        ("b2 c3", "3x3", False),
    ],
)
def test_the_board_is_the_smallest_that_fits_and_a_guess_is_reported(text, board, guessed):
    remarks = []
    assert read_game(text, report=remarks.append).board is BOARDS[board]
    assert [board in remark for remark in remarks] == [True] * guessed


ENDINGS = {"0 3 1 4 2": "X wins|X|1-0", "0 3 1 4 8 5": "O won|o|0-1", "0 4 1 2 6 3 5 7 8": "draw"}


@pytest.mark.parametrize("moves", ENDINGS)
@pytest.mark.parametrize("result", "|".join([*ENDINGS.values(), "unfinished"]).split("|"))
def test_a_result_must_be_that_of_the_moves(moves, result):
    texts = [f"Result: {result}\n{moves}", f"{moves}\nResult: {result}"]
    for text in texts + [f"{moves} {result}"] * (len(result) > 1):
        if result in ENDINGS[moves].split("|"):
            assert read_game(text).end.is_over
        else:
            with pytest.raises(UnreadableGameError):
                read_game(text)


def test_an_export_that_was_cut_short_is_refused():
    with pytest.raises(UnreadableGameError, match="line 6"):
        read_game(SAMPLE.read_text().removesuffix("3. a2.1\n"))


@pytest.mark.parametrize(
    "text",
    [
        "Move,Cell\n1,4\n2,0\n3,8",
        "Move Cell\n1 4",
        "1,4\n2,0\n3,8",
        "0;4\n1;8\n2;6",
        "Row,Col\n1,2",
        "Cell,Layer\nb2,2",
        "Move,O,X\n1,a1,b2",
        "Move,X,O\n1,b2,\n2,c3,",
        "X,O\nb2,\nc3,",
        "Move,O\n1,a1\n2,c1",
        "b2,2 c3,3",
        "b2 2\nc3 3",
        "1. b2,2 2. c3,3",
        "(0,1) (2,3)",
        "b2 (a1) c3",
        "b2 {centre a1",
        "b2 a1 1-0\nc3",
        "b2\nBest: c3",
        "3x3x3 or 4x4x4\n0 5",
        "# 4x4\n0 5",
    ],
)
def test_what_could_be_another_game_is_refused(text):
    with pytest.raises(UnreadableGameError):
        read_game(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Board: 3x3\n\n1. b2 a1\n2. b2", "line 4: move 3: b2 is already taken by X"),
        ("Board: 3x3\nb2 oops", "line 2: move 2: 'oops' is not a cell"),
        ("bb2 a1\nX: Ann\nc1", "line 1: move 1: 'bb2'"),
        ("Board: 3x3\n0 3 1 4 2\n5", "line 3: move 6: the game is over"),
        ("13", "line 1: move 1: .*Board: 4x4x4"),
        ("Board: 5x5\nb2", "unknown board '5x5'"),
        ("Game 4\nBoard: 3x3\n0", 'line 1: .*start a title or a remark with "#"'),
        ("Format: 4\nb2", "line 1: .* reads formats 1 to 3, not '4'"),
        ("1. b2 a1\n4. c1", 'line 2: move 3: the count "4." is out of turn'),
        ("1 b2 a1", "line 1: move 1: 1 could be a cell, a count"),
        ("X: b2 c3\nO: a1", "line 1: move 2: name the player before every move"),
        ("Board: 3x3\nb2\nBoard: 3x3\na1", "line 3: .* a file holds one game"),
        ("3x3\nb2\n3x3\na1", "line 3: move 2: '3x3' is not a cell"),
        ("b2\nO: centre", "line 2: move 2: 'O centre' is unclear; give moves as cells"),
        ("Board: 3x3\n# b2", "it holds no moves"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, message):
    with pytest.raises(UnreadableGameError, match=message):
        read_game(text)


@given(st.lists(st.text(max_size=8) | st.sampled_from(SAMPLE.read_text().splitlines())))
def test_any_text_is_a_legal_game_or_a_refusal_of_one_line(lines):
    try:
        outcome = str(read_game("\n".join(lines)).end)
    except UnreadableGameError as error:
        outcome = str(error)
    assert len(outcome.splitlines()) == 1


def test_the_limit_is_exact(tmp_path):
    (path := tmp_path / "game.txt").write_text("b2".ljust(MAX_BYTES))
    assert open_game(path).moves == (4,)
    path.write_text("b2".ljust(MAX_BYTES + 1))
    with pytest.raises(UnreadableGameError, match="it is over 64 KB"):
        open_game(path)
    with pytest.raises(UnreadableGameError, match="over 64 KB"):
        read_game(path.read_text())


def test_what_is_not_a_text_file_is_refused(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    causes = {"picture": "not a cell", "missing": "cannot be read", ".": "not an ordinary file"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        causes["pipe"] = "not an ordinary file"
    for name, cause in causes.items():
        with pytest.raises(UnreadableGameError, match=cause):
            open_game(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "Moves: 3\n4 0 8",
        "b2 2 c3 3",
        "a1,3,b2,2",
        "b2,2",
        "b2# a1 c3",
        "X: Ann b2\nO: Bob a1\nc3",
        "First: O\nb2 a1",
        "O first\nb2 a1",
        *(
            f"{result}\na1 b1 a2 b2 a3"
            for result in ("Result: tie", "Result: X loses", "Winner: O", "Result: O wins on time")
        ),
    ],
)
def test_a_text_that_could_be_misread_is_refused(text):
    with pytest.raises(UnreadableGameError):
        read_game(text)


def test_numbers_with_no_board_say_which_was_assumed():
    said = []
    assert read_game("# Qubic\n0 5 1 6 2", report=said.append).board.name == "3x3"
    assert ["3x3" in remark for remark in said] == [True]
