def test_3x3_is_a_draw_and_is_counted(cli):
    expected = {
        "board": "3x3",
        "rules": "classic",
        "value": "draw",
        "positions": 5478,
        "games": 255_168,
    }
    assert cli.json("solve --board 3x3") == expected
    assert "5,478 positions and 255,168 games" in cli.text("solve")


def test_x_wins_3x3x3_from_the_centre(cli):
    assert cli.json("solve --board 3X3X3")["value"] == "X"
    assert cli.text("solve --board 3x3x3") == (
        "X wins 3x3x3 in 4 moves with best play, after an opening on b2.2.\n"
    )
