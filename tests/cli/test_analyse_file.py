import json
from pathlib import Path

import pytest

from game.rules import BOARDS, GameRecord
from game.rules.game_text import write_game

SAMPLE = str(Path(__file__).parents[1] / "samples" / "game-text-1.txt")


def test_the_board_and_the_moves_come_from_the_file(cli):
    answer = json.loads(cli.text(["analyse", "--file", SAMPLE, "--json"]))
    assert answer == cli.json("analyse --board 3x3x3 b2.2 c3.3 c2.3 a1.1 a2.1")


def test_a_file_is_not_mixed_with_another_board_or_more_moves(cli):
    refusal = cli.refusal(["analyse", "--file", SAMPLE, "--board", "3x3"])
    assert f"{SAMPLE}: it is on 3x3x3, not 3x3" in refusal
    assert "not both" in cli.refusal(["analyse", "--file", SAMPLE, "b2"])


def test_a_code_stands_for_its_moves(cli, tmp_path):
    code = "TTT118210Q0FZVGJ600E3NQ726S6"
    (file := tmp_path / "code.txt").write_text(f"Your move: https://example.org/#{code}.")
    assert "gravity, not 3x3" in cli.refusal(["analyse", "--file", str(file), "--board", "3x3"])
    assert "damaged" in cli.refusal(["analyse", code[:-1]])
    assert cli.json("analyse TTT11G010Q0FZVGJ60T1DSQ0BMC169KG") == cli.json("analyse b2")


@pytest.mark.parametrize("name", ["TTT1 team", "TTT1 2027", "ttt1fan", "TTT champions 2027"])
def test_a_players_name_is_not_taken_for_a_damaged_code(cli, tmp_path, name):
    export = write_game(GameRecord(BOARDS["3x3"], (4,), name, name))
    for text in (export, f"> X: {name}\n> b2", f'[White "{name}"]\n1. b2', "TTT1 team final\nb2"):
        (file := tmp_path / "game.txt").write_text(text)
        assert cli.text(["analyse", "--file", str(file)]) == cli.text("analyse b2")
