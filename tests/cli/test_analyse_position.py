from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[1] / "samples" / "game-text-3.txt"


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ("--position .O./.X./...", "b2 b1"),
        ("--position ....x.... b1 a1", "b2 b1 a1"),
        ("--position xxx/oo./...", "0 3 1 4 2"),
        ("--position x" + "." * 26, "--board 3x3x3 0"),
        (
            "--rules gravity --position " + "." * 48 + "x" + "." * 15 + " a1",
            "--rules gravity 48 32",
        ),
    ],
)
def test_a_position_is_analysed_as_the_game_that_leads_to_it(cli, options, moves):
    assert cli.json(f"analyse {options}") == cli.json(f"analyse {moves}")


def test_a_file_with_variations_gives_its_main_line(cli):
    assert cli.text(["analyse", "--file", str(SAMPLE)]) == cli.text("analyse b2 a1 c3 c1")


def test_more_effort_proves_more(cli, monkeypatch):
    monkeypatch.setattr("game.variants.most_lines.engine.is_compiled", lambda: False)
    game = "analyse --rules most-lines 12 24 13 1 8 16"
    assert [cli.json(f"{game} --effort {n}")["proven"] for n in (1, 4)] == [False, True]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--position=", "not 0"),
        ("--position xx.......", "X has 2 and O has 0"),
        ("--position x.. .o. ...", "in quotes"),
        ("--position x........ a1", "move 1: a1 is already taken"),
        ("--position x........ --rules gravity", "is for 3x3, not 4x4x4"),
        ("--position x........ --file game.txt", "not both"),
        ("--effort 0", "from 1 to 100"),
        ("--effort 101", "from 1 to 100"),
        ("--effort 1.5", "not a whole number"),
    ],
)
def test_refusals(cli, options, why):
    assert why in cli.refusal(f"analyse {options}")
