import pytest

from game.coach import hint
from tests.support.positions import after


def test_a_cube_is_drawn_with_its_verdict_and_reason(cli):
    assert cli.text("analyse --board 3x3x3 b2.2 a1.1 b1.1").splitlines()[:10] == [
        "  Layer 1      Layer 2      Layer 3",
        "  a b c        a b c        a b c",
        "1 O X .      1 . . .      1 . . .",
        "2 . . .      2 . X .      2 . . .",
        "3 . . .      3 . . .      3 . * .",
        "",
        "To move:   O",
        "Verdict:   X wins in 2 (proven)",
        "Best move: b3.3 (marked *)",
        "Reason:    b3.3 blocks X, who threatens to complete a diagonal through all three layers."
        " With best play, X wins anyway. (proven)",
    ]


@pytest.mark.parametrize(
    ("board", "moves", "verdict"),
    [("3x3", "a1", "draw"), ("3x3x3", "a1.1", "O"), ("4x4x4", "", "X"), ("4x4x4", "1", "unknown")],
)
def test_json_gives_the_hint(cli, board, moves, verdict):
    answer = cli.json(f"analyse --board {board} {moves}")
    assert (answer["verdict"], answer["proven"]) == (verdict, verdict != "unknown")
    assert answer["reason"] == hint(after(board, moves)).reason
    assert answer["reason"].startswith(answer["best_move"])


def test_what_is_not_proven_is_called_estimated(cli):
    text = cli.text("analyse --board 4x4x4 1 0")
    assert text.count("(estimated)") == 2
    assert "proven" not in text


@pytest.mark.parametrize(
    ("moves", "verdict", "ending"),
    [("0 3 1 4 2", "X", "X wins on a row"), ("0 4 1 2 6 3 5 7 8", "draw", "a draw")],
)
def test_a_finished_game_has_no_best_move(cli, moves, verdict, ending):
    answer = cli.json(f"analyse {moves}")
    assert (answer["verdict"], answer["best_move"]) == (verdict, None)
    assert ending in answer["reason"]
    assert answer["reason"] in cli.text(f"analyse {moves}")


@pytest.mark.parametrize(
    "moves", [["A1,", "B2"], ["0,4"], ["a1 b2"], ["a1", ",", "4"], ["1.", "a1", "b2"], ["a1; b2"]]
)
def test_moves_are_taken_as_people_type_them(cli, moves):
    assert cli.text(["analyse", *moves]) == cli.text("analyse a1 b2")


def test_options_may_stand_between_moves(cli):
    assert cli.text("analyse b2 --json a1 --board 3x3 c1") == cli.text("analyse b2 a1 c1 --json")
    assert "unrecognized arguments: --bord" in cli.refusal("analyse b2 --bord 3x3")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a1 b2 a1", "move 3: a1 is already taken"),
        ("0 -1", "move 2: -1 is off the board"),
        ("-1,2", "move 1: -1 is off the board"),
        ("--board 4x4x4 a1.1 b2", "move 2: b2 needs a layer"),
        ("--board 4x4x4 b22", "move 1: b22 is off the board; 4x4x4 has a1.1 to d4.4"),
        ("13", "add --board 3x3x3 or --board 4x4x4"),
        ("game.txt", "put --file before its name"),
        ("0 3 1 4 2 8", "move 6: the game is over"),
    ],
)
def test_an_illegal_move_is_named_with_its_place(cli, arguments, message):
    assert message in cli.refusal(f"analyse {arguments}")


def test_a_board_that_is_assumed_is_named_on_standard_error(cli):
    status, out, err = cli.run("analyse b2.2 c3.3 --json")
    sign = "\N{MULTIPLICATION SIGN}"
    assert (status, out) == (0, cli.text(f"analyse b2.2 c3.3 --json --board 3{sign}3{sign}3"))
    assert "3x3x3" in err
